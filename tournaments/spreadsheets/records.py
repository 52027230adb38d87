"""What a file is read into, and what can be wrong with it, as codes and parameters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True)
class NewPlayer:
    name: str
    club: str = ""
    category: str = ""
    rating: int | None = None
    contact: str = ""


@dataclass(frozen=True)
class NewEntrant:
    players: tuple[NewPlayer, ...]
    team_name: str = ""
    number: int | None = None
    withdrawn: bool = False
    row: int = field(default=0, compare=False)

    @property
    def name(self) -> str:
        return self.team_name or " & ".join(player.name for player in self.players)


class NamedEntrant(NamedTuple):
    name: str
    number: int | None


class ResultRow(NamedTuple):
    row: int
    round: int
    is_finals: bool
    table: int | None
    sides: tuple[NamedEntrant, ...]
    kind: str
    scores: tuple[int | None, int | None]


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
