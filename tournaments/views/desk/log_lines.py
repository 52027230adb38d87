"""Turn the log's codes, ids and values into sentences."""

import pkgutil
from importlib import import_module
from typing import Any

from django.utils.translation import gettext_lazy as _

from tournaments import labels, services
from tournaments.models import Entrant, Festival, LogEntry, Player, Role, Tournament
from tournaments.selectors.state import State
from tournaments.services.writing import EVENTS

# Each service declares its own events.
for _module in pkgutil.iter_modules(services.__path__):
    import_module(f"{services.__name__}.{_module.name}")

AUTHORS = {"command": _("Command line"), "job": _("Automatic"), "table": _("The table")}
FIELDS = {
    field.name: field for model in (Festival, Entrant, Player, Tournament) for field in model._meta.fields
}
NAMES_SHOWN = 12


class LogReader:
    def __init__(self, state: State) -> None:
        self._entrants = {entry.id: str(entry) for entry in state.entries.values()}
        self._players = dict(
            Player.objects.filter(festival=state.tournament.festival_id).values_list("pk", "name")
        )

    def author(self, entry: LogEntry) -> str:
        if entry.user:
            return entry.user.username + (" (API)" if entry.via == "api" else "")
        return str(AUTHORS.get(entry.via, "–"))

    def sentence(self, entry: LogEntry) -> str:
        values = {name: self._shown(name, value) for name, value in entry.values.items()}
        if "game" in values:
            names = " – ".join(values[side] for side in ("entrant", "other") if side in values)
            values["game"] = _("Round %(round)s, table %(table)s (%(names)s)") % {**values, "names": names}
        return str(EVENTS[entry.code].sentence % values)

    def _shown(self, name: str, value: Any) -> Any:
        match name:
            case "entrant" | "other":
                return self._entrants.get(value) or str(_("someone since removed"))
            case "players":
                names = [self._players.get(pk) or str(_("someone since removed")) for pk in value]
                return ", ".join(names[:NAMES_SHOWN]) + (f"… ({len(names)})" if names[NAMES_SHOWN:] else "")
            case "before" | "after":
                return labels.result(*(value or [None] * 3))
            case "changes":
                return " ; ".join(_change(field, *values) for field, values in value.items())
            case "role":
                return Role(value).label
        return _plain(value)


def _change(name: str, old: Any, new: Any) -> str:
    field = FIELDS[name]
    choices = {**dict(field.flatchoices), **labels.CRITERIA}

    def worded(value: Any) -> Any:
        return [*map(worded, value)] if isinstance(value, list) else choices.get(value, value)

    return f"{field.verbose_name} ({_plain(worded(old))} → {_plain(worded(new))})"


def _plain(value: Any) -> str:
    if isinstance(value, bool):
        return str(_("yes") if value else _("no"))
    if isinstance(value, list):
        return ", ".join(map(str, value)) or "–"
    return "–" if value in (None, "") else str(value)
