"""How high and how low the games still to come can take each entrant's totals."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .outcomes import CountedGame, OutcomeKind, ResultKind, Scoring, outcomes_of
from .table import Standing

# A total is merit and spread as one number, in the order of the standings: no spread makes up half a win.
HALF_A_WIN = 10**9
# What an entrant with no game and no win loses from their total: more than any spread, so they come last.
NO_PART = HALF_A_WIN // 2
PLAYED = (OutcomeKind.WIN, OutcomeKind.DRAW, OutcomeKind.LOSS)
FORFEITS = (ResultKind.FIRST_FORFEIT, ResultKind.SECOND_FORFEIT)


class OpenGame(NamedTuple):
    """Two who are known to meet. `round` only chooses the spread cap."""

    round: int
    first: int
    second: int


@dataclass(frozen=True)
class ToCome:
    """All that can still change the standings. Any of it may also never be played.

    `games` are between known opponents. Everyone has a seat in each of `rounds`, and `seats` counts further
    seats by (round, entrant). A seat can bring any result. `byes` are counted in the same way, and are worth
    what a bye usually is. Without `double_forfeits`, one of each game's two entrants is taken to turn up.
    """

    greatest_margin: int
    games: Sequence[OpenGame] = ()
    rounds: Sequence[int] = ()
    seats: Mapping[tuple[int, int], int] = field(default_factory=dict)
    byes: Mapping[tuple[int, int], int] = field(default_factory=dict)
    double_forfeits: bool = True

    @property
    def entrants(self) -> set[int]:
        """Those with a game, a seat or a bye to come, leaving `rounds` aside."""
        counted = (*self.seats.items(), *self.byes.items())
        alone = {entrant for (_, entrant), count in counted if count}
        return alone | {entrant for game in self.games for entrant in (game.first, game.second)}

    @property
    def is_nothing(self) -> bool:
        return not (self.rounds or self.entrants)


class Reach:
    """The lowest and the highest total on which each entrant can end, as `floors` and `ceilings`."""

    def __init__(self, rows: Sequence[Standing], to_come: ToCome, scoring: Scoring) -> None:
        self._scoring = scoring
        self._greatest_margin = to_come.greatest_margin
        self._worth = {kind: self._total(*scoring.worth(kind), spread=0) for kind in OutcomeKind}
        forfeits = (*FORFEITS, ResultKind.DOUBLE_FORFEIT) if to_come.double_forfeits else FORFEITS
        self._forfeits = {
            round_number: [self._gains(CountedGame(round_number, 1, 2, kind)) for kind in forfeits]
            for round_number in {game.round for game in to_come.games}
        }
        now = {row.entrant: self._total(row.wins, row.match_points, row.spread) for row in rows}
        self.unfinished = {*now} if to_come.rounds else to_come.entrants
        least = sum(self._least_in_a_seat(round_number) for round_number in to_come.rounds)
        most = sum(self._most(round_number) for round_number in to_come.rounds)
        self.floors = {entrant: total + least for entrant, total in now.items()}
        self.ceilings = {entrant: total + most for entrant, total in now.items()}
        for entrant in (row.entrant for row in rows if not row.took_part):
            self.floors[entrant] -= NO_PART
            self.ceilings[entrant] -= 0 if entrant in self.unfinished else NO_PART
        for (round_number, entrant), count in to_come.seats.items():
            self.floors[entrant] += count * self._least_in_a_seat(round_number)
            self.ceilings[entrant] += count * self._most(round_number)
        for (round_number, entrant), count in to_come.byes.items():
            [gain] = self._gains(CountedGame(round_number, entrant, None, ResultKind.BYE))
            self.ceilings[entrant] += count * gain
        seated = Counter((game.round, entrant) for game in to_come.games for entrant in game[1:])
        for (round_number, entrant), count in seated.items():
            self.floors[entrant] += count * self._least_in_a_game(round_number)
            self.ceilings[entrant] += count * self._most(round_number)

    def highest_for_both(self, game: OpenGame) -> int:
        """The highest total that the game's two entrants can both reach, since they cannot both win it."""
        most = self._most(game.round)
        totals = self.ceilings[game.first] - most, self.ceilings[game.second] - most
        return max(map(min, self._closest_endings(game.round, *totals)))

    def lowest_for_both(self, game: OpenGame) -> int:
        """The lowest total to which the game's two entrants can both be held.

        They cannot both lose by the widest margin, though they may both forfeit.
        """
        least = self._least_in_a_game(game.round)
        totals = self.floors[game.first] - least, self.floors[game.second] - least
        return min(map(max, self._closest_endings(game.round, *totals)))

    def _closest_endings(self, round_number: int, one: int, other: int) -> Iterator[tuple[int, int]]:
        """The two totals after each kind of result, a win being by the margins that leave them closest."""
        win, draw, loss = (self._worth[kind] for kind in PLAYED)
        yield one + draw, other + draw
        yield from ((one + first, other + second) for first, second in self._forfeits[round_number])
        widest = self._margin(round_number)
        for winner, loser in ((one + win, other + loss), (other + win, one + loss)):
            for levelling in ((loser - winner) // 2, (loser - winner + 1) // 2):
                margin = max(1, min(widest, levelling))
                yield winner + margin, loser - margin

    def _most(self, round_number: int) -> int:
        return self._worth[OutcomeKind.WIN] + self._margin(round_number)

    def _least_in_a_seat(self, round_number: int) -> int:
        """The worst that a seat can bring: a forfeit with no opponent, which can be given any spread."""
        return self._worth[OutcomeKind.FORFEIT] - self._margin(round_number)

    def _least_in_a_game(self, round_number: int) -> int:
        rout = self._worth[OutcomeKind.LOSS] - self._margin(round_number)
        return min(rout, *map(min, self._forfeits[round_number]))

    def _margin(self, round_number: int) -> int:
        return self._scoring.capped(self._greatest_margin, round_number)

    def _gains(self, game: CountedGame) -> list[int]:
        outcomes = (outcome for _, outcome in outcomes_of(game, self._scoring))
        return [self._worth[outcome.kind] + outcome.spread for outcome in outcomes]

    def _total(self, wins: float, match_points: int, spread: int) -> int:
        return round(2 * (match_points if self._scoring.match_points else wins)) * HALF_A_WIN + spread
