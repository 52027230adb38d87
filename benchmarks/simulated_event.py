"""An event with random results, for the pairing benchmark and tests."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from tournaments.pairing import Competitor, PairingRequest, PlannedTable, swiss


class SimulatedEvent:
    """A Swiss event whose results are drawn at random.

    Entrants are numbered from 1 by seed. `draws` and `forfeits` are shares of the games.
    """

    def __init__(
        self, entrants: int, rounds: int, seed: int = 0, draws: float = 0.0, forfeits: float = 0.0
    ) -> None:
        self.planned_rounds, self.seed = rounds, seed
        self.competitors = {number: Competitor(number) for number in range(1, entrants + 1)}
        self.rounds: list[Sequence[PlannedTable]] = []
        self._spreads = dict.fromkeys(self.competitors, 0)
        self._random = Random(seed)
        self._draws, self._forfeits = draws, forfeits

    def request(self) -> PairingRequest:
        field = sorted(self.competitors.values(), key=lambda one: (-one.wins, -self._spreads[one.id]))
        number = len(self.rounds) + 1
        return PairingRequest(field, number, self.planned_rounds - number, self.seed)

    def play_swiss(self, rounds: int) -> "SimulatedEvent":
        for _ in range(rounds):
            self.play(swiss(self.request()))
        return self

    def play(self, tables: Sequence[PlannedTable]) -> None:
        self.rounds.append(tables)
        for first, second, _, _ in tables:
            if second is None or self._random.random() < self._forfeits:
                self._win_unplayed(first)
                continue
            is_drawn = self._random.random() < self._draws
            margin = 0 if is_drawn else self._random.choice((-1, 1)) * self._random.randint(1, 200)
            self._record(first, second, margin, started=True)
            self._record(second, first, -margin, started=False)

    def rematches(self) -> int:
        return sum(len(one.opponents) - len(set(one.opponents)) for one in self.competitors.values()) // 2

    def second_byes(self) -> int:
        byes = [table.first for tables in self.rounds for table in tables if table.second is None]
        return len(byes) - len(set(byes))

    def _win_unplayed(self, entrant: int) -> None:
        one = self.competitors[entrant]
        self.competitors[entrant] = replace(one, wins=one.wins + 1, unplayed_wins=one.unplayed_wins + 1)
        self._spreads[entrant] += 50

    def _record(self, entrant: int, opponent: int, margin: int, started: bool) -> None:
        one = self.competitors[entrant]
        self.competitors[entrant] = replace(
            one,
            wins=one.wins + (0.5 if margin == 0 else margin > 0),
            opponents=(*one.opponents, opponent),
            starts=(*one.starts, started),
        )
        self._spreads[entrant] += margin
