import re

import segno
from django import template
from django.utils.html import format_html
from django.utils.translation import gettext as _

register = template.Library()

DARK_RUN = re.compile(b"\x01+")
PIXELS_PER_MODULE = 6


@register.simple_tag
def qr(url: str, label: str = "") -> str:
    """A QR code with its white margin. A style sheet can give `.qr` any size."""
    # Choosing the best mask takes five times as long, which a round of 1,000 slips would feel.
    rows = [bytes(row) for row in segno.make_qr(url, error="m", mask=2).matrix_iter()]
    path = "".join(
        f"M{run.start()} {y}h{len(run[0])}v1H{run.start()}z"
        for y, row in enumerate(rows)
        for run in DARK_RUN.finditer(row)
    )
    return format_html(
        '<svg class="qr" role="img" aria-label="{label}" viewBox="0 0 {side} {side}" width="{pixels}" '
        'shape-rendering="crispEdges"><rect width="{side}" height="{side}" fill="#fff"/>'
        '<path fill="#000" d="{path}"/></svg>',
        label=label or _("QR code for %(url)s") % {"url": url},
        side=len(rows),
        pixels=len(rows) * PIXELS_PER_MODULE,
        path=path,
    )
