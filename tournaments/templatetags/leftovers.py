from django import template

from tournaments.models import Festival
from tournaments.views.desk.people.erasing import leftovers_for
from tournaments.views.guards import DeskRequest

register = template.Library()


@register.inclusion_tag("desk/people/leftovers_notice.html")
def leftovers_notice(request: DeskRequest, festival: Festival) -> dict[str, object]:
    """Show a link to the texts that anonymising has left for this organiser to check, if there are any."""
    return {"festival": festival, "count": len(leftovers_for(request, festival))}
