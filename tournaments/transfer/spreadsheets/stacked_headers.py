"""Joins a header that takes two rows, as when "Joueur" is merged over "Nom" and "Prénom"."""

from collections.abc import Iterable
from itertools import pairwise, zip_longest

from games.files.workbooks import NumberedCells
from tournaments.transfer.spreadsheets.grids import GridRow
from tournaments.transfer.spreadsheets.headers import Vocabulary, fields_of


def with_headers_joined(rows: Iterable[NumberedCells], known: Vocabulary) -> list[GridRow]:
    """Put one row in place of two such: the lower, with the upper's titles where it has none."""
    joined: list[GridRow] = []
    for number, cells in rows:
        row = GridRow(number, cells)
        if joined and joined[-1].number == number - 1 and _divides(row, joined[-1], known):
            both = zip_longest(cells, joined.pop().cells, fillvalue="")
            row = GridRow(number, [lower if lower.strip() else upper for lower, upper in both])
        joined.append(row)
    return joined


def _divides(row: GridRow, above: GridRow, known: Vocabulary) -> bool:
    """Tell whether a row starts with a title, and has two under one of those above."""

    def is_a_title(cell: str) -> bool:
        return bool(fields_of([cell], known)[0])

    columns = pairwise(zip_longest(above.cells, row.cells, fillvalue=""))
    return (
        is_a_title(next(filter(str.strip, row.cells), ""))
        # A lone one is a heading, such as "Ronde 1".
        and sum(map(bool, fields_of(above.cells, known))) > 1
        and any(
            group and not gap.strip() and all(map(is_a_title, (group, left, right)))
            for (group, left), (gap, right) in columns
        )
    )
