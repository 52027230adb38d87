"""Entering players and teams, and removing them."""

from collections.abc import Iterable, Iterator, Sequence

from django.db.models import Max, prefetch_related_objects
from django.db.models.functions import Greatest
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.identity import payments
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.identity.placeholders import is_placeholder
from tournaments.models import Entrant, Member, Pairing, Round, Seat, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.selectors.entrants.entries import entry_accounts
from tournaments.selectors.state import State
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.entrants import fees, seeding
from tournaments.services.entrants.doubles import point_out_doubles
from tournaments.services.people.leaving import letting_go
from tournaments.services.people.recognising import Recognised, Recogniser
from tournaments.services.rounds import seating
from tournaments.services.setup.categories import CategoryList
from tournaments.services.validation import require_valid_fields
from tournaments.services.writing import Actor, Change, changing
from tournaments.text import tidy
from tournaments.wording import money


def find_entrant(tournament: Tournament, number: int) -> Entrant:
    if entrant := tournament.entrants.filter(number=number).first():
        return entrant
    raise Refusal(RefusalCode.NOT_FOUND, _("There is no entrant number %(number)s.") % {"number": number})


def next_round_number(tournament: Tournament) -> int:
    return tournament.rounds.filter(published=True).count() + 1


def enter_entrant(actor: Actor, tournament: Tournament, new: NewEntrant) -> Entrant:
    """Enter a player or a team, even if the tournament is full.

    Use `applications.enter_or_queue` to respect the capacity.
    """
    with changing(actor, tournament) as change:
        require_someone(new.players)
        return add_entrants(change, tournament, [new], asks=True)[0]


def add_entrants(
    change: Change,
    tournament: Tournament,
    news: Sequence[NewEntrant],
    *,
    asks: bool = False,
    is_compared: bool = False,
) -> list[Entrant]:
    """Save new entrants, each with the number that it asks for if that is free.

    With `asks`, the desk is asked about anyone who may be known or entered already. `is_compared` skips the
    search for doubles, for a caller that has made it.
    """
    if not news:
        return []
    entrants = numbered_rows(tournament, news)
    recogniser = Recogniser.of(change, tournament, asks=asks)
    if any(len(new.players) > 1 for new in news):
        recogniser.free_the_withdrawn(tournament)
    if not is_compared:
        point_out_doubles(change, tournament, news, asks=asks)
    Entrant.objects.bulk_create(entrants)
    people = recogniser.people_for(one for new in news for one in new.players)
    categories, in_order = CategoryList(tournament), iter(people)
    members = Member.objects.bulk_create(
        member
        for entrant, new in zip(entrants, news, strict=True)
        for member in members_of(entrant, new, in_order, categories)
    )
    change.log(LogEvent.ENTRANT_ENTERED, players=[one.person.pk for one in people])
    seeding.update_ratings(change, members)
    if any(new.ledger for new in news):
        fees.note_fees(tournament)
    return entrants


def numbered_rows(tournament: Tournament, news: Sequence[NewEntrant]) -> list[Entrant]:
    """Make the unsaved rows of new entrants, who play from the next round."""
    if tournament.entrants.count() + len(news) > limits.ENTRANTS:
        message = _("A tournament has at most %(limit)s entrants.") % {"limit": limits.ENTRANTS}
        raise Refusal(RefusalCode.LIMIT, message)
    first_round = next_round_number(tournament)
    return [
        new_entrant_row(tournament, new, number=number, first_round=first_round)
        for new, number in zip(news, _numbers(tournament, news), strict=True)
    ]


def new_entrant_row(
    tournament: Tournament, new: NewEntrant, *, number: int = 1, first_round: int = 1
) -> Entrant:
    """Check an entrant's own details, and return its unsaved row."""
    if not 1 <= len(new.players) <= limits.TEAM_SIZE:
        message = _("An entrant is 1 to %(limit)s players.") % {"limit": limits.TEAM_SIZE}
        raise Refusal(RefusalCode.INVALID, message)
    entrant = Entrant(
        tournament=tournament,
        number=number,
        team_name=tidy(new.team_name),
        withdrawn=bool(new.withdrawn),
        first_round=first_round,
        fee=new.fee,
        payments=payments.to_json(new.ledger),
        note=tidy(new.note),
    )
    require_valid_fields(entrant)
    fees.require_valid_payments(new.ledger)
    return entrant


def require_someone(players: Iterable[NewPlayer]) -> None:
    """Refuse a typed name that stands for nobody, such as "Bye"."""
    for player in players:
        if is_placeholder(player.name) and not player.person_id:
            message = _(
                "“%(name)s” stands for nobody, and a bye needs no entrant. For a person, give the whole name."
            )
            raise Refusal(RefusalCode.INVALID, message % {"name": player.name}, field="name")


