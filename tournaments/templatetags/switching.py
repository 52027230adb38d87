from django import template
from django.template.context import RequestContext

from tournaments.models import Festival
from tournaments.selectors.setup.festivals import events_now
from tournaments.views.desk.switching import SwitchLink, switch_from

register = template.Library()


@register.simple_tag(takes_context=True)
def festival_switch(context: RequestContext, festival: Festival) -> list[SwitchLink]:
    """Give the links to the festival's events, or none if it has only one now. A page reads them once."""
    if "switch" not in context.render_context:
        events = context.get("switch_events") or events_now(festival)
        context.render_context["switch"] = switch_from(context.request, events)
    links: list[SwitchLink] = context.render_context["switch"]
    return links
