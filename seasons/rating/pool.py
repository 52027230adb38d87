"""The pool of rated players: an estimate of each one's strength, which each event updates."""

from collections.abc import Mapping, Sequence
from math import fsum, sqrt
from operator import add
from typing import Any

from .parameters import (
    GAMES_IN_GUESSED_NOISE,
    GUESSED_NOISE,
    IMPORTED_VARIANCE,
    LARGEST_SURPRISE,
    MIDDLE_RATING,
    NEWCOMER_VARIANCE,
    NEWCOMERS_GUESSED_AVERAGE,
    POINTS_PER_STRENGTH,
    VARIANCE_PER_DAY,
)
from .records import Player, RatedEvent, Rating
from .solving import likeliest_moves, narrowed_variances

# A strength, its variance, the games played, and the day of the last. A named tuple is too slow to build.
Estimate = tuple[float, float, int, int]
# Two places in an event's list of players, and the spread of the first.
_Meeting = tuple[int, int, int]


def shown(estimate: Estimate) -> Rating:
    strength, variance, games, _day = estimate
    value, uncertainty = POINTS_PER_STRENGTH * strength, POINTS_PER_STRENGTH * sqrt(variance)
    return Rating(MIDDLE_RATING + round(value), round(uncertainty), games)


class RunningMean:
    def __init__(self, guess: float = 0, weight: int = 0) -> None:
        self._total, self._count = guess * weight, weight

    def add(self, values: Sequence[float]) -> None:
        self._total += fsum(values)
        self._count += len(values)

    def saved(self) -> list[float]:
        return [self._total, self._count]

    def restore(self, saved: Sequence[Any]) -> None:
        self._total, self._count = saved

    @property
    def value(self) -> float:
        return self._total / self._count if self._count else 0.0


class RatingPool:
    def __init__(self, starting: Mapping[Player, int]) -> None:
        self.estimates: dict[Player, Estimate] = {}
        self._restart(starting)
        self._squared_noise = RunningMean(GUESSED_NOISE**2, GAMES_IN_GUESSED_NOISE)
        # A fixed handicap would deflate a club whose newcomers are as good as its members.
        self._newcomer_handicap = RunningMean(0, NEWCOMERS_GUESSED_AVERAGE)
        self._usual_strength = RunningMean()
        self._usual_strength.add([estimate[0] for estimate in self.estimates.values()])

    @classmethod
    def restored(cls, saved: Mapping[str, Any]) -> "RatingPool":
        """Rebuild a pool from what `saved` returned. It goes on exactly as the original would have."""
        pool = cls({})
        pool.estimates = {player: tuple(estimate) for player, estimate in saved["estimates"]}
        for mean, figures in zip(pool._means, saved["means"], strict=True):
            mean.restore(figures)
        return pool

    def saved(self) -> dict[str, Any]:
        """Return the pool's whole state, fit for JSON if the players' keys are."""
        return {"estimates": list(self.estimates.items()), "means": [mean.saved() for mean in self._means]}

    def latest(self) -> dict[Player, Rating]:
        """Give the rating of each player who has had a game."""
        return {player: shown(estimate) for player, estimate in self.estimates.items() if estimate[2]}

    def play(self, event: RatedEvent) -> tuple[list[Player], list[Estimate], list[Estimate]]:
        """Rate the event. Return its players, and their estimates before and after it."""
        self._restart(event.restarts)
        players, meetings = _numbered(event)
        if not players:
            return [], [], []
        day = event.date.toordinal()
        known = list(map(self.estimates.get, players))
        field = [estimate[0] for estimate in known if estimate]
        level = fsum(field) / len(field) if field else self._usual_strength.value
        newcomer = (level - self._newcomer_handicap.value if field else level, NEWCOMER_VARIANCE, 0, day)
        before = [_aged(estimate, day) if estimate else newcomer for estimate in known]

        after = self._updated(before, meetings)
        self.estimates.update(zip(players, after, strict=True))
        self._usual_strength.add([estimate[0] for estimate in after])
        if 0 < len(field) < len(players):
            self._newcomer_handicap.add(
                [level - new[0] for new, old in zip(after, known, strict=True) if not old]
            )
        return players, before, after

    @property
    def _means(self) -> tuple[RunningMean, ...]:
        return self._squared_noise, self._newcomer_handicap, self._usual_strength

    def _restart(self, ratings: Mapping[Player, int]) -> None:
        for player, rating in ratings.items():
            *_forgotten, games, day = self.estimates.get(player, (0, 0, 0, 0))
            self.estimates[player] = (
                (rating - MIDDLE_RATING) / POINTS_PER_STRENGTH,
                IMPORTED_VARIANCE,
                games,
                day,
            )

    def _updated(self, before: Sequence[Estimate], meetings: Sequence[_Meeting]) -> list[Estimate]:
        strengths, variances, games, days = zip(*before, strict=True)
        noise = self._learn_noise(meetings, strengths, variances)
        opponents: list[list[int]] = [[] for _ in before]
        surprises: list[list[float]] = [[] for _ in before]
        for first, second, spread in meetings:
            surprise = spread / noise - (strengths[first] - strengths[second])
            if abs(surprise) > LARGEST_SURPRISE:
                surprise = LARGEST_SURPRISE if surprise > 0 else -LARGEST_SURPRISE
            opponents[first].append(second)
            opponents[second].append(first)
            surprises[first].append(surprise)
            surprises[second].append(-surprise)
        moves = likeliest_moves(opponents, list(map(fsum, surprises)), variances)
        return list(
            zip(
                map(add, strengths, moves),
                narrowed_variances(opponents, variances),
                map(add, games, map(len, opponents)),
                days,
                strict=True,
            )
        )

    def _learn_noise(
        self, meetings: Sequence[_Meeting], strengths: Sequence[float], variances: Sequence[float]
    ) -> float:
        """Update and return the noise: how far real spreads fall from the predicted ones.

        The share that is due to uncertain strengths is taken out.
        """
        noise = sqrt(self._squared_noise.value)
        self._squared_noise.add(
            [
                (spread - noise * (strengths[first] - strengths[second])) ** 2
                / (1 + (variances[first] + variances[second]))
                for first, second, spread in meetings
            ]
        )
        return sqrt(self._squared_noise.value)


def _numbered(event: RatedEvent) -> tuple[list[Player], list[_Meeting]]:
    """Number an event's players from 0, and give its games by those numbers.

    A game against oneself, which merging two people can leave, is dropped.
    """
    places: dict[Player, int] = {}
    meetings = [
        (places.setdefault(first, len(places)), places.setdefault(second, len(places)), scored - conceded)
        for first, second, scored, conceded in event.games
        if first != second
    ]
    return list(places), meetings


def _aged(estimate: Estimate, day: int) -> Estimate:
    """Widen an estimate's variance for the days since its last game. An imported rating counts as fresh."""
    strength, variance, games, last_day = estimate
    if day <= last_day:
        return estimate
    if games:
        variance += VARIANCE_PER_DAY * (day - last_day)
    return strength, variance if variance < NEWCOMER_VARIANCE else NEWCOMER_VARIANCE, games, day
