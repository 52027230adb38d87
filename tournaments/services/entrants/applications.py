"""Sign-ups and the waiting list. A freed place is offered at the desk, and never given unasked."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from django.dispatch import Signal
from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.identity.names import name_key
from tournaments.models import Application, Entrant, Member, Person, Role, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.selectors.entrants import entries, sign_ups
from tournaments.selectors.people.known import KnownPeople
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.entrants import attendance, entering, fees
from tournaments.services.entrants.corrections import (
    corrected,
    described,
    differences,
    replaces_a_player,
    with_known_details,
)
from tournaments.services.entrants.doubles import point_out_doubles
from tournaments.services.entrants.entry_matching import EntrantRegister
from tournaments.services.people.details import CONTACTS, new_person
from tournaments.services.setup.staff import digest
from tournaments.services.writing import APPLICANT, Actor, Change, changing, locked

Status = Application.Status
SECRET_LENGTH = 28
GOES_FIRST = "answer_goes_first"
HAS_NOT_APPLIED = "answer_has_not_applied"
# Sent with the applications' new `status`, and `people`: the ids of those entered for each application.
applications_answered = Signal()
# Closed applications are written in bulk, which sends no `post_save`.
application_cancelled = Signal()


def enter_or_queue(actor: Actor, tournament: Tournament, new: NewEntrant) -> Entrant | Application:
    """Enter someone, or put them on the waiting list if there is no place left for them.

    That is so when the tournament is full, or when others already wait for its free places.
    """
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
            settle_as_entered({own: entrant})
        return entrant


def completed(change: Change, own: Application, new: NewEntrant) -> NewEntrant:
    """Merge what was typed into the details of the same entrant's application, `own`.

    As for a known person, the desk is shown both versions: new contacts are proposed, and the rest stays
    unless it chooses otherwise. Elsewhere the applicant's own details stay, and a remark says so.
    """
    known, button = entries.applicant(own), f"answer_corrects_application_{own.pk}"
    typed = corrected(known, new)
    kept = with_known_details(known, typed)
    proposed = with_known_details(known, typed, but=CONTACTS) if change.actor.press else kept
    values = {"typed": new.name, "known": known.name}
    if versions := " ; ".join(differences(kept, proposed)):
        sentence = _("This will replace what %(known)s had given: %(versions)s.")
        facts = "details-replaced", own.pk, versions
        change.foretell(Consequence(facts, sentence % (values | {"versions": versions})))
    if change.was_answered(button) or not (versions := " ; ".join(differences(proposed, typed))):
        return typed
    sentence = _("%(typed)s is taken for %(known)s, whose details stay. Not applied: %(versions)s.")
    sentence %= values | {"versions": versions}
    if change.actor.press:
        alternative = button, _("Go on, but correct what %(known)s had given") % values
        change.foretell(Consequence(("doubt", "application", own.pk, versions), sentence, alternative))
    else:
        change.remark(sentence)
    return proposed


def _update(change: Change, application: Application, new: NewEntrant) -> Application:
    if new != entries.applicant(application):
        _require_valid(application.tournament, new)
        application.details = entries.to_details(new)
        application.save(update_fields=["details"])
        fees.note_fees(application.tournament)
        change.touch()
    return application


def take_from_the_queue(
    change: Change, entrant: Entrant, typed: NewPlayer
) -> tuple[Application | None, NewPlayer]:
    """Find the application of someone who joins an entrant as a substitute or a new partner.

    Return it, for the caller to settle, with the player completed from its details. An application that has a
    partner or a payment is left open, and None is returned in its place.
    """
    if not (own := _own_application(change, entrant.tournament, NewEntrant((typed,)))):
        return None, typed
    applying = entries.applicant(own)
    if len(applying.players) > 1 or applying.holds_money:
        sentence = _(
            "%(name)s stays among those who wait, because of a partner or a payment. Settle it there."
        )
        change.remark(sentence % {"name": applying.name})
        return None, typed
    (player,) = completed(change, own, NewEntrant((typed,))).players
    return own, replace(player, person_id=typed.person_id or player.person_id)


def point_out_application(change: Change, tournament: Tournament, typed: NewPlayer) -> None:
    """Say so if someone who was entered by their name alone may have signed up, or be waiting."""
    for sentence in possible_applicants(tournament, [NewEntrant((typed,))]):
        change.remark(sentence)


def possible_applicants(tournament: Tournament, entered: Iterable[NewEntrant]) -> Iterator[str]:
    """Give a sentence for each of these entrants who may also have signed up, or be waiting."""
    if not (applicants := [entries.applicant(one) for one in entries.open_applications(tournament)]):
        return
    register = EntrantRegister(applicants, {})
    sentence = _("%(name)s may also be %(other)s, who has signed up or is waiting: %(reasons)s.")
    for new in entered:
        for fit in register.fits(new)[:1]:
            yield sentence % {"name": new.name, "other": fit.known.name, "reasons": fit.why}


def _own_application(change: Change, tournament: Tournament, new: NewEntrant) -> Application | None:
    """Find the sign-up, or the place on the waiting list, of someone who is being entered."""
    if not (waiting := entries.open_applications(tournament)) or change.was_answered(HAS_NOT_APPLIED):
        return None
    if not (fits := EntrantRegister([entries.applicant(one) for one in waiting], {}).fits(new)):
        return None
    fit, *others = fits
    values = {"name": new.name, "other": described(fit.known), "reasons": fit.why}
    # A team's name is no reason to take a place from those who wait under it.
    keeps_everyone = not replaces_a_player(fit.known, new)
    is_sure = fit.is_sure and not any(one.is_sure and one.evidence == fit.evidence for one in others)
    if keeps_everyone and change.actor.press and (fit.is_sure or fit.is_a_slip):
        sentence = _("%(name)s will be taken for %(other)s, who has signed up or is waiting: %(reasons)s.")
        alternative = HAS_NOT_APPLIED, _("Go on, but %(name)s is someone else") % values
        change.foretell(Consequence(("meant", waiting[fit.place].pk), sentence % values, alternative))
    elif keeps_everyone and is_sure:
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
    """Take a sign-up from the public form, and return the secret of its link.

    The answer is the same whether or not the name is known. The secret is derived from the form's `secret`
    and from the names, so a form sent twice counts once, but counts again if it is refilled for someone else.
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
    """Find a sign-up anywhere in the festival, since its link stays the same when its entrant moves."""
    links = Application.objects.filter(digest=digest(secret), tournament__festival=tournament.festival_id)
    return links.select_related("entrant", "tournament").first()


