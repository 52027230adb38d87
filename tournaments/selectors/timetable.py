"""When each round starts.

Times are kept by slot: one for each qualifying round, then one for each game that a stage of the finals
could take. A match that is won early leaves a slot unused, so a later round's number is not its slot.
"""

from datetime import datetime
from typing import NamedTuple

from tournaments.models import StartTime
from tournaments.pairing import MOST_GAMES, MatchFormat, stage_count
from tournaments.selectors import finals, schedule
from tournaments.selectors.finalists import finals_rounds
from tournaments.selectors.state import State, cached_per_state


class Slot(NamedTuple):
    """`stage_size` is 2 for the final, and 0 for a qualifying round."""

    number: int
    stage_size: int = 0
    leg: int = 1


def slots(state: State) -> list[Slot]:
    """Free play has one, for its start."""
    if state.tournament.is_free_play:
        return [Slot(1)]
    sizes = [1 << left for left in range(stage_count(state.tournament.finalists), 0, -1)]
    games = [(size, leg) for size in sizes for leg in range(1, _most_legs(state) + 1)]
    return [
        *map(Slot, range(1, state.planned_rounds + 1)),
        *(Slot(number, *game) for number, game in enumerate(games, state.planned_rounds + 1)),
    ]


@cached_per_state
def start_times(state: State) -> dict[int, datetime]:
    """By slot."""
    return dict(
        StartTime.objects.filter(tournament=state.tournament).values_list("round_number", "starts_at")
    )


def start_of(state: State, number: int) -> datetime | None:
    """When a published round, or the next one, starts."""
    times = start_times(state)
    if number <= state.planned_rounds or state.tournament.is_free_play or not times:
        return times.get(number)
    legs = [round_.leg for round_ in finals_rounds(state) if round_.number <= number]
    if number > len(state.published):
        if schedule.is_all_paired(state):
            return None
        legs.append(finals.next_leg(state))
    return times.get(state.planned_rounds + (legs.count(1) - 1) * _most_legs(state) + legs[-1])


def _most_legs(state: State) -> int:
    return MOST_GAMES[MatchFormat(state.tournament.finals_match)]
