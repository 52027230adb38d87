"""A season's ratings as they stand, carried on from a checkpoint so that past events are not rated again.

A checkpoint holds the digest of all that it was made from, and is ignored once that has changed.
"""

import hashlib
from typing import NamedTuple

from seasons.models import RatingCheckpoint, Season
from seasons.rating import parameters
from seasons.rating.pool import RatingPool
from seasons.selectors.book import SeasonBook
from seasons.selectors.summaries import SUMMARY_VERSION
from seasons.selectors.timeline import Timeline

# Raise it when a change of the code, other than of `parameters`, would change any rating.
CHECKPOINT_VERSION = 1


class PresentRatings(NamedTuple):
    """Each person's rating today, including those who have a starting rating and no game yet.

    `checkpoint` is a newer checkpoint for the caller to store, or None if there is none.
    """

    by_person: dict[int, int]
    checkpoint: RatingCheckpoint | None


def present_ratings(season: Season, tournament_id: int | None = None) -> PresentRatings:
    """Rate the events after the season's checkpoint, or all of them if the checkpoint is out of date.

    The new checkpoint stops before the day of this tournament (by default the last event), since that day's
    results are still changing.
    """
    timeline = Timeline(season)
    stored = RatingCheckpoint.objects.filter(season=season).first()
    book, first_ratings, pool = _resume(timeline, stored) or _start(timeline)
    starting, settled = book.starting_ratings(first_ratings), _count_settled(timeline, tournament_id)
    checkpoint = None
    for count, event in enumerate(book.rated_events(), book.skipped + 1):
        pool.play(event)
        if count == settled:
            met = book.first_ratings(count) | first_ratings
            checkpoint = RatingCheckpoint(
                season=season,
                events=count,
                digest=_digest(timeline, count, starting),
                first_ratings=list(met.items()),
                pool=pool.saved(),
            )
    imported = {
        pk: rating for _season, own in sorted(timeline.imported.items()) for pk, rating in own.items()
    }
    return PresentRatings(imported | {pk: one.value for pk, one in pool.latest().items()}, checkpoint)


class _Start(NamedTuple):
    """The events that are left to rate, and what the earlier ones gave."""

    book: SeasonBook
    first_ratings: dict[int, int | None]
    pool: RatingPool


def _resume(timeline: Timeline, stored: RatingCheckpoint | None) -> _Start | None:
    if not stored:
        return None
    book, first_ratings = SeasonBook(timeline.season, timeline, stored.events), dict(stored.first_ratings)
    if stored.digest != _digest(timeline, stored.events, book.starting_ratings(first_ratings)):
        return None
    return _Start(book, first_ratings, RatingPool.restored(stored.pool))


def _start(timeline: Timeline) -> _Start:
    book = SeasonBook(timeline.season, timeline)
    return _Start(book, {}, RatingPool(book.starting_ratings()))


def _count_settled(timeline: Timeline, tournament_id: int | None) -> int:
    """Count the events that come before the tournament, and before the others of its date."""
    events = timeline.events
    if not (own := next((one for one in events if one.id == tournament_id), events[-1] if events else None)):
        return 0
    return next(
        place for place, one in enumerate(events) if one is own or (own.date and one.date == own.date)
    )


def _digest(timeline: Timeline, count: int, starting: dict[int, int]) -> str:
    """Digest all that the ratings after the first `count` events rest on.

    Every starting rating is included, since together they set the level of the first event.
    """
    sources = [
        CHECKPOINT_VERSION,
        SUMMARY_VERSION,
        [value for name, value in vars(parameters).items() if name.isupper()],
        timeline.lineage,
        [
            (one.id, one.season, one.revision, timeline.days[one.id].toordinal())
            for one in timeline.events[:count]
        ],
        sorted(starting.items()),
        sorted((season, sorted(own.items())) for season, own in timeline.imported.items()),
        sorted(timeline.known_here_as.items()),
    ]
    return hashlib.sha256(repr(sources).encode()).hexdigest()
