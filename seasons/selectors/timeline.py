"""The events of a season and of those that it follows, in the order in which they are rated."""

import datetime
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from django.db.models import IntegerField, Q, Subquery
from django.db.models.functions import Coalesce

from seasons.models import Event, Season
from seasons.selectors.starting import ratings_by_season
from tournaments.models import Festival, Person


class EventHeading(NamedTuple):
    """An event without its results.

    `id` is the tournament's. `season` is the id of the latest season that holds it, among those being read.
    """

    id: int
    slug: str
    name: str
    date: datetime.date | None
    season: int
    revision: str


class Timeline:
    """What is known of a season without reading any event's players or games."""

    def __init__(self, season: Season) -> None:
        self.season, self.lineage = season, lineage(season)
        rows = Event.objects.filter(season__in=self.lineage).order_by("tournament", "season")
        columns = "tournament", "tournament__slug", "tournament__name", "tournament__date"
        events = {row[0]: EventHeading(*row) for row in rows.values_list(*columns, "season", "revision")}
        days = _days_of(list(events.values()))
        self.events = sorted(events.values(), key=lambda event: days[event.id])
        self.days = _days_of(self.events)

    @cached_property
    def imported(self) -> dict[int, dict[int, int]]:
        """The starting ratings by season, then by person."""
        return ratings_by_season(self.lineage)

    @cached_property
    def known_here_as(self) -> dict[int, int]:
        """Map another organisation's people to the season's own, where one stands in for the other.

        An event's festival may have been given people of its own since it joined. They still add up as one.
        """
        club = Subquery(Festival.objects.filter(pk=self.season.festival_id).values("organisation"))
        stand_ins = Person.objects.filter(stand_in_for__isnull=False)
        pairs = stand_ins.filter(Q(stand_in_for__organisation=club) | Q(organisation=club))
        rows = pairs.exclude(festivals__is_rehearsal=True).annotate(
            is_ours=Q(organisation=club),
            own=Coalesce("merged_into", "pk", output_field=IntegerField()),
            original=Coalesce("stand_in_for__merged_into", "stand_in_for", output_field=IntegerField()),
        )
        return dict(
            (original, own) if is_ours else (own, original)
            for is_ours, own, original in rows.order_by("pk").values_list("is_ours", "own", "original")
        )


def lineage(season: Season) -> list[int]:
    """The ids of a season, and of the earlier ones whose ratings it carries on."""
    ids, earlier = [season.pk], dict(Season.objects.values_list("pk", "follows")) if season.follows_id else {}
    while following := earlier.get(ids[-1]):
        ids.append(following)
    return ids


def _days_of(events: Sequence[EventHeading]) -> dict[int, datetime.date]:
    """Return each event's date, by id. An event with no date takes that of the one before it."""
    day = next((event.date for event in events if event.date), datetime.date.min)
    return {event.id: (day := event.date or day) for event in events}
