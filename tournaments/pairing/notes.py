"""Notes on what is unusual about a pair. The comment beside each code names its parameters."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from .field import PairingRequest


class NoteCode(StrEnum):
    REMATCH = "rematch"  # times (earlier meetings), why
    WIN_GAP = "win-gap"  # gap
    SAME_CLUB = "same-club"  # club
    AVOIDED_PAIR = "avoided-pair"
    SECOND_BYE = "second-bye"  # times (earlier byes and forfeit wins), why
    FIXED_TABLE_CLASH = "fixed-table-clash"  # entrant, table (the one they did not get)
    GIBSON = "gibson"  # entrant (who cannot be caught)
    GIBSON_BYE = "gibson-bye"  # entrant
    GIBSON_PAIR = "gibson-pair"
    GIBSON_CONTENDER = "gibson-contender"  # entrant, why (the opponent is still in the running)


GIBSON_CODES = (NoteCode.GIBSON, NoteCode.GIBSON_BYE, NoteCode.GIBSON_PAIR, NoteCode.GIBSON_CONTENDER)


class Why(StrEnum):
    UNAVOIDABLE = "unavoidable"
    ASKED_FOR = "asked-for"
    GIBSON = "gibson"  # Unavoidable under the Gibson rule.


class Note(NamedTuple):
    code: NoteCode
    params: Mapping[str, str | int | float]


def notes_on(
    first: int, second: int | None, request: PairingRequest, why: Why = Why.ASKED_FOR
) -> tuple[Note, ...]:
    """The notes on a pair or a bye. `why` says how a rematch or a second bye came about."""
    one = request.competitor(first)
    notes = gibson_notes(first, second, request, why)
    follows_gibson = notes if second is None else not request.uncatchable.isdisjoint(request.positions)
    if why == Why.UNAVOIDABLE and follows_gibson:
        why = Why.GIBSON
    if second is None:
        return (*notes, *repeat_notes(NoteCode.SECOND_BYE, one.unplayed_wins, why))
    other = request.competitor(second)
    notes += repeat_notes(NoteCode.REMATCH, one.opponents.count(second), why)
    if gap := abs(one.wins - other.wins):
        notes.append(Note(NoteCode.WIN_GAP, {"gap": gap}))
    if request.are_clubmates(one, other):
        notes.append(Note(NoteCode.SAME_CLUB, {"club": one.club}))
    if request.are_avoided(one, other):
        notes.append(Note(NoteCode.AVOIDED_PAIR, {}))
    return tuple(notes)


def gibson_notes(first: int, second: int | None, request: PairingRequest, why: Why) -> list[Note]:
    """What the Gibson rule has to say of a table, if someone there cannot be caught."""
    leaders = [one for one in (first, second) if one is not None and one in request.uncatchable]
    if len(leaders) != 1:
        return [Note(NoteCode.GIBSON_PAIR, {})] if leaders else []
    if second is None:
        return [Note(NoteCode.GIBSON_BYE, {"entrant": first})]
    if request.out_of_the_running.isdisjoint((first, second)):
        return [Note(NoteCode.GIBSON_CONTENDER, {"entrant": leaders[0], "why": why.value})]
    return [Note(NoteCode.GIBSON, {"entrant": leaders[0]})]


def repeat_notes(code: NoteCode, times: int, why: Why) -> tuple[Note, ...]:
    return (Note(code, {"times": times, "why": why.value}),) if times else ()
