"""A season's ratings as they seed a tournament."""

from typing import Any

from django.db.models import Count
from django.utils.translation import gettext as _

from seasons.models import RatingCheckpoint, Season
from seasons.selectors.present_ratings import present_ratings
from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Member, Tournament
from tournaments.models.lock import write_lock
from tournaments.selectors.entrants.seeding import SeasonRatings, SeedingRating
from tournaments.services.entrants import seeding
from tournaments.services.filling_in import skipped_if_unreadable
from tournaments.services.writing import Actor, changing

FEW_EVENTS = 10


def take_ratings(actor: Actor, season: Season, tournament: Tournament) -> int:
    """Give a tournament's players their ratings in the season, and return how many changed."""
    with changing(actor, tournament, stays_in_it=True) as change:
        if tournament.rounds.filter(published=True).exists():
            message = _("Play has begun, so this tournament keeps the ratings that it began with.")
            raise Refusal(RefusalCode.PUBLISHED, message)
        if not season.events.filter(tournament=tournament).exists():
            raise Refusal(RefusalCode.NOT_FOUND, _("This tournament is not in that season."))
        ratings = _ratings_of(season, tournament, is_writing=True).by_person
        source = (
            Member.RatingSource.SEASON if season == _seeding_season(tournament) else Member.RatingSource.TAKEN
        )
        members = Member.objects.filter(entrant__tournament=tournament)
        taken = (
            SeedingRating(member, ratings[member.person_id], source, season.name)
            for member in members
            if member.person_id in ratings
        )
        return seeding.save_ratings(change, taken)


def ratings_that_seed(tournament: Tournament, is_writing: bool, **_signal: Any) -> SeasonRatings | None:
    """The present ratings of the season that seeds a tournament, if one does."""
    if not (season := _seeding_season(tournament)):
        return None
    return _ratings_of(season, tournament, is_writing=is_writing)


def make_missing_checkpoints(**_signal: Any) -> None:
    """Store a checkpoint for each long season in progress that lacks one, as after an upgrade."""
    present = Season.objects.filter(seeds_by_rating=True, followers=None)
    lacking = present.exclude(pk__in=RatingCheckpoint.objects.values("season"))
    for season in lacking.alias(count=Count("events")).filter(count__gt=FEW_EVENTS):
        with skipped_if_unreadable(f"season {season.pk}"), write_lock():
            if checkpoint := present_ratings(season).checkpoint:
                checkpoint.save()


def _seeding_season(tournament: Tournament) -> Season | None:
    return Season.objects.filter(events__tournament=tournament, seeds_by_rating=True).order_by("pk").last()


def _ratings_of(season: Season, tournament: Tournament, *, is_writing: bool) -> SeasonRatings:
    """Return the season's ratings, within the limits. During a write, also store the new checkpoint."""
    ratings, checkpoint = present_ratings(season, tournament.pk)
    if checkpoint and is_writing:
        checkpoint.save()
    return SeasonRatings(season.name, {pk: min(max(one, 0), limits.RATING) for pk, one in ratings.items()})
