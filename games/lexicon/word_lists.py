"""Reading an organiser's word list, however it was saved."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice

from games.lexicon.grammar import is_playable
from games.lexicon.text import NotText, as_tiles, decode_text

MAX_LIST_BYTES = 20 * 1024 * 1024
_SAMPLE = 2000  # The layout is told from this many lines, spread over the file.
_DOCUMENT = re.compile(r"\s*(?:%PDF|\{\\rtf|<)")
_COMMENT = re.compile(r"(?:#|//).*")
_AROUND_A_WORD = " \t\"'*.,;|[]•"
_HEADINGS = {"MOT", "MOTS", "WORD", "WORDS", "ORTHO", "LISTE", "FORME", "GRAPHIE"}
_WORD = re.compile(r"[A-Z]+(?:[-'’][A-Z]+)*")


class BadWordList(ValueError):
    """`why` is "too-large", "not-text", "not-a-list" or "no-words"."""

    def __init__(self, why: str) -> None:
        super().__init__(why)
        self.why = why


def read_word_list(data: bytes) -> frozenset[str]:
    """The playable words of a list: one a line, several a line, or a table's first column of words."""
    lines = _lines(data)
    words = frozenset(filter(is_playable, _without_heading(_entries(lines))))
    if not words:
        raise BadWordList("no-words")
    return words


def _lines(data: bytes) -> list[str]:
    if len(data) > MAX_LIST_BYTES:
        raise BadWordList("too-large")
    try:
        text = decode_text(data, guess=True)
    except NotText:
        raise BadWordList("not-text") from None
    if _DOCUMENT.match(text):
        raise BadWordList("not-text")
    lines = (_COMMENT.sub("", line) for line in text.splitlines())
    return [line for line in lines if line.strip(_AROUND_A_WORD) and not line.startswith("sep=")]


def _entries(lines: list[str]) -> Iterator[str]:
    sample = lines[:: len(lines) // _SAMPLE + 1]
    separator = _separator(sample)
    if not separator:
        return map(_entry, lines)
    rows = [_cells(line, separator) for line in sample]
    if len(lines) == 1 or _is_all_words(rows):
        return (entry for line in lines for entry in _cells(line, separator))
    column = _word_column(rows)
    if separator == " " and not _starts_like_a_dictionary(sample, rows, column):
        raise BadWordList("not-a-list")
    return (entry for line in lines for entry in _cells(line, separator)[column : column + 1])


def _separator(lines: list[str]) -> str | None:
    """What splits most lines. A few spaces only mean a title, or entries such as "pomme de terre"."""
    inner = [as_tiles(line).strip(_AROUND_A_WORD) for line in lines]
    return next((mark for mark in "\t;|, " if 2 * sum(mark in line for line in inner) > len(lines)), None)


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return [_entry(cell) for cell in line.split()]
    try:
        cells = next(csv.reader([line], delimiter=separator)) if '"' in line else line.split(separator)
    except csv.Error:
        raise BadWordList("not-a-list") from None
    return [_entry(cell) for cell in cells]


def _entry(cell: str) -> str:
    """Read a cell's word, without the spelling checker's flags that may follow a slash."""
    return as_tiles(cell).partition("/")[0].strip(_AROUND_A_WORD)


def _is_all_words(rows: list[list[str]]) -> bool:
    """Whether these cells are words, and not notes or definitions, which repeat themselves or run longer."""
    cells = list(filter(None, chain.from_iterable(rows)))
    return len(set(filter(_WORD.fullmatch, cells))) >= 0.9 * len(cells)


def _word_column(rows: list[list[str]]) -> int:
    for column in range(min(map(len, rows[len(rows) // 2 :]))):
        if 2 * sum(len(row) > column and bool(_WORD.fullmatch(row[column])) for row in rows) > len(rows):
            return column
    raise BadWordList("no-words")


def _starts_like_a_dictionary(lines: list[str], rows: list[list[str]], column: int) -> bool:
    """Whether each line, unlike prose, has one word alone among figures, or its first word in capitals."""
    entries = sum(
        sum(bool(_WORD.fullmatch(cell)) for cell in row) == 1 or "".join(line.split()[: column + 1]).isupper()
        for line, row in zip(lines, rows, strict=True)
    )
    return entries >= 0.8 * len(lines)


def _without_heading(entries: Iterator[str]) -> Iterator[str]:
    """Drop a heading. MOT is a word too, so it is one only where it is out of alphabetical order."""
    words = filter(_WORD.fullmatch, entries)
    first = list(islice(words, 2))
    if first and first[0] in _HEADINGS and first != sorted(first):
        del first[0]
    return chain(first, words)
