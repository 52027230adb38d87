"""Which findings of a sheet are still open, and what a ruling on them would do to the score."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from games.engine import SIDES, Code, Finding, Report, Rules, ScoredRow, Side, word_points
from games.engine.board import extension_error
from games.lexicon import Lexicon
from games.lexicon.grammar import SHORTEST_WORD
from games.models import Ruling, Scoresheet, StrikePolicy

Score = tuple[int, int]


@dataclass(frozen=True)
class RuleBook:
    """All that a sheet is checked and ruled by."""

    rules: Rules
    lexicon: Lexicon
    policy: StrikePolicy


@dataclass(frozen=True)
class Query:
    """The open findings on one side's word, which one ruling settles together."""

    side: Side
    word: str
    findings: tuple[Finding, ...]

    @property
    def rests_on_the_list(self) -> bool:
        """Whether accepting the word for a whole tournament would settle it."""
        return all(finding.code not in (Code.SAME_ROOT, Code.LAST_LINE) for finding in self.findings)


def error_key(finding: Finding, report: Report) -> list[object]:
    """What makes two errors the same one, across rechecks and retypings."""
    if finding.code != Code.SCORE_MISMATCH or not report.scores:
        return [finding.code.value, finding.word]
    return [finding.code.value, sorted(report.scores)]


def ruled_score(signed: Score, rulings: Iterable[Ruling]) -> Score:
    a, b = signed
    for ruling in rulings:
        a, b = a + ruling.a_points, b + ruling.b_points
    return max(a, 0), max(b, 0)


def could_precede(previous: str, word: str) -> bool:
    return len(previous) >= SHORTEST_WORD and not extension_error(word, previous)


@dataclass(frozen=True)
class Case:
    """A checked sheet and the rulings made on it so far. The rulings that it proposes are not saved."""

    signed: Score
    report: Report
    rulings: Sequence[Ruling]
    book: RuleBook

    @classmethod
    def of(cls, sheet: Scoresheet, book: RuleBook) -> "Case":
        return cls(sheet.signed_score, sheet.report, list(sheet.rulings.all()), book)

    @property
    def score(self) -> Score:
        return ruled_score(self.signed, self.rulings)

    def score_after(self, *rulings: Ruling) -> Score:
        return ruled_score(self.signed, [*self.rulings, *rulings])

    @property
    def open_findings(self) -> list[Finding]:
        return [finding for finding in self.report.findings if not self._is_settled(finding)]

    @property
    def errors(self) -> list[Finding]:
        return [finding for finding in self.open_findings if finding.is_error]

    @property
    def queries(self) -> list[Query]:
        by_word: dict[tuple[Side, str], list[Finding]] = {}
        for finding in self.open_findings:
            if not finding.is_error and finding.side and finding.word:
                by_word.setdefault((finding.side, finding.word), []).append(finding)
        return [Query(side, word, tuple(findings)) for (side, word), findings in by_word.items()]

    def accept(self, query: Query) -> Ruling:
        return Ruling(kind=Ruling.Kind.ACCEPT, side=query.side, word=query.word)

    def strike(self, query: Query, typed_previous: str = "") -> Ruling:
        ruling = Ruling(kind=Ruling.Kind.STRIKE, side=query.side, word=query.word)
        if self.book.policy == StrikePolicy.PREVIOUS_WORD:
            ruling.previous_word = self.word_before(query) or typed_previous
        if self.book.policy != StrikePolicy.SIGNED_SCORE:
            kept = ruling.previous_word and word_points(
                ruling.previous_word, self.book.rules, self.book.lexicon
            )
            cost = sum(max(self._worth(row, query.side) - (kept or 0), 0) for row in self._rows(query))
            ruling.a_points, ruling.b_points = (-cost, 0) if query.side == "A" else (0, -cost)
        return ruling

    def keep_signed(self) -> Ruling:
        return self._on_the_score(Ruling.Kind.KEEP_SIGNED, self.signed)

    def take_recomputed(self) -> Ruling | None:
        if self.report.scores in (None, self.signed):
            return None
        return self._on_the_score(Ruling.Kind.TAKE_RECOMPUTED, self.report.scores or self.signed)

    def word_before(self, query: Query) -> str:
        """The previous word of the row, where the sheet holds it."""
        for row in self._rows(query):
            if position := row.words.index(query.word):
                return row.words[position - 1]
        return ""

    def lacks_previous_word(self, query: Query) -> bool:
        is_wanted = self.book.policy == StrikePolicy.PREVIOUS_WORD and len(query.word) > SHORTEST_WORD
        return is_wanted and bool(self._rows(query)) and not self.word_before(query)

    @property
    def stake(self) -> Scoresheet.Stake:
        recomputed = self.take_recomputed() if self.errors else None
        strikes = [[self.strike(query) for query in self.queries if query.side == side] for side in SIDES]
        extremes = {
            self.score_after(*on_score, *on_words)
            for on_score in ([], [recomputed] if recomputed else [])
            for on_words in ([], *strikes)
        }
        if len({(a > b, a < b) for a, b in extremes}) > 1:
            return Scoresheet.Stake.WINNER
        return Scoresheet.Stake.SCORE if len(extremes) > 1 else Scoresheet.Stake.NOTHING

    def _is_settled(self, finding: Finding) -> bool:
        if finding.is_error:
            return any(error_key(finding, self.report) in ruling.errors for ruling in self.rulings)
        return any((ruling.side, ruling.word) == (finding.side, finding.word) for ruling in self.rulings)

    def _rows(self, query: Query) -> list[ScoredRow]:
        return [row for row in self.report.boards.get(query.side, ()) if query.word in row.words]

    def _worth(self, row: ScoredRow, side: Side) -> int:
        """What a row still scores, so that two struck words of one row are not paid for twice."""
        worth = row.points
        for ruling in self.rulings:
            if ruling.kind == Ruling.Kind.STRIKE and ruling.side == side and ruling.word in row.words:
                worth += ruling.a_points + ruling.b_points
        return worth

    def _on_the_score(self, kind: Ruling.Kind, score: Score) -> Ruling:
        before = ruled_score(self.signed, (ruling for ruling in self.rulings if not ruling.word))
        errors = [error_key(finding, self.report) for finding in self.errors]
        return Ruling(kind=kind, errors=errors, a_points=score[0] - before[0], b_points=score[1] - before[1])
