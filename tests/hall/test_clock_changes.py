"""A round keeps its time left when the laptop's clock is set."""

from datetime import timedelta

import pytest
from django.db import OperationalError
from django.utils import timezone

from tests.day import Day
from tournaments.runtime import system_clock
from tournaments.services.hall import clock
from tournaments.web import throttle

either_way = pytest.mark.parametrize("hours", [-30, -1, 1, 30])


@pytest.fixture
def set_clock(monkeypatch):
    monkeypatch.setattr(system_clock, "_origin", None)
    system_clock.hold_steady()
    real = timezone.now
    return lambda hours: monkeypatch.setattr(timezone, "now", lambda: real() + timedelta(hours=hours))


@pytest.fixture
def day(db):
    day = Day(2, round_minutes=45)
    day.open_round()
    return day


def minutes_left(day):
    return round((day.state.current.clock_ends_at - timezone.now()) / timedelta(minutes=1))


@either_way
def test_a_running_clock_keeps_its_time_and_its_pages_are_renewed(day, set_clock, hours):
    day.do(clock.start_clock)
    revision = day.fresh.revision
    set_clock(hours)
    clock.follow_the_computers_clock()
    clock.follow_the_computers_clock()
    assert (minutes_left(day), day.fresh.revision == revision) == (45, False)


@either_way
def test_buttons_pressed_before_the_change_is_noticed_count_rightly(day, set_clock, hours):
    day.do(clock.start_clock)
    set_clock(hours)
    for button in (clock.pause_clock, clock.start_clock, clock.extend_clock):
        day.do(button)
    clock.follow_the_computers_clock()
    assert minutes_left(day) == 50


def test_a_round_that_is_over_does_not_start_again(day, set_clock):
    day.fresh.rounds.update(clock_ends_at=timezone.now() - timedelta(minutes=10))
    set_clock(-1)
    clock.follow_the_computers_clock()
    assert minutes_left(day) == -10


def test_a_change_that_could_not_be_saved_is_followed_later(day, set_clock, monkeypatch):
    def full_disk(_change):
        raise OperationalError

    day.do(clock.start_clock)
    set_clock(1)
    with monkeypatch.context() as failing:
        failing.setattr("tournaments.services.writing.Change.touch", full_disk)
        with pytest.raises(OperationalError):
            clock.follow_the_computers_clock()
    clock.follow_the_computers_clock()
    assert minutes_left(day) == 45


def test_a_throttle_does_not_outlast_a_clock_set_back(db, set_clock):
    throttle.note_try("code", 60)
    set_clock(-1)
    clock.follow_the_computers_clock()
    assert not throttle.is_throttled("code", 1, 60)
