"""Joins a header that takes two rows, as when "Joueur" is merged over "Nom" and "Prénom"."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile, zip_longest
from string import digits
from typing import NamedTuple

from games.files.workbooks import NumberedCells
from tournaments.transfer.spreadsheets.cells import tidy_cell
from tournaments.transfer.spreadsheets.grids import GridRow
from tournaments.transfer.spreadsheets.headers import (
    Vocabulary,
    fields_of,
    is_about_other_dues,
    spelt_out,
    words_of,
)

_NAMES = {"name", "family", "reversed"}
_BARE_NAMES = (["nom"], ["name"], ["nom", "prenom"], ["last", "name"], ["surname"])
_PAYMENTS = {"fee", "paid", "means", "paid_on"}
_NO_PLAYERS = {
    *(
        "payeur",
        "acheteur",
        "responsable",
        "representant",
        "parent",
        "parents",
        "tuteur",
        "prevenir",
        "urgence",
    ),
    *("accompagnant", "accompagnateur", "arbitre", "buyer", "guardian", "emergency", "referee"),
}


class _Group(NamedTuple):
    """A title that is merged over several, with its own field."""

    title: str
    field: str
    columns: range


def with_headers_joined(rows: Iterable[NumberedCells], known: Vocabulary) -> list[GridRow]:
    """Put one row in place of two such: the lower, with the upper's titles where it has none."""
    joined: list[GridRow] = []
    for number, cells in rows:
        above = joined[-1].cells if joined and joined[-1].number == number - 1 else []
        starts_with_a_title = _field(next(filter(str.strip, spelt_out(cells)), ""), known)
        if starts_with_a_title and (groups := [*_groups(above, cells, known)]):
            both = zip_longest(cells, above, fillvalue="")
            titles = _as_their_groups_say([low if low.strip() else up for low, up in both], groups, known)
            # A lone one is a heading, such as "Ronde 1".
            if any(group.field for group in groups) and sum(map(bool, fields_of(above, known))) > 1:
                joined.pop()
                cells = titles
            else:
                cells = [title if cell.strip() else cell for cell, title in zip(cells, titles, strict=False)]
        joined.append(GridRow(number, cells))
    return joined


def header_as_written(rows: Iterable[NumberedCells], header: NumberedCells) -> list[list[str]]:
    """Give the one or two rows from which a header was made, since a table may repeat them."""
    number, titles = header
    top = dict(takewhile(lambda row: row[0] <= number, rows))
    own = top.get(number, [])
    pairs = zip_longest(own, titles, fillvalue="")
    is_alone = all(tidy_cell(cell) == tidy_cell(title) for cell, title in pairs)
    return [titles] if is_alone else [top.get(number - 1, []), own]


def _field(title: str, known: Vocabulary) -> str:
    return fields_of([title], known)[0].rstrip(digits)


def _groups(above: Sequence[str], cells: Sequence[str], known: Vocabulary) -> Iterator[_Group]:
    """Find the cells that have two titles under them. One that is alone on its row, first, is a heading."""
    starts, titles = [at for at, cell in enumerate(above) if cell.strip()], spelt_out(cells)
    for start, end in zip_longest([] if starts == [0] else starts, starts[1:], fillvalue=len(cells)):
        end = next((at for at in range(start, end) if at >= len(cells) or not cells[at].strip()), end)
        # "Arbitre :" introduces the cell after it.
        is_merged = end > start + 1 and not above[start].rstrip().endswith(":")
        if is_merged and all(_field(title, known) for title in titles[start : start + 2]):
            yield _Group(above[start], fields_of([above[start]], known)[0], range(start, end))


def _as_their_groups_say(cells: Sequence[str], groups: Sequence[_Group], known: Vocabulary) -> list[str]:
    """Retitle the columns that their group changes: a payer's "Nom" is no player's, a winner's is checked."""
    names = {at for at, cell in enumerate(cells) if _field(cell, known) in _NAMES}
    naming = {"club", "winner", "loser", *(["name2"] * any(group.field == "winner" for group in groups))}
    titles = [*cells]
    # Over a table's only names, any text is the sheet's title.
    for group in (group for group in groups if names - {*group.columns}):
        is_of_money = _field(cells[group.columns[0]], known) in _PAYMENTS
        if _NO_PLAYERS & {*words_of(group.title)} or (is_of_money and is_about_other_dues(group.title)):
            for at in group.columns:
                titles[at] = f"{cells[at]} {group.title}"
        elif group.field in naming:
            for at in [at for at in group.columns if words_of(cells[at]) in _BARE_NAMES][:1]:
                titles[at] = group.title
    return titles
