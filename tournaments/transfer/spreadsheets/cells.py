"""Reads the numbers that people write in a cell, and keeps text from becoming a formula."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal

from games.files.limits import LONGEST_CELL
from tournaments.text import tidy

# A spreadsheet program takes these for a formula or an error, unless an apostrophe comes first.
_RISKY = re.compile(r"'*[=+\-@#]")
_EXCEL_TEXT = re.compile(r'="([^"]*)"')
_SPACING = re.compile(r"[\s'’]")
_THOUSANDS = re.compile(r"([1-9])[.,]([0-9]{3})(?:[.,]0+)?")
_TWO_SCORES = re.compile(r"(\d+) ?(?:[-–—−/:]|[aà]|to|contre| ) ?(\d+)", re.IGNORECASE)
_DECIMAL = re.compile(r"[0-9]{1,12}(?:[.,][0-9]*)?(?:[eE]\+?0?[0-9])?")


def tidy_cell(cell: str) -> str:
    """Put a cell's text on one line with single spaces, cut to `LONGEST_CELL` characters."""
    return tidy(cell.strip()[:LONGEST_CELL])


def guarded(text: str) -> str:
    """Put an apostrophe before a text such as "=1+1", so that a spreadsheet program shows it as text."""
    return f"'{text}" if _RISKY.match(text) else text


def unguarded(text: str) -> str:
    """Undo `guarded`, and read the formula ="0612", by which some exports keep a leading zero."""
    if not text.startswith(("=", "'")):
        return text
    if quoted := _EXCEL_TEXT.fullmatch(text):
        return quoted[1]
    return text[1:] if text.startswith("'") and _RISKY.match(text) else text


def number_between(text: str, lowest: int, highest: int) -> int | None:
    """Read a whole number such as "1 820", "1820,00" or "−45". Return None for any other, or out of range."""
    digits = _SPACING.sub("", text)
    is_negative = digits.startswith(("-", "−", "–"))
    digits = digits[1:] if is_negative or digits.startswith("+") else digits
    if grouped := _THOUSANDS.fullmatch(digits):
        digits = grouped[1] + grouped[2]
    if not _DECIMAL.fullmatch(digits):
        return None
    value = Decimal(digits.replace(",", ".")) * (-1 if is_negative else 1)
    return int(value) if value == int(value) and lowest <= value <= highest else None


def filled_cells(column: int, rows: Sequence[Sequence[str]]) -> list[str]:
    return [cell for row in rows if column < len(row) and (cell := tidy_cell(row[column]))]


def mostly(is_such: Callable[[str], object], cells: Sequence[str]) -> bool:
    return 2 * sum(map(bool, map(is_such, cells))) > len(cells)


def two_scores(text: str) -> tuple[str, str] | None:
    """Split a cell such as "312-287" or "312 à 287"."""
    found = _TWO_SCORES.fullmatch(text)
    return (found[1], found[2]) if found else None
