"""What the columns that hold JSON may contain."""

import re
from collections.abc import Callable, Mapping
from datetime import date
from typing import Any

from games.engine import SIDES
from games.engine.findings import QUERIES
from games.lexicon.grammar import is_playable
from tournaments import limits
from tournaments.identity.payments import Means
from tournaments.models import Prize
from tournaments.models.log_events import LISTS_OF_PEOPLE
from tournaments.pairing.notes import NoteCode, Why
from tournaments.transfer.tournament_file.log_values import LINKS

Shape = Callable[[Any], bool]


def of_type(*types: type) -> Shape:
    return lambda value: type(value) in types


def among(*values: object) -> Shape:
    return lambda value: value in values


def list_of(item: Shape, most: int = limits.OWN_WORDS) -> Shape:
    return lambda value: type(value) is list and len(value) <= most and all(map(item, value))


def row_of(*items: Shape) -> Shape:
    return lambda value: (
        type(value) is list
        and len(value) == len(items)
        and all(fits(one) for fits, one in zip(items, value, strict=True))
    )


def having(**shapes: Shape) -> Shape:
    return lambda value: (
        type(value) is dict
        and value.keys() == shapes.keys()
        and all(shapes[name](one) for name, one in value.items())
    )


def maybe_having(shapes: Mapping[str, Shape], others: Shape) -> Shape:
    return lambda value: (
        type(value) is dict and all(shapes.get(name, others)(one) for name, one in value.items())
    )


NUMBER, TEXT, ID = of_type(int), of_type(str), of_type(int, type(None))
PLAIN = of_type(int, float, str, bool, type(None))
_REPEAT = having(times=NUMBER, why=among(*Why))
NOTES = {
    NoteCode.REMATCH: _REPEAT,
    NoteCode.SECOND_BYE: _REPEAT,
    NoteCode.WIN_GAP: having(gap=of_type(int, float)),
    NoteCode.SAME_CLUB: having(club=TEXT),
    NoteCode.AVOIDED_PAIR: having(),
    NoteCode.FIXED_TABLE_CLASH: having(entrant=NUMBER, table=NUMBER),
    NoteCode.GIBSON: having(entrant=NUMBER),
    NoteCode.GIBSON_BYE: having(entrant=NUMBER),
    NoteCode.GIBSON_PAIR: having(),
    NoteCode.GIBSON_CONTENDER: having(entrant=NUMBER, why=among(Why.UNAVOIDABLE, Why.ASKED_FOR)),
}


def _is_flat(value: Any) -> bool:
    return PLAIN(value) or list_of(PLAIN, 2 * limits.OWN_WORDS)(value)


def _is_word(value: Any) -> bool:
    return TEXT(value) and is_playable(value)


def _is_note(value: Any) -> bool:
    return row_of(among(*NOTES), of_type(dict))(value) and NOTES[value[0]](value[1])


def _is_a_sum(value: Any) -> bool:
    return value is None or (TEXT(value) and bool(re.fullmatch(r"[0-9]{1,5}(\.[0-9]{1,2})?", value)))


def _is_a_day(value: Any) -> bool:
    """Tell whether a value is empty or a date. One that only looks like a date raises a ValueError."""
    return value is None or (TEXT(value) and bool(date.fromisoformat(value)))


_PAYMENT = having(
    amount=_is_a_sum,
    means=among("", *Means),
    date=_is_a_day,
    fee=_is_a_sum,
    is_from_a_list=of_type(bool),
    is_cancelled=of_type(bool),
)
_CHANGES = maybe_having(dict.fromkeys(("name", "team_name"), row_of(TEXT, TEXT)), row_of(_is_flat, _is_flat))
_LOGGED = {
    **dict.fromkeys(LINKS, ID),
    **dict.fromkeys(LISTS_OF_PEOPLE, list_of(ID, limits.ENTRANTS * limits.TEAM_SIZE)),
    "round": NUMBER,
    "text": TEXT,
    "changes": _CHANGES,
}
_QUERY = having(
    code=among(*QUERIES), line=ID, side=among(*SIDES), word=TEXT, params=maybe_having({}, _is_flat)
)
SHAPES: dict[str, Shape] = {
    "spread_caps": list_of(NUMBER),
    "tie_breaks": list_of(TEXT),
    "accepted_words": list_of(_is_word),
    "refused_words": list_of(_is_word),
    "payments": list_of(_PAYMENT, limits.PAYMENTS),
    "qualifiers": list_of(NUMBER),
    "replacements": list_of(row_of(NUMBER, NUMBER), limits.ENTRANTS),
    "notes": list_of(_is_note),
    "doubt_elsewhere": having(
        first=NUMBER, scores=list_of(row_of(NUMBER, NUMBER)), records=list_of(among(*Prize.Kind.values))
    ),
    "queries": list_of(_QUERY),
    "errors": list_of(list_of(_is_flat)),
    "declined": row_of(NUMBER, NUMBER, of_type(bool, int)),
    "values": maybe_having(_LOGGED, _is_flat),
}
