"""Moving an entrant to another tournament of the festival."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.identity import payments
from tournaments.identity.entries import NewEntrant
from tournaments.models import Application, Entrant, Member, Pairing, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.selectors.entrants import entries, moves
from tournaments.selectors.entrants.prices import Prices
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.entrants import applications, attendance, editing, entering, fees, seeding
from tournaments.services.entrants.entry_matching import EntrantRegister
from tournaments.services.people.recognising import Recognised
from tournaments.services.rounds import seating
from tournaments.services.setup.categories import CategoryList
from tournaments.services.writing import Actor, Change
from tournaments.services.writing.together import changing_together
from tournaments.wording import money


def find_destination(tournament: Tournament, slug: str) -> Tournament:
    if target := tournament.festival.tournaments.filter(slug=slug).first():
        return target
    raise Refusal(RefusalCode.INVALID, _("Choose another tournament of the same festival."), field="to")


def move_entrant(
    actor: Actor, tournament: Tournament, number: int, target: Tournament, *, forfeits: bool = False
) -> Entrant:
    """Move an entrant to `target`, with their details, check-in, payments and sign-up. Return the new entry.

    One who has been seated stays in the first tournament as withdrawn, with their games. With `forfeits`,
    they forfeit any that is under way.
    """
    if target == tournament or target.festival_id != tournament.festival_id:
        raise Refusal(RefusalCode.INVALID, _("Choose another tournament of the same festival."), field="to")
    with changing_together(actor, [tournament, target]) as (leaving, arriving):
        entrant = move(leaving, arriving, number, forfeits=forfeits)
        if (entries.free_places(target) or 0) < 0:
            message = _("“%(tournament)s” is full. Free a place there, or raise its number of places.")
            raise Refusal(RefusalCode.LIMIT, message % {"tournament": target}, field="to")
        attendance.foretell_overflow(arriving, target)
        return entrant


def move(
    leaving: Change, arriving: Change, number: int, *, forfeits: bool = False, by_list: bool = False
) -> Entrant:
    """Move an entrant between two open writes. The caller sees to the number of places."""
    source, target = leaving.tournament, arriving.tournament
    assert source
    assert target
    old = entering.find_entrant(source, number)
    members = list(old.members.filter(last_round=None).select_related("person"))
    moved, people = entries.as_new_entrant(old, members), [one.person_id for one in members]
    was_seated = old.seats.filter(round__published=True).exists()
    if old.withdrawn and (new_entry := moves.moved_to(source, set(people))):
        sentence = _("%(name)s has already moved to “%(tournament)s”.")
        raise Refusal(RefusalCode.INVALID, sentence % {"name": moved.name, "tournament": new_entry[0]})
    if obstacle := why_not(target, moved, moves.team_sizes(target)):
        raise Refusal(RefusalCode.INVALID, obstacle, field="to")
    moved = _for_another_price(leaving, moved)
    if new := (former := _former_entry(target, people)):
        attendance.set_withdrawn(arriving.actor, target, new.number, withdrawn=False)
        _bring_up_to_date(arriving, new, moved)
        new.refresh_from_db()
        new.payments = payments.to_json([*(one for one in new.ledger if one.holds_money), *moved.ledger])
        new.fee, new.note = moved.fee, old.note or new.note
    else:
        new = _enter(arriving, target, moved, members, keeps_rows=not was_seated)
    new.is_note_from_a_list = old.is_note_from_a_list
    new.save()
    fees.note_fees(target, number=new.number)
    if old.checked_in and not entries.is_a_new_morning(source):
        attendance.check_in(arriving.actor, target, [new.number])
    _move_sign_ups(arriving, old, new, moved)
    leaving.names(number)
    arriving.names(new.number)
    leaving.log(LogEvent.ENTRANT_MOVED_OUT, players=people, name=target.name, by_list=by_list)
    arriving.log(LogEvent.ENTRANT_MOVED_IN, players=people, name=source.name)
    if was_seated:
        _stay_as_withdrawn(leaving, old, moved, target, forfeits=forfeits)
    else:
        seating.delete_pairings(Pairing.objects.filter(seats__entrant=old))
        entering.delete_entrants([old])
    if (first_round := new.first_round) > 1 and not target.is_free_play:
        sentence = (
            _("%(name)s is back in “%(tournament)s” at round %(round)s, and keeps their results there.")
            if former and former.seats.filter(round__published=True).exists()
            else _("%(name)s joins “%(tournament)s” at round %(round)s, with no result for those before.")
        )
        values = {"name": moved.name, "tournament": target, "round": first_round}
        _tell(arriving, Consequence(("joins-late", new.number, first_round), sentence % values))
    if old.fixed_table:
        sentence = _("%(name)s had the fixed table %(table)s. Give them one in “%(tournament)s” if need be.")
        arriving.remark(sentence % {"name": moved.name, "table": old.fixed_table, "tournament": target})
    _tell_the_balance(arriving, target, replace(moved, payments=new.ledger))
    return new


def why_not(target: Tournament, entrant: NewEntrant, sizes: set[int]) -> str:
    """Say why an entrant cannot join `target`, whose entrants have these `sizes`, or give ""."""
    values = {"name": entrant.name, "tournament": target, "count": len(entrant.players)}
    if sizes and len(entrant.players) not in sizes:
        if sizes == {1}:
            return _("“%(tournament)s” is for single players, and %(name)s is a team.") % values
        sentence = _("“%(tournament)s” is for teams of %(size)s players, and %(name)s has %(count)s.")
        return sentence % (values | {"size": max(sizes)})
    if not sizes and len(entrant.players) == 1 and moves.is_for_teams(target):
        return _("“%(tournament)s” is for teams, and %(name)s is a single player.") % values
    if target.is_over and not _former_entry(target, [one.person_id or 0 for one in entrant.players]):
        return _("“%(tournament)s” is over: %(name)s would have no round to play.") % values
    playing = Member.objects.filter(entrant__tournament=target, entrant__withdrawn=False, last_round=None)
    if member := playing.filter(person__in=[one.person_id for one in entrant.players]).first():
        return _("%(name)s is already entered in “%(tournament)s”.") % (values | {"name": member.person.name})
    return ""


def _for_another_price(leaving: Change, entrant: NewEntrant) -> NewEntrant:
    """Drop an entrant's own fee if it only repeats the usual one, as a ticket's price does."""
    assert leaving.tournament
    usual = replace(entrant, fee=None, number=None, withdrawn=False)
    if entrant.fee in (None, Prices(leaving.tournament).fee_of(usual)):
        return usual
    assert entrant.fee is not None
    amount = money.amount(entrant.fee, leaving.tournament.festival.currency)
    leaving.remark(_("%(name)s keeps their own fee: %(amount)s.") % {"name": entrant.name, "amount": amount})
    return replace(usual, fee=entrant.fee)


def _former_entry(target: Tournament, people: Sequence[int]) -> Entrant | None:
    """Find the entry from which the same players withdrew, as when they moved out and now move back."""
    for entrant in target.entrants.filter(withdrawn=True, members__person=people[0]):
        if set(entrant.members.filter(last_round=None).values_list("person", flat=True)) == set(people):
            return entrant
    return None


def _bring_up_to_date(arriving: Change, former: Entrant, moved: NewEntrant) -> None:
    """Give an entry that is taken up again the details that its players have had since."""
    since, players = {one.person_id: one for one in moved.players}, []
    for member in former.members.filter(last_round=None):
        player = since[member.person_id]
        # A rating that nobody typed does not replace the one with which they played here.
        players.append(replace(player, rating=member.rating) if player.is_rating_recalled else player)
    updated = NewEntrant(tuple(players), moved.team_name)
    editing.edit_entrant(arriving.actor, former.tournament, former.number, updated)


def _enter(
    arriving: Change, target: Tournament, moved: NewEntrant, members: Sequence[Member], *, keeps_rows: bool
) -> Entrant:
    """Enter the same people, with what was answered about them, so that a wrong answer can be undone."""
    (entrant,) = entering.numbered_rows(target, [moved])
    entrant.save()
    people = (Recognised(one.person, one.merged_from, one.differences) for one in members)
    seated = entering.members_of(entrant, moved, people, CategoryList(target))
    for old, member in zip(members, seated, strict=True):
        member.predates_a_renaming = old.predates_a_renaming
        if keeps_rows:
            member.pk, member.uid, member.filed = old.pk, old.uid, old.filed
        member.save()
    arriving.log(LogEvent.ENTRANT_ENTERED, players=[one.person_id for one in members])
    seeding.update_ratings(arriving, seated)
    return entrant


def _move_sign_ups(arriving: Change, old: Entrant, new: Entrant, moved: NewEntrant) -> None:
    """Lead the entrant's sign-up links to the new entry, and close the sign-up that they had made for it."""
    Application.objects.filter(entrant=old).update(tournament=new.tournament, entrant=new)
    waiting = entries.open_applications(new.tournament)
    fits = EntrantRegister([entries.applicant(one) for one in waiting], {}).fits(moved)
    if len(fits) == 1 and fits[0].is_sure and not fits[0].known.holds_money:
        applications.settle_as_entered({waiting[fits[0].place]: new})
    for sentence in applications.possible_applicants(new.tournament, [moved]):
        arriving.remark(sentence)


