"""Where a line may break, and where it must not."""

import re

from django import template
from django.utils.html import conditional_escape
from django.utils.safestring import mark_safe

register = template.Library()


@register.filter
def unbroken(text: object) -> str:
    """Keep each score on one line. A browser would break it after its dash."""
    return mark_safe(re.sub(r"\d+–\d+", r'<span class="nowrap">\g<0></span>', conditional_escape(str(text))))


@register.filter
def breakable(address: object) -> str:
    """Let a web or e-mail address break between its parts, and so not inside one."""
    return mark_safe(re.sub(r"(?<=\w)([/@])(?=\w)", r"\1<wbr>", conditional_escape(str(address))))
