"""Which entrant of a pair starts the game."""

from .field import Competitor, PairingRequest
from .lots import lot


def due(competitor: Competitor) -> int:
    """1 for an entrant who is owed a start, -1 for one who is owed going second, else 0."""
    owed = competitor.starts.count(False) - competitor.starts.count(True)
    return (owed > 0) - (owed < 0)


def starter_first(one: int, other: int, request: PairingRequest) -> tuple[int, int]:
    """Order a pair with its starter first.

    The starter is whoever has started less often. Ties go to whoever has gone second more often, then more
    recently, then by lot.
    """

    def claim(entrant: int) -> tuple[int, int, tuple[bool, ...], bytes]:
        starts = request.competitor(entrant).starts
        ticket = lot(request.seed, entrant, request.round_number)
        return starts.count(True), -starts.count(False), starts[::-1], ticket

    return (one, other) if claim(one) < claim(other) else (other, one)
