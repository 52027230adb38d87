"""Decides whether the surname or the given name comes first in names such as "VERNIER ODILE"."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from tournaments.identity.given_names import GIVEN_NAMES
from tournaments.identity.names import PARTICLES, PersonName, after_civility, civility_in, split_name
from tournaments.identity.placeholders import is_placeholder
from tournaments.text import fold_name
from tournaments.transfer.spreadsheets.cells import tidy_cell
from tournaments.transfer.spreadsheets.entry_columns import HEADERS
from tournaments.transfer.spreadsheets.headers import fields_of
from tournaments.transfer.spreadsheets.layout import Layout

_ONE_NAME = re.compile(r"(?!.* (ET|AND|et|and) )[^\W\d_][^\s\d,&/+()]+( [^\W\d_][^\s\d,&/+()]+){1,5}")
_GIVEN_NAME_FIRST = re.compile(r"\b(prenom|first|given)\b.*\b(nom|last|surname|family)\b")
# Fewer rows than this are often in alphabetical order by chance.
FEWEST_SORTED = 4


def split_capitals(layout: Layout, known: Iterable[PersonName], chosen: bool | None) -> dict[str, PersonName]:
    """Split each name that is all in capitals into a given name and a surname, and remark on the order.

    `chosen` is True if the surname comes first, False if it comes last, and None to let the list tell.
    """
    columns = list(_columns_of_whole_names(layout))
    cells = [[tidy_cell(cell) for cell in layout.cells(at) if cell != layout.titles[at]] for at in columns]
    whole = [one for column in cells for one in column if _has_an_order(one)]
    names = [after_civility(one) for one in whole]
    if not (capitals := [name for name in names if name.isupper()]):
        return {}
    if chosen is None:
        evidence, is_surname_first = _weigh(layout, columns[0], names, capitals, known)
    else:
        evidence, is_surname_first = "chosen", chosen
    layout.remark(
        f"capitals-{evidence}",
        value=capitals[0],
        is_surname_first=is_surname_first,
        surname=_split(capitals[0], is_surname_first).surname,
        other_surname=_split(capitals[0], not is_surname_first).surname,
    )
    return {
        one: _split(after_civility(one), is_surname_first) for one in whole if after_civility(one).isupper()
    }


def order_taken(layout: Layout) -> Mapping[str, object] | None:
    """Return the order that `split_capitals` took, so that the preview can offer the opposite."""
    return next((one.params for one in layout.remarks if one.code.startswith("capitals-")), None)


def _has_an_order(cell: str) -> bool:
    """Whether a cell is one person's given name and surname, which "MME DUPONT" is not."""
    if not _ONE_NAME.fullmatch(cell) or is_placeholder(cell):
        return False
    return not civility_in(split_name(cell).given)


def _split(name: str, is_surname_first: bool) -> PersonName:
    if not is_surname_first:
        return split_name(name)
    words = name.split()
    # "DUPONT JEAN PIERRE", but not "SAINT DENIS PAUL".
    has_two = len(words) > 2 and _is_given(words[-2]) and fold_name(words[-3]) not in PARTICLES
    cut = -2 if has_two else -1
    return PersonName(" ".join(words[cut:]), " ".join(words[:cut]))


def _columns_of_whole_names(layout: Layout) -> Iterator[int]:
    for column, field in enumerate(layout.fields):
        kind, place = field.rstrip("234"), field.removeprefix(field.rstrip("234"))
        parts = {f"{part}{place}" for part in ("name", "family", "given")} - {field}
        if kind in ("name", "family", "partner") and (kind == "partner" or not parts & set(layout.fields)):
            yield column


def _weigh(
    layout: Layout, column: int, names: Sequence[str], capitals: Sequence[str], known: Iterable[PersonName]
) -> tuple[str, bool]:
    """Work out the order of the names. Return the kind of evidence, and whether the surname comes first."""
    title = fold_name(layout.titles[column])
    if _GIVEN_NAME_FIRST.search(title):
        return "header", False
    if layout.fields[column] == "name" and fields_of([title], HEADERS)[0] in ("family", "reversed"):
        return "chosen", False
    people = {(fold_name(one.given), fold_name(one.surname)) for one in known if one.given}
    surname_first = {f"{surname} {given}" for given, surname in people}
    given_first = {f"{given} {surname}" for given, surname in people}
    folded = [fold_name(name) for name in capitals]
    if votes := sum((name in surname_first) - (name in given_first) for name in folded):
        return "known", votes > 0
    if votes := sum(map(_vote_of, names)) or _vote_of_the_sorting(folded):
        return "rows", votes > 0
    givens = {given for given, _surname in people}
    if votes := sum((name.split()[-1] in givens) - (name.split()[0] in givens) for name in folded):
        return "known", votes > 0
    return "guessed", title.startswith("nom")


def _vote_of(name: str) -> int:
    """Return 1 if a name looks as if its surname came first, -1 if last, and 0 if it does not tell."""
    first, *_middle, last = name.split()
    if first.isupper() != last.isupper():
        return 1 if first.isupper() else -1
    if not name.isupper():
        return 0
    return 1 if fold_name(first) in PARTICLES else _is_given(last) - _is_given(first)


def _vote_of_the_sorting(names: Sequence[str]) -> int:
    """Return 1 if the names are sorted by their first word, -1 if by their last, and else 0.

    Lists are sorted by surname, so that word is the surname.
    """
    if len(names) < FEWEST_SORTED:
        return 0
    ends = [(name.split()[0], name.split()[-1]) for name in names]
    by_first, by_last = (all(one[end] <= other[end] for one, other in pairwise(ends)) for end in (0, 1))
    return by_first - by_last


def _is_given(word: str) -> bool:
    return fold_name(word.split("-")[0]) in GIVEN_NAMES
