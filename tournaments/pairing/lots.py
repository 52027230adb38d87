"""Lots, drawn from the tournament's seed."""

from collections.abc import Iterable
from hashlib import blake2b

from .field import Competitor


def lot(seed: int, *occasion: int) -> bytes:
    """Draw a ticket that depends on its arguments alone, so that a latecomer changes nobody's draw."""
    return blake2b(repr((seed, *occasion)).encode(), digest_size=8).digest()


def seeding(entrants: Iterable[Competitor], seed: int) -> list[int]:
    """List the entrants' ids from the highest rating down, with the unrated last and ties settled by lot."""

    def strength(entrant: Competitor) -> tuple[bool, int, bytes]:
        return entrant.rating is None, -(entrant.rating or 0), lot(seed, entrant.id)

    return [entrant.id for entrant in sorted(entrants, key=strength)]
