"""Making one entrant of a player who was entered twice."""

from django.db.models import F
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.likeness import Likeness, likeness
from tournaments.log_events import LogEvent
from tournaments.models import Application, Entrant, Pairing, Person, Result, Seat, Tournament
from tournaments.ranking import ResultKind
from tournaments.selectors import finalists
from tournaments.selectors.games import Game
from tournaments.selectors.people import tournaments_with_both
from tournaments.selectors.roster import RosterEntrant
from tournaments.selectors.state import State
from tournaments.services.entrants.entering import delete_entrant, find_entrant
from tournaments.services.people.directory import absorb
from tournaments.services.rounds import seating
from tournaments.services.writing import Actor, Change, changing


def merge(actor: Actor, tournament: Tournament, kept_number: int, double_number: int) -> None:
    """Merge a double into the kept entrant, who keeps in each round the game that was really played."""
    with changing(actor, tournament) as change:
        kept, double = find_entrant(tournament, kept_number), find_entrant(tournament, double_number)
        if kept == double:
            raise Refusal(RefusalCode.INVALID, _("Choose two different entrants."))
        change.names(kept_number, double_number)
        state = State(tournament)
        if double_number in finalists.with_a_place(state):
            message = _(
                "%(name)s is a finalist. Merge the two from that entrant’s page, then correct the name there."
            )
            raise Refusal(RefusalCode.FINALS_BEGUN, message % {"name": state.entrants[double_number]})
        seating.delete_pairings(Pairing.objects.filter(seats__entrant=double, round__published=False))
        entrants = [state.entrants[double_number], state.entrants[kept_number]]
        for round_ in state.published:
            seats = [(game, entrant) for entrant in entrants if (game := state.game_of(entrant, round_))]
            if len(seats) == len(entrants):
                _vacate_one(tournament, seats)
        double.seats.filter(round__published=True).update(entrant=kept)
        people = list(double.members.values_list("person_id", flat=True))
        _take_missing_details(change, kept, double)
        change.log(LogEvent.ENTRANT_MERGED, entrant=kept.pk, players=people)
        Application.objects.filter(entrant=double).update(entrant=kept)
        delete_entrant(double)


def _take_missing_details(change: Change, kept: Entrant, double: Entrant) -> None:
    kept.withdrawn &= double.withdrawn
    kept.checked_in |= double.checked_in
    kept.fixed_table = kept.fixed_table or double.fixed_table
    kept.fee = double.fee if kept.fee is None else kept.fee
    kept.paid = double.paid if kept.paid is None else kept.paid + (double.paid or 0)
    kept.note = " ".join(filter(None, dict.fromkeys((kept.note, double.note))))[: limits.TEXT]
    kept.save()
    ours, theirs = (list(one.members.filter(last_round=None)) for one in (kept, double))
    for member in ours:
        # A team's players may be in either order, and its partner may be someone else.
        same = [one for one in theirs if likeness(one.person.parts, member.person.parts) != Likeness.OTHER]
        for twin in theirs if len(ours) == len(theirs) == 1 else same[:1]:
            for detail in ("club", "category"):
                setattr(member, detail, getattr(member, detail) or getattr(twin, detail))
            if not member.rating or (twin.has_own_rating and not member.has_own_rating):
                member.rating, member.rating_source = twin.rating, twin.rating_source
            member.save()
            if _may_become_one(member.person, twin.person, kept.tournament_id):
                absorb(change, member.person, twin.person)


def _may_become_one(one: Person, other: Person, tournament_id: int) -> bool:
    if one == other or one.is_anonymous or other.is_anonymous:
        return False
    return not tournaments_with_both(one, other).exclude(pk=tournament_id).exists()


def _vacate_one(tournament: Tournament, seats: list[tuple[Game, RosterEntrant]]) -> None:
    if seats[0][0] is seats[1][0] and not seats[0][0].is_played:
        return seating.delete_pairings(Pairing.objects.filter(pk=seats[0][0].id))
    empty = [(game, entrant) for game, entrant in seats if not game.second or _forfeited(game, entrant)]
    if not empty and seats[0][0].is_free:
        message = _("These two played each other, in game %(number)s. Remove that game first.")
        raise Refusal(RefusalCode.BOTH_PLAYED, message % {"number": seats[0][0].round})
    if not empty:
        message = _("Both have a game in round %(number)s. Record a forfeit for one, or free its table.")
        raise Refusal(RefusalCode.BOTH_PLAYED, message % {"number": seats[0][0].round})
    game, entrant = empty[0]
    if not game.second:
        return seating.delete_pairings(Pairing.objects.filter(pk=game.id))
    # The opponent keeps the forfeit's spread. A win with no opponent can only be a bye.
    Seat.objects.filter(pairing=game.id, entrant=entrant.id).delete()
    Seat.objects.filter(pairing=game.id).update(position=Seat.FIRST)
    Pairing.objects.filter(pk=game.id).update(table=None, version=F("version") + 1)
    results = Result.objects.filter(pairing=game.id, live=True)
    if game.kind == ResultKind.DOUBLE_FORFEIT:
        results.update(kind=ResultKind.FORFEIT)
    else:
        results.update(kind=ResultKind.BYE, first_score=tournament.forfeit_spread)
    return None


def _forfeited(game: Game, entrant: RosterEntrant) -> bool:
    own = ResultKind.FIRST_FORFEIT if entrant is game.first else ResultKind.SECOND_FORFEIT
    return game.is_confirmed and game.kind in (own, ResultKind.DOUBLE_FORFEIT)
