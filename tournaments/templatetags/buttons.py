from django import template
from django.template.context import RequestContext
from django.utils.html import format_html, format_html_join

register = template.Library()


@register.simple_tag(takes_context=True)
def button(
    context: RequestContext,
    url: str,
    action: str,
    label: str,
    look: str = "quiet",
    ask: str = "",
    **fields: object,
) -> str:
    """A form of one button. `ask` is a question to confirm first."""
    hidden = {"csrfmiddlewaretoken": context["csrf_token"], **fields}
    return format_html(
        '<form class="one-button" method="post" action="{}" data-ask="{}">{}'
        '<button class="{}" name="action" value="{}">{}</button></form>',
        url or context.request.path,
        ask,
        format_html_join("", '<input type="hidden" name="{}" value="{}">', hidden.items()),
        look,
        action,
        label,
    )
