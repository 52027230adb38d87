"""Latecomers, excuses and finals cut short put no wrong name on the prize list."""

from collections import Counter

import pytest

from tests.day import WITH_A_VERB, Day, exported
from tests.pages.desk import asked, words
from tournaments.selectors.finals import knockout
from tournaments.selectors.finals.final_ranking import final_ranking_of
from tournaments.selectors.ranks.prizes import awards
from tournaments.selectors.rounds import schedule
from tournaments.services.entrants import attendance
from tournaments.services.rounds import lifecycle

pytestmark = pytest.mark.django_db


def winners(day):
    return [[entrant.name for entrant in award.winners] for award in awards(day.state)]


@pytest.mark.parametrize("cycles", ["round-robin", "double-round-robin"])
@pytest.mark.parametrize(("size", "mishap"), [(4, "late"), (5, "late"), (6, "late"), (5, "excused")])
def test_a_round_robin_ends_with_as_many_byes_for_each(cycles, size, mishap):
    day = Day(size, format=cycles).play()
    if mishap == "late":
        day.enter("Z")
    else:
        day.do(attendance.sit_out, day.tables()[0].first.number, 2, "absent")
    while schedule.unmet_pairs(state := day.state).total:
        number = day.do(lifecycle.pair_round, number=len(state.rounds) + 1, one_more=True).number
        day.do(lifecycle.publish, number)
        day.finish_round()
    byes = Counter(game.first.number for game in state.games if game.kind == "bye")
    assert len({byes[number] for number in state.entrants}) == 1


def test_the_desk_is_told_of_a_bye_that_evens_things_out(desk):
    day = Day(4, format="round-robin").play()
    day.enter("Z")
    day.play(3).do(lifecycle.pair_round)
    page = desk.post("publish", 5, **day.round_version())
    assert asked(page) == ["Round 1: Z gets a bye, which counts as a win."]


def test_someone_who_never_played_wins_nothing():
    day = Day(4, planned_rounds=1).play_by_hand((1, 3, 300, 250), (2, 4, 300, 200))
    day.enter("Z")
    assert winners(day) == [["B"], ["A"], ["C"]]
    day.change(finalists=4)
    day.play(2)
    assert [place.entrant.name for place in final_ranking_of(day.state)] == ["A", "B", "C", "D", "Z"]


def semi_finals(**settings):
    day = Day(4, format="round-robin", finalists=4, **settings).play(3)
    return day, day.open_round()


def test_closing_before_the_final_names_the_winners_and_every_page_follows(desk):
    day, games = semi_finals()
    for game in games:
        day.win(game, max(entrant.number for entrant in game.entrants))
    page = desk.post("close")
    assert "1st place: C, for good." in asked(page)
    desk.agree(page)
    standings = desk.client.get("/t/open/standings/")
    assert [place.entrant.name for place in standings.context["final_ranking"]] == ["C", "D", "A", "B"]
    assert "Won the final" not in standings.text
    assert exported("open", "prizes")[0]["player"] == "C"


@pytest.mark.parametrize("match", ["one-game", "aggregate", "best-of-three"])
@pytest.mark.parametrize("is_leading", [False, True])
def test_closing_gives_no_unfinished_match_to_a_finalist_who_has_left(desk, match, is_leading):
    day = Day(4, planned_rounds=1, finalists=2, finals_match=match).play()
    (game,) = day.open_round()
    leaver, stayer = knockout.current_matches(day.state)[0].entrants
    if is_leading and match != "one-game":
        day.win(game, leaver.number)
    day.do(attendance.set_withdrawn, leaver.number)
    page = desk.post("close")
    assert f"1st place: {stayer.name}, for good." in asked(page)
    desk.agree(page)
    assert winners(day)[:2] == [[stayer.name], [leaver.name]]
    standings = desk.client.get("/t/open/standings/").text
    assert "Won by forfeit" in standings
    assert "on seeding" not in standings


def test_keeping_a_draft_of_the_final_says_first_that_it_no_longer_fits(desk):
    day, (game, _other) = semi_finals()
    day.finish_round()
    day.do(lifecycle.pair_round)
    day.correct(game, *day.now(game).score[::-1])
    assert "no longer fits" in asked(desk.post("keep_draft", 5, **day.round_version()))[0]


def test_a_strike_that_the_final_forbids_promises_no_prize(desk):
    day, (game, _other) = semi_finals(third_place_game=True)
    day.type_sheet(game, WITH_A_VERB)
    day.finish_round()
    day.play()
    queue = words(desk.open("referee").text)
    assert ("Unpublish the later rounds" in queue, "in place of" in queue) == (True, False)
    assert "Won the game for 3rd place" in desk.client.get("/t/open/standings/").text


def test_repairing_a_round_of_the_finals_offers_no_table_to_free(desk):
    semi_finals()
    page = desk.client.get(desk.address("repair", 4)).text
    assert "Unpublish the whole round" in page
    assert "Free the" not in page
    assert 'form="freeing"' not in page
