"""A sheet as the referee sees it: the boards, each finding, and what each decision would do."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from django.urls import reverse
from django.utils.translation import gettext as _

from games.display import DrawnBoard, ListedMove, Remark, draw_boards, moves_around_errors
from games.engine import Code, Finding
from games.engine.words import suggestions
from games.finding_keys import marks_of
from games.messages import UNCHECKED, describe, describe_in_sheet, without_hints
from games.models import Ruling
from games.refereeing import Case, Query
from games.replay_notes import falling_words
from games.ruled_moves import IllegalMove
from games.ruling_words import ruling_details, ruling_sentence, sentence_in_case, what_changed
from games.scores import winner_of
from tournaments.selectors.finals import knockout
from tournaments.selectors.results import findings
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State
from tournaments.services.consequences import before_and_after, foretold
from tournaments.services.finals.brackets import LATER_FINALS_STAND
from tournaments.wording import labels

# A sheet shows only this many questions. The rest appear as these are settled.
QUERIES_SHOWN = 20
ILLEGAL_MOVES_SHOWN = 5


@dataclass(frozen=True)
class Choice:
    """A referee's button. It states all that it will do, so `agreed` spares the write from asking again."""

    url: str
    label: str
    outcome: str = ""
    changes_winner: bool = False
    warnings: list[str] = field(default_factory=list)
    agreed: str = ""


@dataclass(frozen=True)
class Question:
    """Something that the referee must decide about a sheet, with a button for each choice.

    `seen` marks the findings that it asks about, so that an outdated page settles no others.
    """

    remarks: list[Remark]
    choices: list[Choice]
    seen: list[str]
    query: Query | None = None
    asks_previous_word: bool = False
    slips: list[Choice] = field(default_factory=list)
    is_review: bool = False
    # Why the previous word that was typed cannot be the one.
    objection: str = ""
    # For an illegal move, its line and the moves around it.
    line: int | None = None
    moves: list[ListedMove] = field(default_factory=list)


@dataclass(frozen=True)
class ShownRuling:
    ruling: Ruling
    sentences: list[str]


