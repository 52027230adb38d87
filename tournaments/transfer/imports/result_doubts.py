"""Rows of results that can be read in several ways: the preview asks, and the command refuses."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games.files.problems import FileProblem, RejectedFile
from tournaments.ranking import ResultKind
from tournaments.services.people.questions import Answers, PersonQuestion
from tournaments.transfer.imports.result_spellings import NameQuestion
from tournaments.transfer.spreadsheets.records import ResultRow


class RowMeaning(StrEnum):
    # Of a 0–0 before the last round
    UNPLAYED = "unplayed"
    DOUBLE_FORFEIT = "double-forfeit"
    DRAW = "draw"
    # Of a game of free play with the players or the score of one that is already there
    NEW = "new"
    KNOWN = "known"


MEANING_WORDS = {
    RowMeaning.UNPLAYED: _("Not played yet: leave it without a result"),
    RowMeaning.DOUBLE_FORFEIT: _("Both forfeit"),
    RowMeaning.DRAW: _("Played, and drawn 0–0"),
    RowMeaning.NEW: _("Another game: add it"),
    RowMeaning.KNOWN: _("The same game: skip it"),
}
# By the code of the refusal, the question and its answers.
DOUBTS = {
    "doubtful-nil": (
        _("What does 0–0 mean?"),
        (RowMeaning.UNPLAYED, RowMeaning.DOUBLE_FORFEIT, RowMeaning.DRAW),
    ),
    "doubtful-repeat": (_("These two already have this result."), (RowMeaning.NEW, RowMeaning.KNOWN)),
    "doubtful-twin": (
        _("These two have the same result on an earlier row. Both may have reported it."),
        (RowMeaning.NEW, RowMeaning.KNOWN),
    ),
    "doubtful-correction": (
        _("These two have another result here, which the file lacks. A game is corrected on its own page."),
        (RowMeaning.NEW, RowMeaning.KNOWN),
    ),
    "doubtful-names": (
        _("%(known)s have these scores here, in a game that the file lacks. A name may have changed."),
        (RowMeaning.NEW, RowMeaning.KNOWN),
    ),
    "doubtful-date": (
        _("“%(known)s” has this game, which the file lacks there. To move it, first remove it there."),
        (RowMeaning.NEW, RowMeaning.KNOWN),
    ),
}


class RowQuestion(NamedTuple):
    code: str
    row: ResultRow
    answer: RowMeaning
    # Whose or where the game is that the row may restate.
    known: str = ""

    @property
    def names(self) -> str:
        return " – ".join(side.name for side in self.row.sides)

    @property
    def sentence(self) -> str:
        return str(DOUBTS[self.code][0]) % {"known": self.known}

    @property
    def choices(self) -> list[tuple[RowMeaning, str]]:
        return [(reading, str(MEANING_WORDS[reading])) for reading in DOUBTS[self.code][1]]


@dataclass
class Doubts:
    """The answers that were given, by row or for every row, and the questions that an import then met.

    A preview sets `takes_the_likelier`, so that an unanswered question shows its likelier answer ready.
    """

    by_row: Mapping[int, str] = field(default_factory=dict)
    for_all: Collection[str] = ()
    takes_the_likelier: bool = False
    questions: list[RowQuestion] = field(default_factory=list)
    # The answers about who a name is, by each question's key.
    people_answers: Mapping[str, str] = field(default_factory=dict)
    people_questions: list[NameQuestion | PersonQuestion] = field(default_factory=list)
    # The file claims to hold all the games, so one that it lacks may have been corrected.
    restates_everything: bool = False
    _unanswered: list[FileProblem] = field(default_factory=list)

    @property
    def who(self) -> Answers:
        return Answers(self.people_answers, self.takes_the_likelier)

    def ask(self, code: str, row: ResultRow, likelier: RowMeaning, known: str = "") -> RowMeaning:
        given = (self.by_row.get(row.row), *self.for_all)
        answer = next((RowMeaning(one) for one in given if one and one in DOUBTS[code][1]), None)
        self.questions.append(question := RowQuestion(code, row, answer or likelier, known))
        if not (answer or self.takes_the_likelier):
            self._unanswered.append(FileProblem(code, row.row, {"value": question.names, "known": known}))
        return question.answer

    def require_answers(self) -> None:
        if self._unanswered:
            raise RejectedFile(self._unanswered)


def with_nils_read(rows: Sequence[ResultRow], doubts: Doubts) -> list[ResultRow]:
    """Give each doubtful 0–0 the meaning that was chosen for it."""

    def read(row: ResultRow) -> ResultRow:
        match doubts.ask("doubtful-nil", row, RowMeaning.UNPLAYED):
            case RowMeaning.DRAW:
                return row._replace(kind=ResultKind.PLAYED.value, scores=(0, 0))
            case RowMeaning.DOUBLE_FORFEIT:
                return row._replace(kind=ResultKind.DOUBLE_FORFEIT.value)
        return row

    return [read(row) if row.is_doubtful_nil else row for row in rows]
