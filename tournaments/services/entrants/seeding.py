"""Storing the rating that seeds each player, as `selectors/entrants/seeding.py` decides it."""

from collections.abc import Iterable

from tournaments.models import Member
from tournaments.models.log_events import LogEvent
from tournaments.selectors.entrants.seeding import SeedingRating, seeding_ratings, yet_to_be_seated
from tournaments.services.writing import Change


def update_ratings(change: Change, members: Iterable[Member] | None = None) -> int:
    """Update the ratings of these members, or of all who have yet to play, and return how many changed."""
    assert change.tournament
    chosen = list(yet_to_be_seated(change.tournament) if members is None else members)
    return save_ratings(change, seeding_ratings(change.tournament, chosen, is_writing=True))


def save_ratings(change: Change, ratings: Iterable[SeedingRating]) -> int:
    """Store these ratings, and return how many changed."""
    edited = [
        one for one in ratings if (one.rating, one.source) != (one.member.rating, one.member.rating_source)
    ]
    changed = [one for one in edited if one.rating != one.member.rating]
    for one in edited:
        one.member.rating, one.member.rating_source = one.rating, one.source
    Member.objects.bulk_update([one.member for one in edited], ["rating", "rating_source"], batch_size=200)
    if taken := [one for one in changed if one.season_name]:
        change.log(LogEvent.RATINGS_TAKEN, name=taken[0].season_name, count=len(taken))
    if edited:
        change.touch()
    return len(changed)
