"""A sheet as the referee sees it: the boards, each finding, and what each decision would do."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from django.urls import reverse
from django.utils.translation import gettext as _

from games.display import DrawnBoard, ListedMove, Remark, draw_boards, moves_around_errors
from games.engine import Code
from games.engine.words import suggestions
from games.messages import UNCHECKED, describe, describe_in_sheet, without_hints
from games.models import Ruling
from games.refereeing import Case, Query, winner_of
from games.ruling_words import ruling_details, ruling_sentence, what_changed
from tournaments import before_and_after, consequences, labels
from tournaments.selectors import finals, findings
from tournaments.selectors.games import Game
from tournaments.selectors.state import State
from tournaments.services.rounds.brackets import LATER_FINALS_STAND

# The rest follow as these are settled.
QUERIES_SHOWN = 20


@dataclass(frozen=True)
class Choice:
    """A button that says all that it will do, and so has agreed to it."""

    url: str
    label: str
    outcome: str = ""
    changes_winner: bool = False
    warnings: list[str] = field(default_factory=list)
    agreed: str = ""


@dataclass(frozen=True)
class Question:
    remarks: list[Remark]
    choices: list[Choice]
    query: Query | None = None
    asks_previous_word: bool = False
    slips: list[Choice] = field(default_factory=list)
    is_review: bool = False
    # Why the previous word that was typed cannot be the one.
    objection: str = ""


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
    def moves(self) -> list[ListedMove]:
        return moves_around_errors(self.case, self.game.names)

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
                one.ruling, [ruling_sentence(one.ruling), *ruling_details(one, self.case, self.game.names)]
            )
            for one in self.case.assessments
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
            yield Question(remarks, choices, is_review=True)
        if case.errors:
            choices = [self._choice("keep_signed", _("Keep the signed score"), case.keep_signed())]
            if case.can_take_recomputed:
                choices.insert(
                    0, self._choice("take_recomputed", _("Take the recomputed score"), case.take_recomputed())
                )
            yield Question(
                [Remark.on(one, describe_in_sheet(one, case.sheet, names)) for one in case.errors], choices
            )
        yield from map(self.question_on, case.queries[:QUERIES_SHOWN])

    def _choice(self, route: str, label: str, after: Case) -> Choice:
        """Tell what a decision would do, by the same comparison that the write itself will make."""
        old, new, game = self.game.score, after.score, self.game
        kept = {ruling.pk for ruling in after.rulings}
        told = [consequences.ruling_dropped(game, one) for one in self.case.rulings if one.pk not in kept]
        further, warnings = [], []
        if old != new:
            told.append(consequences.score_ruled(game.id, old, new))
            ruled = self.state.with_score(game, new)
            if finals.settled_winners(ruled) != finals.settled_winners(self.state):
                warnings = [str(LATER_FINALS_STAND)]
            else:
                further = before_and_after.between(self.state, ruled)
                warnings = [one.sentence for one in further if not one.is_about_a_winner]
        return Choice(
            self._url(route),
            label,
            labels.score_sentence(game.entrants, new),
            winner_of(old) != winner_of(new),
            warnings,
            consequences.agreement([*told, *further]),
        )

    def _near_words(self, query: Query) -> list[str]:
        if query.is_note or all(finding.code == Code.LAST_LINE for finding in query.findings):
            return []
        known = (finding.params.get("suggestions") for finding in query.findings)
        return next(filter(None, known), None) or suggestions(
            query.word, None, self.case.book.rules, self.case.book.lexicon
        )

    def _url(self, route: str, *arguments: str) -> str:
        return reverse(f"desk:{route}", args=[self.state.tournament.slug, self.game.id, *arguments])


def case_files(state: State, games: Iterable[Game]) -> list[CaseFile]:
    return [CaseFile(state, game, case) for game, case in findings.cases_of(state, games)]
