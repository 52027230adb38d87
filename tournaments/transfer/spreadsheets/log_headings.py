"""Tells the headings among a log's games, and the day that each gives to those under it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from games.files.workbooks import NumberedCells
from tournaments.text import fold_name
from tournaments.transfer.spreadsheets.cells import tidy_cell
from tournaments.transfer.spreadsheets.dates import day_heading
from tournaments.transfer.spreadsheets.layout import starts_a_footnote
from tournaments.transfer.spreadsheets.undoing_words import may_undo_a_game

_AN_EVENING = re.compile(r"\b(soiree|seance|journee|evening|session)\b")
_PART_OF_AN_EVENING = re.compile(
    r"\W*(\d+ ?[a-z]{1,3} |\w+(ier|iere|ieme) |demi\W|petite )?"
    r"(ronde|round|r|tour|manche|partie|game|table|poule|pool|groupe?|finale?|revanche|matin|apres.midi)s?"
    r"\W*(n[o°]\W*)?(\d+|[a-z])?\W*"
)
# A game that was typed in one cell, or spoilt by an open quote, is left to be refused.
_MAY_BE_A_GAME = re.compile(r"[;\t\n]|,.*,|\d\d\D+\d\d")


def with_headings(rows: Iterable[NumberedCells]) -> Iterator[tuple[int, list[str], str | None]]:
    """Yield each row with its day as written: None if it is no heading, and "" if it keeps the day above.

    After games, a heading such as "Soirée de Noël" stands for a day, which then cannot be read.
    """
    follows_games = False
    for number, cells in rows:
        filled = [*filter(str.strip, cells)]
        # An evening's heading may end with a count of its players.
        is_counted = len(filled) == 3 and filled[2].isdigit() and _AN_EVENING.search(fold_name(filled[0]))
        filled = filled[:2] if is_counted else filled
        day = day_heading(filled) or None
        if day:
            follows_games = False
        elif _is_undated(filled):
            is_a_part = _PART_OF_AN_EVENING.fullmatch(fold_name(filled[0]))
            day = tidy_cell(filled[0]) if follows_games and not is_a_part else ""
        elif filled[1:]:
            follows_games = True
        yield number, cells, day


def _is_undated(filled: Sequence[str]) -> bool:
    if not (len(filled) == 1 or (len(filled) == 2 and _AN_EVENING.search(fold_name(filled[0])))):
        return False
    text = " ".join(filled)
    return any(map(str.isalpha, text)) and not (
        _MAY_BE_A_GAME.search(text) or starts_a_footnote(text) or may_undo_a_game(text)
    )
