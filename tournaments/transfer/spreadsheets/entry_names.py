"""Reads a player's name from one cell or two, and puts the given name first."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tournaments.identity.names import PersonName, after_civility, split_name
from tournaments.text import fold_name

_SEVERAL_PEOPLE = re.compile(r"[&/+]| (et|and) ")


class ListedName(NamedTuple):
    """A name read from a list. `remark` is the code of a remark on how it was changed, if it was."""

    name: str
    surname: str = ""
    remark: str = ""


def name_in(
    record: Mapping[str, str], place: str, *, as_typed: bool, capitals: Mapping[str, PersonName]
) -> ListedName:
    """Read the name of a row's player. `place` is "" for the first, and "2" to "4" for their partners.

    `capitals` says how to split the names that are all in capitals. With `as_typed`, a name in one cell is
    not turned round.
    """
    full, family, given, backwards = (
        record.get(f"{part}{place}", "") for part in ("name", "family", "given", "reversed")
    )
    if given and (surname := family or full):
        if rest := without_part(surname, given):
            return ListedName(f"{given} {rest}", rest, "given-name-twice" if family else "")
        return ListedName(f"{given} {surname}", surname)
    if full and family and (rest := without_part(full, family)):
        return ListedName(f"{rest} {family}", family)
    if backwards and not full:
        return _turned_round(after_civility(backwards))
    whole = full or family or given or (record.get("partner", "") if place == "2" else "")
    if name := capitals.get(whole):
        return ListedName(str(name), name.surname)
    return ListedName(whole) if as_typed else given_name_first(whole)


def given_name_first(text: str) -> ListedName:
    """Turn round "MARCHAIS Odile" and "Marchais, Odile", and leave any other name as it is."""
    if not text or _SEVERAL_PEOPLE.search(text) or str(name := split_name(text)) == after_civility(text):
        return ListedName(text)
    return ListedName(str(name), name.surname, "surname-first")


def without_part(name: str, part: str) -> str | None:
    """Remove whole words from the start or end of a name: "Odile Roy" without "Roy" is "Odile".

    Return None if they are at neither end. "Jean-Baptiste" does not start with the word "Jean".
    """
    words, folded = name.split(), fold_name(part)
    for size in range(1, min(len(words), len(folded.split())) + 1):
        if fold_name(" ".join(words[:size])) == folded:
            return " ".join(words[size:])
        if fold_name(" ".join(words[-size:])) == folded:
            return " ".join(words[:-size]).rstrip(",")
    return None


def _turned_round(name: str) -> ListedName:
    """Read a name from a column that puts the surname first: "Le Goff, Noël" or "Le Goff Noël".

    Where only some words are in capitals, those are the surname, even if they come last.
    """
    family, comma, given = name.partition(",")
    if comma:
        return ListedName(f"{given.strip()} {family.strip()}".strip(), family.strip())
    words, split = name.split(), split_name(name)
    if len(words) < 2 or (split.surname.isupper() and not name.isupper() and len(split.surname) > 2):
        return ListedName(str(split), split.surname)
    capitals = [place for place, word in enumerate(words, 1) if word.isupper()]
    cut = capitals[-1] if capitals and capitals[-1] < len(words) else len(words) - 1
    return ListedName(" ".join(words[cut:] + words[:cut]), " ".join(words[:cut]))
