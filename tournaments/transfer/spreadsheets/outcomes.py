"""Reads a column that says how a game went for its first player, such as "V" or "D", to check the scores."""

from collections.abc import Sequence

from tournaments.transfer.spreadsheets.cells import filled_cells, mostly
from tournaments.transfer.spreadsheets.entry_details import yes_or_no
from tournaments.transfer.spreadsheets.headers import words_of
from tournaments.transfer.spreadsheets.winner_cells import has_won

_LETTERS = {"v": True, "g": True, "w": True, "d": False, "p": False, "l": False}
_DRAWS = {"n", "nul", "nulle", "egalite", "draw", "tie"}
_RESULTS = {"resultat", "res", "result", "issue", "outcome"}


def outcome_column(
    titles: Sequence[str], meanings: Sequence[str], rows: Sequence[Sequence[str]]
) -> int | None:
    """Find it by its words, or by its title if it has only letters or ticks: "D" may also be a pool."""
    for column, title in enumerate(titles):
        # A title that comes twice is each player's, and either may be left empty.
        if meanings[column] not in ("", "score") or (title and titles.count(title) > 1):
            continue
        cells = filled_cells(column, rows)
        words = words_of(title)
        if (
            mostly(lambda cell: has_won(cell) is not None, cells)
            or (words and all(map(_names_an_outcome, words)) and mostly(_is_an_outcome, cells))
            or (_asks_if_won(words) and all(yes_or_no(cell) is not None for cell in cells) and cells)
        ):
            return column
    return None


def goes_against(cell: str, spread: int) -> bool:
    """Tell whether the scores rule an outcome out. Level scores rule out none: a club may break ties."""
    won = next((one for one in (says_won(cell), yes_or_no(cell)) if one is not None), None)
    if won is None:
        return bool(spread and _DRAWS & {*words_of(cell)})
    return spread < 0 if won else spread > 0


def says_won(text: str) -> bool | None:
    return _LETTERS.get(text.casefold().rstrip("."), has_won(text))


def _is_an_outcome(text: str) -> bool:
    return says_won(text) is not None or text.casefold() in _DRAWS


def _names_an_outcome(word: str) -> bool:
    return word in _RESULTS or word == "ou" or _is_an_outcome(word)


def _asks_if_won(words: Sequence[str]) -> bool:
    return bool(says_won(" ".join(words)))
