"""What pairing needs to know of the entrants and the round."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from tournaments.identity import club_key

Pair = tuple[int, int | None]
# Two positions in the field, the smaller first. The position after the last entrant is the bye.
Edge = tuple[int, int]


@dataclass(frozen=True)
class Competitor:
    """An entrant as pairing sees them.

    `opponents` and `starts` cover the games played, in order. Byes and forfeit wins are counted in
    `unplayed_wins`.
    """

    id: int
    wins: float = 0.0
    rating: int | None = None
    club: str = ""
    opponents: tuple[int, ...] = ()
    starts: tuple[bool, ...] = ()
    unplayed_wins: int = 0
    fixed_table: int | None = None

    @cached_property
    def club_key(self) -> str:
        return club_key(self.club)


@dataclass(frozen=True)
class PairingRequest:
    """Everything from which one round is paired.

    `field` is best first. `rounds_left` counts the rounds after this one. Nobody is seated at `taken_tables`.
    Under the Gibson rule, the `uncatchable` are to meet those who are `out_of_the_running`.
    """

    field: Sequence[Competitor]
    round_number: int
    rounds_left: int
    seed: int
    avoided: frozenset[frozenset[int]] = frozenset()
    avoid_clubs: bool = False
    first_table: int = 1
    taken_tables: frozenset[int] = frozenset()
    uncatchable: frozenset[int] = frozenset()
    out_of_the_running: frozenset[int] = frozenset()

    @cached_property
    def positions(self) -> dict[int, int]:
        return {competitor.id: position for position, competitor in enumerate(self.field)}

    @cached_property
    def bye(self) -> int:
        return len(self.field)

    @cached_property
    def seats(self) -> int:
        """How many seats the round has: one for each entrant, and one for the bye in an odd field."""
        return len(self.field) + len(self.field) % 2

    def competitor(self, entrant: int) -> Competitor:
        return self.field[self.positions[entrant]]

    def pairs(self, edges: Iterable[Edge]) -> list[Pair]:
        return [(self.field[a].id, None if b == self.bye else self.field[b].id) for a, b in edges]

    def bye_candidates(self) -> list[int]:
        """List who may have the bye, by position: those with the fewest unplayed wins, lowest ranked first.

        The list is empty in an even field.
        """
        if len(self.field) % 2 == 0:
            return []
        fewest = min(competitor.unplayed_wins for competitor in self.field)
        return [at for at in reversed(range(len(self.field))) if self.field[at].unplayed_wins == fewest]

    def are_avoided(self, first: Competitor, second: Competitor) -> bool:
        return bool(self.avoided) and frozenset((first.id, second.id)) in self.avoided

    def are_clubmates(self, first: Competitor, second: Competitor) -> bool:
        """Whether the two are of one club, in a round where that is to be avoided."""
        return self.avoid_clubs and first.club_key == second.club_key != ""


def edge(a: int, b: int) -> Edge:
    return (a, b) if a < b else (b, a)
