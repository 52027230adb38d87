"""Sign-ups and the waiting list. A freed place is offered at the desk, and never given unasked."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.consequences import Consequence
from tournaments.errors import Refusal, RefusalCode
from tournaments.log_events import LogEvent
from tournaments.match_words import reasons
from tournaments.models import Application, Entrant, Member, Person, Role, Tournament
from tournaments.names import name_key
from tournaments.selectors import entries, sign_ups
from tournaments.selectors.people import KnownPeople
from tournaments.services.entrants import attendance, entering
from tournaments.services.entrants.doubles import point_out_doubles
from tournaments.services.imports.corrections import corrected, differences, with_known_details
from tournaments.services.imports.entry_lines import described
from tournaments.services.imports.entry_matching import EntrantRegister
from tournaments.services.people.details import new_person
from tournaments.services.staff import digest
from tournaments.services.writing import APPLICANT, Actor, Change, changing
from tournaments.spreadsheets.records import NewEntrant, NewPlayer

Status = Application.Status
SECRET_LENGTH = 28
GOES_FIRST = "answer_goes_first"
HAS_NOT_APPLIED = "answer_has_not_applied"


def enter_or_queue(actor: Actor, tournament: Tournament, new: NewEntrant) -> Entrant | Application:
    """Enter someone, or put them on the waiting list if it is full or the free places are waited for."""
    with changing(actor, tournament) as change:
        if new.team_name:
            entering.require_a_partner(new)
        own = _own_application(change, tournament, new)
        if _must_wait(change, tournament, new, own):
            if own:
                return _update(change, own, completed(change, own, new))
            point_out_doubles(change, tournament, [new], asks=True)
            return queue(change, tournament, [new])[0]
        entrant = entering.enter_entrant(actor, tournament, completed(change, own, new) if own else new)
        if own:
            settle(own, Status.ENTERED, entrant)
        return entrant


def completed(change: Change, own: Application, new: NewEntrant) -> NewEntrant:
    """Add what was typed to an applicant's details. Only the desk, which is shown both, replaces any."""
    known = entries.applicant(own)
    typed = corrected(known, new)
    kept = with_known_details(known, typed)
    if not (versions := " ; ".join(differences(kept, typed))):
        return typed
    values = {"typed": new.name, "known": known.name, "versions": versions}
    if change.actor.press:
        sentence = _("This will replace what %(known)s had given: %(versions)s.")
        change.foretell(Consequence(("details-replaced", own.pk, versions), sentence % values))
        return typed
    change.remark(
        _("%(typed)s is taken for %(known)s, whose details stay. Not applied: %(versions)s.") % values
    )
    return kept


def _update(change: Change, application: Application, new: NewEntrant) -> Application:
    if new != entries.applicant(application):
        _require_valid(application.tournament, new)
        application.details = entries.to_details(new)
        application.save(update_fields=["details"])
        change.touch()
    return application


def take_as_substitute(change: Change, entrant: Entrant, typed: NewPlayer) -> Application | None:
    """Find the sign-up, or the place on the waiting list, that a substitute no longer needs."""
    if not (own := _own_application(change, entrant.tournament, NewEntrant((typed,)))):
        return None
    applying = entries.applicant(own)
    if len(applying.players) > 1 or applying.has_paid or applying.paid:
        sentence = _(
            "%(name)s stays among those who wait, because of a partner or a payment. Settle it there."
        )
        change.remark(sentence % {"name": applying.name})
        return None
    return own


def _own_application(change: Change, tournament: Tournament, new: NewEntrant) -> Application | None:
    """Find the sign-up, or the place on the waiting list, of someone who is being entered."""
    if not (waiting := entries.open_applications(tournament)) or change.was_answered(HAS_NOT_APPLIED):
        return None
    if not (fits := EntrantRegister([entries.applicant(one) for one in waiting], {}).fits(new)):
        return None
    fit, *others = fits
    values = {
        "name": new.name,
        "other": described(fit.known),
        "reasons": " ; ".join(map(reasons, fit.matches)),
    }
    is_sure = fit.is_sure and not any(one.is_sure and one.evidence == fit.evidence for one in others)
    if change.actor.press and (fit.is_sure or fit.is_a_slip):
        sentence = _("%(name)s will be taken for %(other)s, who has signed up or is waiting: %(reasons)s.")
        alternative = HAS_NOT_APPLIED, _("Go on, but %(name)s is someone else") % values
        change.foretell(Consequence(("meant", waiting[fit.place].pk), sentence % values, alternative))
    elif is_sure:
        change.remark(_("%(name)s is taken for %(other)s, who has signed up or is waiting.") % values)
    else:
        change.remark(
            _("%(name)s may also be %(other)s, who has signed up or is waiting: %(reasons)s.") % values
        )
        return None
    return waiting[fit.place]


