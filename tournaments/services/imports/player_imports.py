"""Importing an entry list, as `entry_plans` has worked it out."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.identity import compare
from tournaments.log_events import LogEvent
from tournaments.models import Application, Member, Person, Tournament
from tournaments.selectors.entries import as_new_player, to_details
from tournaments.selectors.people import profile_of
from tournaments.services.entrants import applications, attendance, editing, entering, fees
from tournaments.services.imports.corrections import corrected
from tournaments.services.imports.entry_lines import AS_NEW, EntryPlan, ListedEntrant, RowFate
from tournaments.services.imports.entry_plans import plan
from tournaments.services.people import details, directory
from tournaments.services.writing import Actor, Change, changing
from tournaments.spreadsheets.records import NewEntrant


def import_players(
    actor: Actor,
    tournament: Tournament,
    rows: Sequence[NewEntrant],
    choices: Mapping[int, str] | None = None,
    dropped: Collection[int] = (),
    *,
    answers: Mapping[str, str] | None = None,
    is_previewed: bool = False,
) -> EntryPlan:
    """Import a list, whole or not at all. `dropped` holds the numbers of missing entrants to take off it."""
    with changing(actor, tournament) as change:
        planned = plan(actor, tournament, rows, choices, answers=answers, is_previewed=is_previewed)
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
            if line.person:
                _become(change, line, line.person)
            new = corrected(line.known, line.entrant)
            _note_what_is_overwritten(tournament, line.known, new)
            _correct(actor, tournament, line.known, new)
        for line in planned.with_fate(RowFate.ALREADY_WAITING):
            if line.application and line.application.details != (sent := to_details(line.entrant)):
                Application.objects.filter(pk=line.application.pk).update(details=sent)
                change.touch()
        _enter(change, tournament, planned.with_fate(RowFate.NEW))
        applications.queue(change, tournament, [line.entrant for line in planned.with_fate(RowFate.WAITS)])
        return planned


def require_no_doubt(planned: EntryPlan) -> None:
    if unsure := planned.undecided:
        rows = (f"{_('Row')} {line.entrant.row} · {line.entrant.name} · {line.remark}" for line in unsure)
        advice = _("Choose on the site’s preview, or give each row its licence or entrant number.")
        raise Refusal(RefusalCode.BAD_FILE, "\n".join([_("Nothing was imported."), *rows, advice]))


def _enter(change: Change, tournament: Tournament, lines: list[ListedEntrant]) -> None:
    entrants = entering.add_entrants(change, tournament, [line.entrant for line in lines], is_compared=True)
    for line, entrant in zip(lines, entrants, strict=True):
        if line.application:
            applications.settle(line.application, Application.Status.ENTERED, entrant)
        if line.choice == AS_NEW and len(line.entrant.players) == 1:
            rivals = [one.person_id for rival in line.rivals for one in rival.players if one.person_id]
            person = Person.objects.get(memberships__entrant=entrant)
            person.different_from.add(*Person.objects.filter(pk__in=rivals).exclude(pk=person.pk))


def _become(change: Change, line: ListedEntrant, person: Person) -> None:
    """Merge an entrant who was entered under a slip into the known person whom the corrected row is."""
    assert line.known
    assert change.tournament
    directory.merge_people(
        change.actor, change.tournament.festival, person.pk, line.known.players[0].person_id or 0
    )
    member = Member.objects.get(entrant__tournament=change.tournament, person=person, last_round=None)
    line.known = replace(line.known, players=(as_new_player(member),))
    line.entrant = replace(line.entrant, players=(replace(line.entrant.players[0], person_id=person.pk),))


def _note_what_is_overwritten(tournament: Tournament, old: NewEntrant, new: NewEntrant) -> None:
    """Keep on each member the details that its person had before any list replaced them."""
    for was, now in zip(old.players, new.players, strict=False):
        known, given = profile_of(was), profile_of(now)
        if was.person_id == now.person_id and (fields := compare(given, known).differing):
            members = Member.objects.filter(entrant__tournament=tournament, entrant__number=old.number)
            member = members.get(person=was.person_id, last_round=None)
            for field, (before, after) in details.differences(given, known, fields).items():
                member.differences[field] = [member.differences.get(field, [None])[0] or before, after]
            member.save(update_fields=["differences"])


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
