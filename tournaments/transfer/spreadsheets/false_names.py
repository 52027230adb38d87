"""Refuses "idem", a ditto mark or "#REF!" where it would become the name of a player, a team or a club."""

import re
from collections.abc import Iterable
from functools import lru_cache

from games.files.problems import FileProblem
from tournaments import limits
from tournaments.identity.placeholders import is_placeholder

_OF_PEOPLE = ("name", "given", "family", "reversed", "partner", "winner", "loser")
NAMING_FIELDS = {
    f"{field}{player}"
    for field in (*_OF_PEOPLE, "team", "club", "category", "event")
    for player in ("", *range(2, limits.TEAM_SIZE + 1))
}
_DITTO = re.compile(r"""[-–—( ]*(?:idem|id\.?|dito|ditto|//|["'’‘“”„«»″〃 ]+)[-–—). ]*""", re.IGNORECASE)
_ERROR = re.compile(r"#(?:N/[AD]|DIV/0!|(?:NAME|NOM)\?|(?:REF|VALUE|VALEUR|NUM|NOMBRE|NULL?)!)|Err ?: ?\d{3}")
_LONGEST = 12


def false_name_in(row: int, cells: Iterable[tuple[str, str]]) -> FileProblem | None:
    """Find one among a row's cells, by field. A ditto is not filled in: a sort changes the row above."""
    for field, cell in cells:
        if field in NAMING_FIELDS and (code := _problem_with(field, cell)):
            return FileProblem(code, row, {"value": cell})
    return None


@lru_cache(maxsize=2**15)
def _problem_with(field: str, cell: str) -> str:
    if len(mark := cell.strip()) > _LONGEST:
        return ""
    if _DITTO.fullmatch(mark):
        return "ditto"
    # As a player, "#N/A" is a placeholder: a lookup that is copied down shows it on the unused rows.
    is_nobody = field.startswith(_OF_PEOPLE) and is_placeholder(mark)
    return "formula-error" if _ERROR.fullmatch(mark) and not is_nobody else ""
