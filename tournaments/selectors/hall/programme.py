"""A festival's programme: what starts when, for the poster, the projector and the phones."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum

from django.utils.timezone import localdate

from tournaments.selectors.hall import timetable
from tournaments.selectors.hall.timetable import Slot
from tournaments.selectors.state import State


class Progress(StrEnum):
    TO_COME = "to-come"
    ON = "on"
    DONE = "done"


@dataclass
class ProgrammeLine:
    """One start, shared by the events that play the same round then.

    An event with no timetable has one line, with no `time` and no `slot`.
    """

    day: date | None
    time: datetime | None
    slot: Slot | None
    progress: Progress
    states: list[State] = field(default_factory=list)


def programme(states: Sequence[State], *, is_for_paper: bool = False) -> list[ProgrammeLine]:
    """List the events' starts in order. What is done is told by the results, never by the clock.

    Events that are no longer in step get a line each, except on paper, which shows no progress.
    """
    lines: dict[object, ProgrammeLine] = {}
    for state in states:
        event = state.tournament
        for line in _lines(state):
            finals = line.slot and line.slot.stage_size and (event.finals_match, event.third_place_game)
            key = line.day, line.time, line.slot, is_for_paper or line.progress, finals, event.is_free_play
            lines.setdefault(key if line.time else event.pk, line).states.append(state)
    return sorted(lines.values(), key=lambda one: (one.day or date.max, bool(one.time), one.time or 0))


def in_order_of_prizes(states: Iterable[State]) -> list[State]:
    """Order events as their prizes are given. Unless the organiser chose, the first created is the climax."""
    return sorted(states, key=lambda state: (state.tournament.ceremony_turn, -state.tournament.pk))


def _lines(state: State) -> Iterator[ProgrammeLine]:
    times, slots = timetable.start_times(state), timetable.slots(state)
    current = _current_slot(state)
    reached = slots.index(current) if current in slots else -1
    for place, slot in enumerate(slots):
        if time := times.get(slot.number):
            yield ProgrammeLine(localdate(time), time, slot, _progress(state, place - reached))
    if not any(slot.number in times for slot in slots):
        whole = Progress.ON if state.current else Progress.TO_COME
        yield ProgrammeLine(state.tournament.date, None, None, Progress.DONE if _is_over(state) else whole)


def _current_slot(state: State) -> Slot | None:
    if not state.current:
        return None
    return Slot(1) if state.tournament.is_free_play else timetable.slot_of(state, state.current.number)


def _progress(state: State, slots_ahead: int) -> Progress:
    if _is_over(state) or slots_ahead < 0:
        return Progress.DONE
    if slots_ahead:
        return Progress.TO_COME
    is_on = state.tournament.is_free_play or (state.current and state.missing_in(state.current))
    return Progress.ON if is_on else Progress.DONE


def _is_over(state: State) -> bool:
    return bool(state.tournament.is_over or state.tournament.closed)
