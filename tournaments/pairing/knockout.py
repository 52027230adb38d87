"""Knockout finals: the bracket, who goes through, and how far everyone went."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

KNOCKOUT_SIZES = (2, 4, 8, 16)

# For each finals round so far, the entrants who won a match in it, in any order.
Winners = Sequence[Collection[int | None]]


class Match(NamedTuple):
    """Slots count from 0 down the bracket: slots 2n and 2n + 1 feed slot n of the next round.

    `higher` qualified above `lower`. An entrant who is not known yet is None, and comes as `lower`.
    """

    slot: int
    higher: int | None
    lower: int | None
    is_third_place: bool = False
    winner: int | None = None

    @property
    def loser(self) -> int | None:
        if self.winner is None:
            return None
        return self.lower if self.winner == self.higher else self.higher


def bracket_order(size: int) -> list[int]:
    """The seeds, from 1, down the first round: 1, 4, 2, 3. The best two can only meet in the final."""
    if size not in KNOCKOUT_SIZES:
        raise ValueError(f"Finals are for 2, 4, 8 or 16 entrants, not {size}.")
    order = [1]
    while len(order) < size:
        order = [seed for kept in order for seed in (kept, 2 * len(order) + 1 - kept)]
    return order


def bracket(qualifiers: Sequence[int], winners: Winners, third_place: bool) -> list[list[Match]]:
    """Every round's matches, played or not. The third-place game follows the final, in the same round."""
    entrants: list[int | None] = [qualifiers[seed - 1] for seed in bracket_order(len(qualifiers))]
    rounds: list[list[Match]] = []
    while len(entrants) > 1:
        won = winners[len(rounds)] if len(rounds) < len(winners) else ()
        slots = range(len(entrants) // 2)
        matches = [_match(slot, entrants[2 * slot : 2 * slot + 2], qualifiers, won) for slot in slots]
        entrants = [match.winner for match in matches]
        if third_place and rounds and len(matches) == 1:
            beaten = [semi_final.loser for semi_final in rounds[-1]]
            matches.append(_match(1, beaten, qualifiers, won)._replace(is_third_place=True))
        rounds.append(matches)
    return rounds


def knockout_round(qualifiers: Sequence[int], winners: Winners, third_place: bool) -> list[Match]:
    """The matches that follow the rounds in `winners`; none after the final."""
    rounds = bracket(qualifiers, winners, third_place)
    return rounds[len(winners)] if len(winners) < len(rounds) else []


def knockout_winner(qualifiers: Sequence[int], first: int, second: int, margin: int) -> int:
    """Who goes through. `margin` is positive if `first` won, and 0 for a draw or a double forfeit."""
    if margin == 0:
        return min(first, second, key=qualifiers.index)
    return first if margin > 0 else second


def knockout_tiers(rounds: Sequence[Sequence[Match]]) -> list[list[int]]:
    """A bracket's entrants by how far they went, best first. Those still in it make the first tier."""
    knocked_out: dict[int, float] = {}
    for index, matches in enumerate(rounds):
        for match in matches:
            if match.winner is not None and match.is_third_place:
                knocked_out[match.winner] += 0.5
            elif match.loser is not None:
                knocked_out[match.loser] = index
    entrants = [one for match in rounds[0] for one in (match.higher, match.lower) if one is not None]
    reached = {entrant: knocked_out.get(entrant, len(rounds)) for entrant in entrants}
    depths = sorted(set(reached.values()), reverse=True)
    return [[entrant for entrant in entrants if reached[entrant] == depth] for depth in depths]


def _match(
    slot: int, entrants: Sequence[int | None], qualifiers: Sequence[int], won: Collection[int | None]
) -> Match:
    known = sorted((entrant for entrant in entrants if entrant is not None), key=qualifiers.index)
    if len(known) < 2:
        return Match(slot, known[0] if known else None, None)
    return Match(slot, known[0], known[1], winner=next((one for one in known if one in won), None))
