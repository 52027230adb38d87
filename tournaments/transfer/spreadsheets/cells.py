"""One cell: numbers as people write them, and text that must never become a formula."""

import re
from decimal import Decimal

from games.files.limits import LONGEST_CELL
from tournaments.text import tidy

# A spreadsheet program takes these for a formula or an error, unless an apostrophe comes first.
_RISKY = re.compile(r"'*[=+\-@#]")
_EXCEL_TEXT = re.compile(r'="([^"]*)"')
_SPACING = re.compile(r"[\s'’]")
_THOUSANDS = re.compile(r"([1-9])[.,]([0-9]{3})(?:[.,]0+)?")
_DECIMAL = re.compile(r"[0-9]{1,12}(?:[.,][0-9]*)?(?:[eE]\+?0?[0-9])?")


def tidy_cell(cell: str) -> str:
    """The cell on one line. Of one that is too long to be used, only the start."""
    return tidy(cell.strip()[:LONGEST_CELL])


def guarded(text: str) -> str:
    return f"'{text}" if _RISKY.match(text) else text


def unguarded(text: str) -> str:
    if not text.startswith(("=", "'")):
        return text
    if quoted := _EXCEL_TEXT.fullmatch(text):
        return quoted[1]
    return text[1:] if text.startswith("'") and _RISKY.match(text) else text


def number_between(text: str, lowest: int, highest: int) -> int | None:
    """Reads "1 820", "1820,00" and "−45". None if it is no whole number between the two."""
    digits = _SPACING.sub("", text)
    is_negative = digits.startswith(("-", "−", "–"))
    digits = digits[1:] if is_negative or digits.startswith("+") else digits
    if grouped := _THOUSANDS.fullmatch(digits):
        digits = grouped[1] + grouped[2]
    if not _DECIMAL.fullmatch(digits):
        return None
    value = Decimal(digits.replace(",", ".")) * (-1 if is_negative else 1)
    return int(value) if value == int(value) and lowest <= value <= highest else None
