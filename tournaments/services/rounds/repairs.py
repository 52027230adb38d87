"""Seating by hand, in a draft or in a published round. Nobody else is ever moved."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.utils.translation import gettext_lazy as _

from tournaments import limits, pairing
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Entrant, Pairing, Round, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.ranking import LONE_KINDS, ResultKind
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.rounds.field import can_be_reseated
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State
from tournaments.services.rounds import lifecycle, seating
from tournaments.services.writing import Actor, Change


@contextmanager
def _repairing(
    actor: Actor, tournament: Tournament, number: int, version: int | None
) -> Iterator[tuple[Change, State, Round]]:
    with lifecycle.changing_round(actor, tournament, number, version) as (change, state, round_):
        if round_.is_finals:
            raise Refusal(RefusalCode.FINALS_BEGUN, _("In the finals, the bracket decides who meets."))
        yield change, state, round_
        if not round_.published:
            change.log_entries.clear()


def free_tables(
    actor: Actor, tournament: Tournament, number: int, tables: Collection[int], version: int | None = None
) -> None:
    with _repairing(actor, tournament, number, version) as (change, state, round_):
        games = [game for game in state.games_in(round_) if game.table in tables]
        if not games:
            raise Refusal(RefusalCode.INVALID, _("Choose at least one table of this round."))
        for game in games:
            if game.status:
                message = _("Table %(table)s has a result. Clear it first.") % {"table": game.table}
                raise Refusal(RefusalCode.HAS_RESULTS, message)
        _dissolve(change, games)


def seat_by_hand(
    actor: Actor,
    tournament: Tournament,
    number: int,
    first: int,
    second: int | None,
    *,
    kind: str = ResultKind.BYE,
    first_starts: bool = False,
    version: int | None = None,
) -> None:
    """Seat two entrants together, or with no `second` give one a bye, a forfeit or an absence."""
    with _repairing(actor, tournament, number, version) as (change, state, round_):
        entrants = [_playing(state, chosen) for chosen in (first, second) if chosen is not None]
        change.names(*(entrant.number for entrant in entrants))
        if first == second or kind not in LONE_KINDS:
            raise Refusal(RefusalCode.INVALID, _("Choose two different entrants."))
        for entrant in entrants:
            if not can_be_reseated(state, entrant, round_):
                message = _("%(name)s already has a game in this round. Free that table first.")
                raise Refusal(RefusalCode.SEATED, message % {"name": entrant})
        _dissolve(change, list({game for entrant in entrants if (game := state.game_of(entrant, round_))}))
        request = seating.request_in(State(tournament), round_, [entrant.number for entrant in entrants])
        [table] = pairing.plan_tables([(first, second)], request, keep_starts=first_starts)
        if second is None and kind != ResultKind.BYE:
            table = table._replace(notes=())
        [row] = seating.save_tables(state, round_, [(table, None if second else ResultKind(kind))])
        round_.pairings.filter(pk=row.pk).update(locked=True)
        seating.log_seats(change, round_, [row])


def seat_the_rest(actor: Actor, tournament: Tournament, number: int, version: int | None = None) -> None:
    """Pair those who have no game. In a published round, that includes the bye and anyone left alone."""
    with _repairing(actor, tournament, number, version) as (change, state, round_):
        if round_.published:
            games = {
                state.game_of(entrant, round_)
                for entrant in state.active
                if can_be_reseated(state, entrant, round_)
            }
            _dissolve(
                change, [game for game in games if game and (game.kind == ResultKind.BYE or not game.status)]
            )
        seating.log_seats(change, round_, seating.pair_the_unseated(tournament, round_))


def record_absences(actor: Actor, tournament: Tournament, number: int, version: int | None = None) -> None:
    """Mark as absent those whom a published round owes a game. They win and lose nothing by it."""
    with _repairing(actor, tournament, number, version) as (change, state, round_):
        owed = [entrant for entrant in state.active if state.is_owed_a_game(entrant, round_)]
        tables = [(pairing.PlannedTable(entrant.number, None, None), ResultKind.ABSENT) for entrant in owed]
        seating.log_seats(change, round_, seating.save_tables(state, round_, tables))


def move_table(
    actor: Actor, tournament: Tournament, number: int, old: int, new: int, version: int | None = None
) -> None:
    with lifecycle.changing_round(actor, tournament, number, version) as (change, _state, round_):
        if not 1 <= new <= limits.TABLE or round_.pairings.filter(table=new).exists():
            raise Refusal(RefusalCode.TABLE_TAKEN, _("Table %(table)s is not free.") % {"table": new})
        if not round_.pairings.filter(table=old).update(table=new):
            raise Refusal(RefusalCode.INVALID, _("Choose at least one table of this round."))
        if round_.published:
            change.log(LogEvent.ROUND_TABLE_MOVED, round=number, old=old, table=new)


def _playing(state: State, number: int) -> RosterEntrant:
    if number not in state.entrants:
        raise Refusal(RefusalCode.NOT_FOUND, _("There is no entrant number %(number)s.") % {"number": number})
    if state.entrants[number].withdrawn:
        raise Refusal(RefusalCode.WITHDRAWN, _("%(name)s has withdrawn.") % {"name": state.entrants[number]})
    return state.entrants[number]


def _dissolve(change: Change, games: list[Game]) -> None:
    for game in games:
        seating.log_freed(change, game)
        # Once seated, even a latecomer is owed a game in this round.
        late = [entrant.id for entrant in game.entrants if entrant.first_round > game.round]
        Entrant.objects.filter(pk__in=late).update(first_round=game.round)
    seating.delete_pairings(Pairing.objects.filter(pk__in=[game.id for game in games]))
