"""An event's state, and a line of the programme, in words."""

from django.utils.translation import gettext as _

from tournaments.selectors.hall.agenda import EventState
from tournaments.selectors.hall.programme import ProgrammeLine
from tournaments.wording import labels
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
    return ", ".join(state.tournament.name for state in line.states)
