"""Reads an organiser's word list: one word a line, several a line, or a table with a column of words."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest

from games.files.limits import MOST_COLUMNS, WORD_LISTS
from games.files.problems import RejectedFile
from games.files.rows import SEPARATORS, SplitText, Table, read_tables, split_text
from games.files.workbooks import NumberedCells
from games.lexicon.grammar import is_playable
from games.lexicon.sorted_words import SortedWords
from games.lexicon.text import as_tiles

_ROWS_SAMPLED = 2000
_LETTERS_SAMPLED_A_LINE = 500
_AROUND_A_WORD = " \t\"'*.,;|[]•"
_HEADINGS = {"MOT", "MOTS", "WORD", "WORDS", "ORTHO", "LISTE", "FORME", "GRAPHIE"}
_TITLE_WORDS = _HEADINGS | {"LIST", "ODS", "SCRABBLE", "JARNAC", "DICTIONNAIRE", "DICTIONARY", "LEXIQUE"}
_MOST_HEADER_ROWS = 3
_TOTALS = {"TOTAL", "TOTAUX"}
_FIGURE = re.compile(r"[0-9]{1,15}")
_WORD = re.compile(r"[A-Z]++(?:[-'’][A-Z]++)*+")
_COMMENT = re.compile(r"(?:#|//).*")
_OTHER_LINE_END = re.compile(r"[\v\f\x85\u2028\u2029]")
_LINE = re.compile(rf"^[{re.escape(_AROUND_A_WORD)}]*+.+", re.MULTILINE)
_BETWEEN_SPACES = re.compile(r"\S+")
_LETTER = re.compile(r"[^\W\d_]")
# The œ and Œ of Latin-9 are the ½ and ¼ of Windows, and no word holds a fraction.
_LIGATURE = re.compile("[½¼](?=[A-Za-z])")
# As in "chat/chatte" and "CHAT, CHATTE n.".
_SECOND_FORM = re.compile(r"\w++(?:/[a-zà-ÿœ]{3}|, [A-ZÀ-ÝŒ]{3,}+ )")
# As in "Mots admis : qat, wok", "JARNAC n.m." and "mot mots".
_MORE_THAN_A_TITLE = re.compile(r"[:,;.]\s*+[^\W\d_]|^(\w+) \1s$", re.IGNORECASE)
_LINES_NAMED = 5
_LETTERS_QUOTED = 40

# A row's number, some text of that row as it is written, and what is read from that text.
_Entry = tuple[int, str, str]


@dataclass
class UnreadLines:
    """The lines of a list that are left out, in whole or in part: how many, and the first few by row."""

    count: int = 0
    first: list[tuple[int, str]] = field(default_factory=list)

    def add(self, row: int, written: str) -> None:
        self.count += 1
        if len(self.first) < _LINES_NAMED:
            self.first.append((row, " ".join(written[:_LETTERS_QUOTED].split())))


def read_word_list(data: bytes, unread: UnreadLines | None = None) -> SortedWords:
    """Return the playable words of a text, or of all the sheets of a workbook. Raises RejectedFile.

    The lines that may hold other words are added to `unread`, for the organiser to see.
    """
    tables = read_tables(data, WORD_LISTS)
    if problems := [table.problem for table in tables if table.problem]:
        raise RejectedFile(problems)
    if tables and isinstance(tables[0], SplitText):
        lists = [_entries_of_text(_without_comments(_OTHER_LINE_END.sub("\n", tables[0].text)))]
    else:
        lists = [map(_unless_boolean, _entries_of_table(sheet, _sampled_rows(sheet))) for sheet in tables]
    found = chain.from_iterable(_words(entries, unread or UnreadLines()) for entries in lists)
    words = SortedWords.of(filter(is_playable, found))
    if not words:
        raise RejectedFile.because("no-words")
    return words


def _unless_boolean(entry: _Entry) -> _Entry:
    """Mark a boolean cell unread. A spreadsheet makes one of VRAI or FAUX, and forgets which word it was."""
    row, written, word = entry
    return (row, written, "") if word in ("TRUE", "FALSE") and word.title() in written else entry


def _without_comments(text: str) -> str:
    """Remove what follows "#" or "//" on a line, unless that mark is between quotes, as in a link."""

    def kept(comment: re.Match[str]) -> str:
        line_start = text.rfind("\n", 0, comment.start()) + 1
        return comment[0] if text.count('"', line_start, comment.start()) % 2 else ""

    return _COMMENT.sub(kept, text)


def _entries_of_text(text: str) -> Iterator[_Entry]:
    """Read a text in the way that most of its lines are laid out."""
    lines = _sampled_lines(text)
    splits = {table.separator: table for table in split_text(text, WORD_LISTS)}
    mark = next((mark for mark in (*SEPARATORS, *splits) if mark in splits and _splits_most(mark, lines)), "")
    if mark and not _is_inside_definitions(mark, lines):
        alone = (SplitText(line, mark, WORD_LISTS) for line in lines)
        rows = [list(map(_entry, cells)) for line in alone for _number, cells in line.rows()]
        # Lines of nothing but words are no table, and may be of any length.
        if len(lines) == 1 or _is_all_words(rows):
            return _entries_matching(re.compile(rf'"[^"\n]*"|[^\n{re.escape(mark)}]+'), text)
        return _entries_of_table(splits[mark], rows)
    if not _splits_most(" ", lines):
        # Only some of the words may have a definition. A few such lines are rather titles.
        if sum(bool(_defined_word(line)) for line in lines) <= _MOST_HEADER_ROWS:
            return _entries_matching(_LINE, text)
        return _without_heading(
            (row, line, _defined_word(line) or _entry(line)) for row, line in _numbered(_LINE, text)
        )
    rows = [list(map(_entry, line.split())) for line in lines]
    if len(lines) == 1 or _is_all_words(rows):
        return _entries_matching(_BETWEEN_SPACES, text)
    if (column := _word_column(rows)) is None:
        return iter(())
    if not _starts_like_a_dictionary(lines, rows, column):
        raise RejectedFile.because("not-a-list")
    cells = ((row, line.split()) for row, line in _numbered(_LINE, text))
    return _without_heading(_entries_of_column(cells, column, rows))


def _sampled_lines(text: str) -> list[str]:
    """Return the starts of filled lines from all over a text, since its start may be unlike the rest."""
    step = sum(1 for _line in _LINE.finditer(text)) // _ROWS_SAMPLED + 1
    return [line[0][:_LETTERS_SAMPLED_A_LINE] for line in islice(_LINE.finditer(text), 0, None, step)]


def _sampled_rows(sheet: Table) -> list[list[str]]:
    step = sum(1 for _row in sheet.rows()) // _ROWS_SAMPLED + 1
    return [list(map(_entry, cells)) for _number, cells in islice(sheet.rows(), 0, None, step)]


def _entries_of_table(table: Table, rows: list[list[str]]) -> Iterator[_Entry]:
    """Return every cell if the sampled `rows` are all words, or else the first column of words."""
    if len(rows) <= 1 or _is_all_words(rows):
        return _without_heading(
            (row, one, _entry(one)) for row, cells in _checked_rows(table) for one in cells
        )
    if (column := _word_column(rows)) is None:
        return ((row, " ".join(cells), "") for row, cells in table.rows())
    header_rows = _count_header_rows(table, column)
    entries = _entries_of_column(_between_header_and_total(table, column, header_rows), column, rows)
    return entries if header_rows else _without_heading(entries)


def _count_header_rows(table: Table, column: int) -> int:
    """Count the rows down to a heading such as "Mot", if it is just above the table's first figures."""
    count = 0
    for number, (_row, cells) in enumerate(islice(table.rows(), _MOST_HEADER_ROWS + 1), 1):
        row = list(map(_entry, cells))
        if any(map(_FIGURE.fullmatch, row)):
            return count
        if _HEADINGS.intersection(row[column : column + 1]):
            count = number
    return 0


