"""A tournament's copy never calls final what its original holds open."""

import pytest

from tests.day import Day
from tests.evidence.scenes import photo_of
from tests.live_day import LiveDay
from tests.pages.desk import asked
from tests.tournament_file.laptops import add, another_laptop, opened, saved
from tournaments.photos.services import deciding
from tournaments.selectors.evidence.carried_evidence import doubts_from_elsewhere
from tournaments.selectors.evidence.open_matters import open_matters
from tournaments.services.results import recording, submissions
from tournaments.services.results.claims import Claim
from tournaments.services.writing import TABLE

pytestmark = pytest.mark.django_db


def kinds(day):
    return [one.kind for one in open_matters(day.state)]


def one_game(*score):
    day = Day(2, planned_rounds=1).play_by_hand((1, 2, *score))
    return day, day.game_of(1)


def with_a_photo_against_it():
    day, game = one_game(188, 66)
    photo_of(day, game, (66, 188))
    return day


def with_a_photo_of_no_table():
    day, _game = one_game(188, 66)
    photo_of(day)
    return day


def with_live_moves_against_it():
    day, game = one_game()
    LiveDay(day, game).type("AIMNOS MAISON")
    day.type_sheet(game, "score: 0-36\nend: time")
    return day


DOUBTED = [with_a_photo_against_it, with_a_photo_of_no_table, with_live_moves_against_it]


@pytest.mark.parametrize("doubted", DOUBTED)
def test_a_copy_of_a_copy_is_provisional_until_its_organiser_keeps_the_results(desk, doubted):
    with another_laptop():
        data = saved(doubted())
    with another_laptop():
        data = saved(opened(data))
    added = add(data)
    day = Day.of(added.tournament)
    assert (kinds(day), day.fresh.is_over) == (["evidence-elsewhere"], False)
    assert "stays provisional" in added.warnings[0]
    question = desk.click(desk.open("prizes"), "Keep the results as they are")
    assert "on the other laptop" in asked(question)[0]
    desk.agree(question)
    assert (kinds(day), day.fresh.is_over) == ([], True)


@pytest.mark.parametrize("doubted", DOUBTED)
def test_a_file_that_comes_back_changes_nothing(doubted):
    assert add(saved(doubted())).is_unchanged


@pytest.mark.parametrize("doubted", DOUBTED)
def test_an_update_leaves_no_second_doubt_beside_the_evidence_that_is_here(doubted):
    day = doubted()
    data, before = saved(day), kinds(day)
    day.change(venue="Elsewhere")
    add(data, overwrite=True)
    assert len(kinds(day)) == len(before) == 1


def test_a_newer_file_settles_the_copy():
    with another_laptop():
        day = with_a_photo_against_it()
        earlier = saved(day)
        day.do(deciding.delete_photo, day.tournament.photos.get().pk)
        later = saved(day)
    day = opened(earlier)
    add(later)
    assert (kinds(day), day.fresh.is_over) == ([], True)


def test_a_photo_that_agrees_holds_up_no_copy():
    with another_laptop():
        day, game = one_game(188, 66)
        photo_of(day, game, (188, 66))
        data = saved(day)
    assert opened(data).fresh.is_over


def test_a_photo_that_was_settled_here_hides_no_other_laptops():
    with another_laptop():
        data = saved(with_a_photo_against_it())
    day = opened(data)
    photo_of(day, day.game_of(1), (188, 66), state="kept")
    day.change(venue="Elsewhere")
    add(data, overwrite=True)
    assert kinds(day) == ["evidence-elsewhere"]


def test_a_tables_sheet_that_its_photo_contradicts_stays_in_doubt_once_the_copy_confirms_it():
    with another_laptop():
        day, game = one_game()
        submissions.send_result(TABLE, day.fresh, game.id, Claim.totals(188, 66))
        photo_of(day, game, (66, 188))
        data = saved(day)
    day = opened(data)
    day.score(game := day.game_of(1), 188, 66, version=game.version)
    assert kinds(day) == ["evidence-elsewhere"]


def test_the_doubt_follows_the_players_when_the_starter_is_corrected():
    with another_laptop():
        data = saved(with_a_photo_against_it())
    day = opened(data)
    (before,) = doubts_from_elsewhere(day.state).values()
    day.do(recording.fix_starter, day.game_of(1).id)
    (after,) = doubts_from_elsewhere(day.state).values()
    assert after.scores == {score[::-1] for score in before.scores} != before.scores
