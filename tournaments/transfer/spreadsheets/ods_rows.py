"""An ods workbook a row at a time, without spelling out its repeats as the libraries do."""

import io
import zipfile
from collections.abc import Iterator
from itertools import groupby
from xml.etree.ElementTree import Element, iterparse

from tournaments.transfer.spreadsheets.bounds import LAST_ROW, LONGEST_CELL, MOST_COLUMNS, MOST_STRAY_ROWS
from tournaments.transfer.spreadsheets.sheet_rows import NamedRows, NumberedCells

CONTENT = "content.xml"
OFFICE, STYLE, TABLE, TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("office", "style", "table", "text")
)


def streamed_ods_sheets(data: bytes) -> Iterator[NamedRows]:
    for name, rows in groupby(_rows_by_sheet(data), key=lambda item: item[0]):
        yield name, (row for _name, row in rows)


def _rows_by_sheet(data: bytes) -> Iterator[tuple[str, NumberedCells]]:
    hidden_styles = set()
    name, is_visible, number = "", True, 1
    with zipfile.ZipFile(io.BytesIO(data)) as archive, archive.open(CONTENT) as content:
        for event, element in iterparse(content, ("start", "end")):
            if (event, element.tag) == ("start", f"{TABLE}table"):
                name, number = element.get(f"{TABLE}name", ""), 1
                is_visible = element.get(f"{TABLE}style-name") not in hidden_styles
            elif (event, element.tag) == ("end", f"{STYLE}style"):
                if any(part.get(f"{TABLE}display") == "false" for part in element):
                    hidden_styles.add(element.get(f"{STYLE}name"))
            elif (event, element.tag) == ("end", f"{TABLE}table-row"):
                repeats = int(element.get(f"{TABLE}number-rows-repeated", 1))
                if is_visible and (cells := _cells(element)):
                    enough_to_refuse = LAST_ROW + MOST_STRAY_ROWS + 1
                    for copy in range(min(repeats, enough_to_refuse)):
                        yield name, (number + copy, cells)
                number += repeats
                element.clear()


def _cells(row: Element) -> list[object]:
    """The cells up to the last filled one. One more than `MOST_COLUMNS` stands for all the farther ones."""
    cells: list[object] = []
    column = 0
    for cell in row:
        repeats = int(cell.get(f"{TABLE}number-columns-repeated", 1))
        if (value := _value(cell)) != "":
            cells += [""] * (min(column, MOST_COLUMNS) - len(cells))
            cells += [value] * min(repeats, MOST_COLUMNS + 1 - len(cells))
        column += repeats
    return cells


def _value(cell: Element) -> object:
    if (number := cell.get(f"{OFFICE}value")) is not None:
        return float(number)
    if (truth := cell.get(f"{OFFICE}boolean-value")) is not None:
        return truth.lower() == "true"
    return "\n".join(map(_text, cell.iterfind(f"{TEXT}p")))


def _text(element: Element) -> str:
    if element.tag == f"{TEXT}s":
        return " " * min(int(element.get(f"{TEXT}c", 1)), LONGEST_CELL)
    if element.tag in (f"{TEXT}tab", f"{TEXT}line-break"):
        return " "
    return (element.text or "") + "".join(_text(part) + (part.tail or "") for part in element)
