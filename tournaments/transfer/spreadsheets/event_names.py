"""Tells which tournaments a cell of a list names: "open-b", "Open B", "B", or "B + Paires"."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from typing import Protocol

from tournaments.text import fold_name

# The tournaments that one part of a cell could mean, by their slugs. More than one makes it ambiguous.
Meanings = tuple[str, ...]
MOST_PARTS = 12
_SEPARATOR = re.compile(r"([,;+/&|]| (?:et|and) )", re.IGNORECASE)
_KIND = re.compile(r"^(division|div|poule|groupe|serie|tableau|tournoi|epreuve|group|pool|section) ")


class Named(Protocol):
    @property
    def slug(self) -> str: ...

    @property
    def name(self) -> str: ...


def event_finder(
    near: Sequence[Named], far: Sequence[Named] = (), *, reads_starts: bool = False
) -> Callable[[str], list[Meanings]]:
    """Make the function that reads a cell. It gives the meanings of each part, or nothing if one has none.

    A slug comes first, then a name, then the end of a name. The `far` tournaments, which are those of other
    days, are found only by their slug or their whole name. With `reads_starts`, the start that several
    names share could mean any of them, as "Open" does, which lets a split by rating decide.
    """
    names = [[(one.slug, _words(one.name)) for one in some] for some in (near, far)]
    slugs = {one.slug.casefold(): one.slug for one in (*far, *near)}

    @cache
    def meanings(text: str) -> Meanings:
        if slug := slugs.get(text.strip().casefold()):
            return (slug,)
        words = _words(text)
        starting = [slug for slug, name in names[0] if reads_starts and name.startswith(f"{words} ")]
        found = (
            [slug for slug, name in names[0] if name == words],
            [slug for slug, name in names[0] if name.endswith(f" {words}")],
            [slug for slug, name in names[1] if name == words],
            [slug for slug, name in names[0] if f" {name}".endswith(f" {_KIND.sub('', words)}")],
            starting if len(starting) > 1 else [],
        )
        return tuple(next(filter(None, found), ())) if words else ()

    @cache
    def find(cell: str) -> list[Meanings]:
        pieces, found = _SEPARATOR.split(cell, 2 * MOST_PARTS), []
        while pieces:
            if not _words(pieces[0]):
                del pieces[:2]
                continue
            # A name may hold a separator itself, so the longest run that names something is taken.
            ends = (end for end in range(len(pieces), 0, -2) if meanings("".join(pieces[:end])))
            if not (end := next(ends, 0)):
                return []
            found.append(meanings("".join(pieces[:end])))
            del pieces[: end + 1]
        return list(dict.fromkeys(found))

    return find


def _words(text: str) -> str:
    return " ".join(re.findall(r"\w+", fold_name(text)))
