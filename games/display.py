"""A board as a page draws it: 8 lines of 9 tiles, with each finding on its word."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from games.engine import SIDES, Draw, Finding, Move, Pass, Play, Report, Row, ScoredRow, Side, Steal, Swap
from games.messages import Names, describe
from games.models import Ruling

LINES, LETTERS = 8, 9


@dataclass
class DrawnLine:
    word: str = ""
    points: int | None = None
    stolen: bool = False
    struck: bool = False
    findings: list[tuple[bool, str]] = field(default_factory=list)

    @property
    def tiles(self) -> list[str]:
        return [*self.word[:LETTERS], *[""] * (LETTERS - len(self.word))]

    @property
    def look(self) -> str:
        if self.findings:
            return "wrong" if any(is_error for is_error, _message in self.findings) else "queried"
        return "struck" if self.struck else ""


@dataclass(frozen=True)
class DrawnBoard:
    name: str
    lines: list[DrawnLine]
    rack: str = ""
    values = tuple(length * length if length > 2 else "" for length in range(1, LETTERS + 1))

    @property
    def total(self) -> int:
        return sum(line.points or 0 for line in self.lines)

    @property
    def has_steals(self) -> bool:
        return any(line.stolen for line in self.lines)


def is_on(finding: Finding, side: Side, row: Row) -> bool:
    return finding.side == side and finding.word in row.words


def draw_board(
    name: str,
    side: Side,
    rows: Sequence[ScoredRow],
    findings: Sequence[tuple[Finding, str]] = (),
    rulings: Sequence[Ruling] = (),
    rack: str = "",
) -> DrawnBoard:
    struck = {ruling.word for ruling in rulings if ruling.kind == Ruling.Kind.STRIKE and ruling.side == side}
    lines = [
        DrawnLine(
            row.word,
            row.points,
            row.stolen,
            row.word in struck,
            [(finding.is_error, message) for finding, message in findings if is_on(finding, side, row)],
        )
        for row in rows
    ]
    return DrawnBoard(name, lines + [DrawnLine() for _empty in range(LINES - len(lines))], rack)


def draw_boards(
    report: Report, names: Names, findings: Sequence[Finding] = (), rulings: Sequence[Ruling] = ()
) -> list[DrawnBoard]:
    described = [(finding, describe(finding, names)) for finding in findings]
    sides = SIDES if report.boards else ()
    return [draw_board(names[side], side, report.boards.get(side, ()), described, rulings) for side in sides]


def off_the_boards(report: Report, findings: Sequence[Finding]) -> list[Finding]:
    """The findings that no row can carry."""
    rows = [(side, row) for side, board in report.boards.items() for row in board]
    return [finding for finding in findings if not any(is_on(finding, *place) for place in rows)]


def describe_move(move: Move, names: Names) -> str:
    values = {"name": names[move.side]}
    match move:
        case Draw():
            return _("%(name)s draws %(letters)s.") % {**values, "letters": move.letters}
        case Swap():
            return _("%(name)s swaps three letters.") % values
        case Pass():
            return _("%(name)s passes.") % values
        case Play():
            return _("%(name)s plays %(word)s.") % {**values, "word": grown(move.base, move.word)}
        case Steal():
            return _("Jarnac! %(name)s steals %(word)s.") % {**values, "word": grown(move.base, move.word)}


def grown(base: str | None, word: str) -> str:
    return f"{base} → {word}" if base else word
