"""What is rated, and what comes of it."""

import datetime
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from .parameters import PROVISIONAL_ABOVE

# Any hashable key. As `Hashable`, callers would have to cast their own keys back.
Player = Any
PlainGame = tuple[Hashable, Hashable, int, int]


class RatedGame(NamedTuple):
    first: Hashable
    second: Hashable
    first_score: int
    second_score: int


class RatedEvent(NamedTuple):
    """An event's games, to be rated together.

    `restarts` holds ratings imported just before the event, which replace what was known of those players.
    """

    key: Hashable
    date: datetime.date
    games: Sequence[PlainGame]
    restarts: Mapping[Player, int] = {}


class Rating(NamedTuple):
    """A rating as it is shown. `uncertainty` is one standard deviation of `value`."""

    value: int
    uncertainty: int
    games: int

    @property
    def is_provisional(self) -> bool:
        return self.uncertainty > PROVISIONAL_ABOVE


class RatingChange(NamedTuple):
    event: Any
    player: Player
    before: Rating
    after: Rating
