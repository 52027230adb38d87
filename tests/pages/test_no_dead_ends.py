"""The next step can always be taken, and asks for no round that nobody would play."""

import pytest

from tests.day import Day, refused
from tests.finals_day import play, qualified
from tests.pages.desk import alerts, asked, words
from tournaments.models import Tournament
from tournaments.selectors.finals import knockout
from tournaments.selectors.setup import progress
from tournaments.services.entrants import attendance
from tournaments.services.finals import forfeits, replacements
from tournaments.services.rounds import free_play, lifecycle

pytestmark = pytest.mark.django_db


def drafted(day, **options):
    day.do(lifecycle.pair_round, **options)
    return day


def free_play_with_finals():
    day = Day(4, format="free-play", finalists=2)
    day.record(1, 2, 300, 200)
    day.record(3, 4, 310, 200)
    day.do(free_play.set_ended)
    return day


@pytest.mark.parametrize(
    ("make", "settings", "name"),
    [
        (lambda: Day(4, planned_rounds=3).play(2), {"planned_rounds": 2}, "Round 3"),
        (lambda: qualified(4, 2), {"finalists": 0}, "Final"),
        (lambda: qualified(4, 2), {"finalists": 8}, "Final"),
        (lambda: Day(2, planned_rounds=3).play(), {"format": "round-robin", "planned_rounds": ""}, "Round 2"),
        (free_play_with_finals, {"finalists": 0}, "Final"),
    ],
)
def test_settings_that_leave_no_round_for_the_draft_throw_it_away_after_asking(desk, make, settings, name):
    day = drafted(make())
    question = desk.click(desk.open("settings"), "Save", **settings)
    assert f"{name}: its draft is thrown away, since these settings leave no such round." in asked(question)
    assert day.state.draft
    assert alerts(desk.agree(question)) == []
    assert not day.state.draft


def test_a_draft_that_still_has_a_round_is_kept(desk):
    day = drafted(Day(4, planned_rounds=3, finalists=2).play())
    day.change(planned_rounds=1)
    page = desk.click(desk.open("round", 2), "Pair it again")
    assert alerts(desk.click(page, "Publish the final")) == []
    assert day.state.current.is_finals


def test_a_draft_that_became_the_finals_waits_for_the_missing_result():
    day = Day(4, planned_rounds=3, finalists=2).play_by_hand((1, 2, 300, 200), (3, 4))
    drafted(day, despite_missing=True).change(planned_rounds=1)
    assert progress.next_step(day.state) == "enter-results"


@pytest.mark.parametrize("cause", ["stored", "withdrawal"])
def test_a_draft_that_cannot_be_published_is_offered_to_be_thrown_away(desk, cause):
    day = drafted(qualified(4, 4))
    if cause == "stored":
        Tournament.objects.update(finalists=0)
    day.do(attendance.set_withdrawn, 4)
    page = desk.open("round", 2)
    assert "Pair it again" not in page.text
    page = desk.click(page, "Throw the draft away")
    assert (alerts(page), day.state.draft) == ([], None)
    assert ("Give the prizes" if cause == "stored" else "Choose smaller finals") in words(page.text)


@pytest.mark.parametrize("is_drafted", [False, True])
def test_one_press_records_every_forfeit_of_a_finalist_who_has_left(desk, is_drafted):
    day = play(qualified(4, 2, finals_match="best-of-three"), 1)
    if is_drafted:
        drafted(day)
    day.do(attendance.set_withdrawn, 1)
    page = desk.client.get(desk.address("rounds"), follow=True)
    assert "No longer playing: A." in words(page.text)
    page = desk.click(page, "Record the forfeits")
    assert (alerts(page), asked(page), progress.next_step(day.state)) == ([], [], "give-prizes")
    assert knockout.final_places(day.state)[:2] == [(2, 1), (1, 2)]


def test_the_forfeits_stop_at_a_round_with_a_game_to_play():
    day = play(play(qualified(4, 4, finals_match="best-of-three"), 1, 2), 1, 3)
    day.do(attendance.set_withdrawn, 2)
    day.do(forfeits.record_forfeits)
    assert (len(day.state.published), day.state.draft) == (4, None)
    with refused("not-next"):
        day.do(forfeits.record_forfeits)
    assert [{one.number for one in game.entrants} for game in day.open_round()] == [{1, 3}]


def test_a_finalist_who_has_left_can_be_replaced_until_the_forfeits_are_recorded():
    day = play(qualified(4, 4), 1, 2)
    day.do(attendance.set_withdrawn, 1)
    assert [one.number for one in knockout.forfeiting_next(day.state)] == [1]
    day.do(replacements.replace_finalist, 1)
    assert knockout.forfeiting_next(day.state) == []


def test_resuming_free_play_asks_before_it_throws_away_the_draft_of_the_finals(desk):
    day = Day(format="free-play", finalists=2)
    day.record("Anne", "Paul", 300, 200)
    day.do(free_play.set_ended)
    day.do(lifecycle.pair_round)
    assert asked(desk.post("resume_play")) == ["The draft of the finals is thrown away, since play resumes."]
    assert day.state.draft
