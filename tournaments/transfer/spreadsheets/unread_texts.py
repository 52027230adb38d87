"""Looks at the cells that a game's row has in columns that are not read, since a word there may undo it."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from games.files.problems import FileProblem, RejectedFile
from tournaments.text import fold_name
from tournaments.transfer.spreadsheets.cells import tidy_cell
from tournaments.transfer.spreadsheets.dates import readings
from tournaments.transfer.spreadsheets.entry_details import says_nothing, yes_or_no
from tournaments.transfer.spreadsheets.headers import fields_of, words_of
from tournaments.transfer.spreadsheets.result_columns import LOG_HEADERS

_COUNTS = (
    r"(jouee?|disputee?|terminee?|finie?|comptee?|compte|comptabilisee?|homologuee?|validee?|classee?)s?"
)
_COUNTS += r"|played|finished|counts?|counted|valid|rated"
_UNDOES = re.compile(
    r"\b(annul\w*|rejou\w*|forfaits?|ff|abandon\w*|reportee?s?|interrompue?s?|disqualif\w*|invalid\w*|doublon"
    r"|hors (classement|concours|competition)|(partie|match|rencontre)s? amica\w+|tapis vert"
    r"|void\w*|cancel\w*|replay\w*|forfeit\w*|postponed|walkover|friendly|unrated|unplayed|duplicate"
    rf"|(non|pas|not|n't) (encore |ete |yet )?({_COUNTS})|ne compte\w* pas|ne pas compter)\b"
    # Many a club or hall is an "Amicale laïque".
    r"|^\W*amica(le?s?|ux)\W*$"
)
# Under these titles a text is a word of the game, or its name in our own export, whatever it spells.
_NAMING_TITLES = {"mot", "mots", "word", "words", "title", "titre", "intitule"}
_OF_THE_RESULT = re.compile(r"|kind\d*|stage\d*|score\d*")


def may_undo_a_game(cell: str) -> bool:
    return bool(_UNDOES.search(fold_name(cell)))


def check_unread_texts(
    titles: Sequence[str],
    fields: Sequence[str],
    rows: Iterable[tuple[int, Sequence[str]]],
    played: Collection[int],
) -> list[FileProblem]:
    """Refuse the `played` rows that may not count, and remark on any other text, at its first row."""
    columns = [column for column, title in enumerate(titles) if _may_comment(title, fields[column])]
    problems: list[FileProblem] = []
    remarks: dict[str, FileProblem] = {}
    for number, cells in rows if columns else ():
        for column in columns:
            if column < len(cells) and cells[column]:
                text, undoes = _comment(titles[column], cells[column])
                if undoes and number in played:
                    problems.append(FileProblem("may-not-count", number, {"value": text}))
                elif text and text not in remarks:
                    remarks[text] = FileProblem("unread-cells", number, {"value": text})
    if problems:
        raise RejectedFile(problems)
    return [*remarks.values()]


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
    if re.search(rf"\b({_COUNTS})\W*$", fold_name(title)) and answer is not None:
        return ("", False) if answer else (f"{title}: {text}", True)
    if not any(map(str.isalpha, text)) or "@" in text or readings(text):
        return "", False
    return (text if answer is None or not title else f"{title}: {text}"), False
