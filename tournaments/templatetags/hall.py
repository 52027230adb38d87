"""The timetable, and how complete the standings are, in words."""

from itertools import accumulate

from django import template
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext as _

from tournaments.models import Announcement, Round
from tournaments.selectors.hall import timetable
from tournaments.selectors.hall.next_start import NextStart
from tournaments.selectors.ranks.completeness import missing_from_standings
from tournaments.selectors.state import State
from tournaments.wording import labels, programme
from tournaments.wording.notes import slot_name

register = template.Library()

register.filter("missing_from_standings", missing_from_standings)
register.filter("game_places", labels.game_places)
register.filter("slot_name", slot_name)
register.filter("state_words", programme.state_words)
register.filter("what_starts", programme.what_starts)
register.filter("who_plays", programme.who_plays)


@register.filter
def round_start(state: State, round_: Round) -> str:
    """Say when a published round starts, if the timetable tells."""
    time = None if round_.is_free else timetable.start_of(state, round_.number)
    return f"{_('Start')} · {date_format(localtime(time), 'l H:i')}" if time else ""


@register.filter
def start_sentence(state: State, start: NextStart) -> str:
    """Tell an entrant when they play, under the heading of the round that is published."""
    time, slot = date_format(localtime(start.time), "l H:i"), start.slot
    if start.is_published or state.tournament.is_free_play:
        return f"{_('Start')} · {time}"
    if slot.stage_size:
        name = labels.finals_game_name(state.tournament, slot.stage_size, slot.leg, start.is_third_place)
        game = f"{name} · {time}"
        return _("On qualifying: %(game)s") % {"game": game} if start.needs_to_qualify else game
    if slot.number == len(state.published) + 1:
        return _("Next round: %(time)s") % {"time": time}
    return f"{slot_name(state, slot)} · {time}"


# How much text a phone can show above a player's table and still show the table.
LETTERS_UNFOLDED = 200


@register.filter
def shown_and_folded(announcements: list[Announcement]) -> tuple[list[Announcement], list[Announcement]]:
    """Split the announcements into those shown and those folded away. The newest is always shown."""
    lengths = accumulate(len(one.text) for one in announcements)
    count = max(1, sum(length <= LETTERS_UNFOLDED for length in lengths))
    return announcements[:count], announcements[count:]
