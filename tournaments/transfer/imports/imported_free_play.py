"""Giving each imported row of free play the number of its game: one that is known, or the next."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from games.files.problems import RejectedFile
from tournaments import limits
from tournaments.ranking import ResultKind, mirrored
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State
from tournaments.transfer.imports.result_doubts import Doubts, RowMeaning
from tournaments.transfer.spreadsheets.records import NamedEntrant, ResultRow
from tournaments.transfer.spreadsheets.twin_reports import TwinReports


def numbered_as_games(
    state: State, rows: Sequence[ResultRow], numbers: Mapping[NamedEntrant, int], doubts: Doubts
) -> list[ResultRow]:
    """Return the rows, each with the number of the known game that it is, or else the next free number.

    A known game matches one row at most, so the same file or a longer one can be imported again.
    """
    known = defaultdict(list)
    for game in state.games:
        if game.is_free:
            known[frozenset(entrant.number for entrant in game.entrants)].append(game)
    free = sorted((row for row in rows if not row.is_finals), key=lambda row: row.round)
    sides = {row.row: [numbers[side] for side in row.sides] for row in free}
    found: dict[int, int] = {}
    # The round is a game's number only if each row has a round of its own, as in an export.
    are_numbered = len({row.round for row in free}) == len(free) > 1
    for fits in (_is_the_same, *([_has_its_number] if are_numbered else []), _either_awaits_a_result):
        for row in (row for row in free if row.row not in found):
            games = known[frozenset(sides[row.row])]
            if match := next((game for game in games if fits(game, row, sides[row.row][0])), None):
                found[row.row] = match.round
                games.remove(match)
    twins = {
        row.row: earlier
        for row, earlier in _reported_twice(free, sides)
        if row.row not in found and doubts.ask("doubtful-twin", row, RowMeaning.KNOWN) == RowMeaning.KNOWN
    }
    free = [row for row in free if row.row not in twins]
    for row in [] if doubts.restates_everything else _lone_repeats(state, free, found):
        likelier = RowMeaning.KNOWN if len(free) == len(state.games) == 1 else RowMeaning.NEW
        if doubts.ask("doubtful-repeat", row, likelier) == RowMeaning.NEW:
            del found[row.row]
    uncorrected = {}
    if doubts.restates_everything or 2 * len(found) > len(state.qualifying):
        for row in (row for row in free if row.row not in found and row.kind):
            lacking = [game for game in known[frozenset(sides[row.row])] if game.is_confirmed]
            if lacking and doubts.ask("doubtful-correction", row, RowMeaning.KNOWN) == RowMeaning.KNOWN:
                kind, own, other = _result_of(game := lacking[0], sides[row.row][0])
                uncorrected[row.row] = row._replace(kind=kind, scores=(own, other))
                found[row.row] = game.round
                known[frozenset(sides[row.row])].remove(game)
    uncorrected |= {
        row: uncorrected[one]._replace(row=row) for row, one in twins.items() if one in uncorrected
    }
    rows = [uncorrected.get(row.row, row) for row in rows]
    following = count(len(state.qualifying) + 1)
    found |= {row.row: next(following) for row in free if row.row not in found}
    found |= {row: found[earlier] for row, earlier in twins.items()}
    finals = sorted({row.round for row in rows if row.is_finals})
    first_of_finals = next(following)
    if first_of_finals > limits.FREE_GAMES + 1:
        raise RejectedFile.because("too-many-games", limit=limits.FREE_GAMES)
    return [
        row._replace(round=found.get(row.row) or first_of_finals + finals.index(row.round)) for row in rows
    ]


def _reported_twice(
    rows: Sequence[ResultRow], sides: Mapping[int, Sequence[int]]
) -> Iterator[tuple[ResultRow, int]]:
    """Yield each row that may be the opponent's report of an earlier row's game, with that row's number.

    An export has no such row.
    """
    reports = TwinReports()
    for row in rows:
        if row.kind == ResultKind.PLAYED and not all(side.number for side in row.sides):
            told = tuple(zip(sides[row.row], row.scores, strict=True))
            if earlier := reports.earlier_row(row.row, told, tells_who_started=row.tells_who_started):
                yield row, earlier


def _lone_repeats(state: State, rows: Sequence[ResultRow], found: Mapping[int, int]) -> list[ResultRow]:
    """List the rows that repeat a known result, but might be a new game with the same score.

    A row is not in doubt if a row beside it is known too, if the file has every game here, or if it has an
    export's numbers.
    """
    games = {game.round: game for game in state.games if game.is_free}
    if len(found) == len(games) > 1:
        return []
    restated = {
        row.row: games[found[row.row]]
        for row in rows
        if row.kind and row.row in found and games[found[row.row]].is_confirmed
    }
    repeats = []
    for place, row in enumerate(rows):
        if not (game := restated.get(row.row)):
            continue
        beside = [*rows[max(place - 1, 0) : place], *rows[place + 1 : place + 2]]
        is_exported = game.round == row.round and all(side.number for side in row.sides)
        contradicts = {*row.scores} != {game.first_score, game.second_score}
        if not (is_exported or contradicts or any(other.row in restated for other in beside)):
            repeats.append(row)
    return repeats


def _result_of(game: Game, first: int) -> tuple[str | None, int | None, int | None]:
    """Give a game's kind and scores as a row that starts with this entrant would."""
    held = game.kind, game.first_score, game.second_score
    return held if game.first.number == first else mirrored(*held)


def _is_the_same(game: Game, row: ResultRow, first: int) -> bool:
    return game.is_confirmed and _result_of(game, first) == (row.kind, *row.scores)


def _has_its_number(game: Game, row: ResultRow, first: int) -> bool:
    return game.round == row.round


def _either_awaits_a_result(game: Game, row: ResultRow, first: int) -> bool:
    return not (game.is_confirmed and row.kind)
