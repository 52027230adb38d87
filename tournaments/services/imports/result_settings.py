"""Results from a workbook whose bye, forfeit or cap is not this tournament's."""

from collections.abc import Sequence
from copy import copy
from enum import StrEnum

from django.utils.translation import gettext as _

from tournaments.models import Tournament
from tournaments.ranking import CountedGame, ResultKind, Scoring
from tournaments.ranking.outcomes import outcomes_of
from tournaments.selectors.scoring import scoring_of
from tournaments.spreadsheets.other_sheets import SpreadSettings
from tournaments.spreadsheets.records import ResultRow


class KeptSettings(StrEnum):
    FILE = "file"
    TOURNAMENT = "tournament"


def clashing(tournament: Tournament, own: SpreadSettings, rows: Sequence[ResultRow]) -> SpreadSettings:
    """The workbook's settings that differ from the tournament's, if they give any row another worth."""
    differing = {name: value for name, value in own.items() if value != getattr(tournament, name)}
    if not differing:
        return {}
    vars(source := copy(tournament)).update(differing)
    here, there = scoring_of(tournament), scoring_of(source)
    games = (
        CountedGame(row.round, 1, 2 if len(row.sides) > 1 else None, ResultKind(row.kind), *row.scores)
        for row in rows
        if row.kind and not row.is_finals
    )
    return differing if any(_worth(game, here) != _worth(game, there) for game in games) else {}


def differences(tournament: Tournament, clash: SpreadSettings) -> str:
    sentence = _("%(setting)s: %(there)s in the workbook, %(here)s here.")
    return " ".join(
        sentence
        % {
            "setting": Tournament._meta.get_field(name).verbose_name,  # type: ignore[union-attr]
            "there": _in_words(value),
            "here": _in_words(getattr(tournament, name)),
        }
        for name, value in clash.items()
    )


def _worth(game: CountedGame, scoring: Scoring) -> list[object]:
    return [(scoring.worth(outcome.kind), outcome.spread) for _entrant, outcome in outcomes_of(game, scoring)]


def _in_words(value: int | str | list[int]) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value)) or _("none")
    return str(Tournament.ByeWorth(value).label if isinstance(value, str) else value)
