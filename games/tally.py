"""What a sheet yields for the records, the highlights and the open matters.

It is stored with the sheet whenever the sheet, its rulings or its rules change, so that no list parses one.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from games.engine import SIDES, Side
from games.lexicon.grammar import LONGEST_WORD
from games.scores import Score

if TYPE_CHECKING:
    from games.refereeing import Case

SHORTEST_FINE_WORD = 6


class BoardTally(NamedTuple):
    """A summary of one side's final board.

    `words` are as they were written, and the counts leave out what was struck. `fine_words` are the long
    words that nothing casts doubt on, fit to show to the room. `is_missing` is true if the sheet gives this
    side points, but only the opponent's words.
    """

    words: list[str]
    struck: list[str]
    fine_words: list[str]
    steals: int
    nine_letter_words: int
    is_missing: bool


class SheetTally(NamedTuple):
    """A summary of one sheet. `boards` holds A's and B's, or is empty if the sheet has only totals.

    `signed`, `possible_scores` and the `could_change` fields are copied from its `Case`.
    """

    signed: Score
    boards: list[BoardTally]
    possible_scores: frozenset[Score]
    could_change_jarnacs: bool
    could_change_nine_letter_words: bool
    # The queries that await the referee, and that accepting their word everywhere would settle.
    unlisted_words: Sequence[str] = ()

    @classmethod
    def of(cls, case: "Case") -> "SheetTally":
        return cls(
            case.signed,
            [_board(case, side) for side in SIDES] if case.sheet.has_words else [],
            frozenset(case.possible_scores),
            case.could_change_jarnacs,
            case.could_change_nine_letter_words,
            [query.word for query in case.queries if query.rests_on_the_list and not query.is_note],
        )

    def to_json(self) -> list[Any]:
        """Give the fields in their order. A migration that changes them must empty the stored tallies."""
        signed, boards, scores, *rest = self
        return [list(signed), list(map(list, boards)), sorted(map(list, scores)), *rest]

    @classmethod
    def from_json(cls, stored: Any) -> "SheetTally":
        signed, boards, scores, *rest = stored
        return cls(tuple(signed), list(map(BoardTally._make, boards)), frozenset(map(tuple, scores)), *rest)


def _board(case: "Case", side: Side) -> BoardTally:
    written = case.report.boards.get(side, ())
    sound = [row.word for row in case.rows if row.side == side and not row.struck]
    errors = (finding for finding in case.report.findings if finding.is_error)
    doubted = {finding.word for finding in (*errors, *case.open_findings, *case.notes)}
    steals = case.report.steals[side] if case.report.steals else sum(row.stolen for row in written)
    return BoardTally(
        words=[row.word for row in written],
        struck=sorted({one.word for one in case.rulings if one.kind == one.Kind.STRIKE and one.side == side}),
        fine_words=[word for word in sound if len(word) >= SHORTEST_FINE_WORD and word not in doubted],
        steals=steals - sum(row.undone_steals.count(side) for row in case.rows),
        nine_letter_words=sum(len(word) == LONGEST_WORD for word in sound),
        is_missing=case.sheet.missing_board == side and case.signed[SIDES.index(side)] > 0,
    )
