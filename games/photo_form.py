"""Fills the sheet's form from a photo's reading, each field beside the handwriting that it came from."""

from dataclasses import dataclass, replace
from typing import Any

from rapidfuzz.distance import Levenshtein

from games.display import LINES
from games.engine import SIDES, End, Row, Sheet, Side
from games.lexicon import Lexicon
from games.photos import RowReading, SheetReading, SideReading, layout
from games.photos.layout import Area
from games.rule_book import RuleBook

TOTAL_FIELDS: dict[Side, str] = {"A": "first_score", "B": "second_score"}


@dataclass(frozen=True)
class Handwriting:
    """Where a field's writing is on the paper. The cursor stops at each field that `is_doubtful`."""

    area: Area
    is_doubtful: bool = False
    likely: tuple[str, ...] = ()
    is_struck: bool = False


def sheet_as_read(reading: SheetReading, book: RuleBook) -> Sheet:
    """The sheet that a reading would give if nobody corrected it. Side A is the paper's left."""
    boards = {
        side: tuple(Row((row.word,), row.stolen) for row in read.rows if row.word)
        for side, read in reading.sides.items()
    }
    first, second = (reading.sides[side].total for side in SIDES)
    # The tick boxes for the ending are not read, so it is inferred from whether a board is full.
    is_complete = max(map(len, boards.values())) >= book.rules.lines
    return Sheet(
        score=None if first is None or second is None else (first, second),
        end=End.COMPLETE if is_complete else End.TIME,
        boards=boards if any(boards.values()) else {},
    )


class PrefilledSheet:
    """The form's `values` as they were read from a photo, and the `handwriting` of each field, by name.

    If someone has already `entered` the boards, their words fill the form instead, and the cursor stops where
    the photo reads otherwise.
    """

    def __init__(self, reading: SheetReading, book: RuleBook, entered: Sheet | None = None) -> None:
        entered = entered if entered and entered.boards and not entered.moves else None
        self.values: dict[str, Any] = {}
        self.handwriting: dict[str, Handwriting] = {}
        for side in SIDES:
            read = _held_to(reading.sides[side], book.lexicon)
            if entered:
                read = replace(read, rows=_as_entered(read, entered.boards.get(side, ())))
            self._add_board(side, read)
            self._add_total(side, reading.sides[side], book)
        row_counts = [len(read.rows) for read in reading.sides.values()]
        self.has_extra_rows = max(row_counts) > LINES
        self.values["end"] = end = sheet_as_read(reading, book).end
        self.handwriting["end"] = Handwriting(layout.ENDING, is_doubtful=end == End.TIME and any(row_counts))
        if entered:
            self.values |= {f"{side}_rack": rack or "-" for side, rack in entered.racks.items()}
            self.values["end"], self.handwriting["end"] = entered.end, Handwriting(layout.ENDING)

    def _add_board(self, side: Side, read: SideReading) -> None:
        """Fill one side's fields with the rows that were read.

        Spare fields show struck-out rows, then blank ones.
        """
        written = {row.index: row for row in read.rows}
        order = dict.fromkeys([*written, *read.struck, *range(layout.ROWS)])
        for number, index in zip(range(1, LINES + 1), order, strict=False):
            line = layout.row_area(side, index)
            area = line._replace(width=layout.stolen_box(side, index).right - line.left).grown(1)
            if row := written.get(index):
                self.values |= {f"{side}{number}": row.word, f"{side}{number}_stolen": row.stolen}
            is_struck = index in read.struck
            self.handwriting[f"{side}{number}"] = Handwriting(
                area, bool(row and not row.sure), row.likely if row else (), is_struck
            )

    def _add_total(self, side: Side, read: SideReading, book: RuleBook) -> None:
        """Fill one side's total.

        It is doubtful unless it is the sum of the words, however clear its figures.
        """
        added_up = sum(book.points(row.word) for row in read.rows)
        is_doubtful = read.total != added_up
        likely = (str(added_up),) if is_doubtful and read.rows and not read.total_is_sure else ()
        self.values[TOTAL_FIELDS[side]] = read.total
        self.handwriting[TOTAL_FIELDS[side]] = Handwriting(layout.TOTALS[side].grown(2), is_doubtful, likely)


def _held_to(read: SideReading, lexicon: Lexicon) -> SideReading:
    """Trust and offer only this dictionary's words. It may not be the one that the photo was read with."""
    rows = (
        replace(
            row,
            sure=row.sure and row.word in lexicon,
            likely=tuple(word for word in row.likely if word in lexicon),
        )
        for row in read.rows
    )
    return replace(read, rows=tuple(rows))


def _as_entered(read: SideReading, board: tuple[Row, ...]) -> tuple[RowReading, ...]:
    """List the typed rows, each matched with the closest word on the paper, then its unmatched rows."""
    pairs = [(number, row) for number in range(len(board)) for row in read.rows]
    pairs.sort(key=lambda pair: Levenshtein.distance(board[pair[0]].word, pair[1].word))
    beside: dict[int, RowReading] = {}
    for number, row in pairs:
        if number not in beside and row not in beside.values():
            beside[number] = row
    written = {row.index for row in read.rows}
    blank = (RowReading(index, "") for index in range(layout.ROWS) if index not in written)
    rows = []
    for number, typed in enumerate(board[:LINES]):
        row = beside.get(number) or next(blank)
        likely = (row.word,) if row.word not in ("", typed.word) else ()
        rows.append(
            RowReading(row.index, " > ".join(typed.words), row.word == typed.word, likely, typed.stolen)
        )
    others = (
        RowReading(row.index, "", likely=(row.word,)) for row in read.rows if row not in beside.values()
    )
    return *rows, *others
