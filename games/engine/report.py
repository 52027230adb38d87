"""The outcome of checking one sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from games.engine.board import Row
from games.engine.findings import Code, Finding, Side, Unchecked, Verdict, other


@dataclass(frozen=True)
class ScoredRow(Row):
    points: int = 0


@dataclass(frozen=True)
class Report:
    """A sheet's findings, the checks that were skipped, and its scored boards.

    `scores` is what the words add up to. It is None for a sheet of totals alone, or when the replay broke
    off. `left_out` holds the lines of the moves that a referee's rulings took out of the game, and is not
    stored.
    """

    findings: tuple[Finding, ...] = ()
    unchecked: tuple[Unchecked, ...] = ()
    scores: tuple[int, int] | None = None
    boards: Mapping[Side, tuple[ScoredRow, ...]] = field(default_factory=dict)
    steals: Mapping[Side, int] | None = None
    left_out: tuple[int, ...] = ()

    @property
    def sure_scores(self) -> tuple[int, int] | None:
        """The sum of the words, for use in place of missing totals.

        It is None if it counts an illegal move.
        """
        return None if Unchecked.ILLEGAL_MOVES in self.unchecked else self.scores

    @property
    def verdict(self) -> Verdict:
        if any(finding.code == Code.SYNTAX for finding in self.findings):
            return Verdict.UNREADABLE
        if any(finding.is_error for finding in self.findings):
            return Verdict.INVALID
        return Verdict.REVIEW if self.findings else Verdict.VALID

    def mirrored(self) -> "Report":
        """The same report with A and B swapped."""
        return Report(
            tuple(finding.mirrored() for finding in self.findings),
            self.unchecked,
            self.scores and (self.scores[1], self.scores[0]),
            {side: self.boards[other(side)] for side in self.boards},
            self.steals and {side: self.steals[other(side)] for side in self.steals},
            self.left_out,
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict.value,
            "findings": [finding.to_json() for finding in self.findings],
            "unchecked": [item.value for item in self.unchecked],
            "scores": None if self.scores is None else list(self.scores),
            "boards": {
                side: [{**vars(row), "words": list(row.words)} for row in rows]
                for side, rows in self.boards.items()
            },
            "steals": None if self.steals is None else dict(self.steals),
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Report":
        return cls(
            findings=tuple(map(Finding.from_json, data["findings"])),
            unchecked=tuple(map(Unchecked, data["unchecked"])),
            scores=None if data["scores"] is None else tuple(data["scores"]),
            boards={
                side: tuple(ScoredRow(**{**row, "words": tuple(row["words"])}) for row in rows)
                for side, rows in data["boards"].items()
            },
            steals=data["steals"],
        )
