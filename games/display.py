"""A board as a page draws it: 8 lines of 9 tiles, and any points that its lines do not explain."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine import SIDES, Finding, Row, ScoredRow, Side
from games.lexicon.grammar import LONGEST_WORD, SHORTEST_WORD
from games.messages import Names, describe, describe_move
from games.models import Ruling
from games.refereeing import Case
from games.replay_notes import board_notes
from games.ruling_words import row_sentence, ruling_sentence
from games.struck_rows import CountedRow, board_totals

LINES = 8
MOVES_BEFORE, MOVES_AFTER = 8, 2


@dataclass(frozen=True)
class Remark:
    """A sentence shown beside a row or a sheet. `tone` is its style: error, warning, neutral or success."""

    tone: str
    text: str

    @classmethod
    def on(cls, finding: Finding, text: str) -> "Remark":
        return cls("error" if finding.is_error else "neutral" if finding.is_note else "warning", text)


@dataclass
class DrawnLine:
    word: str = ""
    points: int | None = None
    stolen: bool = False
    struck: bool = False
    is_ruled: bool = False
    aside: str = ""
    remarks: list[Remark] = field(default_factory=list)

    @property
    def tiles(self) -> list[str]:
        return [*self.word[:LONGEST_WORD], *[""] * (LONGEST_WORD - len(self.word))]

    @property
    def look(self) -> str:
        tones = {remark.tone for remark in self.remarks}
        if tones & {"error", "warning"}:
            return "wrong" if "error" in tones else "queried"
        return "struck" if self.struck else ""


@dataclass(frozen=True)
class DrawnBoard:
    """One side's board, ready for a template.

    `adjustments` are the points that count but are on no line, each with its reason.
    """

    name: str
    lines: list[DrawnLine]
    rack: str = ""
    adjustments: Sequence[tuple[str, int]] = ()
    notes: Sequence[str] = ()
    values = tuple(length**2 if length >= SHORTEST_WORD else "" for length in range(1, LONGEST_WORD + 1))

    @property
    def total(self) -> int:
        return sum(line.points or 0 for line in self.lines) + sum(points for _why, points in self.adjustments)

    @property
    def has_steals(self) -> bool:
        return any(line.stolen for line in self.lines)


def is_on(finding: Finding, side: Side, row: Row) -> bool:
    """Whether the finding is about a word of this row, on this side's board."""
    return finding.side == side and finding.word in row.words


def draw_position(name: str, rows: Sequence[ScoredRow], rack: str) -> DrawnBoard:
    """Draw a board in mid-game, before any ruling."""
    return DrawnBoard(name, _padded([DrawnLine(row.word, row.points, row.stolen) for row in rows]), rack)


def draw_boards(case: Case, names: Names, *, with_findings: bool = False) -> list[DrawnBoard]:
    """Draw the two final boards after the rulings. Each board's total is its side's score."""
    findings = [*case.open_findings, *case.notes] if with_findings else []
    return [
        DrawnBoard(
            names[side],
            _padded(list(_lines(case, side, names, findings))),
            adjustments=[(why, points) for why, points in _adjustments(case, side) if points],
            notes=board_notes(case, side, with_open_errors=with_findings),
        )
        for side in (SIDES if case.report.boards else ())
    ]


def _lines(case: Case, side: Side, names: Names, findings: list[Finding]) -> Iterator[DrawnLine]:
    rulings = [one.ruling for one in case.in_force if one.applies] if case.rulings else []
    for row in case.rows:
        if row.written_side == side:
            ruling = next((one for one in rulings if _is_ruled_by(one, row)), None)
            counts_here = bool(row.word) and row.side == side
            yield DrawnLine(
                row.word if counts_here else row.written.word,
                row.points if counts_here else 0,
                row.written.stolen,
                struck=bool(row.struck) and (not counts_here or row.word == row.written.word),
                is_ruled=bool(row.struck or ruling),
                aside=row_sentence(row, case, names) or (ruling_sentence(ruling) if ruling else ""),
                remarks=[
                    Remark.on(one, describe(one, names)) for one in findings if is_on(one, side, row.written)
                ],
            )
    for row in case.rows:
        if row.word and row.side == side != row.written_side:
            yield DrawnLine(row.word, row.points, is_ruled=True, aside=row_sentence(row, case, names))


def _is_ruled_by(ruling: Ruling, row: CountedRow) -> bool:
    """Whether the row holds a word that the referee let stand, or the word that a cancelled move grew."""
    if ruling.kind in (Ruling.Kind.ACCEPT, Ruling.Kind.ALLOW_MOVE):
        return ruling.side == row.written_side and ruling.ruled_word in row.written.words
    match ruling.move.split():
        case [verb, base, ">", _word]:
            return row.written.word == base and (row.written_side == ruling.side) == (verb == "play")
    return False


def _adjustments(case: Case, side: Side) -> Iterator[tuple[str, int]]:
    at = SIDES.index(side)
    shown = sum(row.points for row in case.report.boards[side])
    in_all_rows = case.report.scores[at] if case.report.scores else shown
    yield _("Further rows, which are not shown"), in_all_rows - shown
    in_the_totals = case.score_before_strikes[at] - in_all_rows
    ruling = case.ruling_on_the_score
    earlier = _("A ruling that awaits review") if case.outdated else _("An earlier ruling, which stands")
    if case.other_errors or not ruling:
        yield _("The signed total differs, and has not been ruled on"), in_the_totals
    elif ruling.kind == Ruling.Kind.KEEP_SIGNED:
        yield _("The referee kept the signed total"), in_the_totals
    else:
        yield earlier, in_the_totals
    unfloored = case.unfloored_score[at]
    yield earlier, unfloored - case.score_before_strikes[at] + shown - board_totals(case.rows)[at]
    yield _("A score cannot go below zero"), case.score[at] - unfloored


def _padded(lines: list[DrawnLine]) -> list[DrawnLine]:
    return lines + [DrawnLine() for _empty in range(LINES - len(lines))]


class ListedMove(NamedTuple):
    number: int
    text: str
    is_wrong: bool


def moves_around_errors(case: Case, names: Names, errors: Iterable[Finding] = ()) -> list[ListedMove]:
    """List the moves that lead up to the first illegal move, and a few after it.

    That move is looked for among `errors`, or by default among the case's open errors.
    """
    wrong = {error.line for error in errors or case.errors if case.sheet.move_of(error)}
    moves = list(enumerate(case.sheet.moves, 1))
    first = next((number - 1 for number, move in moves if move.line in wrong), None)
    around = [] if first is None else moves[max(first - MOVES_BEFORE, 0) : first + 1 + MOVES_AFTER]
    return [ListedMove(number, describe_move(move, names), move.line in wrong) for number, move in around]