def cancel_by_link(tournament: Tournament, secret: str) -> None:
    """Cancel the sign-up whose link holds this secret, and remove its entrant if it was accepted.

    An entrant who has paid is withdrawn instead, so that the desk still sees the money. When two sign-ups
    were merged into one entrant, the entrant stays until both are cancelled.
    """
    with locked(tournament.festival_id):
        if application := find_by_link(tournament, secret):
            _cancel(application)


def _cancel(application: Application) -> None:
    with changing(APPLICANT, tournament := application.tournament, None) as change:
        entrant = sign_ups.state_of_link(application).entrant
        if not entrant and application.status not in Application.OPEN:
            return
        if not entrant:
            if entries.holds_a_payment(application):
                message = _("A payment is recorded for this sign-up. Ask the organiser to cancel it.")
                raise Refusal(RefusalCode.INVALID, message)
            settle(application, Status.CANCELLED)
        elif _give_up(application, entrant):
            on_their_behalf = replace(APPLICANT, own_role=Role.ORGANISER)
            leave = attendance.set_withdrawn if entrant.holds_money else entering.remove_entrant
            leave(on_their_behalf, tournament, entrant.number)
        change.log(LogEvent.APPLICATION_CANCELLED)


def cancel_again(actor: Actor, application: Application) -> bool:
    """Cancel once more a sign-up that a restored backup shows as entered.

    Return whether that withdrew its entrant. The entrant is not removed, so the desk can bring them back.
    """
    with changing(actor, application.tournament):
        if not (entrant := application.entrant) or not _give_up(application, entrant):
            return False
        attendance.set_withdrawn(actor, application.tournament, entrant.number)
        return True


def _give_up(application: Application, entrant: Entrant) -> bool:
    """Cancel an entrant's sign-up, and return whether it was the last that held their place."""
    _erase(_settled(application, Status.CANCELLED, entrant, sign_ups.present_players(entrant)))
    if sign_ups.has_another_link(application, entrant):
        return False
    if application.tournament.rounds.filter(published=True).exists():
        raise Refusal(RefusalCode.ALREADY_PAIRED, _("Play has begun. Tell the organiser."))
    return True


def accept(actor: Actor, tournament: Tournament, ids: Collection[int]) -> list[Entrant]:
    """Enter these applicants, in the order in which they came."""
    with changing(actor, tournament) as change:
        chosen = [one for one in entries.open_applications(tournament) if one.pk in ids]
        if not chosen:
            raise Refusal(RefusalCode.NOT_FOUND, _("This has been cancelled or answered meanwhile."))
        news = [entries.applicant(one) for one in chosen]
        entrants = entering.add_entrants(change, tournament, news, asks=True)
        settle_as_entered(dict(zip(chosen, entrants, strict=True)))
        if any(one.status == Status.WAITING for one in chosen):
            attendance.foretell_over_capacity(change, tournament)
        return entrants


def decline(actor: Actor, tournament: Tournament, application_id: int) -> None:
    with changing(actor, tournament, even_closed=True, stays_in_it=True) as change:
        for application in tournament.applications.filter(pk=application_id, status__in=Application.OPEN):
            if entries.holds_a_payment(application):
                name = entries.applicant(application).name
                sentence = _("%(name)s has paid, and the record of it will be lost.") % {"name": name}
                change.foretell(Consequence(("paid", "application", application.pk), sentence))
            settle(application, Status.DECLINED)
            change.log(LogEvent.APPLICATION_DECLINED)


