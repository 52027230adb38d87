"""The programme on phones, and what the two home pages put first."""

from datetime import datetime, time, timedelta

import pytest
from django.utils import timezone

from tests.built_once import built_once
from tests.day import Day
from tests.pages.desk import words
from tournaments.models import LogEntry, Tournament
from tournaments.selectors.hall.programme import programme
from tournaments.selectors.setup.festivals import states_now
from tournaments.services.hall import notices
from tournaments.wording.programme import what_starts, who_plays

pytestmark = pytest.mark.django_db


def at(hour):
    return timezone.make_aware(datetime.combine(timezone.localdate(), time(hour)))


@pytest.fixture
@built_once
def events():
    """Two divisions in step, and a stand with no timetable."""
    today = timezone.localdate()
    first = Day(4, name="Open A", date=today, planned_rounds=2, finalists=2)
    shared = {"festival": first.fresh.festival, "date": today}
    second = Day(2, slug="b", name="Open B", planned_rounds=2, **shared)
    stand = Day(0, slug="stand", format="free-play", **shared)
    first.do(notices.set_start_times, {1: at(9), 2: at(11), 201: at(15)})
    second.do(notices.set_start_times, {1: at(9), 2: at(10)})
    return first, second, stand


def lines(day):
    return [
        (one.time and timezone.localtime(one.time).hour, who_plays(one), what_starts(one), one.progress)
        for one in programme(states_now(day.fresh.festival))
    ]


def test_the_programme_is_in_order_and_events_in_step_share_a_line(events):
    assert lines(events[0]) == [
        (None, "Stand", "", "to-come"),
        (9, "Open A, Open B", "Round 1", "to-come"),
        (10, "Open B", "Round 2", "to-come"),
        (11, "Open A", "Round 2", "to-come"),
        (15, "Open A", "Final", "to-come"),
    ]


def test_the_programme_follows_the_results(events, client):
    first, second, _stand = events
    first.play(2).open_round()
    second.play()
    assert [line[3] for line in lines(first)] == ["to-come", "done", "to-come", "done", "on"]
    left, done = words(client.get("/f/open/").text).split("Already played")
    assert ("15:00 Open A · Final Being played" in left, "09:00" in left) == (True, False)
    assert "09:00 Open A, Open B · Round 1" in done


def test_one_search_finds_a_name_in_every_event(events, client):
    events[2].enter("Odile Marchais")
    events[1].enter("Odile Marchais")
    found = client.get("/f/open/?q=odile").context["lists"]
    assert [event.slug for event, names in found if names["has_match"]] == ["b", "stand"]


@pytest.mark.parametrize("home", ["/", "/desk/"])
def test_a_home_page_gives_the_state_of_todays_events_and_folds_the_past(events, organiser, home):
    first, second, _stand = events
    first.open_round()
    second.play()
    Day(2, slug="old", date=timezone.localdate() - timedelta(9), planned_rounds=1).play()
    page = organiser.get(home)
    states = "Open A Round 1 · being played Open B Round 1 · results are in Stand Not begun"
    assert f"{states} Past tournaments Old" in words(page.text)
    assert not page.context["is_past_open"]


def test_an_event_that_runs_past_midnight_stays_first_until_it_is_left_alone(events, client):
    events[0].open_round()
    Tournament.objects.update(date=timezone.localdate() - timedelta(1))
    assert [one.tournament.slug for one in client.get("/").context["today"][0][1]] == ["open"]
    LogEntry.objects.update(created_at=timezone.now() - timedelta(2))
    page = client.get("/")
    assert (page.context["today"], page.context["is_past_open"]) == ([], True)


def test_the_poster_the_projector_and_the_api_give_the_same_programme(events, organiser):
    assert "09:00 Open A, Open B · Round 1" in words(organiser.get("/desk/f/open/hall/poster/").text)
    assert "09:00 Open A, Open B Round 1" in words(organiser.get("/f/open/screen/").text)
    line = organiser.get("/api/v1/festivals/open/programme/").json()["results"][1]
    assert (line["starts"], line["tournaments"], line["progress"]) == ("Round 1", ["open", "b"], "to-come")


def test_the_projector_holds_the_programme_back_while_players_look_for_their_tables(events, client):
    tables = events[0].open_round()
    assert not client.get("/f/open/screen/").context["programme"]
    assert client.get("/f/open/screen/?programme").context["programme"]
    events[0].score(tables[0], 300, 200)
    assert client.get("/f/open/screen/").context["programme"]


def test_the_poster_is_the_same_once_play_has_begun(events, organiser):
    before = words(organiser.get("/desk/f/open/hall/poster/").text)
    events[0].open_round()
    assert words(organiser.get("/desk/f/open/hall/poster/").text) == before


@pytest.mark.parametrize("path", ["/f/open/", "/f/open/screen/?programme"])
def test_the_programme_moves_on_to_the_next_gathering_with_no_write(events, client, monkeypatch, path):
    later = timezone.now() + timedelta(7)
    coming = Day(0, slug="next", festival=events[0].fresh.festival, date=timezone.localdate(later))
    coming.do(notices.set_start_times, {1: at(20) + timedelta(7)})
    first = client.get(path)
    monkeypatch.setattr(timezone, "now", lambda: later)
    second = client.get(path, headers={"If-None-Match": first["ETag"]})
    assert ["20:00" in page.text for page in (first, second)] == [False, True]
