"""What the entry desk knows and the public does not: contacts, fees, notes, and who is not entered yet."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields, replace
from decimal import Decimal
from typing import Any

from django.db.models import Prefetch
from django.utils import timezone

from tournaments.identity import payments
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.identity.payments import NOTHING, Account
from tournaments.models import Application, Entrant, Member, Tournament
from tournaments.selectors.entrants.prices import Prices
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.state import State

# These are not stored with an application. The answers are asked for when it is accepted, about the people
# as they are then.
NOT_STORED = ("takes", "differs_from", "unstored_contacts", "recalled", "recalled_from")
PRIVATE_DETAILS = ("licence", "birth_year", "email", "phone")


@dataclass(frozen=True)
class EntryAccount(Account):
    entrant: RosterEntrant
    note: str


@dataclass(frozen=True)
class Takings:
    due: Decimal
    received: Decimal
    owed: Decimal
    excess: Decimal


def entry_accounts(state: State) -> dict[int, EntryAccount]:
    """Give each entrant's fee, payment and note, by entrant number and in the order of surnames."""
    prices = Prices(state.tournament)
    stored = {
        row[0]: row[1:] for row in state.tournament.entrants.values_list("number", "fee", "payments", "note")
    }
    accounts = {}
    for number, entrant in state.entrants.items():
        own, ledger, note = stored.get(number, (None, [], ""))
        fee = prices.fee(own, entrant.category)
        account = payments.account(fee, payments.from_json(ledger), has_a_place=not entrant.withdrawn)
        accounts[number] = EntryAccount(**vars(account), entrant=entrant, note=note)
    return accounts


def applicant_account(prices: Prices, applying: NewEntrant) -> Account:
    return payments.account(prices.fee_of(applying), applying.ledger, has_a_place=False)


def takings(accounts: Iterable[Account]) -> Takings:
    rows = [(one.due, one.paid, one.owed, one.excess) for one in accounts]
    return Takings(*(sum((row[column] for row in rows), NOTHING) for column in range(4)))


def as_new_player(member: Member) -> NewPlayer:
    person = member.person
    return NewPlayer(
        *(person.name, member.club, member.category, member.rating),
        surname=person.surname,
        is_rating_recalled=member.rating is not None and not member.has_own_rating,
        is_category_derived=member.is_category_derived,
        person_id=person.pk,
        is_anonymous=person.is_anonymous,
        **{name: getattr(person, name) for name in PRIVATE_DETAILS},
    )


def entered_again(player: NewPlayer) -> NewPlayer:
    """Copy a player for another tournament, where their rating counts as recalled and not as typed."""
    return replace(player, is_rating_recalled=True)


def as_new_entrant(entrant: Entrant, members: Iterable[Member]) -> NewEntrant:
    return NewEntrant(
        *(tuple(map(as_new_player, members)), entrant.team_name, entrant.number, entrant.withdrawn),
        fee=entrant.fee,
        payments=entrant.ledger,
        note=entrant.note,
    )


def as_new_entrants(tournament: Tournament) -> list[NewEntrant]:
    """The entrants with their present players and all their details, in the order of their numbers."""
    present = Member.objects.filter(last_round=None).select_related("person")
    entrants = tournament.entrants.prefetch_related(Prefetch("members", present))
    return [as_new_entrant(entrant, entrant.members.all()) for entrant in entrants]


def to_details(new: NewEntrant) -> dict[str, Any]:
    fee = None if new.fee is None else str(new.fee)
    plain = {
        "team_name": new.team_name,
        "note": new.note,
        "fee": fee,
        "payments": payments.to_json(new.ledger),
    }
    players = [
        {name: value for name, value in asdict(one).items() if name not in NOT_STORED} for one in new.players
    ]
    return {"players": players, **plain}


def applicant(application: Application) -> NewEntrant:
    """Read an open application as an entrant to enter, skipping details unknown to this version."""
    details, known = dict(application.details), {field.name for field in fields(NewPlayer)}
    players = [
        NewPlayer(**{name: one[name] for name in known & one.keys()}) for one in details.pop("players")
    ]
    details["fee"] = details["fee"] and Decimal(details["fee"])
    details["payments"] = payments.from_json(details["payments"])
    return NewEntrant(tuple(players), **details)


def holds_a_payment(application: Application) -> bool:
    """Whether an open application has been paid. Its details are then the only record of the money."""
    return applicant(application).holds_money


def open_applications(tournament: Tournament) -> list[Application]:
    return list(tournament.applications.filter(status__in=Application.OPEN))


def count_pending(tournament: Tournament) -> int:
    return tournament.applications.filter(status=Application.Status.PENDING).count()


def free_places(tournament: Tournament) -> int | None:
    """Count the places that are left, or return None if the tournament has no capacity.

    A sign-up holds its place until it is answered.
    """
    if not tournament.capacity:
        return None
    return (
        tournament.capacity - tournament.entrants.filter(withdrawn=False).count() - count_pending(tournament)
    )


def must_wait(tournament: Tournament) -> bool:
    """Whether someone who signs up now goes on the waiting list, where nobody jumps the queue."""
    free = free_places(tournament)
    is_full = free is not None and free <= 0
    return is_full or tournament.applications.filter(status=Application.Status.WAITING).exists()


def takes_sign_ups(tournament: Tournament) -> bool:
    return tournament.is_open_to_sign_ups and not tournament.rounds.filter(published=True).exists()


def is_a_new_morning(tournament: Tournament) -> bool:
    """Whether this is a later day of the event than the one on which people were checked in."""
    today, first, last = timezone.localdate(), tournament.date, tournament.last_date
    is_a_later_day = bool(first and last and first < today <= last) and not tournament.closed
    return is_a_later_day and bool(tournament.check_in_date and tournament.check_in_date < today)
