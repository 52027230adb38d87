"""Orders made from the standings: within a category, and overall once the finals are played."""

from collections.abc import Collection, Container, Iterable, Sequence
from typing import TypeVar

from .table import Standing

Ranked = TypeVar("Ranked")


def shared_ranks(ordered: Iterable[tuple[Ranked, object]]) -> list[tuple[Ranked, int]]:
    """Number (who, value) pairs that are already best first; equal values share a rank: 1, 2, 2, 4."""
    ranks: list[tuple[Ranked, int]] = []
    previous = None
    for position, (who, value) in enumerate(ordered, start=1):
        ranks.append((who, ranks[-1][1] if ranks and value == previous else position))
        previous = value
    return ranks


def places_among(places: Iterable[tuple[int, int]], members: Container[int]) -> list[tuple[int, int]]:
    """The (entrant, place) of a category's members, renumbered from 1."""
    return shared_ranks((entrant, place) for entrant, place in places if entrant in members)


def final_places(
    qualifying: Sequence[Standing], tiers: Sequence[Collection[int]] = ()
) -> list[tuple[int, int]]:
    """Everyone's (entrant, place), best first.

    `tiers` holds the finalists by how far they went, best first, as the pairing core's `knockout_tiers`
    gives them. The qualifying rank orders each tier, and then everybody else.
    """
    tier_of = {entrant: index for index, tier in enumerate(tiers) for entrant in tier}
    merits = {row.entrant: (tier_of.get(row.entrant, len(tiers)), row.rank) for row in qualifying}
    return shared_ranks(sorted(merits.items(), key=lambda item: item[1]))