def _entries_of_column(
    table: Iterator[NumberedCells], column: int, rows: list[list[str]]
) -> Iterator[_Entry]:
    """Yield a column's cells. If the sampled `rows` show other columns of words, those are marked unread."""
    columns = enumerate(islice(zip_longest(*rows[1:], fillvalue=""), MOST_COLUMNS))
    others = [at for at, cells in columns if at != column and _may_be_a_list(cells)]
    for row, cells in table:
        yield row, " ".join(cells), _entry(cells[column]) if column < len(cells) else ""
        yield from ((row, cells[at], "") for at in others if at < len(cells))


def _may_be_a_list(column: Sequence[str]) -> bool:
    """Tell whether a column is mostly different words, unlike notes or the words of definitions."""
    cells = list(filter(None, column))
    return len(cells) > 1 and len(set(filter(is_playable, cells))) >= 0.7 * len(cells)


def _between_header_and_total(table: Table, column: int, header_rows: int) -> Iterator[NumberedCells]:
    """Yield a table's own rows. TOTAL is playable too, so a last row is left out only if it does add up."""
    last: NumberedCells = (0, [])
    count = 0
    for row in islice(_checked_rows(table), header_rows, None):
        yield last
        last, count = row, count + 1
    above = (cells for _row, cells in islice(table.rows(), header_rows, header_rows + count - 1))
    if not (_TOTALS.intersection(map(_entry, last[1][column : column + 1])) and _adds_up(last[1], above)):
        yield last


def _adds_up(last: list[str], above: Iterator[list[str]]) -> bool:
    """Tell whether a row gives the number of the rows above it, or the sum of one of their columns."""
    sums, count = Counter[int](), 0
    for cells in above:
        sums.update(_figures(cells))
        count += 1
    return any(figure in (count, sums[column]) for column, figure in _figures(last).items())


def _figures(cells: list[str]) -> dict[int, int]:
    return {column: int(cell) for column, cell in enumerate(cells) if _FIGURE.fullmatch(cell)}


def _checked_rows(table: Table) -> Iterator[NumberedCells]:
    for number, cells in table.rows():
        if table.separator and any(_hides_rows(cell, table.separator) for cell in cells if "\n" in cell):
            raise RejectedFile.because("open-quote", number)
        yield number, cells


