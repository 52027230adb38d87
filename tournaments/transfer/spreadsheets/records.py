"""What a file is read into, and what can be wrong with it, as codes and parameters."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class NamedEntrant(NamedTuple):
    name: str
    number: int | None
    club: str = ""
    category: str = ""
    rating: int | None = None


class ResultRow(NamedTuple):
    """`kind` is None for a game that is paired and not yet played.

    `is_doubtful_nil` marks a 0–0 before the last round, which may be a draw, a forfeit or a missing result.
    """

    row: int
    round: int
    is_finals: bool
    table: int | None
    sides: tuple[NamedEntrant, ...]
    kind: str | None
    scores: tuple[int | None, int | None]
    tells_who_started: bool = True
    is_doubtful_nil: bool = False


class FileProblem(NamedTuple):
    code: str
    row: int | None = None
    params: Mapping[str, object] = {}


class RejectedFile(Exception):
    """The file is refused whole, for all of these reasons."""

    def __init__(self, problems: Sequence[FileProblem]) -> None:
        super().__init__(problems)
        self.problems = problems

    @classmethod
    def because(cls, code: str, row: int | None = None, **params: object) -> "RejectedFile":
        return cls([FileProblem(code, row, params)])
