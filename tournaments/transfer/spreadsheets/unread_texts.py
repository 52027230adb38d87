"""Looks at the text that reading a table of games passes over, since a word there may undo a game."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from games.files.problems import FileProblem, RejectedFile
from tournaments.transfer.spreadsheets.cells import tidy_cell
from tournaments.transfer.spreadsheets.dates import day_heading, readings
from tournaments.transfer.spreadsheets.entry_details import says_nothing, yes_or_no
from tournaments.transfer.spreadsheets.headers import fields_of, words_of
from tournaments.transfer.spreadsheets.result_columns import LOG_HEADERS
from tournaments.transfer.spreadsheets.undoing_words import asks_if_it_counts, may_undo_a_game

# Under these titles a text is a word of the game, or its name in our own export, whatever it spells.
_NAMING_TITLES = {"mot", "mots", "word", "words", "title", "titre", "intitule"}
_LABELS = ("round", "table", "number", "number2")
_PLAYERS = ("name", "name2", "winner", "loser")
_OF_THE_RESULT = re.compile(r"|kind\d*|stage\d*|score\d*")


def check_unread_texts(
    titles: Sequence[str],
    fields: Sequence[str],
    rows: Iterable[tuple[int, Sequence[str]]],
    played: Collection[int],
) -> list[FileProblem]:
    """Refuse the `played` rows that may not count, and remark on any other text, at its first row."""
    columns = [column for column, title in enumerate(titles) if _may_comment(title, fields[column])]
    labels = [column for column, title in enumerate(titles) if _is_a_label(title, fields[column])]
    players = [column for column, field in enumerate(fields) if field in _PLAYERS]
    problems: list[FileProblem] = []
    remarks: dict[str, FileProblem] = {}
    heading = None
    for number, cells in rows:
        texts = [_comment(titles[at], cells[at]) for at in columns if at < len(cells) and cells[at]]
        if number in played:
            asides = [cells[at] for at in labels if at < len(cells)]
            asides += [cells[at] for at in players if at < len(cells) and "(" in cells[at]]
            undoing = [*(text for text, undoes in texts if undoes), *filter(_may_undo, asides)]
            problems += [heading] if heading else []
            problems += [FileProblem("may-not-count", number, {"value": text}) for text in undoing[:1]]
        heading = None if number in played else _undoing_heading(number, cells)
        for text, _undoes in texts:
            if text and text not in remarks and (number in played or sum(map(bool, cells)) > 2):
                remarks[text] = FileProblem("unread-cells", number, {"value": text})
    if problems:
        raise RejectedFile(problems)
    return [*remarks.values()]


_may_undo = lru_cache(maxsize=2**15)(may_undo_a_game)


def _undoing_heading(number: int, cells: Sequence[str]) -> FileProblem | None:
    """Find a heading such as "Parties amicales". One with a day speaks only of the games that it dates."""
    filled = [*filter(str.strip, cells)]
    if len(filled) == 1 and may_undo_a_game(filled[0]) and not day_heading(filled):
        return FileProblem("may-not-count", number, {"value": tidy_cell(filled[0])})
    return None


def _is_a_label(title: str, field: str) -> bool:
    """Tell a column of which only a number is read, or one of events that is not read."""
    meaning = field or fields_of([title], LOG_HEADERS)[0]
    return meaning in _LABELS or (meaning == "event" and not field)


def _may_comment(title: str, field: str) -> bool:
    """Tell whether a column is unread, and not known to hold something else, such as a respondent's name."""
    is_read = field and not re.fullmatch(r"(kind|stage)\d+", field)
    meaning = fields_of([title], LOG_HEADERS)[0]
    return not is_read and bool(_OF_THE_RESULT.fullmatch(meaning)) and not _NAMING_TITLES & {*words_of(title)}


@lru_cache(maxsize=2**15)
def _comment(title: str, cell: str) -> tuple[str, bool]:
    """Give what a cell says, if anything, and whether that may undo the game."""
    if says_nothing(text := tidy_cell(cell)) or text == title:
        return "", False
    if may_undo_a_game(text):
        return text, True
    answer = yes_or_no(text)
    if may_undo_a_game(title):
        return ("", False) if answer is False else (f"{title}: {text}", True)
    if asks_if_it_counts(title) and answer is not None:
        return ("", False) if answer else (f"{title}: {text}", True)
    if not any(map(str.isalpha, text)) or "@" in text or readings(text):
        return "", False
    return (text if answer is None or not title else f"{title}: {text}"), False