def _must_wait(change: Change, tournament: Tournament, new: NewEntrant, own: Application | None) -> bool:
    if own and own.status == Status.PENDING:
        return False
    if (free := entries.free_places(tournament)) is not None and free <= 0:
        return True
    waiting = sign_ups.count_passed_over(tournament, newcomers=1)
    if own and free:
        ahead = tournament.applications.filter(status=Status.WAITING, pk__lt=own.pk).count()
        waiting = ahead if ahead >= free else 0
    if not waiting or change.was_answered(GOES_FIRST):
        return False
    values = {"name": new.name, "count": waiting}
    sentence = _("%(name)s will go on the waiting list, after those who already wait: %(count)s.")
    alternative = GOES_FIRST, _("Give %(name)s the free place, ahead of them") % values
    change.foretell(Consequence(("queued", waiting), sentence % values, alternative))
    return True


def why_queued(tournament: Tournament, new: NewEntrant) -> str:
    if (entries.free_places(tournament) or 0) > 0:
        return _("Others wait for the free places: %(name)s is on the waiting list.") % {"name": new.name}
    return _("Every place is taken: %(name)s is on the waiting list.") % {"name": new.name}


def queue(change: Change, tournament: Tournament, news: Sequence[NewEntrant]) -> list[Application]:
    if news:
        change.log(LogEvent.APPLICATION_QUEUED, count=len(news))
    return _add(tournament, news, Status.WAITING)


def sign_up(tournament: Tournament, new: NewEntrant, secret: str) -> str:
    """Take a sign-up, the same way whether or not the name is known, and return its link's secret.

    The secret follows from the form's own and from the names. So a form sent twice counts once, and one that
    is gone back to and filled in for someone else counts again.
    """
    secret = digest(f"{secret} {tournament.pk} {name_key(new.name)}")[:SECRET_LENGTH]
    with changing(APPLICANT, tournament, None, even_closed=True, stays_in_it=True) as change:
        earlier = find_by_link(tournament, secret)
        if earlier and earlier.status != Status.CANCELLED:
            return secret
        if not entries.takes_sign_ups(tournament):
            raise Refusal(RefusalCode.CLOSED, _("Sign-up is closed. Ask the organiser."))
        if earlier:
            earlier.delete()
        (application,) = _add(
            tournament, [new], Status.WAITING if entries.must_wait(tournament) else Status.PENDING
        )
        application.digest = digest(secret)
        application.save()
        change.log(LogEvent.APPLICATION_MADE)
        return secret


def find_by_link(tournament: Tournament, secret: str) -> Application | None:
    return tournament.applications.filter(digest=digest(secret)).select_related("entrant").first()


def cancel_by_link(tournament: Tournament, secret: str) -> None:
    """Someone who has paid is withdrawn and not removed, so that the desk still sees the money.

    Of two sign-ups that were merged, the first to be cancelled is the spare one, and the entry stays.
    """
    with changing(APPLICANT, tournament, None) as change:
        if not (application := find_by_link(tournament, secret)):
            return
        entrant = sign_ups.state_of_link(application).entrant
        if not entrant and application.status not in Application.OPEN:
            return
        settle(application, Status.CANCELLED, entrant)
        if entrant and not sign_ups.has_another_link(application, entrant):
            if tournament.rounds.filter(published=True).exists():
                raise Refusal(RefusalCode.ALREADY_PAIRED, _("Play has begun. Tell the organiser."))
            on_their_behalf = replace(APPLICANT, own_role=Role.ORGANISER)
            leave = attendance.set_withdrawn if entrant.has_paid else entering.remove_entrant
            leave(on_their_behalf, tournament, entrant.number)
        change.log(LogEvent.APPLICATION_CANCELLED)


