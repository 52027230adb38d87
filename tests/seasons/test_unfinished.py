"""A club night with a game under way, or one that was abandoned."""

from datetime import date

import pytest
from django.utils import timezone

from seasons.services import events
from tests.built_once import built_once
from tests.evidence.scenes import photo_of
from tests.live_day import WITH_A_JARNAC, LiveDay
from tests.pages.desk import asked
from tests.seasons.club import Club, person
from tournaments.selectors.setup.festivals import current_states
from tournaments.services.results import submissions
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import free_play

pytestmark = pytest.mark.django_db


@pytest.fixture
@built_once
def club():
    club = Club()
    club.night = club.event(("Ana", "Bo", 300, 200))
    club.game = club.night.record("Ana", "Cy")
    return club


def new_evening(desk, **answers):
    return desk.click(
        desk.client.get("/desk/s/club/evening/"), "Start the evening", date="2030-01-01", **answers
    )


def test_a_game_under_way_moves_nothing_in_the_season(club, client):
    assert club.table() == ["1 Ana 2 1", "2 Bo 1 1"]
    assert client.get(f"/s/club/people/{person('Bo')}/").status_code == 200


@pytest.mark.parametrize(("button", "left"), [("Yes, go on", 0), ("Go on, but keep them", 1)])
def test_ending_play_asks_about_games_with_no_result(club, desk, button, left):
    page = desk.click(desk.client.get("/desk/t/e1/", follow=True), "End play")
    assert asked(page) == ["These games have no result, and will be removed as abandoned: Ana – Cy."]
    desk.click(page, button)
    assert (len(club.night.state.missing), club.night.fresh.play_has_ended, len(club.table())) == (
        left,
        True,
        2,
    )


def test_a_program_that_ends_play_loses_no_game(club):
    club.night.do(free_play.set_ended)
    assert len(club.night.state.missing) == 1


def test_a_new_evening_removes_last_weeks_abandoned_game_unless_told_not_to(club, desk):
    new_evening(desk, **{f"unfinished_{club.night.tournament.pk}": "kept"})
    assert len(club.night.state.missing) == 1
    desk.click(desk.client.get("/desk/s/club/evening/"), "Start the evening", date="2030-01-08")
    assert (club.night.state.missing, club.night.fresh.is_over) == ([], True)


def test_an_evening_made_ahead_leaves_tonights_games_alone(club, desk):
    club.night.change(date=timezone.localdate())
    new_evening(desk)
    assert (len(club.night.state.missing), club.night.fresh.play_has_ended) == (1, False)


def test_a_game_that_had_its_result_meanwhile_is_kept(club, desk):
    page = desk.client.get("/desk/s/club/evening/")
    club.night.score(club.game, 250, 240)
    club.night.record("Bo", "Cy")
    desk.click(page, "Start the evening")
    assert len(club.night.state.games) == 3


def test_an_evening_in_rounds_is_closed_so_that_it_counts(desk):
    club = Club()
    night = club.event(size=4, format="swiss", planned_rounds=1)
    night.score(night.open_round()[0], 300, 200)
    assert club.table() == []
    new_evening(desk)
    assert (night.fresh.closed, len(club.table())) == (True, 2)


def test_next_week_the_home_page_does_not_lead_to_a_game_left_open(club):
    evening = club.do(events.start_evening, date=date(2025, 9, 12))
    assert [state.tournament for state in current_states(club.festival)] == [evening]


TRACES = {
    "sheet": lambda day, game: day.do(submissions.send_result, game.id, Claim.totals(250, 240)),
    "photo": lambda day, game: photo_of(day, game, (250, 240)),
    "live moves": lambda day, game: LiveDay(day, game).type(WITH_A_JARNAC),
}


@pytest.mark.parametrize("trace", TRACES)
@pytest.mark.parametrize("ends_play", [False, True])
def test_a_game_that_left_a_trace_is_never_removed_as_abandoned(club, desk, trace, ends_play):
    TRACES[trace](club.night, club.game)
    club.night.record("Bo", "Di")
    if ends_play:
        desk.agree(desk.click(desk.client.get("/desk/t/e1/", follow=True), "End play"))
    else:
        new_evening(desk)
    assert [game.id for game in club.night.state.missing] == [club.game.id]


@pytest.mark.parametrize("trace", TRACES)
def test_an_evening_in_rounds_with_a_sheet_to_confirm_is_pointed_out_and_stays_open(desk, trace):
    night = Club().event(size=4, format="swiss", planned_rounds=1)
    TRACES[trace](night, night.open_round()[0])
    assert desk.client.get("/desk/s/club/evening/").text.count("Its sheet is waiting to be confirmed") == 1
    new_evening(desk)
    assert not night.fresh.closed
