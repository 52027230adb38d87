"""Tells which of a game's two players a cell under "Winner" or "Loser" means: 0 or 1."""

import re
from collections.abc import Sequence

from tournaments.identity.names import name_key
from tournaments.transfer.spreadsheets.entry_details import says_nothing, yes_or_no
from tournaments.transfer.spreadsheets.headers import words_of

_MARKS = (
    {"1", "a", "1er", "premier", "first", "moi", "me"},
    {"2", "b", "2e", "2eme", "second", "deuxieme", "adversaire", "adversaires", "opponent", "opponents"},
)
# With these alone, a cell names nobody, as "J1" or "Mon adversaire" does.
_SIDE_WORDS = {
    *_MARKS[0],
    *_MARKS[1],
    *("equipe", "team", "joueur", "joueuse", "player", "j", "mon", "my", "votre", "ton", "your", "meme"),
}
# A draw, or what stands between two names.
_NOBODY = {"match", "partie", "nul", "nulle", "egalite", "ex", "aequo", "draw", "tie", "contre", "vs", "v"}
_NO_PLAYER = re.compile(
    r"(match |partie )?(nul|nulle|egalite|ex ?ae?quo|draw)\b.*|tie|aucune?|moi( meme)?|(mon )?adversaire"
)
_OUTCOME = re.compile(r"(j ai |i )?(?:(victoire|gagnee?|win|won)|defaite|perdue?|loss|lost)")


def has_won(cell: str) -> bool | None:
    """Read "Victoire", "Perdu" or the like, which speak of the row's first player."""
    found = _OUTCOME.fullmatch(" ".join(words_of(cell)))
    return bool(found[2]) if found else None


def is_no_player(cell: str) -> bool:
    """Tell "Égalité", "=" or "Moi" from what a player may be called, a letter or a number included."""
    return cell == "=" or bool(_NO_PLAYER.fullmatch(" ".join(words_of(cell))))


def names_somebody(cell: str) -> bool:
    """Tell a name from a number, a yes or a no, a mark such as "J1", or the word for a draw."""
    return (
        not (says_nothing(cell) or _is_a_mark(cell) or {*words_of(cell)} <= _NOBODY)
        and yes_or_no(cell) is None
    )


def side_named(cell: str, names: Sequence[str]) -> int | None:
    """Return the one side whose name is in the cell, in full or not. A mark such as "2" proves none."""
    sides = _exactly(cell, names) or (set() if _is_a_mark(cell) else _loosely(cell, names))
    return sides.pop() if len(sides) == 1 else None


def sides_meant(cell: str, names: Sequence[str]) -> set[int]:
    """Return each side that the cell may mean: none for a stranger, and both if it tells nothing."""
    if says_nothing(cell):
        return {0, 1}
    if sides := _exactly(cell, names):
        return sides
    sides = _loosely(cell, names)
    if _is_a_mark(cell):
        marked = {side for side, marks in enumerate(_MARKS) if marks & {*words_of(cell)}}
        return sides | (marked or {0, 1})
    sides |= {0 if won else 1 for won in (yes_or_no(cell), has_won(cell)) if won is not None}
    return sides


def _is_a_mark(cell: str) -> bool:
    return all(word.isdigit() or word in _SIDE_WORDS for word in words_of(cell))


def _exactly(cell: str, names: Sequence[str]) -> set[int]:
    return {side for side, name in enumerate(names) if cell and name_key(name) == name_key(cell)}


def _loosely(cell: str, names: Sequence[str]) -> set[int]:
    return {side for side, name in enumerate(names) if shortens(cell, name) or shortens(name, cell)}


def shortens(short: str, full: str) -> bool:
    """Tell whether a name is part of another, as "O. Roy" is of "Odile Roy"."""
    words, wholes = words_of(short), words_of(full)
    return bool(words) and all(any(whole.startswith(word) for whole in wholes) for word in words)
