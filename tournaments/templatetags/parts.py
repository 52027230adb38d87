from typing import Any

from django import template
from django.template.context import RequestContext

register = template.Library()


@register.simple_tag(takes_context=True)
def part(context: RequestContext, name: str, values: dict[str, Any]) -> str:
    """Include a template with a whole dictionary of values, as a festival's page does for each event."""
    assert context.template
    with context.push(values):
        return context.template.engine.get_template(name).render(context)
