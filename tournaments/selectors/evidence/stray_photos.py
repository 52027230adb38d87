"""Photos with no table that one event holds. In a festival's one pile, they may be any other's sheets."""

from collections.abc import Sequence

from tournaments.models import Tournament
from tournaments.selectors.evidence.open_matters import MatterKind, OpenMatter
from tournaments.selectors.evidence.photo_evidence import count_without_a_game
from tournaments.selectors.setup.festivals import events_with
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of


def strays_beside(events: Sequence[Tournament]) -> dict[State, OpenMatter]:
    """Find those that the rest of these events' gathering holds, by their holder.

    They are not open matters of these events, or each photo that comes in would hide finished events' prizes
    until it was read. A write that fixes results for good asks about them instead.
    """
    others = (one for one in events_with(events[0]) if one not in events and not one.closed) if events else ()
    counts = {state: count_without_a_game(state) for state in map(state_of, others)}
    return {state: OpenMatter(MatterKind.PHOTOS, unplaced=count) for state, count in counts.items() if count}
