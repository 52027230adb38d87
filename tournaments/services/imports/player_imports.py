"""Importing an entry list, as `entry_plans` has worked it out."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.log_events import LogEvent
from tournaments.models import Application, Person, Tournament
from tournaments.selectors.entries import to_details
from tournaments.services.entrants import applications, attendance, editing, entering, fees
from tournaments.services.imports.corrections import corrected
from tournaments.services.imports.entry_plans import AS_NEW, EntryPlan, ListedEntrant, RowFate, plan
from tournaments.services.writing import Actor, Change, changing
from tournaments.spreadsheets.records import NewEntrant


def import_players(
    actor: Actor,
    tournament: Tournament,
    rows: Sequence[NewEntrant],
    choices: Mapping[int, str] | None = None,
    dropped: Collection[int] = (),
) -> EntryPlan:
    """Import a list, whole or not at all. `dropped` holds the numbers of missing entrants to take off it."""
    with changing(actor, tournament) as change:
        planned = plan(actor, tournament, rows, choices)
        require_no_doubt(planned)
        for entrant in planned.missing:
            if entrant.number in dropped:
                _take_off(change, tournament, entrant)
        for line in planned.with_fate(RowFate.LEAVES):
            if line.known:
                _take_off(change, tournament, line.known)
            elif line.application:
                applications.settle(line.application, Application.Status.CANCELLED)
                change.log(LogEvent.APPLICATION_DECLINED)
        for line in planned.with_fate(RowFate.CORRECTS):
            assert line.known
            _correct(actor, tournament, line.known, corrected(line.known, line.entrant))
        for line in planned.with_fate(RowFate.ALREADY_WAITING):
            if line.application and line.application.details != (details := to_details(line.entrant)):
                Application.objects.filter(pk=line.application.pk).update(details=details)
                change.touch()
        _enter(change, tournament, planned.with_fate(RowFate.NEW))
        applications.queue(change, tournament, [line.entrant for line in planned.with_fate(RowFate.WAITS)])
        return planned


def require_no_doubt(planned: EntryPlan) -> None:
    if unsure := planned.with_fate(RowFate.UNSURE):
        rows = (f"{_('Row')} {line.entrant.row} · {line.entrant.name} · {line.remark}" for line in unsure)
        advice = _("Choose on the site’s preview, or give each row its licence or entrant number.")
        raise Refusal(RefusalCode.BAD_FILE, "\n".join([_("Nothing was imported."), *rows, advice]))


def _enter(change: Change, tournament: Tournament, lines: list[ListedEntrant]) -> None:
    entrants = entering.add_entrants(change, tournament, [line.entrant for line in lines])
    for line, entrant in zip(lines, entrants, strict=True):
        if line.application:
            applications.settle(line.application, Application.Status.ENTERED, entrant)
        if line.person and line.choice == AS_NEW:
            line.person.different_from.add(*Person.objects.filter(memberships__entrant=entrant))


def _take_off(change: Change, tournament: Tournament, entrant: NewEntrant) -> None:
    assert entrant.number
    change.names(entrant.number)
    was_seated = tournament.entrants.filter(number=entrant.number, seats__round__published=True).exists()
    (attendance.set_withdrawn if was_seated else entering.remove_entrant)(
        change.actor, tournament, entrant.number
    )


def _correct(actor: Actor, tournament: Tournament, old: NewEntrant, new: NewEntrant) -> None:
    assert old.number
    players = list(new.players)
    for place, (was, now) in enumerate(zip(old.players, new.players, strict=False)):
        if len(old.players) > 1 and not now.person_id:
            players[place] = was
    editing.edit_entrant(
        actor,
        tournament,
        old.number,
        replace(new, players=tuple(players)),
        fee=new.fee,
        paid=new.paid,
        note=new.note,
    )
    # Another partner takes over from the next round, and the rounds played keep their names.
    for was, kept, now in zip(old.players, players, new.players, strict=False):
        if kept is not now and was.person_id:
            editing.substitute(
                actor, tournament, old.number, was.person_id, now, entering.next_round_number(tournament)
            )
    if new.withdrawn != old.withdrawn:
        attendance.set_withdrawn(actor, tournament, old.number, bool(new.withdrawn))
    if new.has_paid and not old.has_paid and new.paid is None:
        fees.set_paid(actor, tournament, [old.number])
