from django import template
from django.template.context import RequestContext
from django.urls import reverse
from django.utils.html import format_html, format_html_join

register = template.Library()


@register.simple_tag(takes_context=True)
def button(
    context: RequestContext,
    route: str,
    *arguments: object,
    label: str,
    look: str = "quiet",
    ask: str = "",
    **fields: object,
) -> str:
    """Draw a form of one button, which posts `fields` to an action. `ask` is a question to confirm first.

    A page that shows other pages' buttons names itself in `come_back_to`, and they then lead back to it.
    """
    back = {"next": page} if (page := context.get("come_back_to")) else {}
    hidden = {"csrfmiddlewaretoken": context["csrf_token"], **back, **fields}
    return format_html(
        '<form class="one-button" method="post" action="{}" data-ask="{}">{}'
        '<button class="{}">{}</button></form>',
        reverse(route, args=arguments),
        ask,
        format_html_join("", '<input type="hidden" name="{}" value="{}">', hidden.items()),
        look,
        label,
    )
