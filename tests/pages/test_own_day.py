"""What a person's day shows, and what it costs."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.built_once import built_once
from tests.day import Day
from tests.pages.phone import Phone, text_of
from tests.seasons.club import Club, person
from tests.timed_day import SATURDAY, at
from tournaments.identity.entries import NewPlayer
from tournaments.selectors.hall import own_day
from tournaments.services.entrants import attendance, editing
from tournaments.services.hall import notices
from tournaments.services.rounds import lifecycle
from tournaments.services.setup import tournaments

pytestmark = pytest.mark.django_db


@pytest.fixture
def today(monkeypatch):
    def it_is(day):
        monkeypatch.setattr(timezone, "now", lambda: at(8, day))

    it_is(SATURDAY)
    return it_is


@pytest.fixture
@built_once
def events():
    first = Day(4, date=SATURDAY, planned_rounds=2)
    second = Day(slug="blitz", date=SATURDAY, planned_rounds=1, festival=first.fresh.festival)
    for name in "AB":
        second.enter(name)
    return first, second


def test_the_day_opens_on_the_next_game_in_whichever_event(today, events):
    first, second = events
    first.do(notices.set_start_times, {1: at(9), 2: at(14)})
    second.do(notices.set_start_times, {1: at(11)})
    phone = Phone().choose("open", 1)
    poll = phone.open("/").poll
    first.open_round()
    assert phone.day(poll).startswith("Open March 6, 2027 Round 1 Start · Saturday 09:00 Table 1 against")
    first.finish_round()
    first.open_round()
    card, others = phone.day(poll).split("My other tournaments")
    assert card.startswith("Blitz")
    assert "Saturday 11:00" in card
    assert "Round 2 · Table 1 Start · Saturday 14:00 Provisional ranking: 1st place out of 4" in others
    second.play()
    card, others = phone.day(poll).split("My other tournaments")
    assert card.startswith("Open")
    assert "Final ranking: 1st place out of 2" in others
    assert "My latest games Win, 300–250 against B Blitz · Round 1 Win" in others


@pytest.mark.parametrize("playing", [0, 1])
def test_with_no_timetable_the_waiting_table_comes_first_and_a_draft_is_not_seen(today, events, playing):
    events[playing].open_round()
    events[1 - playing].do(lifecycle.pair_round)
    words = Phone().choose("open", 1).day()
    assert words.index(events[playing].fresh.name) < words.index(events[1 - playing].fresh.name)
    assert words.count("Table") == 1


def test_yesterdays_unfinished_event_gives_way_with_no_write(today, events):
    events[0].open_round()
    events[1].change(date=SATURDAY + timedelta(1))
    phone = Phone().choose("open", 1)
    poll = phone.open("/").poll
    assert phone.day(poll).startswith("Open")
    today(SATURDAY + timedelta(1))
    assert phone.day(poll).startswith("Blitz")


def test_an_event_weeks_away_comes_after_todays_and_yesterdays(today, events):
    first, later = events
    later.change(date=SATURDAY + timedelta(42))
    phone = Phone().choose("open", 1)
    first.play(2)
    for days, opens_on in ((0, "Open"), (1, "Open"), (2, "Blitz")):
        today(SATURDAY + timedelta(days))
        assert phone.day(phone.open("/").poll).startswith(opens_on)


def test_an_event_that_is_played_after_its_date_is_todays(today, events):
    league, evening = events
    evening.change(date=SATURDAY + timedelta(6))
    league.play()
    today(SATURDAY + timedelta(6))
    evening.play()
    phone = Phone().choose("open", 1)
    assert phone.day(phone.open("/").poll).startswith("Blitz")
    today(SATURDAY + timedelta(14))
    league.open_round()
    assert phone.day(phone.open("/").poll).startswith("Open March 6, 2027 Round 2 Table 1")


def test_an_abandoned_event_with_no_date_gives_way(today, events):
    abandoned, evening = events
    abandoned.change(date=None)
    abandoned.open_round()
    today(SATURDAY + timedelta(6))
    evening.change(date=SATURDAY + timedelta(6))
    phone = Phone().choose("open", 1)
    assert phone.day(phone.open("/").poll).startswith("Blitz")


def test_an_entry_cancelled_before_play_is_not_shown(today, events):
    events[1].do(attendance.set_withdrawn, 1, True)
    assert "Blitz" not in Phone().choose("open", 1).day()


def test_a_poll_is_one_query_until_one_of_its_events_changes(today, events, django_assert_num_queries):
    phone = Phone().choose("open", 1)
    unchanged = {"If-None-Match": phone.get(poll := phone.open("/").poll)["ETag"]}
    with django_assert_num_queries(1):
        assert phone.get(poll, headers=unchanged).status_code == 304
    events[1].open_round()
    assert phone.get(poll, headers=unchanged).status_code == 200


def test_an_address_that_names_nobody_shows_nothing(events):
    phone = Phone()
    assert phone.day("/day/?in=%00&in=open&in=open.1") == ""
    assert "changed" in phone.day("/day/?in=gone.1.abcdef&in=open.99.abcdef&in=open.1.abcdef")
    assert phone.get("/day/keep/?in=open.1.abcdef").url == "/me/"


def test_the_day_costs_the_same_however_long_the_history(today):
    club, phone = Club(), Phone()

    def cost_after(evenings):
        for _ in range(evenings):
            club.event(("A", "B", 300, 200))
        phone.choose("e1", 1).open("/me/")
        with CaptureQueriesContext(connection) as queries:
            links = phone.get("/me/").text.count("<a ")
        return len(queries), links

    assert cost_after(12) == cost_after(4)
    assert "My past tournaments E15" in phone.day()
    assert "My past tournaments E5" in phone.tap("Earlier tournaments").words
    assert phone.day(phone.link("My rank") + "?brief") == "1st place · Points: 32"


def test_the_season_is_offered_once_it_has_a_page_for_the_person(today):
    evening = Club().event(size=2)
    phone = Phone().choose("e1", 1)
    assert "My season" not in phone.day()
    evening.record(1, 2, 300, 200)
    assert phone.open("/me/").tap("My rank").heading == "A"


def test_a_time_that_has_passed_with_no_table_gives_way_to_a_waiting_table(today, events):
    late, blitz = events
    late.do(notices.set_start_times, {1: at(7)})
    blitz.do(notices.set_start_times, {1: at(9)})
    phone = Phone().choose("open", 1)
    assert phone.day(poll := phone.open("/").poll).startswith("Open")
    blitz.open_round()
    assert phone.day(poll).startswith("Blitz")
    late.open_round()
    assert phone.day(poll).startswith("Open")


def test_finished_events_with_no_date_never_crowd_out_todays(today, events, monkeypatch):
    monkeypatch.setattr(own_day, "MOST_ENTRIES", 1)
    old, blitz = events
    old.change(date=None)
    old.play(2)
    today(SATURDAY + timedelta(6))
    blitz.change(date=SATURDAY + timedelta(6))
    blitz.play()
    phone = Phone().choose("open", 1)
    assert phone.day(phone.open("/").poll).startswith("Blitz")


@pytest.mark.parametrize("page", ["/me/", "/t/open/me/1/", "/t/open/players/1/"])
def test_a_substitute_is_not_given_the_game_of_the_player_before(today, events, page):
    day = events[0]
    day.do(notices.set_start_times, {1: at(9), 2: at(14)})
    leaver = Phone().choose("open", 1)
    day.open_round()
    day.do(editing.substitute, 1, person("A"), NewPlayer("Yann Le Goff"), 2)
    phone = Phone().choose("open", 1).tap("Yann")

    def card():
        return text_of(
            re.search(r'(?s)<section class="card situation">.*?</section>', phone.get(page).text)[0]
        )

    assert card() == "Comes in for the next game. The table will appear here."
    assert "Table 1 against C You start" in leaver.day()
    assert "Table 1 against C You start" in leaver.day("/t/open/")
    day.finish_round()
    assert card() == "Comes in for the next game. The table will appear here. Next round: Saturday 14:00"
    day.open_round()
    assert card().startswith("Round 2 Start · Saturday 14:00 Table")


def test_a_substitute_is_offered_no_result_to_send_and_no_certificate_before_their_own_game(client):
    def offers():
        page = client.get("/t/open/me/1/").text
        return "Send a result" in page, "Keep my games" in page

    day = Day(4, planned_rounds=3).play()
    day.open_round()
    assert offers() == (True, True)
    day.do(editing.substitute, 1, person("A"), NewPlayer("Yann Le Goff"), 3)
    assert offers() == (False, False)
    assert "<h1>A</h1>" in client.get("/t/open/players/1/keep/").text
    day.finish_round()
    day.open_round()
    assert offers() == (True, False)
    day.finish_round()
    assert offers() == (False, True)


def test_someone_withdrawn_before_the_first_round_is_promised_no_table(events):
    phone = Phone().choose("open", 1)
    poll = phone.poll
    events[0].do(attendance.set_withdrawn, 1, True)
    for page in (poll, "/t/open/me/1/", "/t/open/players/1/"):
        assert "Your table will appear here" not in phone.day(page)
        assert "Withdrawn To take part, tell the desk." in phone.words


def test_an_event_closed_before_its_first_round_promises_no_table(events):
    phone = Phone().choose("open", 1)
    events[0].do(tournaments.set_closed, True)
    for page in ("/t/open/me/1/", "/t/open/players/1/"):
        assert "Your table will appear here" not in phone.day(page)
        assert "The tournament was closed before its first round." in phone.words


@pytest.mark.parametrize(("days_later", "is_promised"), [(1, True), (7, False)])
def test_an_old_evening_that_nobody_ended_promises_no_table(monkeypatch, days_later, is_promised):
    Club().event(("A", "B", 300, 200), date=SATURDAY)
    monkeypatch.setattr(timezone, "now", lambda: at(8, SATURDAY + timedelta(days_later)))
    words = Phone().choose("e1", 1).day()
    assert ("Your table will appear here" in words) == is_promised
    assert "Last game: Win" in words
