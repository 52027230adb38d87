"""Telling which player of one team is which player of another version of it."""

from collections.abc import Mapping


def pair_off(weights: Mapping[tuple[int, int], float]) -> dict[int, int]:
    """Pair places in one team with places in the other, each at most once, from the possible pairs' weights.

    The likeliest pair goes first: taken in the team's order, Maëlle would get her twin Gaëlle's counterpart.
    """
    found: dict[int, int] = {}
    for ours, theirs in sorted(weights, key=lambda pair: -weights[pair]):
        if ours not in found and theirs not in found.values():
            found[ours] = theirs
    return found
