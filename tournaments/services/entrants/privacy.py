"""Anonymising a player: the one rewrite that the log allows."""

import re
from collections.abc import Callable
from typing import Any

from django.db.models import Model, QuerySet
from django.utils.translation import gettext_lazy as _

from games import services as sheets
from games.models import Ruling
from tournaments.errors import Refusal, RefusalCode
from tournaments.log_events import LogEvent
from tournaments.models import Entrant, Festival, LogEntry, Pairing, Player, Result, Submission
from tournaments.services.writing import Actor, changing_festival
from tournaments.text import fold_name

SHORTEST_NAME = 3
# Codes and words of the game, which a name such as Bye or Rose must not damage.
NOT_FREE_TEXT = {"before", "after", "word", "words"}


def anonymise(actor: Actor, festival: Festival, player_id: int) -> None:
    """Erase a player's details, and each word of their past and present names from all free text."""
    with changing_festival(actor, festival.pk) as change:
        if not (player := festival.players.filter(pk=player_id).first()):
            raise Refusal(RefusalCode.NOT_FOUND, _("There is no such player."))
        names = [player.name]
        for log_entry in festival.log.filter(code=LogEvent.ENTRANT_EDITED):
            if log_entry.values["players"] == [player.pk]:
                names += log_entry.values["changes"].get("name", [])
                log_entry.values["changes"] = {field: ["…", "…"] for field in log_entry.values["changes"]}
                log_entry.save(update_fields=["values"])
        _scrub_everywhere(festival, player, _scrubber(names))
        name = _("Anonymous %(number)s") % {"number": player.pk}
        Player.objects.filter(pk=player.pk).update(name=name, club="", rating=None, contact="")
        change.log(LogEvent.ENTRANT_ANONYMISED, players=[player.pk])


def _scrubber(names: list[str]) -> Callable[[str], str]:
    words = re.findall(r"\w+", fold_name(" ".join(names)))
    hidden = {word for word in words if len(word) >= SHORTEST_NAME} or set(words)
    return lambda text: re.sub(r"\w+", lambda word: "…" if fold_name(word[0]) in hidden else word[0], text)


def _scrub_everywhere(festival: Festival, player: Player, scrub: Callable[[str], str]) -> None:
    def deeply(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: item if key in NOT_FREE_TEXT else deeply(item) for key, item in value.items()}
        if isinstance(value, list):
            return [deeply(item) for item in value]
        return scrub(value) if isinstance(value, str) else value

    games = Pairing.objects.filter(round__tournament__festival=festival)
    texts: list[tuple[QuerySet[Any], str]] = [
        (LogEntry.objects.filter(festival=festival), "reason"),
        (LogEntry.objects.filter(festival=festival), "values"),
        (festival.announcements.all(), "text"),
        (Submission.objects.filter(pairing__in=games), "objection"),
        (Entrant.objects.filter(players=player), "team_name"),
    ]
    for rows, field in texts:
        row: Model
        for row in rows:
            if (clean := deeply(getattr(row, field))) != getattr(row, field):
                setattr(row, field, clean)
                row.save(update_fields=[field])
    held = Result.objects.filter(pairing__in=games).values("sheet")
    for ruling in Ruling.objects.filter(sheet__in=held).exclude(reason=""):
        sheets.reword_ruling(ruling, scrub(ruling.reason))