def settle(application: Application, status: str) -> None:
    """Close an application without entering anyone for it, as when it is declined or cancelled."""
    # A cancelled application must not be linked to an entrant of the same name.
    found = [] if status == Status.CANCELLED else _entered_meanwhile(application)
    people = [person.pk for person in found if person]
    applications_answered.send(Application, people={application: people}, status=status)
    _erase(_settled(application, status, None, people if all(found) else []))


def settle_as_entered(entrants: Mapping[Application, Entrant]) -> None:
    """Close these applications, each of which has become the given entrant."""
    players = Member.objects.filter(entrant__in=entrants.values(), last_round=None)
    teams = defaultdict(list)
    for entrant_id, person_id in players.values_list("entrant", "person"):
        teams[entrant_id].append(person_id)
    people = {one: teams[entrant.pk] for one, entrant in entrants.items()}
    applications_answered.send(Application, people=people, status=Status.ENTERED)
    _erase(*(_settled(one, Status.ENTERED, entrant, people[one]) for one, entrant in entrants.items()))


def settle_as_substitute(application: Application, comer: Member) -> None:
    """Close the application of someone who came in as a substitute or a new partner.

    In a team, their link only shows that they are entered: one player must not cancel the whole team.
    """
    if not comer.entrant.members.filter(last_round=None).exclude(person=comer.person).exists():
        settle_as_entered({application: comer.entrant})
        return
    applications_answered.send(Application, people={application: [comer.person_id]}, status=Status.DECLINED)
    _erase(_settled(application, Status.DECLINED, None, [comer.person_id]))


def _settled(
    application: Application, status: str, entrant: Entrant | None, people: list[int]
) -> Application:
    first = people[0] if people else None
    return Application(
        pk=application.pk, status=status, entrant=entrant, person_id=first, former_players=people
    )


def _erase(*settled: Application) -> None:
    """Erase the details of applications that are closed.

    The row is kept only for a sign-up, whose link still shows what became of it.
    """
    Application.objects.filter(pk__in=[one.pk for one in settled], digest=None).delete()
    fields = ["status", "details", "entrant", "person", "former_players"]
    Application.objects.bulk_update(settled, fields, batch_size=200)
    if any(one.status == Status.CANCELLED for one in settled):
        application_cancelled.send(Application)


def disown_links(entrant: Entrant) -> None:
    """Stop an entrant's sign-up links from cancelling the entry, since other people now hold the place."""
    links = Application.objects.filter(entrant=entrant)
    # A link that was cancelled must not hold again when its players are back.
    links.exclude(status=Status.ENTERED).update(former_players=[])
    links.update(entrant=None, status=Status.REPLACED)


def follow_players(entrant: Entrant, before: Sequence[int]) -> None:
    """Update the sign-up links after an entrant's players have changed from those in `before`.

    Only a link that was made for the present players can then cancel the entry.
    """
    Application.objects.filter(entrant=entrant, status=Status.ENTERED).update(former_players=before)
    disown_links(entrant)
    present = set(sign_ups.present_players(entrant))
    for link in entrant.tournament.applications.filter(status=Status.REPLACED).exclude(former_players=[]):
        if sign_ups.players_of(link) == present:
            link.entrant, link.status = entrant, Status.ENTERED
            link.save(update_fields=["entrant", "status"])


def _entered_meanwhile(application: Application) -> list[Person | None]:
    """Find each applicant among the entrants: the desk may have typed them in, and removed the sign-up."""
    if not application.details:
        return []
    entered = Member.objects.filter(entrant__tournament=application.tournament_id).values("person")
    known = KnownPeople(Person.objects.filter(pk__in=entered))
    found = map(known.recognise, entries.applicant(application).players)
    return [one.person if one and one.is_sure else None for one in found]


def _add(tournament: Tournament, news: Sequence[NewEntrant], status: str) -> list[Application]:
    # Declined applications do not count, or a flood of them would shut the form for good.
    held = tournament.applications.filter(status__in=Application.OPEN).count()
    if held + len(news) > limits.APPLICATIONS:
        raise Refusal(RefusalCode.LIMIT, _("The waiting list is full. Ask the organiser."))
    for new in news:
        _require_valid(tournament, new)
    rows = [
        Application(tournament=tournament, status=status, details=entries.to_details(new)) for new in news
    ]
    Application.objects.bulk_create(rows)
    if any(new.ledger for new in news):
        fees.note_fees(tournament)
    return rows


def _require_valid(tournament: Tournament, new: NewEntrant) -> None:
    entering.new_entrant_row(tournament, new)
    entering.require_someone(new.players)
    for typed in new.players:
        new_person(tournament.festival.organisation_id, typed)
