"""Adding events up: what a place is worth, which results count, and the order that they give."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple, TypeVar

from tournaments.ranking import shared_ranks

BEST_OF_A_CLUB = 3
Key = TypeVar("Key", bound=Hashable)
# What a season ranks by, the most important first. The first figure is the one that its table shows.
Merit = tuple[float, ...]


class EventResult(NamedTuple):
    place: int
    field: int
    points: float
    wins: float
    spread: int
    games: int
    club: str
    category: str


@dataclass(frozen=True, slots=True)
class Total:
    """The sums of a player's results that count. `dropped` holds the events whose results do not."""

    points: float
    wins: float
    spread: int
    games: int
    dropped: frozenset[int]


def points_for(place: int, sharing: int, field: int, scale: Sequence[float]) -> float:
    """Return the points for a place. The `sharing` entrants who tie for it get the mean of their places.

    With no scale, a place is worth 1, plus 1 for each entrant behind.
    """
    places = range(place, place + sharing)
    worth = (scale[min(one, len(scale)) - 1] if scale else field - one + 1 for one in places)
    return round(sum(worth) / sharing, 2)


def total_of(results: Mapping[int, EventResult], best: int | None, *, by_wins: bool) -> Total:
    """Add up the `best` results, or all. Of two that are as good, the earlier counts."""
    dropped: frozenset[int] = frozenset()
    if best and len(results) > best:
        merit = attrgetter("wins", "spread") if by_wins else attrgetter("points")
        dropped = frozenset(sorted(results, key=lambda event: merit(results[event]), reverse=True)[best:])
    counted = [result for event, result in results.items() if event not in dropped]
    return Total(
        points=round(sum(result.points for result in counted), 2),
        wins=sum(result.wins for result in counted),
        spread=sum(result.spread for result in counted),
        games=sum(result.games for result in counted),
        dropped=dropped,
    )


def ranked(merits: Mapping[Key, Merit]) -> list[tuple[Key, int]]:
    """Rank the keys by merit, the best first. Those who are level share a rank, and keep their order."""
    return shared_ranks(sorted(merits.items(), key=lambda item: item[1], reverse=True))


def club_merit(members: Sequence[Merit]) -> Merit:
    """Add up the merits of a club's `BEST_OF_A_CLUB` best members, so that size alone wins nothing."""
    best = sorted(members, reverse=True)[:BEST_OF_A_CLUB]
    return tuple(round(sum(figures), 2) for figures in zip(*best, strict=True))
