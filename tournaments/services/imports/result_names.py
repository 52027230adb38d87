"""Which entrant each name in a table of results means."""

from collections import defaultdict
from collections.abc import Sequence

from tournaments.models import Tournament
from tournaments.selectors.roster import Entry, roster
from tournaments.services.entrants import entering
from tournaments.services.writing import Change
from tournaments.spreadsheets.records import Named, NewEntrant, NewPlayer, Problem, Rejected, ResultRow
from tournaments.text import fold

TEAM_JOINER = " & "


def entrant_numbers(
    change: Change, tournament: Tournament, rows: Sequence[ResultRow], add_players: bool
) -> dict[Named, int]:
    """The name decides. A number only tells namesakes apart, as another tournament's may differ."""
    known: dict[str, list[Entry]] = defaultdict(list)
    for entry in roster(tournament).values():
        for spelling in {entry.folded_name, fold(str(entry))}:
            known[spelling].append(entry)
    names = list(dict.fromkeys(side for row in rows for side in row.sides))
    numbers_in_file: dict[str, set[int]] = defaultdict(set)
    for side in names:
        numbers_in_file[fold(side.name)] |= {side.number} if side.number else set()
    found: dict[Named, int] = {}
    faults: dict[Named, str] = {}
    strangers: dict[tuple[str, int | None], list[Named]] = defaultdict(list)
    for side in names:
        entered, numbers = known[fold(side.name)], numbers_in_file[fold(side.name)]
        fitting = _fitting(side, entered, len(numbers) > 1)
        if len(fitting) == 1:
            found[side] = fitting[0].number
        elif fitting or (len(numbers) > 1 and not side.number):
            faults[side] = "namesakes"
        elif add_players:
            strangers[fold(side.name), side.number or min(numbers, default=None)].append(side)
        else:
            faults[side] = "unknown-name"
    if faults:
        bad = ((row, side) for row in rows for side in row.sides if side in faults)
        raise Rejected([Problem(faults[side], row.row, {"value": side.name}) for row, side in bad])
    news = [
        NewEntrant(tuple(map(NewPlayer, sides[0].name.split(TEAM_JOINER, 3))), number=number)
        for (_, number), sides in strangers.items()
    ]
    for sides, entrant in zip(
        strangers.values(), entering.add_entrants(change, tournament, news), strict=True
    ):
        found |= dict.fromkeys(sides, entrant.number)
    return found


def _fitting(side: Named, entered: list[Entry], has_namesake_in_file: bool) -> list[Entry]:
    numbered = [entry for entry in entered if entry.number == side.number]
    if numbered or (has_namesake_in_file and side.number and len(entered) < 2):
        return numbered
    return entered
