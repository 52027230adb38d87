"""A game's score, from its sheet, the referee's decisions and the rules. Nothing else works it out."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from games import case_bounds
from games.engine import Code, Finding, Move, Report, Row, ScoredRow, Sheet, Side, Unchecked
from games.finding_keys import Key, finding_key
from games.lexicon.grammar import SHORTEST_WORD
from games.models import Ruling, Scoresheet, StrikePolicy
from games.rule_book import RuleBook
from games.ruled_moves import IllegalMove, Replays, RuledMoves, WrittenGame
from games.scores import HIGHEST_SCORE, Score, floored, minus, plus, winner_of
from games.settled_findings import covered_by, says_something, unsettled
from games.struck_rows import CountedRow, board_totals, counted_rows

__all__ = ["HIGHEST_SCORE", "Assessment", "Case", "IllegalMove", "Query", "Score", "winner_of"]


@dataclass(frozen=True)
class Query:
    """The open findings on one side's word, which one ruling settles together."""

    side: Side
    word: str
    findings: tuple[Finding, ...]

    @property
    def rests_on_the_list(self) -> bool:
        """Whether accepting the word for the whole tournament would settle this query."""
        return all(finding.code not in (Code.SAME_ROOT, Code.LAST_LINE) for finding in self.findings)

    @property
    def is_note(self) -> bool:
        return all(finding.is_note for finding in self.findings)


class Assessment(NamedTuple):
    """A ruling, and the points that it would be worth if it were made now.

    `applies` is false once the finding that it ruled on has gone.
    """

    ruling: Ruling
    points: Score
    applies: bool = True

    @property
    def as_declined(self) -> list[int]:
        return [*self.points, self.applies]

    @property
    def key(self) -> Key:
        return [self.ruling.pk, *self.as_declined]

    @property
    def differs(self) -> bool:
        return self.points != self.ruling.points or not self.applies

    @property
    def is_outdated(self) -> bool:
        return self.differs and self.ruling.declined != self.as_declined


