"""Which entrant each name in a table of results means."""

from collections import defaultdict
from collections.abc import Sequence

from tournaments.models import Tournament
from tournaments.selectors.roster import RosterEntrant, roster
from tournaments.services.entrants import entering
from tournaments.services.writing import Change
from tournaments.spreadsheets.records import (
    FileProblem,
    NamedEntrant,
    NewEntrant,
    NewPlayer,
    RejectedFile,
    ResultRow,
)
from tournaments.text import fold_name

TEAM_JOINER = " & "


def entrant_numbers(
    change: Change, tournament: Tournament, rows: Sequence[ResultRow], add_players: bool
) -> dict[NamedEntrant, int]:
    """Find the entrant that each name means.

    A number only tells namesakes apart, since another tournament's may differ.
    """
    known: dict[str, list[RosterEntrant]] = defaultdict(list)
    for entrant in roster(tournament).values():
        for spelling in {entrant.folded_name, fold_name(str(entrant))}:
            known[spelling].append(entrant)
    names = list(dict.fromkeys(side for row in rows for side in row.sides))
    numbers_in_file: dict[str, set[int]] = defaultdict(set)
    for side in names:
        numbers_in_file[fold_name(side.name)] |= {side.number} if side.number else set()
    found: dict[NamedEntrant, int] = {}
    faults: dict[NamedEntrant, str] = {}
    strangers: dict[tuple[str, int | None], list[NamedEntrant]] = defaultdict(list)
    for side in names:
        entered, numbers = known[fold_name(side.name)], numbers_in_file[fold_name(side.name)]
        fitting = _fitting(side, entered, len(numbers) > 1)
        if len(fitting) == 1:
            found[side] = fitting[0].number
        elif fitting or (len(numbers) > 1 and not side.number):
            faults[side] = "namesakes"
        elif add_players:
            strangers[fold_name(side.name), side.number or min(numbers, default=None)].append(side)
        else:
            faults[side] = "unknown-name"
    if faults:
        bad = ((row, side) for row in rows for side in row.sides if side in faults)
        raise RejectedFile([FileProblem(faults[side], row.row, {"value": side.name}) for row, side in bad])
    news = [
        NewEntrant(tuple(map(NewPlayer, sides[0].name.split(TEAM_JOINER, 3))), number=number)
        for (_, number), sides in strangers.items()
    ]
    for sides, added in zip(strangers.values(), entering.add_entrants(change, tournament, news), strict=True):
        found |= dict.fromkeys(sides, added.number)
    return found


def _fitting(
    side: NamedEntrant, entered: list[RosterEntrant], has_namesake_in_file: bool
) -> list[RosterEntrant]:
    numbered = [entrant for entrant in entered if entrant.number == side.number]
    if numbered or (has_namesake_in_file and side.number and len(entered) < 2):
        return numbered
    return entered
