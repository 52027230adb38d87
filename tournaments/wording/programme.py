"""An event's state, and a line of the programme, in words."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from tournaments.selectors.hall.agenda import EventState
from tournaments.selectors.hall.programme import ProgrammeLine
from tournaments.selectors.state import State
from tournaments.wording import labels
from tournaments.wording.days import day_name, event_name
from tournaments.wording.notes import slot_name


def state_words(event: EventState) -> str:
    """Say how far an event is, such as "Round 3 · being played"."""
    tournament, round_ = event.tournament, event.round
    if tournament.is_over or tournament.closed:
        return _("Finished")
    if not round_:
        return _("Sign-up is open") if tournament.is_open_to_sign_ups else _("Not begun")
    if round_.is_free:
        return _("Play has ended") if tournament.play_has_ended else _("Being played")
    name = _("Finals") if round_.is_finals else labels.numbered(round_.number, is_free=False)
    sentence = _("%(round)s · being played") if event.is_being_played else _("%(round)s · results are in")
    return sentence % {"round": name}


def what_starts(line: ProgrammeLine) -> str:
    """Name the round that a line starts, or give "" if it starts the whole event."""
    first = line.states[0]
    return slot_name(first, line.slot) if line.slot and not first.tournament.is_free_play else ""


def who_plays(line: ProgrammeLine) -> str:
    return ", ".join(event_name(state.tournament) for state in line.states)


def where_and_when(states: Sequence[State]) -> str:
    """Give the events' venues, then their first and last days."""
    events = [state.tournament for state in states]
    days = sorted({day for event in events for day in (event.date, event.last_date) if day})
    span = " – ".join(map(day_name, dict.fromkeys([*days[:1], *days[-1:]])))
    return ", ".join(filter(None, (*dict.fromkeys(event.venue for event in events), span)))
