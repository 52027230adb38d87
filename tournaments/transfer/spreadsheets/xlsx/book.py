"""Names a workbook's tabs, and puts the file together."""

import io
import re
import zipfile
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, count
from typing import Any

from openpyxl import Workbook

from tournaments.text import tidy
from tournaments.transfer.spreadsheets.reports import ReportTab, Tab
from tournaments.transfer.spreadsheets.xlsx.cells import RowWriter, Style
from tournaments.transfer.spreadsheets.xlsx.sheets import Link, fill_report, fill_table

LONGEST_TITLE = 31
ENDING_KEPT = 12
# Excel keeps this name for a tab of its own, in its user's language.
RESERVED_TITLES = {"history", "historique"}
_NOT_IN_A_TITLE = re.compile(r"[\[\]:*?/\\]")
_EMPTY_VALUE = re.compile(rb"</f><v ?(?:/>|></v>)")


def write_book(tabs: Sequence[Tab], heading: str) -> bytes:
    book, titles = Workbook(write_only=True), _tab_names(tab.title for tab in tabs)
    book.properties.title, book.properties.creator = tidy(heading), "Jarnac Festival"
    models: dict[Style, Any] = {}
    writers = [RowWriter(book.create_sheet(title), models) for title in titles]
    for tab, writer in zip(tabs, writers, strict=True):
        if isinstance(tab, ReportTab):
            others = (pair for pair in zip(titles, tabs, strict=True) if pair[1] is not tab)
            fill_report(writer, tab, heading, [Link(title, other.about) for title, other in others])
        else:
            fill_table(writer, tab, heading)
    file = io.BytesIO()
    book.save(file)
    values = {one.sheet.path.lstrip("/"): one.formula_values for one in writers if one.formula_values}
    return _with_formula_values(file, values) if values else file.getvalue()


def _with_formula_values(file: io.BytesIO, values: Mapping[str, Sequence[float]]) -> bytes:
    """Store each formula's value beside it, as Excel does and openpyxl cannot.

    `values` has those of each sheet's file, in the order of its cells.
    """
    mended = io.BytesIO()
    with zipfile.ZipFile(file) as source, zipfile.ZipFile(mended, "w") as target:
        for part in source.infolist():
            content = source.read(part)
            if own := values.get(part.filename):
                *pieces, end = _EMPTY_VALUE.split(content)
                filled = (b"%b</f><v>%r</v>" % pair for pair in zip(pieces, own, strict=True))
                content = b"".join([*filled, end])
            target.writestr(part, content)
    return mended.getvalue()


def _tab_names(titles: Iterable[str]) -> list[str]:
    names, taken = list[str](), set[str]()
    for title in titles:
        names.append(_free_name(title, taken))
        taken.add(names[-1].casefold())
    return names


def _free_name(title: str, taken: Collection[str]) -> str:
    """Make a valid name for a tab that no earlier tab has. `taken` has their names, case-folded."""
    text = tidy(_NOT_IN_A_TITLE.sub(" ", title)).strip("' ") or "-"
    numbered = (f"{_shortened(text, LONGEST_TITLE - 5)} {number}" for number in count(len(taken) + 1))
    names = chain([_shortened(text, LONGEST_TITLE)], numbered)
    return next(one for one in names if one.casefold() not in taken and one.casefold() not in RESERVED_TITLES)


def _shortened(text: str, length: int) -> str:
    """Shorten a text in its middle, since long names most often differ by their ends.

    The length is as Excel counts it, where an emoji is two characters.
    """
    units = text.encode("utf-16-le")
    if len(units) <= 2 * length:
        return text
    ends = units[: 2 * (length - ENDING_KEPT - 1)], units[-2 * ENDING_KEPT :]
    return "…".join(end.decode("utf-16-le", errors="ignore").strip() for end in ends)
