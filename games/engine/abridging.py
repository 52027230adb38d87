"""Limits the size of a report, whatever its sheet holds. A sheet that could be a real game loses nothing."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

from games.engine.board import Row
from games.engine.findings import Code, Finding, Side, Unchecked
from games.engine.report import Report

# A board has 8 rows at most, and a row 7 words. Beyond these limits a sheet therefore has an error.
ROWS_KEPT = 16
WORDS_KEPT = 8
ERRORS_KEPT = 40  # Of each code.
LETTERS_QUOTED = 150  # A rack can hold nearly the whole bag.
ITEMS_QUOTED = 16

AnyRow = TypeVar("AnyRow", bound=Row)


def abridged(report: Report) -> Report:
    """Cut a report down to the limits, keeping its verdict and scores. `unchecked` says what was cut."""
    boards, findings, unchecked = kept_rows(report.boards), report.findings, list(report.unchecked)
    if _word_count(boards) < _word_count(report.boards):
        kept = {(side, word) for side, rows in boards.items() for row in rows for word in row.words}
        queries = {(one.code, one.side, one.word): one for one in findings if not one.is_error}
        findings = (
            *(one for one in findings if one.is_error),
            *(one for one in queries.values() if (one.side, one.word) in kept),
        )
        unchecked.append(Unchecked.EXTRA_WORDS)
    listed = _first_errors(findings)
    if len(listed) < len(findings):
        unchecked.append(Unchecked.MORE_ERRORS)
    return replace(report, findings=tuple(map(_brief, listed)), unchecked=tuple(unchecked), boards=boards)


def kept_rows(boards: Mapping[Side, tuple[AnyRow, ...]]) -> dict[Side, tuple[AnyRow, ...]]:
    """Keep only each board's first `ROWS_KEPT` rows, and each row's last `WORDS_KEPT` words."""
    return {side: tuple(map(_kept_words, rows[:ROWS_KEPT])) for side, rows in boards.items()}


def _first_errors(findings: Iterable[Finding]) -> list[Finding]:
    """All the queries, and the first errors of each code."""
    seen: Counter[Code] = Counter()
    kept = []
    for finding in findings:
        seen[finding.code] += 1
        if seen[finding.code] <= ERRORS_KEPT or not finding.is_error:
            kept.append(finding)
    return kept


def quoted(value: Any) -> Any:
    """Shorten a text or a list that is too long to quote, with an ellipsis. Other values are unchanged."""
    if isinstance(value, str) and len(value) > LETTERS_QUOTED:
        return value[:LETTERS_QUOTED] + "…"
    if isinstance(value, list):
        return [*map(quoted, value[:ITEMS_QUOTED]), *["…"] * (len(value) > ITEMS_QUOTED)]
    return value


def _kept_words(row: AnyRow) -> AnyRow:
    words = tuple(map(quoted, row.words[-WORDS_KEPT:]))
    return row if words == row.words else replace(row, words=words)


def _word_count(boards: Mapping[Side, tuple[Row, ...]]) -> int:
    return sum(len(row.words) for rows in boards.values() for row in rows)


def _brief(finding: Finding) -> Finding:
    params = {name: quoted(value) for name, value in finding.params.items()}
    return replace(finding, word=quoted(finding.word), params=params)