def require_a_partner(new: NewEntrant) -> None:
    if len(new.players) == 1:
        raise Refusal(RefusalCode.INVALID, _("A team needs at least two players."), field="name1")


def new_member(entrant: Entrant, place: int, who: Recognised, typed: NewPlayer, category: str) -> Member:
    member = Member(
        entrant=entrant,
        place=place,
        club=tidy(typed.club),
        category=category,
        rating=typed.rating,
        rating_source=Member.RatingSource.RECALLED if typed.is_rating_recalled else Member.RatingSource.TYPED,
    )
    who.seat(member)
    require_valid_fields(member)
    return member


def remove_entrant(actor: Actor, tournament: Tournament, number: int) -> None:
    with changing(actor, tournament) as change:
        remove_entrants(change, tournament, [find_entrant(tournament, number)])


def remove_entrants(change: Change, tournament: Tournament, entrants: list[Entrant]) -> None:
    """Remove these entrants. If any of them has been paired, refuse and remove none."""
    # A finalist who rests has no seat yet.
    finals = tournament.rounds.filter(published=True, stage=Round.Stage.FINALS).first()
    seats = Seat.objects.filter(entrant__in=entrants, round__published=True)
    if seats.exists() or (finals and any(one.number in finals.qualifiers for one in entrants)):
        message = _(
            "This entrant has been paired. Withdraw them, so that their opponents keep their results."
        )
        raise Refusal(RefusalCode.ALREADY_PAIRED, message)
    _foretell_payments_lost(change, tournament, entrants)
    seating.delete_pairings(Pairing.objects.filter(seats__entrant__in=entrants))
    prefetch_related_objects(entrants, "members")
    for entrant in entrants:
        change.log(LogEvent.ENTRANT_REMOVED, players=[one.person_id for one in entrant.members.all()])
    delete_entrants(entrants)


def delete_entrants(entrants: Sequence[Entrant]) -> None:
    """Delete entrants of one tournament. Their numbers are not given again, unless no entrant is left."""
    with letting_go(Member.objects.filter(entrant__in=entrants)):
        Entrant.objects.filter(pk__in=[one.pk for one in entrants]).delete()
    row = Tournament.objects.filter(pk=entrants[0].tournament_id)
    row.update(retired_number=Greatest("retired_number", max(one.number for one in entrants)))
    row.filter(entrants=None).update(retired_number=0)


def _foretell_payments_lost(change: Change, tournament: Tournament, entrants: Sequence[Entrant]) -> None:
    payers = [one for one in entrants if one.holds_money]
    accounts = entry_accounts(State(tournament)) if payers else {}
    for account in (accounts[one.number] for one in payers if accounts[one.number].paid):
        sentence = _("%(name)s has paid %(amount)s, which will leave the totals.")
        values = {"name": account.entrant, "amount": money.amount(account.paid, tournament.festival.currency)}
        change.foretell(Consequence(("paid", account.entrant.id), sentence % values))


def members_of(
    entrant: Entrant, new: NewEntrant, people: Iterator[Recognised], categories: CategoryList
) -> list[Member]:
    """Build an entrant's unsaved members. A partner with no category takes that of the team."""
    team = [(typed.as_person(who.person.pk), who) for typed, who in zip(new.players, people, strict=False)]
    given = [(categories.name_for(typed.category), who.person.birth_year) for typed, who in team]
    # A copied category goes on following the birth year, if the year gives the same one here.
    untyped = categories.for_team(
        [
            ("" if typed.is_category_derived else name, year)
            for (typed, _who), (name, year) in zip(team, given, strict=True)
        ]
    )
    members = []
    for place, ((typed, who), name) in enumerate(zip(team, categories.for_team(given), strict=True)):
        members.append(member := new_member(entrant, place, who, typed, name))
        follows = not given[place][0] or (typed.is_category_derived and untyped[place] == name)
        member.is_category_derived = bool(name and follows)
    return members


def _numbers(tournament: Tournament, news: Sequence[NewEntrant]) -> list[int]:
    taken = set(tournament.entrants.values_list("number", flat=True))
    stored = tournament.entrants.aggregate(highest=Max("number"))["highest"] or 0
    retired = Tournament.objects.values_list("retired_number", flat=True).get(pk=tournament.pk)
    highest = max([stored, retired, *(new.number or 0 for new in news)])
    numbers = []
    for new in news:
        number = new.number if new.number and new.number not in taken else (highest := highest + 1)
        taken.add(number)
        numbers.append(number)
    return numbers
