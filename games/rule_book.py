"""The rules, the dictionary and the strike policy by which a tournament's sheets are checked."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace

from games import engine
from games.engine import Finding, Report, Rules, Sheet
from games.engine.abridging import abridged
from games.engine.board import extension_error
from games.engine.cancelling import without_moves
from games.lexicon import Lexicon
from games.messages import without_hints
from games.models import StrikePolicy


@dataclass(frozen=True)
class RuleBook:
    rules: Rules
    lexicon: Lexicon
    policy: StrikePolicy
    # The tournament's own list is not here, so a verdict that was made with it must be kept.
    lacks_word_list: bool = False

    def check(self, sheet: Sheet) -> Report:
        """Check a sheet, whichever side its moves say started."""
        if sheet.starter == "B":
            return engine.check(sheet.mirrored(), self.rules, self.lexicon).mirrored()
        return engine.check(sheet, self.rules, self.lexicon)

    def check_keeping(self, sheet: Sheet, queries: Sequence[Finding]) -> Report:
        """Check a sheet, but keep the queries that another dictionary gave, in place of this one's.

        Earlier releases looked up no word from the first illegal move on. If none of those is queried,
        this dictionary judges them.
        """
        report = self.check(sheet)
        own = [one for one in report.findings if not one.is_error]
        if [*map(without_hints, queries)] == [*map(without_hints, own)]:
            return report
        start = next((one.line for one in report.findings if sheet.move_of(one)), None)
        if start and all((one.line or 0) < start for one in queries):
            queries = [*queries, *(one for one in own if (one.line or 0) >= start)]
        errors = [one for one in report.findings if one.is_error]
        return abridged(replace(report, findings=(*errors, *queries)))

    def without_moves(self, sheet: Sheet, report: Report, lines: Set[int]) -> Report:
        """Revise a sheet's report for the moves that are cancelled, whichever side started."""
        if sheet.starter == "B":
            return self.without_moves(sheet.mirrored(), report.mirrored(), lines).mirrored()
        return without_moves(sheet, report, lines, self.rules, self.lexicon)

    def points(self, word: str) -> int:
        return engine.word_points(word, self.rules, self.lexicon)

    def objection_to_previous(self, previous: str, word: str) -> engine.Finding | None:
        """Why `previous` cannot have stood on the line before `word`, if it cannot."""
        against_it = engine.judge(previous, None, self.rules, self.lexicon)
        return next((one for one in against_it if not one.is_note), None) or extension_error(word, previous)
