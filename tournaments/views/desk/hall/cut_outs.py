"""Table numbers and name badges, shared out between sheets, for a tournament or a whole festival."""

from collections.abc import Sequence
from typing import Any

from tournaments.selectors.hall.paper import name_badges, table_numbers
from tournaments.selectors.state import State

TABLES_A_SHEET = 2
# A sheet could take ten, but a badge grows to hold a long name or many events.
BADGES_A_SHEET = 8


def table_numbers_context(states: Sequence[State]) -> dict[str, Any]:
    return {"table_sheets": _sheets(table_numbers(states), TABLES_A_SHEET)}


def badges_context(host: str, states: Sequence[State]) -> dict[str, Any]:
    return {"host": host, "badge_sheets": _sheets(name_badges(states), BADGES_A_SHEET)}


def _sheets(items: Sequence[Any], size: int) -> list[Sequence[Any]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
