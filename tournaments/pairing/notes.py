"""What is unusual about a pair, as codes and parameters."""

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


class Why(StrEnum):
    UNAVOIDABLE = "unavoidable"
    ASKED_FOR = "asked-for"


class Note(NamedTuple):
    code: NoteCode
    params: Mapping[str, str | int | float]


def notes_on(
    first: int, second: int | None, request: PairingRequest, why: Why = Why.ASKED_FOR
) -> tuple[Note, ...]:
    """The notes on a pair or a bye. `why` says how a rematch or a second bye came about."""
    one = request.competitor(first)
    if second is None:
        return repeat_notes(NoteCode.SECOND_BYE, one.unplayed_wins, why)
    other = request.competitor(second)
    notes = list(repeat_notes(NoteCode.REMATCH, one.opponents.count(second), why))
    if gap := abs(one.wins - other.wins):
        notes.append(Note(NoteCode.WIN_GAP, {"gap": gap}))
    if request.are_clubmates(one, other):
        notes.append(Note(NoteCode.SAME_CLUB, {"club": one.club}))
    if request.are_avoided(one, other):
        notes.append(Note(NoteCode.AVOIDED_PAIR, {}))
    return tuple(notes)


def repeat_notes(code: NoteCode, times: int, why: Why) -> tuple[Note, ...]:
    return (Note(code, {"times": times, "why": why.value}),) if times else ()
