"""Refuses "idem" or a ditto mark where it would become the name of a player, a team or a club."""

import re
from collections.abc import Iterable
from functools import lru_cache

from games.files.problems import FileProblem
from tournaments import limits

_OF_PEOPLE = ("name", "given", "family", "reversed", "partner", "winner", "loser")
NAMING_FIELDS = {
    f"{field}{player}"
    for field in (*_OF_PEOPLE, "team", "club", "category", "event")
    for player in ("", *range(2, limits.TEAM_SIZE + 1))
}
_DITTO = re.compile(r"""[-–—( ]*(?:idem|id\.?|dito|ditto|//|["'’‘“”„«»″〃 ]+)[-–—). ]*""", re.IGNORECASE)
_LONGEST = 12


def ditto_in(row: int, cells: Iterable[tuple[str, str]]) -> FileProblem | None:
    """Find one among a row's cells, by field. It is not filled in: a sort changes the row above."""
    for field, cell in cells:
        if field in NAMING_FIELDS and _is_a_ditto(cell):
            return FileProblem("ditto", row, {"value": cell})
    return None


@lru_cache(maxsize=2**15)
def _is_a_ditto(cell: str) -> bool:
    return len(mark := cell.strip()) <= _LONGEST and bool(_DITTO.fullmatch(mark))
