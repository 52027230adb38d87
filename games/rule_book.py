"""What a tournament's sheets are checked and ruled by."""

from collections.abc import Set
from dataclasses import dataclass

from games import engine
from games.engine import Report, Rules, Sheet
from games.engine.board import extension_error
from games.engine.cancelling import without_moves
from games.lexicon import Lexicon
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
