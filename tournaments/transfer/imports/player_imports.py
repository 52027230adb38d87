"""Importing an entry list, as `entry_plans` has worked it out."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.identity.entries import NewEntrant
from tournaments.identity.payments import Ledger, holds_money
from tournaments.models import Application, Entrant, Member, Person, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.runtime.long_work import WorkStep, begin, counted
from tournaments.selectors.entrants.entries import as_new_entrant, as_new_player, to_details
from tournaments.selectors.people.known import profile_of
from tournaments.services.entrants import applications, attendance, editing, entering, fees
from tournaments.services.entrants.corrections import corrected
from tournaments.services.entrants.doubles import Seated
from tournaments.services.people import details, directory
from tournaments.services.writing import Actor, Change, changing
from tournaments.transfer.imports.entry_lines import AS_NEW, FATES, EntryPlan, ListedEntrant, RowFate
from tournaments.transfer.imports.entry_plans import plan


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
        planned = plan(actor, tournament, rows, choices, dropped, answers=answers, is_previewed=is_previewed)
        carry_out(change, tournament, planned, dropped)
        return planned


def carry_out(change: Change, tournament: Tournament, planned: EntryPlan, dropped: Collection[int]) -> None:
    """Make the changes of a plan that was worked out under the same lock."""
    require_no_doubt(planned)
    begin(WorkStep.SAVING)
    for entrant in planned.missing:
        if entrant.number in dropped:
            _take_off(change, tournament, entrant, entrant.ledger)
            if entrant.holds_money:
                change.remark(FATES[RowFate.WITHDRAWS] % {"other": entrant.name})
    for line in planned.with_fate(RowFate.LEAVES, RowFate.WITHDRAWS):
        if line.known:
            _take_off(change, tournament, line.known, line.entrant.ledger)
        for application in line.cancelled_applications:
            applications.settle(application, Application.Status.CANCELLED)
            change.log(LogEvent.APPLICATION_DECLINED)
        if line.waited and line.fate == RowFate.WITHDRAWS:
            gone = replace(line.waited, withdrawn=True, payments=line.entrant.ledger)
            entering.add_entrants(change, tournament, [gone], is_compared=True)
    corrections = planned.with_fate(RowFate.CORRECTS, RowFate.MOVES_TO_WAITING)
    vacated, returning = _vacated_seats(corrections), []
    for line in counted(WorkStep.SAVING, corrections):
        assert line.known
        if line.person:
            _become(change, line, line.person)
        new = corrected(line.known, line.entrant)
        _note_what_is_overwritten(tournament, line.known, new)
        _correct(change, tournament, line.known, new, vacated)
        if line.known.withdrawn and not new.withdrawn:
            returning.append(line.known.number or 0)
    # Bring the withdrawn back last, since another row may free one of their players.
    for number in returning:
        attendance.set_withdrawn(change.actor, tournament, number, withdrawn=False)
    for line in planned.with_fate(RowFate.ALREADY_WAITING):
        if line.application and line.corrects_an_application:
            Application.objects.filter(pk=line.application.pk).update(details=to_details(line.entrant))
            change.touch()
    _enter(change, tournament, planned.with_fate(RowFate.NEW))
    for line in planned.with_fate(RowFate.MOVES_TO_WAITING):
        assert line.known
        _move_to_the_waiting_list(change, tournament, line.known)
    applications.queue(change, tournament, [line.entrant for line in planned.with_fate(RowFate.WAITS)])
    fees.note_fees(tournament)


def require_no_doubt(planned: EntryPlan) -> None:
    if unsure := planned.undecided:
        rows = (f"{_('Row')} {line.entrant.row} · {line.entrant.name} · {line.remark}" for line in unsure)
        advice = _("Choose on the site’s preview, or give each row its licence or entrant number.")
        raise Refusal(RefusalCode.BAD_FILE, "\n".join([_("Nothing was imported."), *rows, advice]))


def _enter(change: Change, tournament: Tournament, lines: list[ListedEntrant]) -> None:
    entrants = entering.add_entrants(change, tournament, [line.entrant for line in lines], is_compared=True)
    # The note of a sign-up is the player's own.
    noted = [
        entrant.pk
        for line, entrant in zip(lines, entrants, strict=True)
        if entrant.note and not (line.application and line.application.digest)
    ]
    Entrant.objects.filter(pk__in=noted).update(is_note_from_a_list=True)
    entered = list(zip(lines, entrants, strict=True))
    applications.settle_as_entered({line.application: one for line, one in entered if line.application})
    for line, entrant in entered:
        line.given_number = entrant.number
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
    assert old.number
    for was, now in zip(old.players, new.players, strict=False):
        known, given = profile_of(was), profile_of(now)
        if was.person_id == now.person_id and (fields := details.differing(given, known)):
            members = Member.objects.filter(entrant__tournament=tournament, entrant__number=old.number)
            member = members.get(person=was.person_id, last_round=None)
            correction = details.differences(given, known, fields)
            member.differences = details.with_correction(member.differences, correction)
            member.save(update_fields=["differences"])


def _take_off(change: Change, tournament: Tournament, entrant: NewEntrant, left: Ledger) -> None:
    """Remove an entrant, or withdraw one who has been paired, or whose payments `left` hold money."""
    assert entrant.number
    change.names(entrant.number)
    if left != entrant.ledger:
        fees.set_listed_payments(change, entrant.number, left)
    was_seated = tournament.entrants.filter(number=entrant.number, seats__round__published=True).exists()
    stays = was_seated or holds_money(left)
    (attendance.set_withdrawn if stays else entering.remove_entrant)(change.actor, tournament, entrant.number)


def _move_to_the_waiting_list(change: Change, tournament: Tournament, known: NewEntrant) -> None:
    """Move an entrant to the end of the waiting list. The link of their sign-up follows them."""
    assert known.number
    entrant = entering.find_entrant(tournament, known.number)
    stored = as_new_entrant(entrant, entrant.members.filter(last_round=None))
    players = (replace(one, category="") if one.is_category_derived else one for one in stored.players)
    (application,) = applications.queue(change, tournament, [replace(stored, players=tuple(players))])
    if sign_up := tournament.applications.filter(entrant=entrant, status=Application.Status.ENTERED).first():
        application.digest = sign_up.digest
        sign_up.delete()
        application.save()
    change.names(known.number)
    entering.remove_entrant(change.actor, tournament, known.number)


def _vacated_seats(lines: Sequence[ListedEntrant]) -> set[Seated]:
    """Find the players whom the list takes out of a team, and who are thus free to join another."""
    return {
        (line.known.number, was.person_id)
        for line in lines
        if line.known and len(line.known.players) > 1
        for was, now in zip(line.known.players, corrected(line.known, line.entrant).players, strict=False)
        if now.person_id != was.person_id
    }


def _correct(
    change: Change, tournament: Tournament, old: NewEntrant, new: NewEntrant, vacated: Collection[Seated]
) -> None:
    assert old.number
    actor, players = change.actor, list(new.players)
    for place, (was, now) in enumerate(zip(old.players, new.players, strict=False)):
        if len(old.players) > 1 and now.person_id != was.person_id:
            players[place] = was
    editing.edit_entrant(
        actor,
        tournament,
        old.number,
        replace(new, players=tuple(players)),
        fee=new.fee,
        note=new.note,
    )
    if new.note != old.note:
        tournament.entrants.filter(number=old.number).update(is_note_from_a_list=True)
    if new.ledger != old.ledger:
        fees.set_listed_payments(change, old.number, new.ledger)
    # Another partner takes over from the next round, and the rounds played keep their names.
    for was, kept, now in zip(old.players, players, new.players, strict=False):
        if kept is not now and was.person_id:
            editing.substitute(
                actor,
                tournament,
                old.number,
                was.person_id,
                now,
                entering.next_round_number(tournament),
                vacated=vacated,
                is_from_a_list=True,
            )
    if new.withdrawn and not old.withdrawn:
        attendance.set_withdrawn(actor, tournament, old.number)
