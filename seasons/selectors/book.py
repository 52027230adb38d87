"""One reading of a season, from which its table, ratings and people's pages all work."""

import datetime
import hashlib
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from django.db.models import IntegerField, Q
from django.db.models.functions import Coalesce

from seasons.models import Event, Season
from seasons.rating import RatedEvent, RatingHistory, rate
from seasons.selectors.starting import ratings_by_season
from seasons.selectors.summaries import SUMMARY_VERSION, Summary, summary_of
from tournaments.models import Festival, Member, Person, Tournament
from tournaments.text import fold_name

BOOKS_KEPT = 4


@dataclass(eq=False, slots=True)
class SeasonEvent:
    """`id` is the tournament's. `season` is the id of the latest that it is in, of those being read."""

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
    """What may be shown of someone."""

    id: int
    name: str
    surname: str
    is_unlisted: bool
    is_anonymous: bool

    @property
    def has_page(self) -> bool:
        return not (self.is_unlisted or self.is_anonymous)


class SeasonBook:
    """Made in a few queries, however many events. It may be shared between threads, so never change it."""

    def __init__(self, season: Season) -> None:
        self.season, self._lineage = season, lineage(season)
        self._rows = Event.objects.filter(season__in=self._lineage)
        self._read_afresh: dict[int, Summary] = {}
        self.history = self._events()
        self.events = [event for event in self.history if event.season == season.pk]
        self.counted = [event for event in self.events if event.counts]
        members = Member.objects.filter(entrant__tournament__in=self._rows.values("tournament"))
        columns = members.order_by().values_list(
            "pk", "person", "entrant__tournament", "club", "category", "rating", "rating_source"
        )
        here = _known_here_as(season)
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
        """None for someone whom a write has removed while this was being read."""
        entry = self.entries.get(member_id)
        return entry.person if entry and entry.person in self.people else None

    @cached_property
    def games(self) -> dict[int, list[tuple[int, int, int, int, int]]]:
        """By event: each game's two people, its two scores and its id."""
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
        """Ratings imported into a later season hold from its first event, and rewrite nothing before it."""
        days, imported = _days_of(self.history), dict(self._imported)
        starting = self._entry_ratings() | imported.pop(self._lineage[-1], {})
        events = []
        for event in self.history:
            games = [game[:4] for game in self.games.get(event.id, ())]
            events.append(RatedEvent(event.id, days[event.id], games, imported.pop(event.season, {})))
        events += [RatedEvent(None, datetime.date.max, [], imported[pk]) for pk in sorted(imported)]
        return rate(events, starting)

    def present_ratings(self) -> dict[int, int]:
        """By person, with those who have an imported rating and no game yet."""
        imported = {
            pk: rating for season in sorted(self._imported) for pk, rating in self._imported[season].items()
        }
        return imported | {pk: rating.value for pk, rating in self.ratings.latest.items()}

    @property
    def listed_people(self) -> set[int]:
        """Those who have an imported rating, whether or not they have played."""
        return set[int]().union(*self._imported.values())

    @cached_property
    def _imported(self) -> dict[int, dict[int, int]]:
        """By season, then by person."""
        return ratings_by_season(self._lineage)

    def _entry_ratings(self) -> dict[int, int]:
        """By person, the rating on their first entry list, unless a season wrote it there."""
        if not self.season.starts_from_entry_ratings:
            return {}
        firsts: dict[int, SeasonEntry] = {}
        for member_id, *_figures in (place for event in self.history for place in event.places):
            if (entry := self.entries.get(member_id)) and entry.person not in firsts:
                firsts[entry.person] = entry
        from_outside = Member.RatingSource.TYPED, Member.RatingSource.RECALLED
        return {
            pk: one.rating for pk, one in firsts.items() if one.rating and one.rating_source in from_outside
        }

    def _events(self) -> list[SeasonEvent]:
        events: dict[int, SeasonEvent] = {}
        columns = "tournament", "tournament__slug", "tournament__name", "tournament__date", "season"
        rows: Any = self._rows.order_by("tournament", "season").values_list(
            *columns, "summary_version", "places"
        )
        for pk, slug, name, day, season_id, version, places in rows:
            if version != SUMMARY_VERSION:
                self._read_afresh[pk] = summary_of(Tournament.objects.get(pk=pk))
                places = self._read_afresh[pk].places
            events[pk] = SeasonEvent(pk, slug, name, day, season_id, places)
        days = _days_of(list(events.values()))
        return sorted(events.values(), key=lambda event: days[event.id])


def _known_here_as(season: Season) -> dict[int, int]:
    """Map another organisation's people to the season's own, where one stands in for the other.

    An event's festival may have been given people of its own since it joined. They still add up as one.
    """
    club = Festival.objects.filter(pk=season.festival_id).values("organisation")
    ours = Person.objects.filter(organisation__in=club)
    pairs = Person.objects.filter(Q(stand_in_for__in=ours) | Q(pk__in=ours, stand_in_for__isnull=False))
    rows = pairs.exclude(festivals__is_rehearsal=True).annotate(
        is_ours=Q(pk__in=ours),
        own=Coalesce("merged_into", "pk", output_field=IntegerField()),
        original=Coalesce("stand_in_for__merged_into", "stand_in_for", output_field=IntegerField()),
    )
    return dict(
        (original, own) if is_ours else (own, original)
        for is_ours, own, original in rows.values_list("is_ours", "own", "original")
    )


def _days_of(events: list[SeasonEvent]) -> dict[int, datetime.date]:
    """An event with no date takes that of the one before it."""
    day = next((event.date for event in events if event.date), datetime.date.min)
    return {event.id: (day := event.date or day) for event in events}


def lineage(season: Season) -> list[int]:
    """The ids of a season, and of the earlier ones whose ratings it carries on."""
    ids, earlier = [season.pk], dict(Season.objects.values_list("pk", "follows")) if season.follows_id else {}
    while following := earlier.get(ids[-1]):
        ids.append(following)
    return ids


def revision_of(season: Season) -> str:
    """It follows the festivals' own, so that no write needs a lock on a season to renew it."""
    seasons = lineage(season)
    hosts = Event.objects.filter(season__in=seasons).values("tournament__festival")
    homes = Season.objects.filter(pk__in=seasons).values("festival")
    festivals = Festival.objects.filter(Q(pk__in=hosts) | Q(pk__in=homes)).order_by("pk")
    return hashlib.sha256(repr([seasons, *festivals.values_list("revision")]).encode()).hexdigest()[:24]


def book_of(season: Season) -> SeasonBook:
    """Return the shared reading. A service makes its own, under the lock."""
    return shared_book(season.pk, revision_of(season))


@lru_cache(BOOKS_KEPT)
def shared_book(season_id: int, revision: str) -> SeasonBook:
    return SeasonBook(Season.objects.get(pk=season_id))