@dataclass(frozen=True)
class CaseFile:
    state: State
    game: Game
    case: Case

    @property
    def boards(self) -> list[DrawnBoard]:
        return draw_boards(self.case, self.game.names, with_findings=True)

    @property
    def only_informs(self) -> bool:
        return findings.only_informs(self.state, self.game)

    @property
    def unchecked(self) -> list[str]:
        return [str(UNCHECKED[code]) for code in self.case.report.unchecked]

    @property
    def rulings(self) -> list[ShownRuling]:
        return [
            ShownRuling(
                one.ruling,
                [sentence_in_case(one.ruling, self.case), *ruling_details(one, self.case, self.game.names)],
            )
            for one in self.case.in_force
        ]

    @cached_property
    def questions(self) -> list[Question]:
        return list(self._questions())

    def question_on(self, query: Query, typed_previous: str = "") -> Question:
        case, word = self.case, {"word": query.word}
        objection = case.book.objection_to_previous(typed_previous, query.word) if typed_previous else None
        previous = "" if objection else typed_previous
        strikes: list[tuple[str, str, bool | None]] = [("strike_word", _("Strike %(word)s") % word, None)]
        if case.may_be_the_steal(query):
            strikes = [
                ("strike_steal", _("Strike %(word)s, which was the Jarnac") % word, True),
                ("strike_own_word", _("Strike %(word)s, which was not the Jarnac") % word, False),
            ]
        choices = [
            self._choice(route, label, case.strike(query, previous, was_steal))
            for route, label, was_steal in strikes
        ]
        choices.append(self._choice("accept_word", _("Accept it in this game"), case))
        if query.rests_on_the_list:
            choices.append(self._choice("accept_everywhere", _("Accept it everywhere"), case))
        return Question(
            [Remark.on(one, describe(without_hints(one), self.game.names)) for one in query.findings],
            choices,
            self._marks(query.findings),
            query,
            case.lacks_previous_word(query),
            [Choice(self._url("respell_word", near), near) for near in self._near_words(query)],
            objection=describe(objection) if objection else "",
        )

    def _questions(self) -> Iterator[Question]:
        case, names = self.case, self.game.names
        if case.outdated:
            remarks = [
                Remark("warning", f"{ruling_sentence(one.ruling)} {what_changed(one, case, names)}")
                for one in case.outdated
            ]
            choices = [
                self._choice("update_rulings", _("Update the score"), case.updated()),
                self._choice("keep_rulings", _("Keep the score as it is"), case),
            ]
            yield Question(remarks, choices, marks_of(one.key for one in case.outdated), is_review=True)
        yield from map(self._question_on_move, case.illegal_moves[:ILLEGAL_MOVES_SHOWN])
        if case.other_errors or len(case.illegal_moves) > 1:
            yield self._question_on_totals()
        yield from map(self.question_on, case.queries[:QUERIES_SHOWN])

    def _question_on_move(self, illegal: IllegalMove) -> Question:
        case, cancelled = self.case, self.case.cancel(illegal)
        fallen = falling_words(case, cancelled)
        effects = (
            [_("Later words fall with it: %(words)s.") % {"words": labels.listed(fallen)}] if fallen else []
        )
        lines = case.book.rules.lines
        effects += [
            _("%(name)s then has more than %(lines)s words, and all of them count.")
            % {"name": self.game.names[side], "lines": lines}
            for side, rows in cancelled.report.boards.items()
            if len(rows) > lines >= len(case.report.boards[side])
        ]
        return Question(
            self._remarks(illegal.findings),
            [
                self._choice("cancel_move", _("Cancel the move"), cancelled, effects),
                self._choice("allow_move", _("Let the move stand"), case.let_stand(illegal)),
            ],
            self._marks(illegal.findings),
            line=illegal.move.line,
            moves=moves_around_errors(case, self.game.names, illegal.findings),
        )

    def _question_on_totals(self) -> Question:
        """Ask which totals count, the signed or the recomputed.

        Keeping the signed totals settles every error, so this also lists the illegal moves that have no
        question of their own.
        """
        case = self.case
        label = (
            _("Let every move stand, and keep the signed score")
            if case.illegal_moves
            else _("Keep the signed score")
        )
        choices = [self._choice("keep_signed", label, case.keep_signed())]
        if case.can_take_recomputed:
            choices.insert(
                0, self._choice("take_recomputed", _("Take the recomputed score"), case.take_recomputed())
            )
        not_asked = [error for one in case.illegal_moves[ILLEGAL_MOVES_SHOWN:] for error in one.findings]
        return Question(self._remarks([*not_asked, *case.other_errors]), choices, self._marks(case.errors))

    def _remarks(self, errors: Iterable[Finding]) -> list[Remark]:
        return [Remark.on(one, describe_in_sheet(one, self.case.sheet, self.game.names)) for one in errors]

    def _marks(self, findings: Iterable[Finding]) -> list[str]:
        return marks_of(self.case.keys_of(findings))

    def _choice(self, route: str, label: str, after: Case, effects: Iterable[str] = ()) -> Choice:
        """Tell what a decision would do, by the same comparison that the write itself will make."""
        old, new, game = self.game.score, after.score, self.game
        kept = {ruling.pk for ruling in after.rulings}
        told = [foretold.ruling_dropped(game, one) for one in self.case.rulings if one.pk not in kept]
        # A review names the rulings that it drops in its own words.
        dropped = [
            _("This ruling goes with it: %(ruling)s") % {"ruling": ruling_sentence(one.ruling)}
            for one in self.case.assessments
            if one.ruling.pk not in kept and not one.is_outdated
        ]
        further, warnings = [], []
        if old != new:
            told.append(foretold.score_ruled(game.id, old, new))
            ruled = self.state.with_score(game, new)
            if knockout.settled_winners(ruled) != knockout.settled_winners(self.state):
                warnings = [str(LATER_FINALS_STAND)]
            else:
                further = before_and_after.between(self.state, ruled)
                warnings = [one.sentence for one in further if not one.is_about_a_winner]
        return Choice(
            self._url(route),
            label,
            labels.score_sentence(game.entrants, new),
            winner_of(old) != winner_of(new),
            [*effects, *dropped, *warnings],
            foretold.agreement([*told, *further]),
        )

    def _near_words(self, query: Query) -> list[str]:
        if query.is_note or all(finding.code == Code.LAST_LINE for finding in query.findings):
            return []
        known = [one.params["suggestions"] for one in query.findings if "suggestions" in one.params]
        base, book = self.case.word_before(query) or None, self.case.book
        return known[0] if known else suggestions(query.word, base, book.rules, book.lexicon)

    def _url(self, route: str, *arguments: str) -> str:
        return reverse(f"desk:{route}", args=[self.state.tournament.slug, self.game.id, *arguments])


def case_files(state: State, games: Iterable[Game]) -> list[CaseFile]:
    return [CaseFile(state, game, case) for game, case in findings.cases_of(state, games)]
