import re

import segno
from django import template
from django.utils.html import format_html
from django.utils.translation import gettext as _

register = template.Library()

DARK_RUN = re.compile(b"\x01+")
PIXELS_PER_MODULE = 6
# The blank modules that a reader needs on each side.
QUIET_ZONE = 4


@register.simple_tag
def qr(url: str, label: str = "") -> str:
    """Draw a QR code as SVG, with its white margin. A style sheet can give `.qr` any size."""
    # Choosing the best mask takes five times as long, which a round of 1,000 slips would feel.
    rows = segno.make_qr(url, error="m", mask=2).matrix
    side = len(rows) + 2 * QUIET_ZONE
    path = "".join(
        f"M{run.start()} {y}h{len(run[0])}v1H{run.start()}z"
        for y, row in enumerate(rows, QUIET_ZONE)
        for run in DARK_RUN.finditer(bytes(QUIET_ZONE) + row)
    )
    return format_html(
        '<svg class="qr" role="img" aria-label="{label}" viewBox="0 0 {side} {side}" width="{pixels}" '
        'shape-rendering="crispEdges"><rect width="{side}" height="{side}" fill="#fff"/>'
        '<path fill="#000" d="{path}"/></svg>',
        label=label or _("QR code for %(url)s") % {"url": url},
        side=side,
        pixels=side * PIXELS_PER_MODULE,
        path=path,
    )
