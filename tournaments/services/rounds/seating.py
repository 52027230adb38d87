"""Writing a round's tables. The services that call these hold the lock and write the log."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.db.models import QuerySet, prefetch_related_objects

from games import services as sheets
from tournaments import pairing
from tournaments.models import Pairing, Result, Round, Seat, Submission, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.pairing import PairingRequest, PlannedTable
from tournaments.ranking import ResultKind
from tournaments.selectors.finals import knockout
from tournaments.selectors.finals.knockout import FinalsMatch
from tournaments.selectors.rounds.field import is_fixture_list, request_for, sit_outs, unseated
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.rounds.schedule import unmet_pairs
from tournaments.selectors.state import State
from tournaments.services.writing import Change

# A table, and its result where that is known before anyone plays.
TableWithResult = tuple[PlannedTable, ResultKind | None]
REPEATS = (pairing.NoteCode.REMATCH, pairing.NoteCode.SECOND_BYE)


def save_tables(state: State, round_: Round, placed: Sequence[TableWithResult]) -> list[Pairing]:
    return save_in_rounds(state, [round_] * len(placed), placed)


def save_in_rounds(
    state: State,
    rounds: Sequence[Round],
    placed: Sequence[TableWithResult],
    *,
    starter_is_unknown: bool = False,
) -> list[Pairing]:
    """Save tables with their seats and known results, each in the round at the same index of `rounds`."""
    rows = Pairing.objects.bulk_create(
        Pairing(
            round=round_,
            table=table.number,
            notes=[[code.value, params] for code, params in table.notes],
            starter_is_unknown=starter_is_unknown,
        )
        for round_, (table, _) in zip(rounds, placed, strict=True)
    )
    Seat.objects.bulk_create(
        Seat(
            pairing_id=row.pk, round_id=row.round_id, entrant_id=state.entrants[number].id, position=position
        )
        for row, (table, _) in zip(rows, placed, strict=True)
        for position, number in enumerate((table.first, table.second), Seat.FIRST)
        if number is not None
    )
    Result.objects.bulk_create(
        Result(pairing=row, kind=kind) for row, (_, kind) in zip(rows, placed, strict=True) if kind
    )
    return rows


def delete_pairings(pairings: QuerySet[Pairing]) -> None:
    """Delete pairings with their results and sheets. Their codes go with them."""
    ids = list(pairings.values_list("pk", flat=True))
    held = [
        *Result.objects.filter(pairing__in=ids).values_list("sheet_id", flat=True),
        *Submission.objects.filter(pairing__in=ids).values_list("sheet_id", flat=True),
    ]
    Pairing.objects.filter(pk__in=ids).delete()
    sheets.delete_sheets([sheet for sheet in held if sheet])


def delete_round(round_: Round) -> None:
    delete_pairings(round_.pairings.all())
    round_.delete()


def request_in(state: State, round_: Round, numbers: Sequence[int]) -> PairingRequest:
    taken = [game.table for game in state.games_in(round_) if game.table]
    return request_for(state, round_, numbers, taken)


def pair_the_unseated(tournament: Tournament, round_: Round, *, by_hand: bool = False) -> list[Pairing]:
    """Give a place to everyone who has none, by the round's method."""
    state = State(tournament)
    if round_.is_finals:
        return save_tables(
            state, round_, knockout_tables(state, round_, knockout.next_matches(state, round_.qualifiers))
        )
    away = sit_outs(state, round_.number)
    if is_fixture_list(tournament, round_) and not state.games_in(round_):
        return save_tables(state, round_, _round_robin(state, round_, away))
    waiting = [entrant.number for entrant in unseated(state, round_)]
    placed: list[TableWithResult] = [
        (PlannedTable(number, None, None), away[number]) for number in waiting if number in away
    ]
    playing = [number for number in waiting if number not in away]
    if playing and not by_hand:
        tables = _paired(request_in(state, round_, playing), round_.method)
        placed = [(table, None if table.second else ResultKind.BYE) for table in tables] + placed
    return save_tables(state, round_, placed)


