"""Both home pages put today first, then what is coming, and fold the past."""

from datetime import datetime, time, timedelta

import pytest
from django.utils import timezone

from tests.day import Day
from tournaments.models import LogEntry, Tournament

pytestmark = [pytest.mark.django_db, pytest.mark.parametrize("home", ["/", "/desk/"])]


def listed(page):
    return [
        [event.tournament.slug for _festival, events in page.context[part] for event in events]
        for part in ("today", "coming", "past")
    ]


def last_played(days_ago, **settings):
    day = timezone.localdate() - timedelta(days_ago)
    event = Day(4, date=day, **settings)
    if event.fresh.is_free_play:
        event.fresh.rounds.create(number=1, published=True)
    else:
        event.open_round()
    LogEntry.objects.update(created_at=timezone.make_aware(datetime.combine(day, time(0, 1))))


def test_events_are_sorted_by_their_days(organiser, home):
    for slug, days in (("later", 30), ("old", -30), ("now", 0), ("soon", 3)):
        Day(slug=slug, date=timezone.localdate() + timedelta(days))
    assert listed(organiser.get(home)) == [["now"], ["soon", "later"], ["old"]]


def test_a_tournament_with_rounds_left_is_not_past_on_its_second_morning(organiser, home):
    last_played(1, planned_rounds=3)
    assert listed(organiser.get(home)) == [["open"], [], []]


@pytest.mark.parametrize(
    ("days_ago", "settings"), [(2, {"planned_rounds": 3}), (1, {"format": Tournament.Format.FREE_PLAY})]
)
def test_what_nobody_finished_becomes_past(organiser, home, days_ago, settings):
    last_played(days_ago, **settings)
    assert listed(organiser.get(home)) == [[], [], ["open"]]
