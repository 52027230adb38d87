"""The settings by which imported results are ranked, and the choice where a workbook has others."""

from collections.abc import Mapping, Sequence
from copy import copy
from enum import StrEnum

from django.utils.translation import gettext as _

from games.files.problems import RejectedFile
from tournaments import ranking
from tournaments.models import Tournament
from tournaments.ranking import CountedGame, ResultKind
from tournaments.selectors.finals.finalists import finals_rounds
from tournaments.selectors.setup.scoring import scoring_of
from tournaments.selectors.state import State
from tournaments.services.setup.tournament_settings import change_settings
from tournaments.services.writing import Actor
from tournaments.transfer.imports.imported_finals import ExpectedFinals
from tournaments.transfer.spreadsheets.ranking_settings import RankingSettings
from tournaments.transfer.spreadsheets.records import NamedEntrant, ResultRow
from tournaments.wording import labels
from tournaments.wording.ranking_words import ranking_order

# A workbook gives these in one row, "Ranking".
ORDER_SETTINGS = ("match_points", "tie_breaks", "ranks_by_win_rate", "minimum_games")
SPREAD_SETTINGS = ("bye_worth", "bye_spread", "forfeit_spread", "spread_caps")
CARRIED = ("format", "finals_match", *SPREAD_SETTINGS, *ORDER_SETTINGS)
# These rank nobody, but say what is left to play, and so whether the prizes are final.
PLAN_SETTINGS = ("format", "planned_rounds", "finalists", "third_place_game")


class KeptSettings(StrEnum):
    FILE = "file"
    TOURNAMENT = "tournament"


def differing(tournament: Tournament, own: RankingSettings) -> RankingSettings:
    """Return the workbook's settings that differ from the tournament's, less a plan that is outdated."""
    names, state = (*PLAN_SETTINGS, *CARRIED), State(tournament)
    found = {name: own[name] for name in names if name in own and own[name] != getattr(tournament, name)}
    if not found:
        return found
    source = _with(tournament, own)
    if not source.is_free_play:
        found.pop("ranks_by_win_rate", None)
    if state.qualifying and source.planned_rounds == state.planned_rounds:
        found.pop("planned_rounds", None)
    if source.is_free_play == tournament.is_free_play and _is_past_the_plan(state, own):
        return {name: value for name, value in found.items() if name not in PLAN_SETTINGS}
    return found


def _is_past_the_plan(state: State, own: RankingSettings) -> bool:
    rounds = own.get("planned_rounds")
    return bool(finals_rounds(state)) or (isinstance(rounds, int) and len(state.qualifying) > rounds)


def finals_expected(tournament: Tournament, own: RankingSettings) -> ExpectedFinals:
    """The finals that were planned, by the workbook or else by the tournament."""
    count = own.get("finalists")
    size = count if isinstance(count, int) else tournament.finalists
    return ExpectedFinals(size, bool(own.get("third_place_game")))


def is_in_rounds(tournament: Tournament, own: RankingSettings, kept: str) -> bool:
    """Whether a file's column of rounds holds rounds, or only the order of games of free play."""
    here, there = tournament.is_free_play, _with(tournament, own).is_free_play
    return not {KeptSettings.FILE.value: there, KeptSettings.TOURNAMENT.value: here}.get(kept, here or there)


def settle(
    actor: Actor,
    tournament: Tournament,
    own: RankingSettings,
    kept: str,
    rows: Sequence[ResultRow],
    numbers: Mapping[NamedEntrant, int],
) -> list[str]:
    """Apply the choice between the workbook's settings and the tournament's, and return what to say of it.

    With no choice, the file is refused if the two would give its rows other standings.
    """
    remarks = []
    if other := differing(tournament, own):
        differences = _differences(tournament, other)
        clashes = _clashes(tournament, other, rows, numbers)
        if kept == KeptSettings.FILE:
            change_settings(actor, tournament, **other)
            outcome = _("The tournament takes the workbook’s settings.")
        elif not clashes:
            outcome = _("The tournament keeps its settings, which give these games the same standings.")
        elif kept == KeptSettings.TOURNAMENT:
            outcome = _("The tournament keeps its settings, so its standings differ from the workbook’s.")
        else:
            raise RejectedFile.because("other-settings", value=differences)
        remarks.append(f"{differences} {outcome}")
    if own and (lacking := _lacking(own)):
        sentence = _("The workbook does not give these settings, so the tournament’s are used: %(names)s.")
        remarks.append(sentence % {"names": labels.listed(lacking)})
    return remarks


def in_force(tournament: Tournament) -> str:
    """Say by which bye, forfeit, cap and ranking the results will count."""
    is_bye_a_win = tournament.bye_worth == Tournament.ByeWorth.WIN
    names = [name for name in SPREAD_SETTINGS if is_bye_a_win or name != "bye_spread"]
    told = (
        _("%(setting)s: %(value)s.") % {"setting": _label(name), "value": _in_words(tournament, name)}
        for name in (*names, "tie_breaks")
    )
    return " ".join([_("The results count by these settings."), *told])


def _with(tournament: Tournament, settings: RankingSettings) -> Tournament:
    vars(changed := copy(tournament)).update(settings)
    return changed


def _clashes(
    tournament: Tournament,
    other: RankingSettings,
    rows: Sequence[ResultRow],
    numbers: Mapping[NamedEntrant, int],
) -> bool:
    if other.get("format") == Tournament.Format.FREE_PLAY:
        return True
    if "finals_match" in other and any(row.is_finals for row in rows):
        return True
    games = []
    for row in (row for row in rows if row.kind and not row.is_finals):
        first, second, *_none = *(numbers[side] for side in row.sides), None
        games.append(CountedGame(row.round, first or 0, second, ResultKind(row.kind or ""), *row.scores))
    entrants = sorted({*numbers.values()})

    def standings(settings: Tournament) -> list[object]:
        lines = ranking.standings(entrants, games, scoring_of(settings))
        return [(one.entrant, one.rank, one.wins, one.outcomes) for one in lines]

    return standings(tournament) != standings(_with(tournament, other))


def _differences(tournament: Tournament, other: RankingSettings) -> str:
    sentence, source = _("%(setting)s: %(there)s in the workbook, %(here)s here."), _with(tournament, other)
    told = (
        sentence
        % {"setting": _label(name), "there": _in_words(source, name), "here": _in_words(tournament, name)}
        for name in other
    )
    return " ".join(dict.fromkeys(told))


def _lacking(own: RankingSettings) -> list[str]:
    needed = ["bye_worth", "forfeit_spread", "spread_caps", "tie_breaks"]
    needed += ["bye_spread"] if own.get("bye_worth") == Tournament.ByeWorth.WIN else []
    lacking = [_label(name) for name in needed if name not in own]
    # Earlier releases did not say whether the tie-breaks of a ranking by win rate count match points.
    return [*lacking, _("Match points")] if "tie_breaks" in own and "match_points" not in own else lacking


def _label(name: str) -> str:
    if name in ORDER_SETTINGS:
        return _("Ranking")
    return str(Tournament._meta.get_field(name).verbose_name)  # type: ignore[union-attr]


def _in_words(tournament: Tournament, name: str) -> str:
    if name in ORDER_SETTINGS:
        hides_match_points = scoring_of(tournament).by_win_rate and tournament.match_points
        return ranking_order(tournament) + (f" ({_('Match points')})" if hides_match_points else "")
    if isinstance(value := getattr(tournament, name), list):
        return ", ".join(map(str, value)) or _("none")
    if value is None:
        return _("Automatic")
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    display = getattr(tournament, f"get_{name}_display", None)
    return str(display() if display else value)
