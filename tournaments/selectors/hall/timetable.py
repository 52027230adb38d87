"""When each round starts.

Times are kept by slot: one for each qualifying round, and one for each game that a stage of the finals
could take. So the final keeps its time whatever the number of rounds, or of games, before it.
"""

from datetime import datetime
from typing import NamedTuple

from tournaments.models import StartTime
from tournaments.pairing import MOST_GAMES, MatchFormat, stage_count
from tournaments.selectors.finals import knockout
from tournaments.selectors.finals.finalists import finals_rounds
from tournaments.selectors.rounds import schedule
from tournaments.selectors.state import State, cached_per_state


class Slot(NamedTuple):
    """A line of the timetable: a qualifying round, or one leg of a stage of the finals.

    `number` is what is stored. `stage_size` is 2 for the final, and 0 for a qualifying round.
    """

    number: int
    stage_size: int = 0
    leg: int = 1


def slots(state: State) -> list[Slot]:
    """List the slots of a tournament's timetable in order. Free play has only one, for its start."""
    if state.tournament.is_free_play:
        return [Slot(1)]
    legs = range(1, MOST_GAMES[MatchFormat(state.tournament.finals_match)] + 1)
    stages = range(stage_count(state.tournament.finalists), 0, -1)
    return [
        *map(Slot, range(1, state.planned_rounds + 1)),
        *(finals_slot(1 << stages_left, leg) for stages_left in stages for leg in legs),
    ]


@cached_per_state
def start_times(state: State) -> dict[int, datetime]:
    """Give the start times that are set, by the number of their slot."""
    return dict(
        StartTime.objects.filter(tournament=state.tournament).values_list("round_number", "starts_at")
    )


def start_of(state: State, number: int) -> datetime | None:
    """When a published round, or the next one, starts."""
    slot = slot_of(state, number) if start_times(state) else None
    return start_times(state).get(slot.number) if slot else None


def slot_of(state: State, number: int) -> Slot | None:
    """Return the slot of a published round or of the next one, or None if no round is to come."""
    if number <= state.planned_rounds or state.tournament.is_free_play:
        return Slot(number)
    legs = [round_.leg for round_ in finals_rounds(state) if round_.number <= number]
    if number > len(state.published):
        if schedule.is_all_paired(state):
            return None
        legs.append(knockout.next_leg(state))
    return finals_slot(1 << (stage_count(state.tournament.finalists) - legs.count(1) + 1), legs[-1])


def finals_slot(size: int, leg: int) -> Slot:
    """Make the slot of a leg of the finals, with a number beyond any round's.

    The final's first game is 201, and the semi-finals' is 401.
    """
    return Slot(100 * size + leg, size, leg)
