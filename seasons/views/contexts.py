"""What a season's table needs, on a phone, at the desk and on paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict
from django.utils.safestring import SafeString

from seasons import wording
from seasons.models import Season
from seasons.rating import Rating
from seasons.selectors import table
from seasons.selectors.book import SeasonBook, SeasonEvent
from seasons.selectors.table import SeasonLine

CURVE_WIDTH, CURVE_HEIGHT, CURVE_LEFT, CURVE_MARGIN = 340, 170, 44, 14
CURVE_STEP = 100


def table_context(book: SeasonBook, query: QueryDict, *, is_public: bool = True) -> dict[str, Any]:
    category = query.get("category", "")
    everyone = table.of_category(table.table(book), category)
    lines = table.listed(everyone) if is_public else everyone
    return {
        "season": book.season,
        "lines": lines,
        "unlisted": len(everyone) - len(lines),
        "category": category,
        "categories": table.categories(book),
        "has_clubs": any(line.club for line in table.table(book)),
        "clubs": table.club_table(book) if "clubs" in query else None,
        "merit_name": wording.merit_name(book.season),
        "rules": wording.rules(book.season),
        "shows_spread": book.season.ranking == Season.Ranking.WINS,
        "awaited": [event for event in book.events if not event.counts],
        "events": book.counted,
    }


def with_cells(
    lines: Sequence[SeasonLine], events: Sequence[SeasonEvent]
) -> list[tuple[SeasonLine, SafeString]]:
    """Pair each line with the HTML of its events' cells.

    A template would be too slow. The cells hold only figures, so nothing needs escaping.
    """
    written = {
        value: wording.figure(value) for value in {one for line in lines for one in line.figures.values()}
    }
    columns, rows = {event.id: column for column, event in enumerate(events)}, []
    for line in lines:
        cells = ["<td></td>"] * len(columns)
        for event, value in line.figures.items():
            if event in columns:
                cell = '<td class="muted">({})</td>' if event in line.total.dropped else "<td>{}</td>"
                cells[columns[event]] = cell.format(written[value])
        rows.append((line, SafeString("".join(cells))))
    return rows


@dataclass(frozen=True)
class Curve:
    """A rating's curve, in the drawing's units. `band` outlines the uncertainty; `levels` are grid lines."""

    dots: list[tuple[int, int, SeasonEvent, Rating]]
    band: list[tuple[int, int]]
    levels: list[tuple[int, int]]


def curve_of(points: Sequence[tuple[SeasonEvent, Rating]]) -> Curve | None:
    if len(points) < 2:
        return None
    low = min(one.value - one.uncertainty for _event, one in points) // CURVE_STEP * CURVE_STEP
    high = (max(one.value + one.uncertainty for _event, one in points) // CURVE_STEP + 1) * CURVE_STEP
    across = (CURVE_WIDTH - CURVE_LEFT - CURVE_MARGIN) / (len(points) - 1)
    xs = [round(CURVE_LEFT + index * across) for index in range(len(points))]

    def y(value: int) -> int:
        return round(CURVE_MARGIN + (high - value) / (high - low) * (CURVE_HEIGHT - 2 * CURVE_MARGIN))

    placed = list(zip(xs, points, strict=True))
    tops, bottoms = (
        [(x, y(one.value + sign * one.uncertainty)) for x, (_event, one) in placed] for sign in (1, -1)
    )
    step = CURVE_STEP * (1 + (high - low) // (6 * CURVE_STEP))
    return Curve(
        dots=[(x, y(rating.value), event, rating) for x, (event, rating) in placed],
        band=[*tops, *reversed(bottoms)],
        levels=[(y(level), level) for level in range(low, high + 1, step)],
    )