def _stay_as_withdrawn(
    leaving: Change, old: Entrant, moved: NewEntrant, target: Tournament, *, forfeits: bool
) -> None:
    # The payments stay as taken back, so that a list which tells of them does not count them a second time.
    gone = (replace(one, is_cancelled=True, is_from_a_list=True) for one in old.ledger)
    Entrant.objects.filter(pk=old.pk).update(payments=payments.to_json(gone))
    sentence = _(
        "%(name)s is withdrawn from “%(source)s”, and stays in its standings with their games. "
        "None of those counts in “%(tournament)s”."
    )
    values = {"name": moved.name, "source": old.tournament, "tournament": target}
    _tell(leaving, Consequence(("games-stay", old.number), sentence % values))
    attendance.set_withdrawn(leaving.actor, old.tournament, old.number, forfeits=forfeits)


def _tell(change: Change, consequence: Consequence) -> None:
    """Ask the desk first, and tell a program afterwards."""
    if change.actor.press:
        change.foretell(consequence)
    else:
        change.remark(consequence.sentence)


def _tell_the_balance(arriving: Change, target: Tournament, moved: NewEntrant) -> None:
    account = payments.account(Prices(target).fee_of(moved), moved.ledger)
    if account.paid and account.balance:
        sentence = (
            _("%(name)s has %(amount)s left to pay in “%(tournament)s”.")
            if account.owed
            else _("%(name)s has paid %(amount)s more than the fee of “%(tournament)s”.")
        )
        amount = money.amount(abs(account.balance), target.festival.currency)
        arriving.remark(sentence % {"name": moved.name, "amount": amount, "tournament": target})
