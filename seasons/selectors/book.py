"""One reading of a season, from which its table, ratings and people's pages all work."""

import datetime
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from django.db.models import Q

from seasons.models import Event, Season
from seasons.rating import RatedEvent, RatingHistory, rate
from seasons.selectors.summaries import SUMMARY_VERSION, Summary, summary_of
from seasons.selectors.timeline import Timeline, lineage
from tournaments.models import Festival, Member, Person
from tournaments.selectors.aftermath import Aftermath
from tournaments.text import fold_name

BOOKS_KEPT = 4


@dataclass(eq=False, slots=True)
class SeasonEvent:
    """An event and its places.

    `id` is the tournament's. `season` is the id of the latest season that holds it, among those being read.
    """

    id: int
    slug: str
    name: str
    date: datetime.date | None
    season: int
    places: list[list[Any]]

    @property
    def counts(self) -> bool:
        return bool(self.places)


class SeasonEntry(NamedTuple):
    person: int
    event: int
    club: str
    category: str
    rating: int | None
    rating_source: str


class SeasonPerson(NamedTuple):
    """The details of a person that a season's pages may show."""

    id: int
    name: str
    surname: str
    is_unlisted: bool
    is_anonymous: bool

    @property
    def has_page(self) -> bool:
        return not (self.is_unlisted or self.is_anonymous)


class SeasonBook:
    """A season's events, entries and people, read in a few queries however many events it has.

    A book may be shared between threads, so never change it. The timeline's first `skipped` events are not
    read, for a caller that has a checkpoint of them.
    """

    def __init__(self, season: Season, timeline: Timeline | None = None, skipped: int = 0) -> None:
        self.season, self.skipped, self._timeline = season, skipped, timeline or Timeline(season)
        ids = [event.id for event in self._timeline.events[skipped:]]
        self._rows = Event.objects.filter(season__in=self._timeline.lineage, tournament__in=ids)
        self._read_afresh: dict[int, Summary] = {}
        self.history = self._events()
        self.events = [event for event in self.history if event.season == season.pk]
        self.counted = [event for event in self.events if event.counts]
        members = Member.objects.filter(entrant__tournament__in=ids)
        columns = members.order_by().values_list(
            "pk", "person", "entrant__tournament", "club", "category", "rating", "rating_source"
        )
        here = self._timeline.known_here_as
        self.entries = {row[0]: SeasonEntry(here.get(row[1], row[1]), *row[2:]) for row in columns}
        shown = Person.objects.filter(Q(pk__in=members.values("person")) | Q(pk__in=here.values()))
        entered = {entry.person for entry in self.entries.values()}
        people = [row for row in shown.values_list(*SeasonPerson._fields) if row[0] in entered]
        by_surname = sorted(
            map(SeasonPerson._make, people), key=lambda one: (fold_name(one.surname), one.name, one.id)
        )
        self.people = {person.id: person for person in by_surname}
        self.cache: dict[str, Any] = {}

    def person_of(self, member_id: int) -> int | None:
        """Return the id of a member's person, or None if a write removed them during the reading."""
        entry = self.entries.get(member_id)
        return entry.person if entry and entry.person in self.people else None

    @cached_property
    def games(self) -> dict[int, list[tuple[int, int, int, int, int]]]:
        """Each counted event's games, as (first person, second person, their two scores, game id)."""
        stored = dict(self._rows.values_list("tournament", "games"))
        stored |= {pk: summary.games for pk, summary in self._read_afresh.items()}
        people = {pk: entry.person for pk, entry in self.entries.items() if entry.person in self.people}
        return {
            event.id: [
                (people[first], people[second], first_score, second_score, pk)
                for pk, first, second, first_score, second_score in stored.get(event.id, ())
                if first in people and second in people and people[first] != people[second]
            ]
            for event in self.history
            if event.counts
        }

    @cached_property
    def ratings(self) -> RatingHistory:
        return rate(self.rated_events(), self.starting_ratings())

    def rated_events(self) -> list[RatedEvent]:
        """List the events with their games. A later season's starting ratings apply from its first event."""
        timeline, events = self._timeline, []
        imported = {pk: own for pk, own in timeline.imported.items() if pk != timeline.lineage[-1]}
        for event in timeline.events[: self.skipped]:
            imported.pop(event.season, None)
        for read in self.history:
            games = [game[:4] for game in self.games.get(read.id, ())]
            events.append(RatedEvent(read.id, timeline.days[read.id], games, imported.pop(read.season, {})))
        return events + [RatedEvent(None, datetime.date.max, [], imported[pk]) for pk in sorted(imported)]

    def starting_ratings(self, skipped: Mapping[int, int | None] = {}) -> dict[int, int]:
        """Give the ratings from which people start. `skipped` holds the unread events' `first_ratings`."""
        firsts = {**self.first_ratings(), **skipped} if self.season.starts_from_entry_ratings else {}
        listed = self._timeline.imported.get(self._timeline.lineage[-1], {})
        return {pk: rating for pk, rating in firsts.items() if rating} | listed

    def first_ratings(self, until: int | None = None) -> dict[int, int | None]:
        """Give each person's rating on their first entry list, or None if a season wrote it there.

        With `until`, only the timeline's first `until` events are looked at.
        """
        from_outside = Member.RatingSource.TYPED, Member.RatingSource.RECALLED
        events = self.history if until is None else self.history[: until - self.skipped]
        firsts: dict[int, int | None] = {}
        for place in (place for event in events for place in event.places):
            if (entry := self.entries.get(place[0])) and entry.person not in firsts:
                firsts[entry.person] = entry.rating if entry.rating_source in from_outside else None
        return firsts

    @property
    def listed_people(self) -> set[int]:
        """The ids of the people who have a starting rating, whether or not they have played."""
        return set[int]().union(*self._timeline.imported.values())

    def _events(self) -> list[SeasonEvent]:
        places = {}
        for pk, version, stored in self._rows.values_list("tournament", "summary_version", "places"):
            if version != SUMMARY_VERSION:
                self._read_afresh[pk] = summary_of(Aftermath(pk))
            places[pk] = self._read_afresh[pk].places if pk in self._read_afresh else stored
        return [
            SeasonEvent(one.id, one.slug, one.name, one.date, one.season, places.get(one.id, []))
            for one in self._timeline.events[self.skipped :]
        ]


def revision_of(season: Season) -> str:
    """Return the mark under which a season's pages are cached.

    It is a digest of its festivals' revisions, so no write has to lock a season to renew it.
    """
    seasons = lineage(season)
    hosts = Event.objects.filter(season__in=seasons).values("tournament__festival")
    homes = Season.objects.filter(pk__in=seasons).values("festival")
    festivals = Festival.objects.filter(Q(pk__in=hosts) | Q(pk__in=homes)).order_by("pk")
    return hashlib.sha256(repr([seasons, *festivals.values_list("revision")]).encode()).hexdigest()[:24]


def book_of(season: Season) -> SeasonBook:
    """Return the season's cached book. A service must instead make its own, under the lock."""
    return shared_book(season.pk, revision_of(season))


@lru_cache(BOOKS_KEPT)
def shared_book(season_id: int, revision: str) -> SeasonBook:
    return SeasonBook(Season.objects.get(pk=season_id))
