"""The readable scoresheet's drawing, and a part of its photo."""

from functools import cache

from django import template
from django.utils.html import format_html

from games.engine import SIDES
from games.photos import layout
from games.photos.layout import Area

register = template.Library()

# Beside each row, past its tick, for the players' own addition.
POINTS_GAP, POINTS_WIDTH = 13, 12


@register.simple_tag
@cache
def readable_grid() -> str:
    """Draw the readable scoresheet's marks and boxes, as SVG in the page's millimetres."""
    rows = [(side, row) for side in SIDES for row in range(layout.ROWS)]
    lines = [*(layout.row_area(*place) for place in rows), *layout.TOTALS.values()]
    boxes = [
        *(box for line in lines for box in layout.boxes_of(line)),
        *(layout.stolen_box(*place) for place in rows),
    ]
    points = (Area(line.right + POINTS_GAP, line.bottom - 2, POINTS_WIDTH, 0) for line in lines[: len(rows)])
    return format_html(
        '<svg class="ruling" viewBox="0 0 297 210" aria-hidden="true"><path class="boxes" d="{}"/>'
        '<path class="dotted" d="{}"/><path class="marks" d="{}"/></svg>',
        "".join(map(_outline, boxes)),
        "".join(f"M{line.left:g} {line.top:g}h{line.width:g}" for line in points),
        "".join(_outline(cell) for number in range(len(layout.MARKS)) for cell in _black_cells(number)),
    )


@register.simple_tag
def crop(url: str, area: Area, label: str = "") -> str:
    """Show one part of a straightened page.

    It uses SVG, as the content security policy bars inline styles.
    """
    return format_html(
        '<svg class="crop" viewBox="{}" role="img" aria-label="{}">'
        '<image href="{}" width="297" height="210" preserveAspectRatio="none"/></svg>',
        " ".join(f"{figure:g}" for figure in area),
        label,
        url,
    )


def _black_cells(number: int) -> list[Area]:
    mark = layout.MARKS[number]
    size = mark.width / layout.MARK_CELLS
    return [
        Area(mark.left + column * size, mark.top + row * size, size, size)
        for row, cells in enumerate(layout.mark_pattern(number))
        for column, is_black in enumerate(cells)
        if is_black
    ]


def _outline(area: Area) -> str:
    return f"M{area.left:g} {area.top:g}h{area.width:g}v{area.height:g}h-{area.width:g}z"
