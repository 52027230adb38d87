"""Tells whether a date above a log's header is the day of its first games."""

import re
from collections.abc import Iterable, Sequence

from games.files.clock_formulas import has_a_clock_formula
from tournaments.text import fold_name
from tournaments.transfer.spreadsheets.dates import day_heading

# "Résultats au 14/03/2026" and "Parties depuis le 15/09/2025" give the ends of a period.
_A_BOUND = re.compile(
    r"\b(au|depuis|a partir du|a compter du|aujourd'hui|as (of|at)|since|until|up to|today)\W+(le )?(\w+ )?\d"
)


def day_in_the_titles(titles: Iterable[Sequence[str]], fields: Sequence[str], data: bytes) -> str:
    """Give the day that the rows above the header announce, or "" if it may be another than that of play."""
    days = [
        day for row in titles if (day := day_heading(row)) and not _A_BOUND.search(fold_name(" ".join(row)))
    ]
    return days[-1] if days and "date" not in fields and not has_a_clock_formula(data) else ""
