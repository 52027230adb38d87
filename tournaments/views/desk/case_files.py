"""A sheet as the referee sees it: the boards, each finding, and what each ruling would do."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.display import DrawnBoard, draw_boards
from games.messages import UNCHECKED, describe, describe_at_line
from games.models import Ruling, Scoresheet
from games.refereeing import Case, Query
from tournaments import labels
from tournaments.selectors import findings
from tournaments.selectors.games import Game
from tournaments.selectors.rule_book import rule_book
from tournaments.selectors.state import State


@dataclass(frozen=True)
class Choice:
    route: str
    label: str
    outcome: str
    changes_winner: bool


@dataclass(frozen=True)
class Question:
    sentences: list[str]
    choices: list[Choice]
    query: Query | None = None
    asks_previous_word: bool = False


@dataclass(frozen=True)
class CaseFile:
    game: Game
    boards: list[DrawnBoard]
    questions: list[Question]
    rulings: list[Ruling]
    unchecked: list[str]
    only_informs: bool


def case_files(state: State, games: Iterable[Game]) -> list[CaseFile]:
    book = rule_book(state.tournament)
    return [_file(state, game, sheet, Case.of(sheet, book)) for game, sheet in findings.sheets_of(games)]


def _file(state: State, game: Game, sheet: Scoresheet, case: Case) -> CaseFile:
    def choice(ruling: Ruling, label: str, route: str) -> Choice:
        (a, b), (new_a, new_b) = case.score, case.score_after(ruling)
        changes_winner = (a > b, a < b) != (new_a > new_b, new_a < new_b)
        return Choice(route, label, labels.score_sentence(game.entrants, (new_a, new_b)), changes_winner)

    questions = []
    if case.errors:
        choices = [
            choice(ruling, _("Take the recomputed score"), "desk:take_recomputed")
            for ruling in [case.take_recomputed()]
            if ruling
        ]
        choices.append(choice(case.keep_signed(), _("Keep the signed score"), "desk:keep_signed"))
        tell = describe_at_line if sheet.parsed.moves else describe
        questions.append(Question([tell(error, game.names) for error in case.errors], choices))
    for query in case.queries:
        word = {"word": query.word}
        choices = [choice(case.strike(query), _("Strike %(word)s") % word, "desk:strike_word")]
        choices.append(choice(case.accept(query), _("Accept it in this game"), "desk:accept_word"))
        if query.rests_on_the_list:
            choices.append(choice(case.accept(query), _("Accept it everywhere"), "desk:accept_everywhere"))
        sentences = [describe(finding, game.names) for finding in query.findings]
        questions.append(Question(sentences, choices, query, case.lacks_previous_word(query)))
    return CaseFile(
        game,
        draw_boards(case.report, game.names, case.open_findings, case.rulings),
        questions,
        list(case.rulings),
        [str(UNCHECKED[code]) for code in case.report.unchecked],
        findings.only_informs(state, game),
    )
