"""The records that a table of results is read into."""

from typing import NamedTuple

from tournaments.identity.entries import NewPlayer


class NamedEntrant(NamedTuple):
    name: str
    number: int | None
    club: str = ""
    category: str = ""
    rating: int | None = None
    # A team's players and its own name, if the workbook's sheet of players gives them.
    players: tuple[NewPlayer, ...] = ()
    team_name: str = ""
    withdrawn: bool | None = None


class ResultRow(NamedTuple):
    """One game, bye or absence, as a row of a file gives it.

    `kind` is None for a game that is paired and not yet played. `is_doubtful_nil` marks a 0–0 before the last
    round, which may be a draw, a forfeit or a missing result.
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
