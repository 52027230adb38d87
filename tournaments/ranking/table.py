"""The standings: everyone's totals, in order, with the reason for the order."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter, itemgetter

from .outcomes import CountedGame, Outcome, OutcomeKind, Scoring, outcomes_of
from .tally import Tally
from .tie_breaks import Criterion, Tallies, buchholz, criteria


@dataclass(frozen=True, slots=True)
class Standing:
    """One entrant's row in the standings.

    `won`, `drawn` and `lost` count played games, while `games` also counts byes and forfeits. `ahead_by` is
    the code of the criterion that put the row above the next. It is None for a row that is level with the
    next, and for the last.
    """

    entrant: int
    rank: int
    wins: float
    match_points: int
    spread: int
    points_scored: int
    games: int
    took_part: bool
    win_rate: float
    won: int
    drawn: int
    lost: int
    buchholz: float
    ahead_by: str | None
    outcomes: Mapping[int, Outcome]


def standings(entrants: Sequence[int], games: Iterable[CountedGame], scoring: Scoring) -> list[Standing]:
    """Rank the entrants. Those who stay level share a rank, and keep the order they were given in."""
    tallies = _blank_tallies(entrants, scoring)
    _count(sorted(games, key=attrgetter("round")), tallies, scoring)
    return [_row(tally, rank, ahead_by, tallies) for tally, rank, ahead_by in _ranked(tallies, scoring)]


def rank_history(
    entrants: Sequence[int], games: Iterable[CountedGame], scoring: Scoring
) -> dict[int, dict[int, int]]:
    """For each round that has a result, every entrant's rank after it."""
    tallies = _blank_tallies(entrants, scoring)
    history = {}
    by_round = attrgetter("round")
    for round_number, round_games in groupby(sorted(games, key=by_round), key=by_round):
        _count(round_games, tallies, scoring)
        history[round_number] = {tally.entrant: rank for tally, rank, _ in _ranked(tallies, scoring)}
    return history


def _blank_tallies(entrants: Sequence[int], scoring: Scoring) -> Tallies:
    return {entrant: Tally(entrant, scoring) for entrant in entrants}


def _count(games: Iterable[CountedGame], tallies: Tallies, scoring: Scoring) -> None:
    for game in games:
        for entrant, outcome in outcomes_of(game, scoring):
            if entrant in tallies:
                tallies[entrant].add(game.round, outcome)


def _ranked(tallies: Tallies, scoring: Scoring) -> Iterator[tuple[Tally, int, str | None]]:
    rank = 1
    for level, ahead_by in _separate(list(tallies.values()), criteria(scoring), tallies, None):
        for tally in level:
            yield tally, rank, ahead_by if tally is level[-1] else None
        rank += len(level)


def _separate(
    tied: list[Tally], remaining: Sequence[tuple[str, Criterion]], everyone: Tallies, ahead_by: str | None
) -> Iterator[tuple[list[Tally], str | None]]:
    """Split tied entrants by the `remaining` criteria into groups that stay level, best first.

    Each group comes with the code of the criterion that puts it above the next.
    """
    if len(tied) <= 1 or not remaining:
        yield tied, ahead_by
        return
    code, criterion = remaining[0]
    valued = sorted(zip(criterion(tied, everyone), tied, strict=True), key=itemgetter(0), reverse=True)
    lowest = valued[-1][0]
    for value, group in groupby(valued, key=itemgetter(0)):
        still_tied = [tally for _, tally in group]
        yield from _separate(still_tied, remaining[1:], everyone, ahead_by if value == lowest else code)


def _row(tally: Tally, rank: int, ahead_by: str | None, everyone: Tallies) -> Standing:
    kinds = [outcome.kind for outcome in tally.outcomes.values()]
    return Standing(
        entrant=tally.entrant,
        rank=rank,
        wins=tally.wins,
        match_points=tally.match_points,
        spread=tally.spread,
        points_scored=tally.points_scored,
        games=tally.games,
        took_part=tally.took_part,
        win_rate=tally.win_rate,
        won=kinds.count(OutcomeKind.WIN),
        drawn=kinds.count(OutcomeKind.DRAW),
        lost=kinds.count(OutcomeKind.LOSS),
        buchholz=buchholz([tally], everyone)[0],
        ahead_by=ahead_by,
        outcomes=tally.outcomes,
    )