def _paired(request: PairingRequest, method: str) -> list[PlannedTable]:
    if method in (Round.Method.KING_OF_THE_HILL, Round.Method.KING_WITH_REMATCHES):
        return pairing.king_of_the_hill(request, rematches=method == Round.Method.KING_WITH_REMATCHES)
    return pairing.swiss(request)


def _round_robin(state: State, round_: Round, away: Mapping[int, ResultKind]) -> list[TableWithResult]:
    request = request_in(state, round_, [entrant.number for entrant in state.participants])
    earlier = [
        [(game.first.number, game.second.number if game.second else None) for game in state.games_in(one)]
        for one in state.qualifying
    ]
    by_number = replace(request, field=sorted(request.field, key=lambda competitor: competitor.id))
    is_catching_up = round_.number <= state.suggested_rounds or bool(unmet_pairs(state).total)
    games: list[PlannedTable] = []
    placed: list[TableWithResult] = []
    for table in pairing.round_robin(by_number, earlier, state.tournament.cycles > 1):
        numbers = [number for number in (table.first, table.second) if number]
        # While others catch up, those who owe no game rest: a rematch or a second bye would be a free point.
        rests = is_catching_up and any(note.code in REPEATS for note in table.notes)
        if len(numbers) > 1 and not away.keys() & numbers and not rests:
            games.append(table)
            continue
        for number in numbers:
            # A game against someone who is excused is put off, so it is no bye either.
            is_bye = len(numbers) == 1 and not rests and not state.entrants[number].withdrawn
            usual = ResultKind.BYE if is_bye else ResultKind.ABSENT
            placed.append((PlannedTable(number, None, None), away.get(number, usual)))
    return _with_forfeits(state, games, request) + placed


def knockout_tables(state: State, round_: Round, matches: Sequence[FinalsMatch]) -> list[TableWithResult]:
    """Seat a game for each match. From one game to the next, the table stays and the start alternates."""
    request = request_in(state, round_, [one.number for match in matches for one in match.entrants])
    # In the bracket's order, so that the final has the first table.
    field, tables = [], []
    for match in matches:
        last = match.games[-1] if match.games else None
        first, second = (one.number for one in (last.entrants[::-1] if last else match.entrants))
        [table] = pairing.plan_tables([(first, second)], request, keep_starts=bool(last))
        tables.append(table._replace(notes=()))
        for competitor in (request.competitor(one.number) for one in match.entrants):
            field.append(replace(competitor, fixed_table=last.table) if last and last.table else competitor)
    return _with_forfeits(state, tables, replace(request, field=field))


def _with_forfeits(
    state: State, tables: Sequence[PlannedTable], request: PairingRequest
) -> list[TableWithResult]:
    """Number the tables, making a forfeit of each game against someone who has left."""
    forfeits = {
        (True, False): ResultKind.FIRST_FORFEIT,
        (False, True): ResultKind.SECOND_FORFEIT,
        (True, True): ResultKind.DOUBLE_FORFEIT,
    }
    played, placed = [], list[TableWithResult]()
    for table in tables:
        left = (state.entrants[table.first].withdrawn, state.entrants[table.second or table.first].withdrawn)
        if any(left):
            placed.append((PlannedTable(table.first, table.second, None), forfeits[left]))
        else:
            notes = tuple(note for note in table.notes if note.code != pairing.NoteCode.FIXED_TABLE_CLASH)
            played.append(table._replace(notes=notes))
    return [*((table, None) for table in pairing.numbered(played, request)), *placed]


def log_seats(change: Change, round_: Round, rows: list[Pairing]) -> None:
    if not round_.published:
        return
    prefetch_related_objects(rows, "seats", "results")
    for row in rows:
        first, *second = (seat.entrant_id for seat in row.seats.all())
        if second:
            change.log(
                LogEvent.ROUND_SEATED, round=round_.number, table=row.table, entrant=first, other=second[0]
            )
        else:
            change.log(
                LogEvent.ROUND_SEATED_ALONE,
                round=round_.number,
                entrant=first,
                after=row.results.all()[0].summary,
            )


def log_freed(change: Change, game: Game) -> None:
    if game.second and game.table:
        seats = {"entrant": game.first.id, "other": game.second.id}
        change.log(LogEvent.ROUND_TABLE_FREED, "", round=game.round, table=game.table, **seats)
