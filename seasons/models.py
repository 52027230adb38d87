from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.models import Festival, Person, Tournament
from tournaments.models.festival import new_revision
from tournaments.models.tournament import between

MOST_EVENTS = 500


class Season(models.Model):
    class Ranking(models.TextChoices):
        POINTS = "points", _("Points for places")
        WINS = "wins", _("Wins, then spread")
        RATING = "rating", _("Rating")

    # The season's home: the organisers of this festival run it, under this festival's lock.
    festival = models.ForeignKey(Festival, models.PROTECT, related_name="seasons")
    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(_("Name of the season"), max_length=limits.NAME)
    ranking = models.CharField(_("Ranked by"), max_length=10, choices=Ranking, default=Ranking.POINTS)
    # The points of each place, the last for all who follow. If empty, points depend on the size of the field.
    scale = models.JSONField(_("Points for each place"), default=list, blank=True)
    best_results = models.PositiveSmallIntegerField(
        _("Best results that count"), null=True, blank=True, validators=between(1, MOST_EVENTS)
    )
    seeds_by_rating = models.BooleanField(_("Seed round 1 by the season’s ratings"), default=True)
    starts_from_entry_ratings = models.BooleanField(
        _("Start a newcomer from the rating on the entry list"), default=True
    )
    # The earlier season whose ratings this one carries on.
    follows = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="followers")

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name


class Event(models.Model):
    """A tournament in a season, with its summary from `selectors/summaries.py`, renewed at each write."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="events")
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="season_events")
    # A summary of another version is ignored, and the tournament is read instead.
    summary_version = models.PositiveSmallIntegerField(default=0)
    # Both are empty while the event does not count.
    places = models.JSONField(default=list)
    games = models.JSONField(default=list)
    # Renewed with the summary, and when one of its members becomes another person.
    revision = models.CharField(max_length=24, default=new_revision)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "tournament"], name="once_in_a_season")]


class RatingCheckpoint(models.Model):
    """The ratings after the first `events` of a season's timeline. See `selectors/present_ratings.py`."""

    season = models.OneToOneField(Season, models.CASCADE, primary_key=True, related_name="+")
    events = models.PositiveIntegerField()
    digest = models.CharField(max_length=64)
    # Pairs of a person and the rating on their first entry list.
    first_ratings = models.JSONField()
    pool = models.JSONField()


class StartingRating(models.Model):
    season = models.ForeignKey(Season, models.CASCADE, related_name="starting_ratings")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    rating = models.PositiveSmallIntegerField(validators=between(0, limits.RATING))

    class Meta:
        constraints = [models.UniqueConstraint(fields=["season", "person"], name="one_starting_rating")]
