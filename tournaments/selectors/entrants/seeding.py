"""Deciding which rating seeds a player, for pairing, pages, exports and the API alike.

`services/entrants/seeding.py` stores that rating on the member. It is final once the entrant has a published
seat.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.dispatch import Signal
from django.utils import timezone

from tournaments.models import Member, Person, Seat, Tournament
from tournaments.selectors.state import State

Source = Member.RatingSource
# Sent with `tournament` and `is_writing`. A season that seeds it answers with its `SeasonRatings`.
season_ratings_needed = Signal()
# Sent with `people`. The answer has the rating of each who is on a list of ratings, by id.
listed_ratings_needed = Signal()


class SeasonRatings(NamedTuple):
    season_name: str
    by_person: Mapping[int, int]


class SeedingRating(NamedTuple):
    member: Member
    rating: int | None
    source: str
    season_name: str = ""


def seeding_ratings(
    tournament: Tournament, members: Sequence[Member], *, is_writing: bool = False
) -> list[SeedingRating]:
    """Give each member's rating: the typed one, else the season's, else that of their latest entry.

    Someone who was entered with no rating gets a season's, and none from an earlier entry.
    """
    open_ = [member for member in members if not member.has_own_rating]
    answers: Sequence[tuple[object, object]] = (
        season_ratings_needed.send(Tournament, tournament=tournament, is_writing=is_writing) if open_ else []
    )
    given = (answer for _receiver, answer in answers if isinstance(answer, SeasonRatings))
    season = next(given, SeasonRatings("", {}))
    recalled = {one.person_id for one in open_ if one.rating_source == Source.RECALLED}
    latest = _latest_ratings(tournament, recalled - season.by_person.keys())

    def due(member: Member) -> SeedingRating:
        if not member.has_own_rating and member.person_id in season.by_person:
            return SeedingRating(
                member, season.by_person[member.person_id], Source.SEASON, season.season_name
            )
        if member.rating_source == Source.RECALLED and member.person_id in latest:
            return SeedingRating(member, *latest[member.person_id])
        return SeedingRating(member, member.rating, member.rating_source)

    return [due(member) for member in members]


def listed_ratings(people: QuerySet[Person]) -> dict[int, int]:
    """Give, by id, the rating of those of these people who are on a list of ratings."""
    answers: Sequence[tuple[object, Any]] = listed_ratings_needed.send(Person, people=people)
    return {pk: rating for _receiver, ratings in answers for pk, rating in ratings.items()}


def yet_to_be_seated(tournament: Tournament) -> QuerySet[Member]:
    """Find the members whose entrant has no published seat, so that their rating can still change."""
    seated = Seat.objects.filter(round__tournament=tournament, round__published=True).values("entrant")
    return Member.objects.filter(entrant__tournament=tournament).exclude(entrant__in=seated)


def has_outdated_ratings(state: State) -> bool:
    """Whether pairing now would give anyone another rating than the one that is stored."""
    if state.current and all(state.game_of(one, state.current) for one in state.active):
        return False
    members = list(yet_to_be_seated(state.tournament).filter(entrant__withdrawn=False))
    return any(one.rating != one.member.rating for one in seeding_ratings(state.tournament, members))


def _latest_ratings(tournament: Tournament, people: Collection[int]) -> dict[int, tuple[int | None, str]]:
    """Give each person's rating in their latest other tournament, with the source to record for it here.

    A tournament with no date is taken to be today's.
    """
    if not people:
        return {}
    entries = Member.objects.filter(person__in=people, rating__isnull=False)
    entries = entries.exclude(entrant__tournament=tournament).exclude(rating_source=Source.RECALLED)
    rows = entries.values_list("entrant__tournament__date", "pk", "person", "rating", "rating_source")
    today = timezone.localdate()
    return {
        person: (rating, Source.RECALLED if source == Source.TYPED else Source.SEASON)
        for _day, _pk, person, rating, source in sorted(rows, key=lambda row: (row[0] or today, row[1]))
    }
