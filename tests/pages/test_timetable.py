"""Start times, where the finals may take fewer games than were planned."""

import datetime

import pytest
from django.utils import timezone

from tests.day import Day
from tests.pages.desk import words
from tournaments.services import hall

pytestmark = pytest.mark.django_db


def timed():
    """One round at 9, the semi-finals at 10, 11 and 12, and the final at 13, 14 and 15."""
    day = Day(4, planned_rounds=1, finalists=4, finals_match="best-of-three")
    times = {slot: timezone.make_aware(datetime.datetime(2027, 3, 6, 8 + slot)) for slot in range(1, 8)}
    day.do(hall.set_start_times, times)
    return day


def test_the_timetable_calls_the_finals_by_their_names(desk):
    timed()
    assert "Round 1 Saturday 09:00 Semi-finals, game 1 Saturday 10:00" in words(
        desk.client.get("/t/open/rules/").text
    )
    assert desk.open("hall").context["timetable"]["5"].label == "Final, game 1"


def test_a_game_that_was_not_needed_does_not_lend_its_time_to_the_next(client):
    def read(path):
        return words(client.get(f"/t/open/{path}/").text)

    day = timed().play(2)
    assert "Next round: Saturday 11:00" in read("me/1")
    day.play()
    assert "Next round: Saturday 13:00" in read("me/1")
    day.play()
    assert "Saturday 13:00" in read("pairings")
    assert "Next round: Saturday 14:00" in read("me/1")