def _hides_rows(cell: str, separator: str) -> bool:
    """Tell whether a cell's later lines start like rows, and not like the rest of a definition."""
    starts = (_entry(line.partition(separator)[0]) for line in cell.split("\n")[1:] if separator in line)
    return any(not start or _WORD.fullmatch(start) or _FIGURE.fullmatch(start) for start in starts)


def _entries_matching(pattern: re.Pattern[str], text: str) -> Iterator[_Entry]:
    return _without_heading((row, written, _entry(written)) for row, written in _numbered(pattern, text))


def _numbered(pattern: re.Pattern[str], text: str) -> Iterator[tuple[int, str]]:
    """Yield each match of a pattern, after the number of its line."""
    row, counted = 1, 0
    for found in pattern.finditer(text):
        row += text.count("\n", counted, counted := found.start())
        yield row, found[0]


def _splits_most(mark: str, lines: list[str]) -> bool:
    """Tell whether a mark is inside most lines. In a few, it is only a title or "pomme de terre"."""
    return 2 * sum(mark in as_tiles(line).strip(_AROUND_A_WORD) for line in lines) > len(lines)


def _is_inside_definitions(mark: str, lines: list[str]) -> bool:
    """Tell whether a mark is only punctuation in most lines, as in "ABACA n.m. Bananier, chanvre"."""
    return mark in ",;" and sum(bool(_defined_word(line)) for line in lines) >= 0.8 * len(lines)


def _defined_word(line: str) -> str:
    """Return a line's first word if capitals or a colon set it apart from the rest, or else ""."""
    match line.lstrip("0123456789. ").split(maxsplit=1):
        case [first, rest] if (first.isupper() and not rest.isupper()) or rest.startswith(":"):
            return word if _WORD.fullmatch(word := _entry(first)) else ""
    return ""


def _entry(cell: str) -> str:
    """Read a cell's word, without the spelling checker's flags that may follow a slash."""
    spelt = cell if cell.isascii() else _LIGATURE.sub("OE", cell)
    return as_tiles(spelt).partition("/")[0].strip(_AROUND_A_WORD)


def _is_all_words(rows: list[list[str]]) -> bool:
    """Tell whether nearly every cell is a different word. Notes repeat, and definitions have spaces."""
    cells = list(filter(None, chain.from_iterable(rows)))
    return len(set(filter(_WORD.fullmatch, cells))) >= 0.9 * len(cells)


def _word_column(rows: list[list[str]]) -> int | None:
    """Return the first column that holds a word in most rows."""
    for column in range(min(max(map(len, rows)), MOST_COLUMNS)):
        if 2 * sum(len(row) > column and bool(_WORD.fullmatch(row[column])) for row in rows) > len(rows):
            return column
    return None


def _starts_like_a_dictionary(lines: list[str], rows: list[list[str]], column: int) -> bool:
    """Tell a dictionary from prose: its lines start with a word in capitals, or have one among figures."""
    entries = sum(
        sum(bool(_WORD.fullmatch(cell)) for cell in row) == 1 or "".join(line.split()[: column + 1]).isupper()
        for line, row in zip(lines, rows, strict=True)
    )
    return entries >= 0.8 * len(lines)


def _without_heading(entries: Iterator[_Entry]) -> Iterator[_Entry]:
    """Drop a list's title and its heading, such as "Mot".

    MOT is playable too. It is kept if in alphabetical order, and marked unread if written like the next word.
    """
    start = list(islice(entries, _ROWS_SAMPLED))
    words = [entry for entry in start if _WORD.fullmatch(entry[2])]
    top = min(start.index(words[0]), _MOST_HEADER_ROWS) if words else 0
    if len(words) > 1 and words[0][2] in _HEADINGS and words[0][2] > words[1][2]:
        row, written, _heading = words[0]
        is_set_apart = _case_of(written) != _case_of(words[1][1])
        start[start.index(words[0])] = (row, "" if is_set_apart else written, "")
    start[:top] = [entry for entry in start[:top] if not _is_title(entry[1])]
    yield from chain(start, entries)


def _case_of(written: str) -> list[bool]:
    """Tell which of a text's first two letters are capitals."""
    return [letter[0].isupper() for letter in islice(_LETTER.finditer(written), 2)]


def _is_title(line: str) -> bool:
    """Tell a title, such as "Mots du club" or "ODS 8", from several words of the list, as in "mot motif"."""
    if _MORE_THAN_A_TITLE.search(line.strip()):
        return False
    naming = _TITLE_WORDS.intersection(re.findall("[A-Z]+", as_tiles(line)))
    is_written_like_words = (line.islower() or line.isupper()) and not _FIGURE.search(line)
    return len(naming) >= (2 if is_written_like_words else 1)


def _words(entries: Iterator[_Entry], unread: UnreadLines) -> Iterator[str]:
    """Yield the entries that are words, and add to `unread` each row that has some other text."""
    last_unread = 0
    for row, written, entry in entries:
        if is_word := _WORD.fullmatch(entry):
            yield entry
        if row != last_unread and (_SECOND_FORM.match(written) if is_word else _LETTER.search(written)):
            unread.add(last_unread := row, written)
