from urllib.parse import urlencode

from django import template
from django.conf import settings
from django.template.context import RequestContext
from django.urls import reverse
from django.utils.html import format_html

from tournaments.models import Festival, Tournament
from tournaments.wording.days import event_name

register = template.Library()


@register.simple_tag(takes_context=True)
def tab(context: RequestContext, route: str, label: str, slug: str, count: int = 0, also: str = "") -> str:
    """Draw a link of the top bar.

    It is marked as current on its own page, on the route `also`, and on the pages below either.
    """
    url = reverse(route, args=[slug])
    path = getattr(context.request, "page_path", context.request.path)
    is_section_root = url.rstrip("/").rsplit("/", 2)[-2] in {"t", "f"}
    current = path == url if is_section_root else path.startswith(url)
    current = current or bool(also and path.startswith(reverse(also, args=[slug])))
    return format_html(
        '<a href="{}" aria-current="{}">{}{}</a>',
        url,
        "page" if current else "false",
        label,
        format_html(' <span class="count">{}</span>', count) if count else "",
    )


@register.simple_tag(takes_context=True)
def sorting(context: RequestContext, order: str, label: str, look: str = "") -> str:
    """Draw a column's heading. If the list `is_long`, the heading is a link that sorts by that column."""
    if not context["is_long"]:
        return format_html('<th class="{}">{}</th>', look, label)
    sort = "other" if context["order"] == order else "none"
    path = getattr(context.request, "page_path", context.request.path)
    query = urlencode({"sort": order} | ({"q": search} if (search := context.get("search")) else {}))
    return format_html(
        '<th class="{}" aria-sort="{}"><a href="{}?{}">{}</a></th>', look, sort, path, query, label
    )


@register.filter
def lone_tournament(festival: Festival) -> Tournament | None:
    """Give a festival's only tournament, or None if it has several.

    Pages use it to hide the festival from someone who runs one tournament, and never asked for a festival.
    """
    first_two = festival.tournaments.only("name", "slug", "date", "festival")[:2]
    return first_two[0] if len(first_two) == 1 else None


@register.filter
def shown_name(festival: Festival) -> str:
    alone = None if festival.has_own_name else lone_tournament(festival)
    return event_name(alone) if alone else festival.name


@register.simple_tag
def program_version() -> str:
    return settings.JARNAC_VERSION
