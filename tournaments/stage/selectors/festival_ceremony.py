"""The festival's prize-giving: its events' own ceremonies, one after the other.

Each event keeps its own slide, so what protects one ceremony from corrections and spoilers protects this one.
The events already given are on their last slide, and those still to come have none.
"""

from dataclasses import dataclass
from functools import cached_property

from tournaments.models import Festival
from tournaments.selectors.evidence.stray_photos import strays_beside
from tournaments.selectors.hall.programme import in_order_of_prizes
from tournaments.selectors.setup.festivals import states_now
from tournaments.selectors.setup.progress import is_finished
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.stage.selectors.ceremony import ceremony_slides, ceremony_step


@dataclass(frozen=True)
class RunningOrder:
    """The events whose prizes are given together, in order."""

    events: list[State]
    is_on: bool

    @cached_property
    def slides(self) -> list[tuple[State, int]]:
        """Every slide, as its event and its place in that event's ceremony."""
        return [(state, step) for state in self.events for step in range(len(ceremony_slides(state)))]

    @cached_property
    def step(self) -> int | None:
        """The index of the slide on show, or None if the prize-giving is not on."""
        if not (self.is_on and self.slides):
            return None
        reached = (place for place, (state, step) in enumerate(self.slides) if step == ceremony_step(state))
        return max(reached, default=0)

    @property
    def reached(self) -> list[State]:
        """The events that the hall has seen, or is seeing."""
        return [] if self.step is None else self.events[: self.events.index(self.slides[self.step][0]) + 1]

    @property
    def can_be_shown(self) -> bool:
        """Whether every prize in it is final, or the organiser has chosen to begin."""
        if not (giving := [state for state in self.events if ceremony_slides(state)]):
            return False
        if self.is_on:
            return True
        unfinished = [state for state in giving if not is_finished(state)]
        return not unfinished and not strays_beside([state.tournament for state in giving])


def running_order(festival: Festival) -> RunningOrder:
    if taking_part := events_in_ceremony(festival):
        return RunningOrder(taking_part, is_on=True)
    chosen = (state for state in states_now(festival) if not state.tournament.skips_festival_ceremony)
    return RunningOrder(in_order_of_prizes(chosen), is_on=False)


def events_in_ceremony(festival: Festival) -> list[State]:
    return in_order_of_prizes(map(state_of, festival.tournaments.filter(is_in_festival_ceremony=True)))


def left_out(festival: Festival, order: RunningOrder) -> list[State]:
    chosen = {state.tournament.pk for state in order.events}
    return [state for state in states_now(festival) if state.tournament.pk not in chosen]
