"""Tags by which the tournaments' templates show seasons, so that their views need not import this app."""

from django import template
from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef, QuerySet

from seasons import wording
from seasons.models import Season
from tournaments.models import Festival, Role, Tournament
from tournaments.selectors.setup.access import festivals_of

SEASONS_LISTED = 12

register = template.Library()
register.filter("figure", wording.figure)
register.filter("column_title", wording.column_title)


@register.simple_tag
def seasons_of(tournament: Tournament) -> QuerySet[Season]:
    return Season.objects.filter(events__tournament=tournament)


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
