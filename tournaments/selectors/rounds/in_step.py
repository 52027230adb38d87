"""Which of a festival's events are in step, so that one press can pair, publish or time them all."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from tournaments.selectors.hall.timetable import start_of
from tournaments.selectors.setup.progress import NextStep, next_step
from tournaments.selectors.state import State

SHARED_STEPS = (NextStep.PAIR, NextStep.PAIR_FINALS, NextStep.PUBLISH, NextStep.ENTER_RESULTS)


class InStep(NamedTuple):
    """Events that have the same step to take, for the round of this number."""

    step: NextStep
    number: int
    states: list[State]


def in_step(states: Sequence[State]) -> list[InStep]:
    """Group the divisions that are at the same point of the same round. A lone event is in no group.

    Divisions share their first day and the length of a round, and are all of players or all of teams. Those
    that the timetable starts at different times are not in step.
    """
    alike = defaultdict(list)
    for state in states:
        event, step = state.tournament, next_step(state)
        if step in SHARED_STEPS and not event.is_free_play:
            number = len(state.published) + (step != NextStep.ENTER_RESULTS)
            is_of_teams = 2 * sum(len(one.players) > 1 for one in state.active) > len(state.active)
            alike[step, number, event.date, event.round_minutes, is_of_teams].append(state)
    groups = [InStep(step, number, some) for (step, number, *_kind), some in alike.items() if len(some) > 1]
    return [part for group in groups for part in _by_start(group) if len(part.states) > 1]


def _by_start(group: InStep) -> list[InStep]:
    starting = defaultdict(list)
    for state in group.states:
        starting[start_of(state, group.number)].append(state)
    if len(starting.keys() - {None}) < 2:
        return [group]
    return [group._replace(states=states) for states in starting.values()]
