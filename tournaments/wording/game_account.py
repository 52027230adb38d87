"""All that the public is told of a confirmed game: its rulings, and what it could have been."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext as _

from games.analysis_cache import analysis_of
from games.engine import Analysis, MissedJarnac
from games.engine.replay import Replay, replay
from games.lead_curve import LeadCurve
from games.lessons import BoardLesson, best_missed_first, board_lessons
from games.models import Scoresheet
from games.refereeing import Case
from games.ruling_grounds import ExplainedRuling, explained_rulings
from tournaments.selectors.evidence import live
from tournaments.selectors.results import findings
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.selectors.state import State


@dataclass(frozen=True)
class GameAccount:
    """What a game's page and its API call both give. Each part is worked out when it is first read."""

    state: State
    game: Game
    sheet: Scoresheet
    case: Case

    @classmethod
    def of(cls, state: State, game: Game) -> "GameAccount | None":
        """Give the account of a game, or None until it has a confirmed sheet."""
        if not (game.is_confirmed and (sheet := findings.sheet_of(game))):
            return None
        return cls(state, game, sheet, Case.of(sheet, rule_book(state.tournament)))

    @cached_property
    def rulings(self) -> list[ExplainedRuling]:
        return explained_rulings(self.case, self.game.names)

    @property
    def how_to_contest(self) -> str:
        tournament = self.state.tournament
        if tournament.closed:
            return _("The tournament is closed. If you disagree, tell the organisers.")
        if findings.only_informs(self.state, self.game):
            return _("The time for changing a ruling has passed. The desk can still explain it to you.")
        how = _("To contest a ruling, go to the desk and ask for the referee, who can change it.")
        if tournament.ruling_deadline is None or tournament.is_free_play:
            return how
        too_late = self.game.round + tournament.ruling_deadline + 1
        if too_late > self.state.planned_rounds:
            return " ".join([how, _("Go as soon as you can.")])
        return " ".join([how, _("You have until round %(number)s is published.") % {"number": too_late}])

    @cached_property
    def replayed(self) -> Replay | None:
        """The moves as they were played at the table, including any that was cancelled afterwards."""
        parsed = self.case.sheet
        return replay(parsed.moves, self.case.book.rules) if parsed.starter == "A" else None

    @cached_property
    def curve(self) -> LeadCurve | None:
        played = self.replayed
        return (
            LeadCurve.of(self.case, played.made, self.game.names) if played and not played.broke_off else None
        )

    @cached_property
    def suggests_words(self) -> bool:
        """Whether words may be suggested, which takes an open judge and the tournament's own list.

        Not while the game is still followed live: a table could send its moves so far, have them confirmed
        automatically, and read here what it has missed.
        """
        is_judged = live.is_judge_open(self.state) and not self.case.book.lacks_word_list
        return is_judged and not live.is_still_followed(self.state, self.game)

    @property
    def awaits_a_live_game(self) -> bool:
        """Whether the suggestions are only held back while a game is followed live."""
        is_allowed = self.state.tournament.judge_is_public and not self.case.book.lacks_word_list
        return is_allowed and self.case.sheet.has_words and not self.suggests_words

    @cached_property
    def lessons(self) -> list[BoardLesson]:
        if not self.suggests_words:
            return []
        final = self.replayed and self.replayed.final
        racks = {hand.side: hand.rack for hand in final.hands} if final and final.racks_known else {}
        return board_lessons(self.case, self.game.names, {**racks, **self.case.sheet.racks})

    @cached_property
    def analysis(self) -> Analysis | None:
        """The search for missed Jarnacs, which needs the draws."""
        is_possible = self.suggests_words and self.replayed and self.case.sheet.has_draws
        return analysis_of(self.sheet, self.case.book) if is_possible else None

    @property
    def missed(self) -> list[MissedJarnac]:
        return best_missed_first(self.analysis.missed, self.case.book) if self.analysis else []
