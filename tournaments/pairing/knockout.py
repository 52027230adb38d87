"""Knockout finals: the bracket, who goes through, and how far everyone went."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

KNOCKOUT_SIZES = range(2, 17)

# For each stage of the finals so far, the entrants who won a match in it, in any order.
Winners = Sequence[Collection[int | None]]


class Match(NamedTuple):
    """A match of the bracket, in which `higher` qualified above `lower`.

    An entrant who is not known yet is None, and comes as `lower`. In a rest, `higher` goes through with no
    opponent.
    """

    higher: int | None
    lower: int | None
    is_third_place: bool = False
    winner: int | None = None
    is_rest: bool = False

    @property
    def loser(self) -> int | None:
        if self.winner is None:
            return None
        return self.lower if self.winner == self.higher else self.higher


def stage_count(size: int) -> int:
    return max(size - 1, 0).bit_length()


def bracket_order(size: int) -> list[int]:
    """List the seeds in their order down the first stage, such as 1, 4, 2, 3.

    The best two can only meet in the final. A seed above `size` stands for nobody, so the top seeds are the
    ones who rest.
    """
    if size not in KNOCKOUT_SIZES:
        raise ValueError(f"Finals are for 2 to 16 entrants, not {size}.")
    order = [1]
    while len(order) < size:
        order = [seed for kept in order for seed in (kept, 2 * len(order) + 1 - kept)]
    return order


def bracket(qualifiers: Sequence[int], winners: Winners, third_place: bool) -> list[list[Match]]:
    """Every stage's matches, played or not. Matches 2n and 2n + 1 feed match n of the next stage.

    The third-place game follows the final, in the same stage.
    """
    size = len(qualifiers)
    entrants = [qualifiers[seed - 1] if seed <= size else None for seed in bracket_order(size)]
    stages: list[list[Match]] = []
    while len(entrants) > 1:
        won = winners[len(stages)] if len(stages) < len(winners) else ()
        matches = [_match(entrants[at : at + 2], qualifiers, won) for at in range(0, len(entrants), 2)]
        if not stages:
            matches = [_as_rest(match) if match.lower is None else match for match in matches]
        entrants = [match.winner for match in matches]
        # Among three, the one who is beaten first is third already.
        if third_place and size > 3 and len(matches) == 1:
            beaten = [semi_final.loser for semi_final in stages[-1]]
            matches.append(_match(beaten, qualifiers, won)._replace(is_third_place=True))
        stages.append(matches)
    return stages


def knockout_round(qualifiers: Sequence[int], winners: Winners, third_place: bool) -> list[Match]:
    """The matches to play in the stage that follows those in `winners`; none after the final."""
    stages = bracket(qualifiers, winners, third_place)
    return [match for match in stages[len(winners)] if not match.is_rest] if stages[len(winners) :] else []


def knockout_tiers(stages: Sequence[Sequence[Match]]) -> list[list[int]]:
    """A bracket's entrants by how far they went, best first. Those still in it make the first tier."""
    knocked_out: dict[int, float] = {}
    for index, matches in enumerate(stages):
        for match in matches:
            if match.winner is not None and match.is_third_place:
                knocked_out[match.winner] += 0.5
            elif match.loser is not None:
                knocked_out[match.loser] = index
    entrants = [one for match in stages[0] for one in (match.higher, match.lower) if one is not None]
    reached = {entrant: knocked_out.get(entrant, len(stages)) for entrant in entrants}
    depths = sorted(set(reached.values()), reverse=True)
    return [[entrant for entrant in entrants if reached[entrant] == depth] for depth in depths]


def _match(entrants: Sequence[int | None], qualifiers: Sequence[int], won: Collection[int | None]) -> Match:
    known = sorted((entrant for entrant in entrants if entrant is not None), key=qualifiers.index)
    if len(known) < 2:
        return Match(known[0] if known else None, None)
    return Match(known[0], known[1], winner=next((one for one in known if one in won), None))


def _as_rest(match: Match) -> Match:
    return match._replace(winner=match.higher, is_rest=True)
