from datetime import timedelta

import pytest
from django.utils import timezone

from tests.day import Day
from tests.pages.desk import alerts
from tournaments.models import LogEntry

pytestmark = pytest.mark.django_db


def test_the_clock_is_extended_started_paused_resumed_and_reset(desk):
    day = Day(2, round_minutes=20)
    day.open_round()

    def clock():
        """Whether it runs, and the minutes left."""
        ends_at, paused_with = day.state.current.clock_ends_at, day.state.current.clock_paused_with
        left = ends_at - timezone.now() if ends_at else paused_with
        return bool(ends_at), left and round(left / timedelta(minutes=1))

    for route, after in (
        ("pause_clock", (False, None)),
        ("extend_clock", (False, 25)),
        ("start_clock", (True, 25)),
        ("start_clock", (True, 25)),
        ("extend_clock", (True, 30)),
        ("pause_clock", (False, 30)),
        ("start_clock", (True, 30)),
        ("reset_clock", (False, None)),
    ):
        desk.press(route)
        assert clock() == after, route
    assert LogEntry.objects.filter(code__startswith="hall.clock").count() == 6


def test_the_clock_is_offered_only_while_the_hall_would_see_it(desk):
    day = Day(2)
    day.open_round()
    assert "Start the clock" in desk.open("hall").text
    day.finish_round()
    assert "Start the clock" not in desk.open("hall").text


def test_the_clock_needs_a_round(desk):
    Day(2)
    assert alerts(desk.post("start_clock")) == ["The clock needs a published round."]


def test_an_announcement_reaches_its_tournament_or_the_festival_until_taken_down(desk):
    day = Day()
    juniors = Day(slug="juniors", festival=day.tournament.festival)
    desk.press("announce", text="Lunch", whole_festival="on")
    desk.press("announce", text="Quiet")
    assert [[one.text for one in each.state.announcements] for each in (day, juniors)] == [
        ["Quiet", "Lunch"],
        ["Lunch"],
    ]
    desk.press("take_down", day.state.announcements[1].pk)
    assert [one.text for one in day.state.announcements] == ["Quiet"]


def test_a_start_time_reaches_the_phones(desk):
    Day(4, planned_rounds=3).play()
    desk.press("set_start_times", **{"start-2": "2027-03-06T14:30"})
    assert "Next round: Saturday 14:30" in desk.client.get("/t/open/me/1/").text
