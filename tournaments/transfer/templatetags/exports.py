from django import template

from tournaments.selectors.state import State
from tournaments.transfer.exports import tables

register = template.Library()


@register.filter
def tables_on_offer(state: State) -> list[tuple[str, str]]:
    """The key and the title of each table that can be downloaded alone."""
    return [(key, str(tables.TITLES[key])) for key in tables.keys_for(state)]
