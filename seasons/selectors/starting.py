"""The lists of ratings from which seasons start, as they are in force."""

from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from seasons.models import Season, StartingRating
from tournaments.models import Person
from tournaments.selectors.people.known import by_surname


class ListedRating(NamedTuple):
    """A person's starting rating. `row` is the id of the `StartingRating` that it comes from."""

    person: Person
    rating: int
    row: int


def ratings_by_season(seasons: Collection[int]) -> dict[int, dict[int, int]]:
    """Give the starting ratings by season, then by person."""
    found: dict[int, dict[int, int]] = {}
    rows = _weakest_first(StartingRating.objects.filter(season__in=seasons))
    for season, person, merged_into, rating in rows.values_list(
        "season", "person", "person__merged_into", "rating"
    ):
        found.setdefault(season, {})[merged_into or person] = rating
    return found


def list_in_force(season: Season) -> dict[int, ListedRating]:
    """Give a season's list by person, in the order of surnames, without those who were anonymised."""
    found = {}
    for row in _weakest_first(season.starting_ratings.select_related("person__merged_into")):
        person = row.person.merged_into or row.person
        if not person.is_anonymous:
            found[person] = ListedRating(person, row.rating, row.pk)
    return {person.pk: found[person] for person in by_surname(found)}


def rows_of(people: Collection[int] | QuerySet[Person]) -> QuerySet[StartingRating]:
    """Find these people's starting ratings, with those of the doubles merged into them.

    A double's rating stays on its own row, so that parting the two gives it back.
    """
    return StartingRating.objects.filter(Q(person__in=people) | Q(person__merged_into__in=people))


def latest_listed(people: QuerySet[Person], **_signal: Any) -> dict[int, int]:
    """Give each person's rating on the list of the latest season that has them."""
    rows = _weakest_first(rows_of(people)).values_list("person", "person__merged_into", "rating")
    return {merged_into or person: rating for person, merged_into, rating in rows}


def _weakest_first(rows: QuerySet[StartingRating]) -> QuerySet[StartingRating]:
    """Order the rows so that a person's last one counts: their own comes after those of their doubles."""
    return rows.alias(is_own=Q(person__merged_into=None)).order_by("season_id", "is_own", "pk")
