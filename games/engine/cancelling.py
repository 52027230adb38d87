"""What is left of a game once a referee has cancelled some of its moves."""

from collections.abc import Set
from dataclasses import replace

from games.engine import errors
from games.engine.abridging import kept_rows
from games.engine.findings import Code, Finding, Unchecked
from games.engine.replay import replay
from games.engine.report import Report
from games.engine.rules import Rules
from games.engine.scoring import scored, totals
from games.engine.sheet import Sheet
from games.lexicon import Lexicon


def without_moves(sheet: Sheet, report: Report, lines: Set[int], rules: Rules, lexicon: Lexicon) -> Report:
    """Revise a report by leaving out the moves on these lines, and the later moves that grow their words.

    No finding is added: the players went on from the boards that they saw, so a later move that was legal
    there is not held against them. The caller must check the addition again.
    """
    game = replay(sheet.moves, rules, lines)
    rows = scored(game.boards, rules, lexicon)
    gone = {move.line for move in game.left_out}
    still_illegal = {error.line for error in game.errors}
    at_the_end = [*errors.against_replay(sheet, game.final), errors.in_end(sheet, game.boards, rules)]
    still_wrong = {(error.code, error.line) for error in at_the_end if error}

    def remains(finding: Finding) -> bool:
        if sheet.move_of(finding):
            return finding.line in still_illegal
        if finding.code in (Code.BOARD_MISMATCH, Code.BOTH_FULL, Code.NOT_FINISHED):
            return (finding.code, finding.line) in still_wrong
        return finding.code != Code.SCORE_MISMATCH and finding.line not in gone

    return replace(
        report,
        findings=tuple(filter(remains, report.findings)),
        unchecked=tuple(
            gap
            for gap in report.unchecked
            if (gap != Unchecked.ILLEGAL_MOVES or game.errors)
            and (gap != Unchecked.AFTER_ERROR or game.broke_off)
        ),
        scores=None if game.broke_off else totals(rows),
        boards=kept_rows(rows),
        steals=game.steals,
        left_out=tuple(move.line for move in game.left_out if move.line),
    )
