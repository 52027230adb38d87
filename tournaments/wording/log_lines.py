"""Turn the log's codes, ids and values into sentences, whichever version of the program wrote them."""

from collections import defaultdict
from typing import Any

from django.db.models import CharField
from django.utils.translation import gettext_lazy as _

from tournaments.models import Entrant, Festival, LogEntry, Member, Person, Role, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.selectors.state import State
from tournaments.wording import labels

AUTHORS = {
    "command": _("Command line"),
    "job": _("Automatic"),
    "restore": _("Restore of a backup"),
    "table": _("The table"),
    "sign-up": _("Sign-up"),
}
# By the name that the log stores. When a logged field is renamed, add its old name here.
LOGGED_FIELDS = {
    field.name: field
    for model in (Festival, Person, Member, Entrant, Tournament)
    for field in model._meta.fields
} | {"contact": CharField(_("Contact (never public)")), "paid": CharField(_("Paid"))}
IN_THE_FINALS = {
    LogEvent.ROUND_PUBLISHED: _("%(round_name)s: the pairings were published."),
    LogEvent.ROUND_UNPUBLISHED: _("%(round_name)s: the pairings were taken back."),
}
NAMES_SHOWN = 12
UNKNOWN = "…"


class LogReader:
    """Words the entries of one tournament's log. What it cannot interpret is shown as it was stored."""

    def __init__(self, state: State) -> None:
        self._entrants = {entrant.id: entrant for entrant in state.entrants.values()}
        people = Person.objects.filter(organisation__festivals=state.tournament.festival_id)
        self._players = dict(people.values_list("pk", "name"))
        self._state = state
        self._substitutions = list(state.tournament.log.filter(code=LogEvent.ENTRANT_SUBSTITUTED))

    def author(self, log_entry: LogEntry) -> str:
        if name := log_entry.user.username if log_entry.user else log_entry.author_name:
            return name + (" (API)" if log_entry.via == "api" else "")
        return str(AUTHORS.get(log_entry.via, "–"))

    def sentence(self, log_entry: LogEntry) -> str:
        round_ = self._round_of(log_entry)
        values = {name: self._worded(name, value, round_) for name, value in log_entry.values.items()}
        if log_entry.code not in LogEvent.values:
            return " · ".join([log_entry.code, *values.values()])
        values = defaultdict(lambda: UNKNOWN, values)
        event, finals = LogEvent(log_entry.code), self._finals_name(log_entry)
        values["round_name"] = finals or _("Round %(number)s") % {"number": values["round"]}
        if "game" in values:
            values["names"] = " – ".join(values[side] for side in ("entrant", "other") if side in values)
            is_free = self._state.tournament.is_free_play and not finals
            place = (
                _("Game %(round)s (%(names)s)")
                if is_free
                else _("%(round_name)s, table %(table)s (%(names)s)")
            )
            values["game"] = place % values
        return str(IN_THE_FINALS.get(event, event.label) if finals else event.label) % values

    def _finals_name(self, log_entry: LogEntry) -> str:
        """Name the game or round of the finals that an entry is about, or give "" for any other entry."""
        state, number = self._state, log_entry.values.get("round")
        if not isinstance(number, int):
            return ""
        round_ = state.round(number)
        if round_ and round_.is_finals:
            ids = (log_entry.values.get(side) for side in ("entrant", "other"))
            seated = [self._entrants[pk] for pk in ids if isinstance(pk, int) and pk in self._entrants]
            return labels.meeting_name(state, round_, seated) if seated else labels.round_name(state, round_)
        if not state.tournament.is_free_play:
            return ""
        # The finals were taken back, and a game may have their number since.
        return "" if round_ and "game" in log_entry.values else str(_("Finals"))

    def _round_of(self, log_entry: LogEntry) -> int:
        """Find the round as of which an entry's entrants are named, since a substitute changes a name."""
        if isinstance(named := log_entry.values.get("round"), int):
            return named
        return max(
            (int(one.values["round"]) for one in self._substitutions if one.pk < log_entry.pk), default=1
        )

    def _worded(self, name: str, value: Any, round_: int) -> str:
        try:
            return self._interpreted(name, value, round_)
        except (AttributeError, TypeError, ValueError):
            return _plain(value)

    def _interpreted(self, name: str, value: Any, round_: int) -> str:
        match name:
            case "entrant" | "other":
                entrant = self._entrants.get(value)
                return str(entrant.in_round(round_) if entrant else _("someone since removed"))
            case "players" | "leaver":
                names = [self._players.get(pk) or str(_("someone since removed")) for pk in value]
                return ", ".join(names[:NAMES_SHOWN]) + (f"… ({len(names)})" if names[NAMES_SHOWN:] else "")
            case "before" | "after":
                return labels.result(*(value or [None] * 3))
            case "changes":
                return " ; ".join(_field_change(field, *values) for field, values in value.items())
            case "role":
                return str(Role(value).label)
        return _plain(value)


def _field_change(name: str, old: Any, new: Any) -> str:
    field = LOGGED_FIELDS.get(name)
    choices = {**dict((field and field.choices) or ()), **labels.CRITERIA}

    def worded(value: Any) -> Any:
        return [*map(worded, value)] if isinstance(value, list) else choices.get(value, value)

    return f"{field.verbose_name if field else name} ({_plain(worded(old))} → {_plain(worded(new))})"


def _plain(value: Any) -> str:
    if isinstance(value, bool):
        return str(_("yes") if value else _("no"))
    if isinstance(value, list):
        return ", ".join(map(str, value)) or "–"
    return "–" if value in (None, "") else str(value)
