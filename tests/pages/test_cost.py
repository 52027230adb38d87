"""What a page costs, and what makes it be built again."""

import datetime
import time

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.built_once import built_once
from tests.day import Day
from tournaments.models import Tournament
from tournaments.selectors.setup import festivals
from tournaments.selectors.state import State
from tournaments.services.filling_in import fill_in_after_an_upgrade
from tournaments.services.hall import notices
from tournaments.services.people import privacy
from tournaments.services.setup import tournaments
from tournaments.transfer.exports import workbooks
from tournaments.web.page_cache import ARRIVED_AT

pytestmark = pytest.mark.django_db
TODAY = datetime.date(2026, 3, 14)


def evening(first, slug, days_ago=0, **settings):
    when = TODAY - datetime.timedelta(days_ago)
    return Day(2, slug=slug, festival=first.fresh.festival, planned_rounds=1, date=when, **settings)


@pytest.fixture
@built_once
def tonight():
    day = Day(4, date=TODAY, planned_rounds=1)
    day.open_round()
    return day


@pytest.fixture
def written(monkeypatch):
    headings, write = [], workbooks.workbook
    workbooks._written.clear()
    monkeypatch.setattr(workbooks, "workbook", lambda *given: headings.append(given[1]) or write(*given))
    return headings


def test_a_festivals_pages_cost_the_same_however_many_tournaments_are_over(organiser, tonight):
    def costs():
        tonight.do(notices.announce, "Every page is built again")
        for path in ("/f/open/", "/f/open/screen/", "/", "/desk/", "/desk/f/open/", "/desk/t/open/rounds/1/"):
            with CaptureQueriesContext(connection) as queries:
                links = organiser.get(path).text.count("<a ")
            yield path, len(queries), links

    def add(weeks):
        for week in weeks:
            past = evening(tonight, f"week-{week}", 7 * week).play()
            past.do(tournaments.set_closed, bool(week % 2))

    add(range(1, 15))
    few = list(costs())
    add(range(15, 30))
    assert list(costs()) == few
    pages = "".join(organiser.get(f"/f/open/?page={page}").text for page in (1, 2, 3))
    assert all(f"/t/week-{week}/standings/" in pages for week in range(1, 30))


def test_the_projector_keeps_todays_winners_and_drops_last_weeks(client, tonight):
    def shown():
        return {slide.state.tournament.slug for slide in client.get("/f/open/screen/").context["slides"]}

    juniors, last_week = evening(tonight, "juniors").play(), evening(tonight, "last-week", 7).play()
    assert shown() == {"open", "juniors"}
    last_week.change(planned_rounds=2)
    assert shown() == {"open", "juniors", "last-week"}
    last_week.play()
    juniors.do(tournaments.set_closed, True)
    tonight.finish_round()
    assert shown() == {"open"}
    tonight.do(tournaments.set_closed, True)
    assert shown() == {"open", "juniors"}


def test_an_upgrade_finds_out_which_tournaments_are_over(tonight):
    evening(tonight, "over").play()
    Tournament.objects.update(is_over=None)
    fill_in_after_an_upgrade()
    assert dict(Tournament.objects.values_list("slug", "is_over")) == {"open": False, "over": True}


def test_a_result_leaves_the_other_tournaments_pages_alone_but_a_players_name_does_not(
    client, tonight, django_assert_num_queries
):
    evening(tonight, "other")
    etag = client.get("/t/other/standings/")["ETag"]
    tonight.score(tonight.tables()[0], 300, 250)
    with django_assert_num_queries(1):
        assert client.get("/t/other/standings/", HTTP_IF_NONE_MATCH=etag).status_code == 304
    privacy.anonymise(tonight.actor, tonight.fresh.festival, tonight.state.entrants[1].players[0].id)
    assert client.get("/t/other/standings/", HTTP_IF_NONE_MATCH=etag).status_code == 200


@pytest.mark.parametrize("path", ["/t/open/export.xlsx", "/api/v1/tournaments/open/export.xlsx"])
def test_a_workbook_is_written_again_only_when_a_cell_changes(client, tonight, written, path):
    first = client.get(path).content
    tonight.do(notices.announce, "Lunch")
    assert (client.get(path).content, len(written)) == (first, 1)
    tonight.score(tonight.tables()[0], 300, 250)
    assert (client.get(path).content != first, len(written)) == (True, 2)


def test_those_who_queued_for_a_workbook_share_one_and_later_visitors_get_the_new_result(
    client, tonight, written
):
    queued = {ARRIVED_AT: time.monotonic()}
    first = client.get("/t/open/export.xlsx", **queued)
    tonight.score(tonight.tables()[0], 300, 250)
    assert (client.get("/t/open/export.xlsx", **queued)["ETag"], len(written)) == (first["ETag"], 1)
    later = client.get(
        "/t/open/export.xlsx", HTTP_IF_NONE_MATCH=first["ETag"], **{ARRIVED_AT: time.monotonic()}
    )
    assert (later.status_code, len(written)) == (200, 2)


def test_evenings_that_nobody_finished_do_not_crowd_out_the_one_in_play(client, tonight, monkeypatch):
    monkeypatch.setattr(festivals, "MOST_IN_PLAY", 2)
    for number in range(3):
        evening(tonight, f"empty-{number}")
    page = client.get("/f/open/")
    assert [tournament.slug for tournament, _names in page.context["lists"]] == ["open", "empty-1", "empty-2"]
    assert "/t/empty-0/standings/" in page.text


@pytest.mark.django_db(transaction=True)
def test_a_result_and_the_page_after_it_read_the_tournament_once(organiser, tonight, monkeypatch):
    organiser.get("/desk/t/open/rounds/1/")
    readings, read = [], State.__init__
    monkeypatch.setattr(State, "__init__", lambda *given: readings.append(read(*given)))
    typed = {"table": 1, "first_score": 312, "second_score": 287}
    page = organiser.post("/desk/t/open/rounds/1/totals/", typed, follow=True)
    assert (page.context["games"][0].score, len(readings)) == ((312, 287), 1)


@pytest.mark.parametrize("when", [TODAY, None])
def test_final_standings_stay_on_the_projector_until_tomorrows_tournament_begins(client, tonight, when):
    def shown():
        return {slide.state.tournament.slug for slide in client.get("/f/open/screen/").context["slides"]}

    tonight.change(date=when)
    tomorrow = evening(tonight, "tomorrow", -1)
    tonight.finish_round()
    assert shown() == {"open", "tomorrow"}
    tomorrow.open_round()
    assert shown() == ({"tomorrow"} if when else {"open", "tomorrow"})


def test_the_desks_home_turns_its_pages_past_so_many_tournaments(organiser, monkeypatch):
    monkeypatch.setattr("tournaments.views.agenda.TOURNAMENTS_LISTED", 2)
    for days_ago, slug in enumerate(("third", "second", "first"), 1):
        Day(0, slug=slug, date=TODAY - datetime.timedelta(days_ago))
    pages = [organiser.get(f"/desk/?page={page}") for page in (1, 2)]
    shown = [[one.slug for one in page.context["page"]] for page in pages]
    assert (shown, "?page=2" in pages[0].text) == ([["third", "second"], ["first"]], True)
