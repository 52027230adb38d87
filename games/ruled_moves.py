"""The game as it counts after the rulings on its illegal moves, and what each of those is worth."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from games.engine import Code, Finding, Move, Report, Sheet
from games.engine.errors import in_score
from games.finding_keys import finding_key
from games.models import Ruling
from games.rule_book import RuleBook
from games.scores import Score, minus, plus

# The reports that are known already, by the lines that were cancelled.
Replays = dict[tuple[int, ...], Report]


@dataclass(frozen=True)
class IllegalMove:
    """A move and its open errors, which one ruling settles together."""

    move: Move
    findings: tuple[Finding, ...]


class RuledMoves(NamedTuple):
    """A game after its rulings on moves: the revised report, and the lines of the cancelled moves.

    `worths` maps each ruling's `id()` to its move's line and its points. A ruling whose move is no longer
    illegal is not in it.
    """

    report: Report
    cancelled: tuple[int, ...]
    worths: dict[int, tuple[int, Score]]


@dataclass(frozen=True)
class WrittenGame:
    """A sheet and its report before any ruling."""

    sheet: Sheet
    report: Report
    book: RuleBook
    replays: Replays

    def ruled_by(self, rulings: Iterable[Ruling]) -> RuledMoves:
        """Apply the rulings on moves, in the order in which they were made."""
        cancelled: tuple[int, ...] = ()
        worths, score = {}, self.sheet.score or (0, 0)
        for ruling in rulings:
            if ruling.is_on_a_move and (line := self._line_of(ruling, self._without(cancelled))):
                is_cancelled = ruling.kind == Ruling.Kind.CANCEL_MOVE
                sums = self._without(cancelled).scores, self._without((*cancelled, line)).scores
                points = self._worth(score, *sums, is_cancelled=is_cancelled)
                worths[id(ruling)], score = (line, points), plus(score, points)
                cancelled += (line,) * is_cancelled
        report = self._without(cancelled)
        return RuledMoves(self._with_addition(report, score) if worths else report, cancelled, worths)

    def _worth(
        self, score: Score, with_it: Score | None, without_it: Score | None, *, is_cancelled: bool
    ) -> Score:
        """Return the points that a ruling on a move adds, given the sums of the words with and without the
        move.

        The totals are assumed to count the move, unless they equal the sum without it.
        """
        if not with_it or not without_it or with_it == without_it:
            return 0, 0
        if without_it in (score, self.sheet.score):
            return minus(without_it if is_cancelled else with_it, score)
        return minus(without_it, with_it) if is_cancelled else (0, 0)

    def _line_of(self, ruling: Ruling, report: Report) -> int | None:
        on_moves = filter(self.sheet.move_of, report.findings)
        return next((one.line for one in on_moves if finding_key(one, self.sheet) in ruling.errors), None)

    def _without(self, lines: tuple[int, ...]) -> Report:
        if not lines:
            return self.report
        if lines not in self.replays:
            self.replays[lines] = self.book.without_moves(self.sheet, self._without(lines[:-1]), set(lines))
        return self.replays[lines]

    def _with_addition(self, report: Report, score: Score) -> Report:
        errors = [one for one in report.findings if one.is_error and one.code != Code.SCORE_MISMATCH]
        if report.scores and (slip := in_score(replace(self.sheet, score=score), report.scores)):
            why = {} if score == self.sheet.score else {"why": "after-rulings"}
            errors.append(replace(slip, params={**slip.params, **why}))
        return replace(report, findings=(*errors, *(one for one in report.findings if not one.is_error)))