def accept(actor: Actor, tournament: Tournament, ids: Collection[int]) -> list[Entrant]:
    """Enter these applicants, in the order in which they came."""
    with changing(actor, tournament) as change:
        chosen = [one for one in entries.open_applications(tournament) if one.pk in ids]
        if not chosen:
            raise Refusal(RefusalCode.NOT_FOUND, _("This has been cancelled or answered meanwhile."))
        news = [entries.applicant(one) for one in chosen]
        entrants = entering.add_entrants(change, tournament, news, asks=True)
        for application, entrant in zip(chosen, entrants, strict=True):
            settle(application, Status.ENTERED, entrant)
        if any(one.status == Status.WAITING for one in chosen):
            attendance.foretell_over_capacity(change, tournament)
        return entrants


def decline(actor: Actor, tournament: Tournament, application_id: int) -> None:
    with changing(actor, tournament, even_closed=True, stays_in_it=True) as change:
        for application in tournament.applications.filter(pk=application_id, status__in=Application.OPEN):
            settle(application, Status.DECLINED)
            change.log(LogEvent.APPLICATION_DECLINED)


def settle(application: Application, status: str, entrant: Entrant | None = None) -> None:
    """Erase what was sent. Only a sign-up's link has any more use for the row."""
    if not (row := Application.objects.filter(pk=application.pk).first()):
        return
    row.entrant = entrant
    if row.digest:
        if entrant:
            row.person = sign_ups.first_player(entrant)
        else:
            # Cancelled before the desk took it, it must gain no hold on an entry of the same name.
            row.person = None if status == Status.CANCELLED else _entered_meanwhile(application)
        row.status, row.details = status, {}
        row.save(update_fields=["status", "details", "entrant", "person"])
    else:
        row.delete()


def disown_links(entrant: Entrant) -> None:
    """Take from an entrant's sign-ups the right to cancel it, once other people hold the place."""
    Application.objects.filter(entrant=entrant).update(entrant=None, status=Status.REPLACED)


def follow_players(entrant: Entrant, before: Sequence[int]) -> None:
    """After a change of players, let only a sign-up that was made for the present ones cancel the entry."""
    Application.objects.filter(entrant=entrant, status=Status.ENTERED).update(former_players=before)
    disown_links(entrant)
    present = set(entrant.members.filter(last_round=None).values_list("person", flat=True))
    for link in entrant.tournament.applications.filter(status=Status.REPLACED).exclude(former_players=[]):
        former = Person.objects.filter(pk__in=link.former_players)
        if {one.merged_into_id or one.pk for one in former} == present:
            link.entrant, link.status, link.former_players = entrant, Status.ENTERED, []
            link.save(update_fields=["entrant", "status", "former_players"])


def _entered_meanwhile(application: Application) -> Person | None:
    """Find the applicant among the entrants: the desk may have typed them in, and removed the sign-up."""
    if not application.details:
        return None
    entered = Member.objects.filter(entrant__tournament=application.tournament_id).values("person")
    found = KnownPeople(Person.objects.filter(pk__in=entered)).recognise(
        entries.applicant(application).players[0]
    )
    return found.person if found and found.is_sure else None


def _add(tournament: Tournament, news: Sequence[NewEntrant], status: str) -> list[Application]:
    # Those that were declined do not count, or a flood of them would shut the form for good.
    held = tournament.applications.filter(status__in=Application.OPEN).count()
    if held + len(news) > limits.APPLICATIONS:
        raise Refusal(RefusalCode.LIMIT, _("The waiting list is full. Ask the organiser."))
    for new in news:
        _require_valid(tournament, new)
    rows = [
        Application(tournament=tournament, status=status, details=entries.to_details(new)) for new in news
    ]
    return Application.objects.bulk_create(rows)


def _require_valid(tournament: Tournament, new: NewEntrant) -> None:
    entering.new_entrant_row(tournament, new)
    entering.require_someone(new.players)
    for typed in new.players:
        new_person(tournament.festival.organisation_id, typed)
