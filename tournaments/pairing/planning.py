"""A search for several whole rounds among the games that are still open."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from .field import Edge, edge

# How many more times each pair may meet.
OpenGames = Counter[Edge]

# Steps are counted, never seconds, so that a slow laptop pairs the same round as a fast one.
STEPS = 150_000
RESTARTS = 6


class OutOfSteps(Exception):
    pass


class Planner:
    """Searches for whole rounds by backtracking, with sets of seats as bit masks.

    All the searches of one planner share one budget of steps.
    """

    def __init__(self, seats: int) -> None:
        self.seats = seats
        self.steps_left = STEPS
        self._give_up_at = 0
        self._random = Random(0)

    def plan(self, games: OpenGames, rounds: int) -> list[list[Edge]] | None:
        """Find `rounds` full rounds among the open games, or return None."""
        # An early bad choice can take very long to undo, so start afresh a few times.
        for attempt in range(RESTARTS):
            allowance = (2 * self.seats * rounds + 50) << attempt
            self._give_up_at = max(0, self.steps_left - allowance)
            try:
                return self._rounds(games, rounds)
            except OutOfSteps:
                continue
        return None

    def _rounds(self, games: OpenGames, rounds: int) -> list[list[Edge]] | None:
        if rounds == 0:
            return []
        self._spend(self.seats // 2)
        games = _without_spare_games(games, self.seats, rounds)
        opponents, counts = self._opponents(games), games_per_seat(games, self.seats)
        if _has_odd_island(opponents):
            return None
        tightest = counts.index(min(counts))
        for partner in self._shuffled(opponents[tightest]):
            if min(counts) < rounds:
                break
            game = edge(tightest, partner)
            others = (1 << self.seats) - 1 - (1 << tightest) - (1 << partner)
            for rest in self._matchings(opponents, others):
                later = self._rounds(games - Counter([game, *rest]), rounds - 1)
                if later is not None:
                    return [sorted([game, *rest]), *later]
            # Rounds can come in any order, so a game that fits no first round fits none.
            lost = games.pop(game)
            counts[tightest] -= lost
            counts[partner] -= lost
        return None

    def _matchings(self, opponents: list[int], waiting: int) -> Iterator[list[Edge]]:
        if not waiting:
            yield []
            return
        self._spend(1)
        seat = min(_members(waiting), key=lambda seat: (opponents[seat] & waiting).bit_count())
        for partner in self._shuffled(opponents[seat] & waiting):
            for rest in self._matchings(opponents, waiting - (1 << seat) - (1 << partner)):
                yield [edge(seat, partner), *rest]

    def _opponents(self, games: OpenGames) -> list[int]:
        opponents = [0] * self.seats
        for a, b in games:
            opponents[a] |= 1 << b
            opponents[b] |= 1 << a
        return opponents

    def _shuffled(self, seats: int) -> list[int]:
        return sorted(_members(seats), key=lambda _: self._random.random())

    def _spend(self, steps: int) -> None:
        self.steps_left -= steps
        if self.steps_left < self._give_up_at:
            raise OutOfSteps


def games_per_seat(games: OpenGames, seats: int) -> list[int]:
    counts = [0] * seats
    for (a, b), times in games.items():
        counts[a] += times
        counts[b] += times
    return counts


def _without_spare_games(games: OpenGames, seats: int, rounds: int) -> OpenGames:
    """Drop the games that cannot fit in the rounds, or all of them if the rounds surely cannot be filled.

    A seat with as many games as rounds must play them all, which can leave an opponent no time for others. A
    latecomer, who may still meet almost everyone, is the usual case.
    """
    games = games.copy()
    while min(counts := games_per_seat(games, seats)) == rounds < max(counts):
        tight = {seat for seat, count in enumerate(counts) if count == rounds}
        forced = Counter({game: times for game, times in games.items() if not tight.isdisjoint(game)})
        booked = games_per_seat(forced, seats)
        if max(booked) > rounds:
            return Counter()
        spare = [(a, b) for a, b in games if (a, b) not in forced and rounds in (booked[a], booked[b])]
        if not spare:
            break
        for game in spare:
            del games[game]
    return games


def _members(seats: int) -> Iterator[int]:
    while seats:
        lowest = seats & -seats
        yield lowest.bit_length() - 1
        seats ^= lowest


def _has_odd_island(opponents: list[int]) -> bool:
    """Whether an odd number of seats can only play each other, which is the usual dead end."""
    unseen = (1 << len(opponents)) - 1
    while unseen:
        island = frontier = unseen & -unseen
        while frontier:
            reached = 0
            for seat in _members(frontier):
                reached |= opponents[seat]
            frontier = reached & ~island
            island |= reached
        if island.bit_count() % 2:
            return True
        unseen &= ~island
    return False
