"""Every entry of a festival's events with its account, and each person with all their entries."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from decimal import Decimal
from enum import StrEnum

from django.utils import timezone

from tournaments.identity import Sameness, compare
from tournaments.identity.entries import NewPlayer
from tournaments.identity.names import name_key
from tournaments.identity.payments import NOTHING, Account
from tournaments.models import Application, Person, Tournament
from tournaments.selectors.entrants import entries
from tournaments.selectors.entrants.prices import Prices
from tournaments.selectors.entrants.roster import NOT_A_LETTER
from tournaments.selectors.people.known import profile_of
from tournaments.selectors.state import State
from tournaments.text import fold_name


class EntryStanding(StrEnum):
    ENTERED = "entered"
    WITHDRAWN = "withdrawn"
    PENDING = "pending"
    WAITING = "waiting"


@dataclass(frozen=True, eq=False)
class Entry:
    """An entrant or an open application. A team is one entry, so its fee is counted once."""

    tournament: Tournament
    name: str
    players: Sequence[NewPlayer]
    standing: EntryStanding
    account: Account
    note: str
    # None for an application.
    number: int | None = None
    is_here: bool = False
    application_id: int | None = None

    @property
    def is_a_team(self) -> bool:
        return len(self.players) > 1

    @property
    def may_check_in(self) -> bool:
        return self.standing == EntryStanding.ENTERED and not self.tournament.closed


@dataclass(eq=False)
class Attendee:
    """Someone whom the door expects. `key` is their person's id, or else names their sign-up."""

    key: str
    player: NewPlayer
    entries: list[Entry] = field(default_factory=list)
    # The entries that their arrival checks in: not those of another day.
    of_today: list[Entry] = field(default_factory=list)
    # For the search. A number means something in one event only.
    number = None

    @property
    def name(self) -> str:
        return self.player.name

    @property
    def club(self) -> str:
        return self.player.club

    @property
    def search_text(self) -> str:
        teams = (one.name for one in self.entries if one.is_a_team and " & " not in one.name)
        return fold_name(" ".join([self.name, NOT_A_LETTER.sub("", self.player.surname), *teams]))

    @property
    def owed(self) -> Decimal:
        """What they could pay now, with the whole fee of each of their teams."""
        return sum((one.account.owed for one in self.entries), NOTHING)

    @property
    def paid(self) -> Decimal:
        return sum((one.account.paid for one in self.entries), NOTHING)

    @property
    def is_here(self) -> bool:
        return bool(self.of_today) and all(one.is_here for one in self.of_today)


def entries_of(states: Iterable[State]) -> list[Entry]:
    """List the events' entries, each once. Their accounts add up to the festival's takings."""
    return [entry for state in states for entry in (*_entrants(state), *_applicants(state.tournament))]


def received_by_means(found: Iterable[Entry]) -> dict[str, Decimal]:
    """Add up what was received by each means of payment. The key is "" where nobody gave it."""
    totals = defaultdict[str, Decimal](Decimal)
    for payment in (payment for entry in found for payment in entry.account.received):
        totals[payment.means] += payment.amount or NOTHING
    return {means: total for means, total in totals.items() if total}


def visitors(found: Sequence[Entry]) -> list[Attendee]:
    """Gather entries by person, in the order of surnames."""
    people: dict[str, Attendee] = {}
    by_name = defaultdict[str, list[Attendee]](list)
    waiting_names = {name_key(one.name) for entry in found if not entry.number for one in entry.players}
    stored = Person.objects.in_bulk(
        {
            one.person_id
            for entry in (found if waiting_names else ())
            for one in entry.players
            if one.person_id and name_key(one.name) in waiting_names
        }
    )
    for entry in sorted(found, key=lambda one: not one.number):
        for place, player in enumerate(entry.players):
            namesakes = by_name[name_key(player.name) if waiting_names else ""]
            known = player.person_id or _same_applicant(player, namesakes, stored)
            key = str(known or f"w{entry.application_id}-{place}")
            if key not in people:
                people[key] = Attendee(key, player)
                namesakes.append(people[key])
            people[key].entries.append(entry)
    days = _events_of_today({entry.tournament for entry in found})
    for visitor in people.values():
        visitor.entries.sort(key=lambda one: one.tournament.pk)
        visitor.of_today = [one for one in visitor.entries if one.may_check_in and one.tournament in days]
    return sorted(people.values(), key=lambda one: (fold_name(one.player.parts.surname), fold_name(one.name)))


def _same_applicant(player: NewPlayer, namesakes: Sequence[Attendee], stored: dict[int, Person]) -> str:
    """Give the key of the one namesake whom the matcher takes for this applicant, or ""."""
    known = ((one, stored.get(one.player.person_id or 0) or one.player) for one in namesakes)
    matches = ((one, compare(profile_of(player), profile_of(who))) for one, who in known)
    alike = [one for one, match in matches if match.verdict == Sameness.SAME]
    return alike[0].key if len(alike) == 1 else ""


def _events_of_today(events: set[Tournament]) -> set[Tournament]:
    """Keep the events of today, or else of tomorrow, or else those that are past. Undated ones always stay.

    So money that is taken a week ahead checks nobody in.
    """
    today, undated = timezone.localdate(), {one for one in events if not one.date}
    for day in (today, today + timedelta(days=1)):
        if held := {one for one in events if one.date and one.date <= day <= (one.last_date or one.date)}:
            return held | undated
    return {one for one in events if not one.date or one.date < today}


def _entrants(state: State) -> Iterable[Entry]:
    is_new_morning = entries.is_a_new_morning(state.tournament)
    for number, account in entries.entry_accounts(state).items():
        entrant = account.entrant
        yield Entry(
            state.tournament,
            entrant.name,
            [NewPlayer(one.name, one.club, surname=one.surname, person_id=one.id) for one in entrant.players],
            EntryStanding.WITHDRAWN if entrant.withdrawn else EntryStanding.ENTERED,
            account,
            account.note,
            number,
            entrant.checked_in and not is_new_morning,
        )


def _applicants(tournament: Tournament) -> Iterable[Entry]:
    if not (applications := entries.open_applications(tournament)):
        return
    prices = Prices(tournament)
    for application in applications:
        applying = entries.applicant(application)
        standing = (
            EntryStanding.PENDING
            if application.status == Application.Status.PENDING
            else EntryStanding.WAITING
        )
        account = entries.applicant_account(prices, applying)
        yield Entry(
            tournament,
            applying.name,
            applying.players,
            standing,
            account,
            applying.note,
            application_id=application.pk,
        )
