"""A live game as anyone may see it."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import live_display
from games.display import draw_boards
from games.engine import SIDES, Steal
from games.live_display import LiveBoard, LiveLine
from games.messages import describe_move
from games.refereeing import Case
from tournaments.selectors.evidence.live import Coverage
from tournaments.selectors.results import findings
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.wording import finals_notes, labels, notes


@dataclass(frozen=True)
class ShownGame:
    coverage: Coverage

    @property
    def id(self) -> int:
        return self.coverage.game.id

    @property
    def title(self) -> str:
        game = self.coverage.game
        return labels.game_name(game) if game.is_finals else labels.game_and_table(game)

    @cached_property
    def typed_boards(self) -> list[LiveBoard]:
        coverage = self.coverage
        return live_display.draw_followed(coverage.followed, coverage.names, is_ended=coverage.is_recorded)

    @cached_property
    def boards(self) -> list[LiveBoard]:
        """The boards to show: as typed or, once the game has a result from anywhere, with that result."""
        coverage, game = self.coverage, self.coverage.game
        if not game.is_confirmed:
            return self.typed_boards
        score = coverage.by_side(game.score) if game.is_played else None
        winner = SIDES[coverage.entrants.index(game.winner)] if game.winner else None
        return live_display.with_result(self._counted_boards() or self.typed_boards, score, winner)

    @property
    def is_finished(self) -> bool:
        return self.coverage.game.is_confirmed

    @property
    def status(self) -> str:
        if not self.is_finished:
            return _("Live")
        return _("Provisional score") if self.note else _("Final score")

    @property
    def headline(self) -> str:
        """The line above the boards: the result, or else the last word played.

        A draw needs no line as it shows on its rack, nor does a pass, which shows by whose turn it is.
        """
        coverage = self.coverage
        if self.is_finished:
            return labels.result_sentence(coverage.game)
        if latest := live_display.latest_word(coverage.followed.moves):
            return describe_move(latest, coverage.names)
        return ngettext("%(name)s starts.", "%(name)s start.", labels.subjects(coverage.names["A"])) % {
            "name": coverage.names["A"]
        }

    @property
    def note(self) -> str:
        if self.is_finished:
            return " ".join(notes.doubt_notes(self.coverage.state, self.coverage.game))
        if self.coverage.followed.position.is_over:
            return _("The game is over. The result is being checked.")
        if live_display.awaits_a_bonus(self.coverage.followed):
            return _("Bonuses for 9-letter words are counted at the end.")
        return ""

    @property
    def match_note(self) -> str:
        return finals_notes.match_note(self.coverage.state, self.coverage.game)

    @cached_property
    def jarnacs(self) -> list[Steal]:
        return [move for move in self.coverage.followed.moves if isinstance(move, Steal)]

    @property
    def thief(self) -> str:
        return self.coverage.names[self.jarnacs[-1].side]

    @property
    def stolen_line(self) -> LiveLine:
        return LiveLine(self.jarnacs[-1].word, added=self.jarnacs[-1].added)

    @property
    def ends_on_a_jarnac(self) -> bool:
        return not self.is_finished and isinstance(
            live_display.latest_word(self.coverage.followed.moves), Steal
        )

    def _counted_boards(self) -> list[LiveBoard]:
        """Draw the boards of the result's sheet.

        There are none without a sheet, or if its moves break off.
        """
        coverage = self.coverage
        if not (sheet := findings.sheet_of(coverage.game)) or not sheet.report.scores:
            return []
        book = rule_book(coverage.state.tournament)
        boards = draw_boards(Case.of(sheet, book), coverage.game.names)
        return live_display.draw_counted(boards[:: -1 if coverage.live.is_mirrored else 1], book.rules.lines)
