from typing import Any

from django import template
from django.template.context import Context

from publishing import services, store
from publishing.copy import Subject
from publishing.store import Intent
from publishing.subjects import address_online, desk_path, is_hosted, publications_of
from publishing.wording import bulletin
from tournaments.models import Festival, Tournament

register = template.Library()


@register.inclusion_tag("publishing/bulletins.html", takes_context=True)
def publishing_bulletins(context: Context) -> dict[str, Any]:
    """Say how publishing is going, for the subject of the page. With no destination, nothing is said."""
    request = context.get("request")
    route = request.resolver_match.view_name if request and request.resolver_match else ""
    shown = next(filter(None, map(context.get, ("tournament", "season", "festival"))), None)
    has_its_own = route in ("desk:online", "desk:online_consent", "desk:save_destination")
    known = publications_of(shown) if isinstance(shown, Subject) and not has_its_own else []
    return {
        "bulletins": [(said, desk_path(one.key)) for one in known if (said := bulletin(one)).state != "off"],
        "stranded": [(one, bulletin(one)) for one in services.stranded()]
        if route == "desk:home" and context["user"].is_superuser
        else [],
        "is_organiser": getattr(request, "is_organiser", False),
        "csrf_token": context.get("csrf_token"),
    }


@register.filter
def publishing_page(tournament: Tournament) -> str:
    """Give the desk's page for the tournament's own publication, or for its festival's if that has one."""
    known = sorted(publications_of(tournament), key=lambda one: one.intent == Intent.OFF)
    return desk_path(known[0].key if known else store.key_of(tournament))


@register.filter
def is_online(shown: Tournament | Festival) -> bool:
    return bool(address_online(shown))


@register.filter
def has_codes_for_the_wifi(shown: Tournament | Festival) -> bool:
    """Whether paper must tell the codes that need the hall's wifi from those that work anywhere."""
    return not is_hosted() and is_online(shown)
