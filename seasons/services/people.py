"""Keeps seasons right when people are merged, parted, anonymised or replaced by stand-ins."""

from collections.abc import Collection, Mapping
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from seasons.models import Event, Season, StartingRating
from seasons.selectors.starting import ratings_by_season, rows_of
from seasons.services.ratings import ratings_that_seed
from tournaments.models import Member, Person, Seat
from tournaments.models.festival import new_revision
from tournaments.selectors.people.typed_texts import TextField
from tournaments.services.writing import Change

TYPED_TEXTS = (
    TextField(Season, "name", _("Name of the season"), "festival", ("desk:season", "slug")),
    TextField(Season, "slug", _("Short name in the address"), "festival", ("desk:season", "slug")),
)


def renew_events_of_a_double(double: Person, **_signal: Any) -> None:
    """Outdate the checkpoints of a merged double's events, which rated the double as someone else."""
    _renew_events_of([double.pk])


def tell_which_rating_stays(change: Change, kept: Person, double: Person, **_signal: Any) -> None:
    """Warn the organiser when two people who are merged had different starting ratings in one season."""
    seasons = Season.objects.filter(starting_ratings__in=rows_of([double.pk])).in_bulk()
    for pk, listed in ratings_by_season(list(seasons)).items():
        if kept.pk in listed and listed[kept.pk] != listed[double.pk]:
            sentence = gettext(
                "Both had a starting rating in “%(season)s”: %(kept)s and %(double)s. "
                "Only one counts now. Check it under “Starting ratings”."
            )
            change.remark(
                sentence % {"season": seasons[pk], "kept": listed[kept.pk], "double": listed[double.pk]}
            )


def give_each_their_rating(people: Collection[Person], **_signal: Any) -> None:
    """After people are parted, reseed those of them who have not yet been seated in their tournament.

    Each also stays known to the festivals of the seasons in which they have a starting rating.
    """
    _renew_events_of([person.pk for person in people])
    for person in people:
        person.festivals.add(*rows_of([person.pk]).values_list("season__festival", flat=True))
    seeded = Member.objects.filter(person__in=people, rating_source=Member.RatingSource.SEASON)
    seated = Seat.objects.filter(round__published=True, entrant__members__in=seeded).values("entrant")
    for member in seeded.exclude(entrant__in=seated).select_related("entrant__tournament"):
        if season := ratings_that_seed(member.entrant.tournament, is_writing=True):
            member.rating = season.by_person.get(member.person_id)
            member.save(update_fields=["rating"])


def rate_the_stand_ins(festivals: Collection[int], stand_ins: Mapping[int, int], **_signal: Any) -> None:
    """Hand the starting ratings of these festivals' seasons to those who stand in for their people."""
    Event.objects.filter(tournament__festival__in=festivals).update(revision=new_revision())
    ratings = list(StartingRating.objects.filter(season__festival__in=festivals, person__in=stand_ins))
    for rating in ratings:
        rating.person_id = stand_ins[rating.person_id]
    StartingRating.objects.bulk_update(ratings, ["person"], batch_size=200)


def _renew_events_of(people: Collection[int]) -> None:
    entered = Member.objects.filter(person__in=people).values("entrant__tournament")
    Event.objects.filter(tournament__in=entered).update(revision=new_revision())
