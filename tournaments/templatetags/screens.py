from itertools import accumulate
from typing import Any

from django import template
from django.template.context import Context

from tournaments import limits
from tournaments.models import Announcement
from tournaments.selectors import ceremony, projectors
from tournaments.selectors.podium import PodiumStep, podium
from tournaments.selectors.state import State

register = template.Library()

# What a phone can show above a player's table and still show the table.
LETTERS_UNFOLDED = 200


@register.filter
def shown_and_folded(announcements: list[Announcement]) -> tuple[list[Announcement], list[Announcement]]:
    """The newest is shown however long it is."""
    lengths = accumulate(len(one.text) for one in announcements)
    count = max(1, sum(length <= LETTERS_UNFOLDED for length in lengths))
    return announcements[:count], announcements[count:]


@register.filter
def podium_if_out(state: State) -> list[PodiumStep]:
    return podium(state) if ceremony.are_prizes_out(state) else []


@register.inclusion_tag("desk/projectors.html", takes_context=True)
def projector_choices(context: Context) -> dict[str, Any]:
    state = context["state"]
    first, *others = ((one, projectors.choice_for(state, one)) for one in range(1, limits.PROJECTORS + 1))
    return {
        "tournament": state.tournament,
        "subjects": projectors.subjects_of(state),
        "is_chosen": bool(state.tournament.projectors),
        "first": first[1],
        "others": others,
        "are_others_used": any(choice != projectors.ProjectorChoice() for _number, choice in others),
    }
