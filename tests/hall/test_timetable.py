"""Start times, where the finals may take fewer games than were planned."""

import datetime
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.utils import timezone

from tests.day import Day
from tests.pages.desk import words
from tests.timed_day import SATURDAY, at, with_times_from_nine
from tournaments.models import StartTime
from tournaments.selectors.hall import timetable
from tournaments.services.hall import notices

pytestmark = pytest.mark.django_db


def timed():
    """One round at 9, the semi-finals at 10, 11 and 12, and the final at 13, 14 and 15."""
    day = Day(4, planned_rounds=1, finalists=4, finals_match="best-of-three")
    return with_times_from_nine(day)


def rules_page(client):
    return words(client.get("/t/open/rules/").text)


def test_the_timetable_calls_the_finals_by_their_names(desk):
    timed()
    assert "Round 1 Saturday 09:00 Semi-finals, game 1 Saturday 10:00" in rules_page(desk.client)
    assert desk.open("settings").context["timetable"]["201"].label == "Final, game 1"


def test_a_game_that_was_not_needed_does_not_lend_its_time_to_the_next(client):
    def read(path):
        return words(client.get(f"/t/open/{path}/").text)

    day = timed().play(2)
    assert "Semi-final, game 2 · Saturday 11:00" in read("me/1")
    day.play()
    assert "Final, game 1 · Saturday 13:00" in read("me/1")
    day.play()
    assert "Saturday 13:00" in read("pairings")
    assert "Final, game 2 · Saturday 14:00" in read("me/1")


@pytest.mark.parametrize(("rounds", "before"), [(1, "Round 1 Saturday 09:00"), (3, "Round 2 Saturday 10:00")])
def test_the_final_keeps_its_time_when_the_number_of_rounds_changes(client, rounds, before):
    day = with_times_from_nine(Day(8, planned_rounds=2, finalists=2))
    assert "Next round: Saturday 09:00" in words(client.get("/t/open/me/1/").text)
    day.change(planned_rounds=rounds)
    assert f"{before} Final Saturday 11:00" in rules_page(client)


@pytest.mark.parametrize(
    ("was", "first", "last", "moved_to"),
    [
        (0, 29, None, 29),  # Across the change to summer time.
        (0, -1, 0, 0),  # A day is added in front.
        (-5, 0, None, 0),  # The date is put right, to that of the times.
    ],
)
def test_start_times_follow_a_postponement(was, first, last, moved_to):
    def after(days):
        return None if days is None else SATURDAY + datetime.timedelta(days)

    with timezone.override("Europe/Paris"):
        day = with_times_from_nine(Day(2, planned_rounds=1, date=after(was)))
        day.change(date=after(first), last_date=after(last))
        assert timetable.start_times(day.state) == {1: at(9, after(moved_to))}


@pytest.mark.parametrize("settings", [{"planned_rounds": 2}, {}, {"format": "round-robin"}])
def test_an_upgrade_keeps_the_times_that_format_1_numbered_on_from_the_rounds(settings):
    day = with_times_from_nine(Day(7, finalists=4, **settings))
    shown = list(StartTime.objects.order_by("starts_at").values_list("round_number", "starts_at"))
    day.do(notices.set_start_times, {number: time for number, (_slot, time) in enumerate(shown, 1)})
    migration = import_module("tournaments.migrations.0014_times_of_the_finals")
    migration.number_by_stage(apps, SimpleNamespace(connection=connection))
    assert set(StartTime.objects.values_list("round_number", "starts_at")) == set(shown)
