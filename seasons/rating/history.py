"""Rating events one after the other, from nothing or from imported ratings."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import repeat

from .pool import RatingPool, shown
from .records import Player, RatedEvent, Rating, RatingChange


class RatingHistory:
    """The ratings after each of a series of events. `latest` holds each player's last rating."""

    def __init__(self, events: Iterable[RatedEvent], starting: Mapping[Player, int]) -> None:
        pool = RatingPool(starting)
        self._events = [(event.key, *pool.play(event)) for event in events]
        self.latest = pool.latest()

    def after_each_event(self) -> Iterator[tuple[Hashable, Player, Rating]]:
        """Yield (event, player, rating after it). It is cheaper than `changes`, for curves and columns."""
        for key, players, _before, after in self._events:
            yield from zip(repeat(key), players, map(shown, after))

    @cached_property
    def changes(self) -> list[RatingChange]:
        """Each player's rating before and after each event.

        They are ordered by event, then by the player's key as text, since keys need not be comparable.
        """
        return [
            RatingChange(key, player, shown(before), shown(after))
            for key, *columns in self._events
            for player, before, after in sorted(zip(*columns, strict=True), key=lambda row: str(row[0]))
        ]


def rate(events: Iterable[RatedEvent], starting: Mapping[Player, int] = {}) -> RatingHistory:
    """Rate the events in the order given. `starting` holds imported ratings, on the shown scale."""
    return RatingHistory(events, starting)
