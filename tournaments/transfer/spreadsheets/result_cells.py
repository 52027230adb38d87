"""Tells from their cells what the columns of results hold, where their titles leave a doubt."""

import datetime
from collections.abc import Callable, Sequence

from tournaments import limits
from tournaments.transfer.spreadsheets.cells import (
    filled_cells,
    mostly,
    number_between,
    tidy_cell,
    two_scores,
)
from tournaments.transfer.spreadsheets.dates import day_heading, readings
from tournaments.transfer.spreadsheets.match_points import MOST_FOR_A_WIN

Rows = Sequence[Sequence[str]]


def with_the_day(fields: Sequence[str], rows: Rows) -> list[str]:
    """Find a log's column of days, whatever its title, unless headings date the games.

    A form's timestamp dates only the rows that have no other day.
    """
    fields = [*fields]
    stamp = fields.index("stamp") if "stamp" in fields else None
    if "date" not in fields:
        days = _unread_holding(_is_a_day, fields, rows)
        if len(days) == 1 and not any(map(day_heading, rows[:-1])):
            fields[days[0]] = "date"
        elif stamp is not None:
            fields[stamp] = "date"
    elif stamp is not None and not mostly(readings, filled_cells(stamp, rows)):
        fields[stamp] = ""
    return fields


def give_other_scores(fields: Sequence[str], others: Sequence[str], rows: Rows) -> bool:
    """Tell whether two readings of the columns each give a game its two scores, and not the same."""
    both = ((_scores(fields, row), _scores(others, row)) for row in rows)
    return any(one and other and one != other for one, other in both)


def _scores(fields: Sequence[str], row: Sequence[str]) -> list[int | None]:
    cells = dict(zip(fields, row, strict=False))
    written = tidy_cell(cells.get("score", "")), tidy_cell(cells.get("score2", ""))
    scores = [number_between(cell, 0, limits.SCORE) for cell in two_scores(written[0]) or written]
    return scores if None not in scores and max(filter(None, scores), default=0) > MOST_FOR_A_WIN else []


def _is_a_day(cell: str) -> bool:
    """Tell a date from a moment, such as a form's other timestamps, and from a licence's five figures."""
    return not cell.isdigit() and any(moment.time() == datetime.time() for moment in readings(cell).values())


def _unread_holding(is_such: Callable[[str], object], fields: Sequence[str], rows: Rows) -> list[int]:
    return [at for at, field in enumerate(fields) if not field and mostly(is_such, filled_cells(at, rows))]
