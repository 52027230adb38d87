"""Who is at a table of another tournament of the festival, and who is wanted at two tables at once."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce

from tournaments.models import Pairing, Tournament
from tournaments.selectors.entrants.roster import PublicPlayer, RosterEntrant
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.setup.festivals import LONGEST_BREAK
from tournaments.selectors.state import State, cached_per_state


class SeatElsewhere(NamedTuple):
    """A person's seat at a game of another tournament, which has no result yet."""

    person_id: int
    game_id: int
    table: int
    event_id: int
    event_name: str


class DoubleSeat(NamedTuple):
    player: PublicPlayer
    places: list[tuple[Tournament, Game]]


def neighbours(tournament: Tournament) -> QuerySet[Tournament]:
    """Find the festival's other open tournaments that may share this one's hall.

    One that ended before this one's date is left out, even if it has a game left open. Rounds may run over,
    though, so yesterday's tournament counts unless it is free play.
    """
    others = Tournament.objects.filter(festival=tournament.festival_id, closed=False).exclude(
        pk=tournament.pk
    )
    if not tournament.date:
        return others
    long_before = date.fromordinal(max(tournament.date.toordinal() - LONGEST_BREAK.days, 1))
    has_stopped = Q(format=Tournament.Format.FREE_PLAY) | Q(is_over=True) | Q(end__lt=long_before)
    past = others.annotate(end=Coalesce("last_date", "date")).filter(has_stopped, end__lt=tournament.date)
    return others.exclude(pk__in=past.values("pk"))


def seats_elsewhere(tournament: Tournament) -> list[SeatElsewhere]:
    games = Pairing.objects.filter(
        round__tournament__in=neighbours(tournament), round__published=True, table__isnull=False
    )
    seats = games.exclude(results__is_current=True).filter(
        Q(seats__entrant__members__last_round=None)
        | Q(seats__entrant__members__last_round__gte=F("round__number")),
        seats__entrant__members__first_round__lte=F("round__number"),
    )
    columns = "seats__entrant__members__person", "pk", "table", "round__tournament", "round__tournament__name"
    return [SeatElsewhere(*row) for row in seats.order_by("table", "pk").values_list(*columns)]


def playing_elsewhere(
    tournament: Tournament, entrants: Iterable[RosterEntrant]
) -> dict[RosterEntrant, SeatElsewhere]:
    seats = {seat.person_id: seat for seat in seats_elsewhere(tournament)}
    return {one: seats[player.id] for one in entrants for player in one.players if player.id in seats}


@cached_per_state
def seats_taken(state: State) -> list[tuple[PublicPlayer, RosterEntrant, Game]]:
    """List who sits at each game that is being played: it has a table, and no result was sent or entered."""
    games = () if state.tournament.closed else (one for one in state.missing if one.table and not one.status)
    return [
        (player, entrant, game)
        for game in games
        for entrant in game.entrants
        for player in entrant.members
        if player.plays_in(game.round)
    ]


def at_two_tables(states: Iterable[State]) -> list[DoubleSeat]:
    """Find the people who have a game to play in more than one of these events."""
    players: dict[int, PublicPlayer] = {}
    places = defaultdict(list)
    for state in states:
        for player, _entrant, game in seats_taken(state):
            players[player.id] = player
            places[player.id].append((state.tournament, game))
    return [
        DoubleSeat(players[person], found)
        for person, found in places.items()
        if found[0][0] is not found[-1][0]
    ]
