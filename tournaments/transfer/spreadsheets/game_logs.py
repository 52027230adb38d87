"""Reads a club's log of games: a table of results in which each row has a date."""

import datetime
from collections import defaultdict

from games.files.problems import RejectedFile
from games.files.rows import is_misaligned
from tournaments.transfer.spreadsheets.cells import tidy_cell
from tournaments.transfer.spreadsheets.dates import DateColumn, readings, time_of_day
from tournaments.transfer.spreadsheets.grids import GridRow
from tournaments.transfer.spreadsheets.layout import Layout, find_layout, tells_when_made
from tournaments.transfer.spreadsheets.log_headings import with_headings
from tournaments.transfer.spreadsheets.log_titles import day_in_the_titles
from tournaments.transfer.spreadsheets.records import ResultRow
from tournaments.transfer.spreadsheets.result_columns import (
    LOG_HEADERS,
    has_results,
    is_a_header_of_results,
    log_fields_under,
)
from tournaments.transfer.spreadsheets.result_tables import read_results

Evenings = dict[datetime.date, list[ResultRow]]
UNREAD_FIELDS = ("event", "round", "table", "stage", "number", "number2")


def find_game_log(data: bytes, sheet: str = "") -> Layout:
    layout = find_layout(data, LOG_HEADERS, is_a_header_of_results, sheet)
    fields = log_fields_under(layout.titles, (row.cells for row in layout.rows))
    layout.fields = ["" if field in UNREAD_FIELDS else field for field in fields]
    layout.title_day = day_in_the_titles((row.cells for row in layout.rows_above), fields, data)
    return layout


def has_doubtful_dates(layout: Layout) -> bool:
    """Tell whether a date such as 04/03/2026 could be read two ways, and no other date shows which."""
    written, _headings = _written_days(layout)
    return DateColumn({*written.values(), _first_day(layout)}).is_doubtful


def read_game_log(layout: Layout, date_order: str = "") -> Evenings:
    """Read the games of each date, in the order in which they were played.

    A row with no date takes the one above it, which may be a heading. A row with no score is left out.
    """
    if not has_results(layout.fields):
        titles = (layout.header or layout.grid.rows[0]).cells
        raise RejectedFile.because("no-log-columns", headers=", ".join(filter(str.strip, titles)))
    written, headings = _written_days(layout)
    column = DateColumn([_first_day(layout), *written.values()], date_order)
    whole = layout.grid
    layout.grid = whole._replace(rows=[row for row in whole.rows if row.number not in headings])
    try:
        games = {row.row: row for row in read_results(layout, in_rounds=False)}
    finally:
        layout.grid = whole
    layout.skipped |= {number for number in headings if not readings(written[number])}
    layout.remarks = [
        remark._replace(code="no-game") if remark.code.startswith("unplayed") else remark
        for remark in layout.remarks
    ]
    latest = layout.header.number if layout.header else 0, _first_day(layout)
    moments: dict[int, datetime.datetime] = {}
    for row in layout.rows:
        is_game = row.number in games
        if (text := written.get(row.number)) and (is_game or row.number in headings or readings(text)):
            latest = row.number, text
        elif is_game and latest[0] in games:
            layout.remark("date-carried")
        if is_game and games[row.number].kind:
            if not latest[1]:
                raise RejectedFile.because("no-date", row.number)
            if latest[0] not in written and layout.title_day and not moments:
                layout.remark("dated-by-title", value=layout.title_day)
            moments[row.number] = with_time(column.read(*latest), _field(layout, row, "time"))
    evenings = defaultdict(list)
    for number in sorted(moments, key=moments.__getitem__):
        evenings[moments[number].date()].append(games[number]._replace(round=1))
    if not evenings:
        raise RejectedFile.because("empty")
    return dict(evenings)


def with_time(moment: datetime.datetime, cell: str) -> datetime.datetime:
    """Give a date the time that a cell of its own holds, if any."""
    time = time_of_day(cell)
    return datetime.datetime.combine(moment, time) if time else moment


def _first_day(layout: Layout) -> str:
    return layout.title_day or (layout.grid.sheet if readings(layout.grid.sheet) else "")


def _field(layout: Layout, row: GridRow, field: str) -> str:
    return next(
        (tidy_cell(cell) for name, cell in zip(layout.fields, row.cells, strict=False) if name == field), ""
    )


def _written_days(layout: Layout) -> tuple[dict[int, str], set[int]]:
    """Give each row's day as written, and the headings. A row that an open quote has spoilt is none."""
    written, headings = {}, set()
    for number, cells, day in with_headings(layout.rows):
        row = GridRow(number, cells)
        own = "" if tells_when_made(cells) else _field(layout, row, "date") or _field(layout, row, "stamp")
        written[number] = own if day is None else day
        read = {name for name, cell in zip(layout.fields, cells, strict=False) if name and cell.strip()}
        has_no_game = day is not None or ("date" in read and read <= {"date", "time"})
        if has_no_game and not is_misaligned(cells, layout.grid.separator, len(layout.fields)):
            headings.add(number)
    return written, headings
