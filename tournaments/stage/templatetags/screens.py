from typing import Any

from django import template
from django.template.context import Context

from tournaments import limits
from tournaments.selectors.evidence.open_matters import open_matters
from tournaments.selectors.ranks import prizes
from tournaments.selectors.ranks.podium import PodiumStep, podium
from tournaments.selectors.state import State
from tournaments.stage.selectors import ceremony, projectors

register = template.Library()
register.filter(ceremony.are_prizes_held)


@register.filter
def podium_if_out(state: State) -> list[PodiumStep]:
    return podium(state) if ceremony.are_prizes_out(state) else []


@register.inclusion_tag("stage/desk/projectors.html", takes_context=True)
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


@register.inclusion_tag("stage/prizes_once_out.html", takes_context=True)
def prizes_once_out(context: Context) -> dict[str, Any]:
    """The prize list for phones, which must not give away what a ceremony has still to reveal."""
    state = context["state"]
    awards = prizes.awards(state) if ceremony.are_prizes_out(state) else []
    shared = {name: context[name] for name in ("state", "tournament", "has_links")}
    return shared | {"awards": awards, "open_matters": open_matters(state) if awards else []}
