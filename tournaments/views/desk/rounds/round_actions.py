"""Pairing a round, editing its draft, publishing it and repairing it."""

from tournaments.forms.fields import VersionForm
from tournaments.forms.rounds.seating import (
    ByeForm,
    FreeTablesForm,
    LeaverForm,
    MoveTableForm,
    PairingForm,
    ReplacementForm,
    SeatForm,
    SwapForm,
)
from tournaments.models import Tournament
from tournaments.services.finals import forfeits, replacements
from tournaments.services.rounds import drafts, lifecycle, repairs
from tournaments.views.actions import action, read_input
from tournaments.views.guards import DeskRequest, tournament_desk


@tournament_desk()
@action("desk:rounds")
def pair(request: DeskRequest, tournament: Tournament) -> None:
    lifecycle.pair_round(request.actor, tournament, **read_input(PairingForm, request))


@tournament_desk()
@action("desk:round")
def publish(request: DeskRequest, tournament: Tournament, number: int) -> None:
    lifecycle.publish(request.actor, tournament, number, **read_input(VersionForm, request))


@tournament_desk()
@action("desk:round")
def unpublish(request: DeskRequest, tournament: Tournament, number: int) -> None:
    lifecycle.unpublish(request.actor, tournament, number, **read_input(VersionForm, request))


@tournament_desk()
@action("desk:round")
def discard_draft(request: DeskRequest, tournament: Tournament, number: int) -> None:
    drafts.discard(request.actor, tournament, number, **read_input(VersionForm, request))


@tournament_desk()
@action("desk:round")
def redo_draft(request: DeskRequest, tournament: Tournament, number: int) -> None:
    drafts.redo(request.actor, tournament, number, **read_input(VersionForm, request))


@tournament_desk()
@action("desk:round")
def keep_draft(request: DeskRequest, tournament: Tournament, number: int) -> None:
    drafts.keep_stale(request.actor, tournament, number, **read_input(VersionForm, request))


@tournament_desk()
@action("desk:round")
def seat_the_rest(request: DeskRequest, tournament: Tournament, number: int) -> None:
    repairs.seat_the_rest(request.actor, tournament, number, **read_input(VersionForm, request))


@tournament_desk()
@action("desk:round")
def lock_table(request: DeskRequest, tournament: Tournament, number: int, game_id: int) -> None:
    drafts.set_locked(
        request.actor, tournament, number, game_id, locked=True, **read_input(VersionForm, request)
    )


@tournament_desk()
@action("desk:round")
def unlock_table(request: DeskRequest, tournament: Tournament, number: int, game_id: int) -> None:
    drafts.set_locked(
        request.actor, tournament, number, game_id, locked=False, **read_input(VersionForm, request)
    )


@tournament_desk()
@action("desk:round")
def swap_entrants(request: DeskRequest, tournament: Tournament, number: int) -> None:
    drafts.swap_entrants(request.actor, tournament, number, **read_input(SwapForm, request))


@tournament_desk()
@action("desk:round")
def give_bye(request: DeskRequest, tournament: Tournament, number: int) -> None:
    given = read_input(ByeForm, request)
    drafts.give_bye(request.actor, tournament, number, given["entrant"], given["version"])


@tournament_desk()
@action("desk:round")
def free_tables(request: DeskRequest, tournament: Tournament, number: int) -> None:
    given = read_input(FreeTablesForm, request)
    repairs.free_tables(request.actor, tournament, number, given["table"], given["version"])


@tournament_desk()
@action("desk:round")
def seat_by_hand(request: DeskRequest, tournament: Tournament, number: int) -> None:
    repairs.seat_by_hand(request.actor, tournament, number, **read_input(SeatForm, request))


@tournament_desk()
@action("desk:round")
def record_absences(request: DeskRequest, tournament: Tournament, number: int) -> None:
    repairs.record_absences(request.actor, tournament, number, **read_input(VersionForm, request))


@tournament_desk()
@action("desk:round")
def move_table(request: DeskRequest, tournament: Tournament, number: int) -> None:
    repairs.move_table(request.actor, tournament, number, **read_input(MoveTableForm, request))


@tournament_desk()
@action("desk:rounds")
def replace_finalist(request: DeskRequest, tournament: Tournament) -> None:
    replacements.replace_finalist(request.actor, tournament, **read_input(ReplacementForm, request))


@tournament_desk()
@action("desk:rounds")
def restore_finalist(request: DeskRequest, tournament: Tournament) -> None:
    replacements.restore_finalist(request.actor, tournament, **read_input(LeaverForm, request))


@tournament_desk()
@action("desk:rounds")
def record_forfeits(request: DeskRequest, tournament: Tournament) -> None:
    forfeits.record_forfeits(request.actor, tournament)
