"""Which findings a case's rulings settle, and which rulings still settle something."""

from typing import TYPE_CHECKING

from games.engine import Code, Finding
from games.finding_keys import Key, error_keys, finding_key
from games.models import Ruling

if TYPE_CHECKING:
    from games.refereeing import Case


def unsettled(case: "Case") -> list[Finding]:
    if not case.rulings:
        return list(case.report.findings)
    ruled_on = [key for ruling in case.rulings for key in covered_by(case, ruling)]
    return [finding for finding in case.report.findings if not _is_settled(case, finding, ruled_on)]


def covered_by(case: "Case", ruling: Ruling) -> list[Key]:
    """Return the keys of the findings that a ruling was made on.

    An acceptance from an older file names none, and so covers every query on its word.
    """
    if ruling.is_on_the_score:
        return error_keys(ruling.errors, case.sheet, case.written_report)
    if ruling.kind == Ruling.Kind.ACCEPT and not ruling.errors:
        return case.keys_of(case.queries_on(ruling.side, ruling.word))
    return list(ruling.errors)


def says_something(case: "Case", ruling: Ruling) -> bool:
    """Whether a ruling moves points, settles a finding that the sheet still has, or still accepts a word."""
    if ruling.everywhere:
        return case.book.lexicon.is_accepted(ruling.word)
    if ruling.moved_points or ruling.kind == Ruling.Kind.STRIKE:
        return True
    if ruling.kind == Ruling.Kind.CANCEL_MOVE:
        return id(ruling) in case.ruled_moves.worths
    if ruling.is_on_the_score and ruling is not case.ruling_on_the_score:
        return False
    findings = list(case.report.findings)
    if ruling.kind == Ruling.Kind.ACCEPT:
        strikes = [(one.side, one.word) for one in case.rulings if one.kind == Ruling.Kind.STRIKE]
        findings = [] if (ruling.side, ruling.word) in strikes else case.queries_on(ruling.side, ruling.word)
    covered = covered_by(case, ruling)
    return any(key in covered for key in case.keys_of(findings))


def _is_settled(case: "Case", finding: Finding, ruled_on: list[Key]) -> bool:
    key = finding_key(finding, case.sheet)
    if not finding.is_error:
        # A word accepted everywhere is settled by the list, for as long as it is in it.
        return any(
            one.kind == Ruling.Kind.STRIKE or finding.is_note or key in covered_by(case, one)
            for one in case.rulings
            if (one.side, one.word) == (finding.side, finding.word) and not one.everywhere
        )
    if finding.code in (Code.SCORE_MISMATCH, Code.IMPOSSIBLE_SCORE):
        if not (ruling := case.ruling_on_the_score):
            return False
        takes_the_sum = ruling.kind == Ruling.Kind.TAKE_RECOMPUTED and case.sum_of_words is not None
        return takes_the_sum or key in covered_by(case, ruling)
    return key in ruled_on
