"""Sign-ups and the waiting list. A freed place is offered at the desk, and never given unasked."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.log_events import LogEvent
from tournaments.models import Application, Entrant, Role, Tournament
from tournaments.names import name_key
from tournaments.selectors import entries
from tournaments.services.entrants import attendance, entering
from tournaments.services.people.recognising import new_person
from tournaments.services.staff import digest
from tournaments.services.writing import APPLICANT, Actor, Change, changing
from tournaments.spreadsheets.records import NewEntrant

Status = Application.Status
SECRET_LENGTH = 28


def enter_or_queue(actor: Actor, tournament: Tournament, new: NewEntrant) -> Entrant | Application:
    with changing(actor, tournament) as change:
        if new.team_name:
            entering.require_a_partner(new)
        if (free := entries.free_places(tournament)) is not None and free <= 0:
            return queue(change, tournament, [new])[0]
        return entering.enter_entrant(actor, tournament, new)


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
    """Someone who has paid is withdrawn and not removed, so that the desk still sees the money."""
    with changing(APPLICANT, tournament, None) as change:
        application = find_by_link(tournament, secret)
        if not application or application.status not in (*Application.OPEN, Status.ENTERED):
            return
        if entrant := application.entrant:
            if tournament.rounds.filter(published=True).exists():
                raise Refusal(RefusalCode.ALREADY_PAIRED, _("Play has begun. Tell the organiser."))
            on_their_behalf = replace(APPLICANT, own_role=Role.ORGANISER)
            leave = attendance.set_withdrawn if entrant.paid else entering.remove_entrant
            leave(on_their_behalf, tournament, entrant.number)
        settle(application, Status.CANCELLED)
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
            attendance.foretell_overflow(change, tournament)
        return entrants


def decline(actor: Actor, tournament: Tournament, application_id: int) -> None:
    with changing(actor, tournament, even_closed=True, stays_in_it=True) as change:
        for application in tournament.applications.filter(pk=application_id, status__in=Application.OPEN):
            settle(application, Status.DECLINED)
            change.log(LogEvent.APPLICATION_DECLINED)


def settle(application: Application, status: str, entrant: Entrant | None = None) -> None:
    """Erase what was sent. Only a sign-up's link has any more use for the row."""
    row = Application.objects.filter(pk=application.pk)
    if application.digest:
        row.update(status=status, details={}, entrant=entrant)
    else:
        row.delete()


def _add(tournament: Tournament, news: Sequence[NewEntrant], status: str) -> list[Application]:
    # Those that were declined do not count, or a flood of them would shut the form for good.
    held = tournament.applications.filter(status__in=Application.OPEN).count()
    if held + len(news) > limits.APPLICATIONS:
        raise Refusal(RefusalCode.LIMIT, _("The waiting list is full. Ask the organiser."))
    for new in news:
        entering.new_entrant_row(tournament, new)
        entering.require_someone(new.players)
        for typed in new.players:
            new_person(tournament.festival.organisation_id, typed)
    rows = [
        Application(tournament=tournament, status=status, details=entries.to_details(new)) for new in news
    ]
    return Application.objects.bulk_create(rows)