@dataclass(frozen=True)
class Case:
    """A checked sheet and the rulings on it. A case never changes: each decision returns a new one, unsaved.

    Rulings apply in three steps. Those on moves say what the boards are, the ruling on the score says what
    they add up to, and strikes come last.
    """

    sheet: Sheet
    written_report: Report
    rulings: Sequence[Ruling]
    book: RuleBook
    # Handed on to the cases that decisions lead to, since many of those cancel the same moves.
    replays: Replays = field(default_factory=dict, compare=False, repr=False)

    @classmethod
    def of(cls, row: Scoresheet, book: RuleBook) -> "Case":
        return cls(row.parsed, row.report, list(row.rulings.all()) if row.pk else [], book)

    @cached_property
    def ruled_moves(self) -> RuledMoves:
        return WrittenGame(self.sheet, self.written_report, self.book, self.replays).ruled_by(self.rulings)

    @property
    def report(self) -> Report:
        """The report on the game as it counts, without the moves that were cancelled."""
        return self.ruled_moves.report

    @property
    def signed(self) -> Score:
        return self.sheet.score or (0, 0)

    @property
    def score(self) -> Score:
        """The score that counts: the signed totals plus what each ruling was worth when it was made."""
        return floored(self.unfloored_score)

    @property
    def unfloored_score(self) -> Score:
        return plus(self.signed, *(ruling.points for ruling in self.rulings))

    @property
    def score_before_strikes(self) -> Score:
        """The totals that the boards should add up to, with the rulings on moves at their worth of today."""
        return plus(self._score_after_moves, *(one.points for one in self.rulings if one.is_on_the_score))

    @property
    def sum_of_words(self) -> Score | None:
        return None if self.sheet.missing_board else self.report.scores

    @cached_property
    def rows(self) -> list[CountedRow]:
        return counted_rows(self.sheet, self.report, self.rulings, self.book)

    @cached_property
    def ruling_on_the_score(self) -> Ruling | None:
        """The latest ruling that kept the signed totals or took the sum of the words, if any."""
        return next((ruling for ruling in reversed(self.rulings) if ruling.is_on_the_score), None)

    @cached_property
    def open_findings(self) -> list[Finding]:
        return [finding for finding in self._unsettled if not finding.is_note]

    @property
    def notes(self) -> list[Finding]:
        return [finding for finding in self._unsettled if finding.is_note]

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.open_findings if finding.is_error]

    @cached_property
    def illegal_moves(self) -> list[IllegalMove]:
        """The moves that await a ruling, in the order of play."""
        by_line: dict[int | None, tuple[Move, list[Finding]]] = {}
        for error in self.errors:
            if move := self.sheet.move_of(error):
                by_line.setdefault(move.line, (move, []))[1].append(error)
        return [IllegalMove(move, tuple(errors)) for move, errors in by_line.values()]

    @property
    def other_errors(self) -> list[Finding]:
        """The open errors that are on no move: on the boards, the ending or the addition."""
        return [error for error in self.errors if not self.sheet.move_of(error)]

    @cached_property
    def queries(self) -> list[Query]:
        """The words that can be ruled on. A word with only notes is listed, but needs no ruling."""
        by_word: dict[tuple[Side, str], list[Finding]] = {}
        for finding in self._unsettled:
            if not finding.is_error and finding.side and finding.word:
                by_word.setdefault((finding.side, finding.word), []).append(finding)
        return [Query(side, word, tuple(findings)) for (side, word), findings in by_word.items()]

    @cached_property
    def assessments(self) -> list[Assessment]:
        """What each ruling would be worth today. A strike is worth what it adds to the strikes before it."""
        assessed, strikes = [], []
        before = board_totals(counted_rows(self.sheet, self.report, (), self.book))
        for ruling in self.rulings:
            if ruling.is_on_a_move:
                _line, points = self.ruled_moves.worths.get(id(ruling), (None, (0, 0)))
                applies = id(ruling) in self.ruled_moves.worths or not ruling.moved_points
                assessed.append(Assessment(ruling, points, applies))
            elif ruling.kind != Ruling.Kind.STRIKE:
                is_decisive = ruling is self.ruling_on_the_score
                assessed.append(
                    Assessment(ruling, self._due_on_the_score(ruling) if is_decisive else ruling.points)
                )
            elif self._has_its_cause(ruling):
                strikes.append(ruling)
                after = board_totals(counted_rows(self.sheet, self.report, strikes, self.book))
                assessed.append(Assessment(ruling, minus(after, before)))
                before = after
            elif self._is_left_out(ruling):
                assessed.append(Assessment(ruling, ruling.points))
            else:
                assessed.append(Assessment(ruling, (0, 0), applies=False))
        return assessed

    @property
    def outdated(self) -> list[Assessment]:
        return [assessment for assessment in self.assessments if assessment.is_outdated]

    @property
    def in_force(self) -> list[Assessment]:
        """The rulings that a page lists.

        The others have no effect on this sheet. They are kept in case the earlier sheet is typed back.
        """
        return [one for one in self.assessments if one.differs or says_something(self, one.ruling)]

    @cached_property
    def possible_scores(self) -> set[Score]:
        """The score, and the extremes to which the decisions that are awaited could take it."""
        return case_bounds.possible_scores(self)

    @property
    def could_change_jarnacs(self) -> bool:
        """Whether the decisions that are awaited could change a side's count of Jarnacs."""
        return case_bounds.could_change_jarnacs(self)

    @property
    def could_change_nine_letter_words(self) -> bool:
        return case_bounds.could_change_nine_letter_words(self)

    @property
    def stake(self) -> Scoresheet.Stake:
        if len(set(map(winner_of, self.possible_scores))) > 1:
            return Scoresheet.Stake.WINNER
        return Scoresheet.Stake.SCORE if len(self.possible_scores) > 1 else Scoresheet.Stake.NOTHING

    @property
    def can_take_recomputed(self) -> bool:
        return bool(self.other_errors) and self.has_another_sum

    @property
    def has_another_sum(self) -> bool:
        """Whether the words add up to an allowed score that differs from `score_before_strikes`."""
        words = self.sum_of_words
        return words is not None and words != self.score_before_strikes and max(words) <= HIGHEST_SCORE

    def queries_on(self, side: str, word: str) -> list[Finding]:
        """All that the dictionary holds against one side's word, whether or not it has been ruled on."""
        queries = (finding for finding in self.report.findings if not finding.is_error)
        return [finding for finding in queries if (finding.side, finding.word) == (side, word)]

    def keys_of(self, findings: Iterable[Finding]) -> list[Key]:
        return [finding_key(finding, self.sheet) for finding in findings]

    def word_before(self, query: Query) -> str:
        """Return the word from which the queried word grew, or "" if the sheet does not give it."""
        return _written_before(self.report, query.side, query.word)

    def lacks_previous_word(self, query: Query) -> bool:
        """Whether a strike needs the referee to give the row's previous word, which could then score."""
        rows = [row for row in self._rows_with(query) if row.words[0] == query.word]
        if (
            self.sheet.moves
            or len(query.word) <= SHORTEST_WORD
            or self.book.policy == StrikePolicy.SIGNED_SCORE
        ):
            return False
        return any(row.stolen or self.book.policy == StrikePolicy.PREVIOUS_WORD for row in rows)

    def may_be_the_steal(self, query: Query) -> bool:
        """Whether the word is on a stolen row, with no moves to tell which of its words was the Jarnac."""
        has_effect = not self.sheet.moves and self.book.policy != StrikePolicy.SIGNED_SCORE
        return has_effect and any(row.stolen for row in self._rows_with(query))

    def accept(self, query: Query, **details: Any) -> "Case":
        # A word that has just been accepted everywhere has lost its findings, but `query` still has them.
        on_the_word = self.keys_of(self.queries_on(query.side, query.word) or query.findings)
        return self._with(
            Ruling(kind=Ruling.Kind.ACCEPT, side=query.side, word=query.word, errors=on_the_word, **details)
        )

    def strike(
        self, query: Query, typed_previous: str = "", was_steal: bool | None = None, **details: Any
    ) -> "Case":
        """Strike a queried word.

        `typed_previous` is the row's previous word, for a sheet that does not give it. `was_steal` says
        whether the word was the Jarnac of a stolen row; by default, the row's last word was.
        """
        if was_steal is None:
            was_steal = any(row.word == query.word for row in self._rows_with(query))
        return self._with(
            Ruling(
                kind=Ruling.Kind.STRIKE,
                side=query.side,
                word=query.word,
                previous_word=self.word_before(query) or typed_previous,
                was_steal=was_steal and self.may_be_the_steal(query),
                errors=self.keys_of(query.findings),
                **details,
            )
        )

    def cancel(self, illegal: IllegalMove, **details: Any) -> "Case":
        """Take a move out of the game, and with it the later moves that grow its word."""
        return self._ruling_on(illegal, Ruling.Kind.CANCEL_MOVE, details)

    def let_stand(self, illegal: IllegalMove, **details: Any) -> "Case":
        return self._ruling_on(illegal, Ruling.Kind.ALLOW_MOVE, details)

    def keep_signed(self, **details: Any) -> "Case":
        """Settle every open error and leave the totals as they are. Illegal moves then stand."""
        return self._settling_errors(Ruling.Kind.KEEP_SIGNED, [], details)

    def take_recomputed(self, **details: Any) -> "Case":
        """Take the sum of the words. Illegal moves still await a ruling of their own."""
        left_open = [error for illegal in self.illegal_moves for error in illegal.findings]
        return self._settling_errors(Ruling.Kind.TAKE_RECOMPUTED, left_open, details)

    def updated(self) -> "Case":
        """Give the outdated rulings their worth of today, and drop those that no longer apply."""
        return self._revalued([assessment.ruling for assessment in self.outdated])

    def with_todays_worths(self) -> "Case":
        """Update even the rulings that the referee has let stand."""
        return self._revalued(self.rulings)

    def kept(self) -> "Case":
        """Keep the outdated rulings at their old points, unflagged until their worth changes again."""
        rulings = [
            _edited(one.ruling, declined=one.as_declined) if one.is_outdated else one.ruling
            for one in self.assessments
        ]
        return replace(self, rulings=rulings)

    def without(self, ruling: Ruling) -> "Case":
        """Remove a ruling, and work out again the worth of the others that were up to date."""
        rest = [one for one in self.rulings if one is not ruling]
        return replace(self, rulings=rest)._revalued(self._up_to_date)

    def carried_to(self, sheet: Sheet, report: Report) -> "Case":
        """Return the case of a retyped sheet, with every ruling and its points carried over."""
        case = Case(sheet, report, [self._carried(one, sheet, report) for one in self.rulings], self.book)
        if case.outdated and any(one.is_on_a_move for one in self.rulings):
            # Totals that are retyped without a cancelled move must not lose its points twice.
            updated = case.updated()
            if updated.score == self.score and len(updated.rulings) == len(self.rulings):
                return updated
        return case

    def _carried(self, ruling: Ruling, sheet: Sheet, report: Report) -> Ruling:
        carried = _edited(ruling, errors=covered_by(self, ruling))
        # A previous word that was read from the old sheet is no decision of the referee's.
        if ruling.previous_word and _written_before(self.report, ruling.side, ruling.word):
            carried.previous_word = _written_before(report, ruling.side, ruling.word)
        shift = minus(self.signed, sheet.score or (0, 0))
        if ruling.is_on_the_score and shift != (0, 0):
            if ruling.kind == Ruling.Kind.KEEP_SIGNED or not report.scores:
                # These are not the totals that the referee ruled on.
                carried.errors = []
            elif ruling is self.ruling_on_the_score:
                # The sum that the referee took stands, whatever totals are typed beside it.
                carried.a_points, carried.b_points = plus(ruling.points, shift)
        return carried

    @property
    def _score_after_moves(self) -> Score:
        return plus(self.signed, *(points for _line, points in self.ruled_moves.worths.values()))

    @property
    def _up_to_date(self) -> list[Ruling]:
        return [assessment.ruling for assessment in self.assessments if not assessment.differs]

    @cached_property
    def _unsettled(self) -> list[Finding]:
        return unsettled(self)

    def _is_left_out(self, strike: Ruling) -> bool:
        """Whether the struck word is only in the part of an outsize sheet that the report leaves out."""

        def holds_it(boards: Mapping[Side, Sequence[Row]]) -> bool:
            rows = (row for side, board in boards.items() if side == strike.side for row in board)
            return any(strike.word in row.words for row in rows)

        is_abridged = Unchecked.EXTRA_WORDS in self.report.unchecked
        return is_abridged and not holds_it(self.report.boards) and holds_it(self.sheet.boards)

    def _has_its_cause(self, strike: Ruling) -> bool:
        return any(
            not finding.is_note or finding_key(finding, self.sheet) in strike.errors
            for finding in self.queries_on(strike.side, strike.word)
        )

    def _due_on_the_score(self, ruling: Ruling) -> Score:
        takes_the_sum = ruling.kind == Ruling.Kind.TAKE_RECOMPUTED
        wanted = (self.sum_of_words if takes_the_sum else None) or self._score_after_moves
        return minus(wanted, minus(self.score_before_strikes, ruling.points))

    def _rows_with(self, query: Query) -> list[ScoredRow]:
        return [row for row in self.report.boards.get(query.side, ()) if query.word in row.words]

    def _ruling_on(self, illegal: IllegalMove, kind: Ruling.Kind, details: dict[str, Any]) -> "Case":
        """Add a ruling on a move. The boards may change, so the rulings that were up to date are revalued."""
        ruling = Ruling(kind=kind, side=illegal.move.side, errors=self.keys_of(illegal.findings), **details)
        return replace(self, rulings=[*self.rulings, ruling])._revalued([*self._up_to_date, ruling])

    def _settling_errors(
        self, kind: Ruling.Kind, left_open: list[Finding], details: dict[str, Any]
    ) -> "Case":
        """Make a ruling on the score, which takes over the errors and the points of any earlier one."""
        apart = [
            *self.keys_of(left_open),
            *(key for one in self.rulings if one.is_on_a_move for key in one.errors),
        ]
        errors = self.keys_of(finding for finding in self.report.findings if finding.is_error)
        ruling = Ruling(kind=kind, errors=[key for key in errors if key not in apart], **details)
        earlier = [
            _edited(one, a_points=0, b_points=0) if one.is_on_the_score else one for one in self.rulings
        ]
        return replace(self, rulings=earlier)._with(ruling)

    def _with(self, ruling: Ruling) -> "Case":
        return replace(self, rulings=[*self.rulings, ruling])._revalued([ruling])

    def _revalued(self, chosen: Sequence[Ruling]) -> "Case":
        """Give the chosen rulings their worth of today, dropping any of them that no longer applies."""
        rulings = []
        for ruling, (a_points, b_points), applies in self.assessments:
            if not any(ruling is one for one in chosen):
                rulings.append(ruling)
            elif applies:
                rulings.append(_edited(ruling, a_points=a_points, b_points=b_points, declined=None))
        return replace(self, rulings=rulings)


def _written_before(report: Report, side: str, word: str) -> str:
    rows = (row.words for owner, board in report.boards.items() if owner == side for row in board)
    return next((words[words.index(word) - 1] for words in rows if word in words[1:]), "")


def _edited(ruling: Ruling, **changes: Any) -> Ruling:
    edited = copy(ruling)
    for name, value in changes.items():
        setattr(edited, name, value)
    return edited
