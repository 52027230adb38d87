"""Who is at a table of another tournament of the festival."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.db.models.functions import Coalesce

from tournaments.models import Member, Pairing, Tournament
from tournaments.selectors.entrants.roster import RosterEntrant


def neighbours(tournament: Tournament) -> QuerySet[Tournament]:
    """Find the festival's other open tournaments that may share this one's hall.

    One that ended before this one's date is left out, even if it has a game left open.
    """
    others = tournament.festival.tournaments.filter(closed=False).exclude(pk=tournament.pk)
    if not tournament.date:
        return others
    past = others.annotate(end=Coalesce("last_date", "date")).filter(end__lt=tournament.date)
    return others.exclude(pk__in=past.values("pk"))


def playing_elsewhere(tournament: Tournament, entrants: Iterable[RosterEntrant]) -> list[RosterEntrant]:
    games = Pairing.objects.filter(
        round__tournament__in=neighbours(tournament), round__published=True, table__isnull=False
    )
    seated = Member.objects.filter(
        entrant__seats__pairing__in=games.exclude(results__is_current=True), last_round=None
    )
    people = set(seated.values_list("person", flat=True))
    return [one for one in entrants if any(player.id in people for player in one.players)]
