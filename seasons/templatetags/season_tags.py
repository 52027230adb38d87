"""Tags by which the tournaments' templates show seasons, so that their views need not import this app."""

from django import template
from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, QuerySet

from seasons import wording
from seasons.models import Event, Season
from tournaments.models import Festival, Member, Person, Role, Tournament
from tournaments.selectors.setup.access import festivals_of

SEASONS_LISTED = 12
EVENTS_LOOKED_AT = 12

register = template.Library()
register.filter("figure", wording.figure)
register.filter("column_title", wording.column_title)


@register.simple_tag
def seasons_of(tournament: Tournament) -> QuerySet[Season]:
    return Season.objects.filter(events__tournament=tournament)


@register.simple_tag
def seasons_with_a_page(person: Person, members: list[Member], festivals: QuerySet[Festival]) -> list[Season]:
    """List the seasons of these entries in which the person has a page, among those of `festivals`."""
    if person.is_unlisted:
        return []
    homes = festivals.filter(organisation=person.organisation_id)
    seasons = Season.objects.filter(
        festival__in=homes, events__tournament__in=[one.entrant.tournament_id for one in members]
    )
    # A page begins with the first result that counts, which the latest few events are enough to find.
    events = Event.objects.filter(season__in=seasons, tournament__entrants__members__person=person)
    latest = events.select_related("season").defer("games").order_by("-tournament")[:EVENTS_LOOKED_AT]
    own = set(
        person.memberships.filter(entrant__tournament__in=[one.tournament_id for one in latest]).values_list(
            "pk", flat=True
        )
    )
    return list({one.season: None for one in latest if any(place[0] in own for place in one.places)})


@register.simple_tag
def seasons_run_by(user: User) -> QuerySet[Season]:
    seasons = Season.objects.filter(festival__in=festivals_of(user, Role.ORGANISER))
    return seasons.annotate(is_followed=Exists(Season.objects.filter(follows=OuterRef("pk"))))


@register.simple_tag
def listed_seasons() -> QuerySet[Season]:
    return Season.objects.filter(festival__listed=True)[:SEASONS_LISTED]


@register.simple_tag
def has_seasons(festival: Festival) -> bool:
    return Season.objects.filter(festival__organisation=festival.organisation_id).exists()
