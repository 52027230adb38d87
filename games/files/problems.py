"""What can be wrong with a file, as codes and parameters. `games/file_messages.py` puts them in words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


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
