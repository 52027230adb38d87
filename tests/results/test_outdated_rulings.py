"""A ruling keeps its points when the facts change, and waits in the queue for the referee."""

import pytest

from games.engine import read_sheet
from games.models import Ruling
from tests.day import WITH_A_VERB, Day, refused
from tests.results.sheet_games import standing, with_a_sheet
from tournaments.services import jobs
from tournaments.services.results import recording, rulings, submissions
from tournaments.services.results.claims import Claim
from tournaments.services.setup import word_lists

pytestmark = pytest.mark.django_db
UNKNOWN = "score: 25-16\nend: time\nboard A: BLEU > BLEUZ\nboard B: BUTS"
MISADDED = "score: 25-16\nend: time\nboard A: MER\nboard B: BUTS"
STOLEN = "end: time\nboard A: MUR\nboard B: CHIEN > CHIENZ *, BOL"


@pytest.mark.parametrize(
    ("change", "due"),
    [
        (lambda day: day.do(word_lists.accept_words, ["BLEUZ"]), 25),
        (lambda day: day.do(word_lists.upload_list, "club.txt", b"bleuz", replaces=False), 25),
        (lambda day: day.change(strike_policy="nothing"), 0),
        (lambda day: day.change(strike_policy="signed-score"), 25),
    ],
)
def test_a_strike_is_queued_at_once_when_its_worth_changes(change, due):
    day, game = with_a_sheet(UNKNOWN)
    day.strike(game, "BLEUZ")
    change(day)
    assert standing(day, game) == ((16, 16), True)
    day.do(rulings.review_rulings, game.id)
    assert standing(day, game) == ((due, 16), False)


def test_a_ruling_that_is_let_stand_comes_back_only_when_the_facts_change_again():
    day, game = with_a_sheet(WITH_A_VERB)
    day.strike(game, "JOUERA")
    day.change(strike_policy="nothing")
    day.do(rulings.review_rulings, game.id, keep=True)
    day.change(rules="festival, bonus-100")
    assert standing(day, game) == ((34, 41), False)
    day.change(rules="standard")
    assert standing(day, game) == ((34, 41), True)
    day.change(rules="festival", strike_policy="previous-word")
    assert standing(day, game) == ((34, 41), False)


def test_an_outdated_ruling_is_reviewed_even_past_the_deadline():
    day, game = with_a_sheet(WITH_A_VERB, ruling_deadline=0)
    day.strike(game, "JOUERA")
    day.play()
    day.change(rules="standard")
    with refused("past-deadline"):
        day.do(rulings.remove_ruling, game.id, Ruling.objects.get().pk)
    day.do(rulings.review_rulings, game.id)
    assert standing(day, game) == ((45, 41), False)


@pytest.mark.parametrize(
    ("kind", "retyped", "expected"),
    [
        ("take-recomputed", MISADDED.replace("25-16", "9-16"), ((9, 16), False)),
        ("take-recomputed", MISADDED.replace("25-16", "52-16"), ((9, 16), False)),
        ("take-recomputed", MISADDED.replace("MER", "CARTE"), ((9, 16), True)),
        ("keep-signed", MISADDED.replace("MER", "MUR"), ((25, 16), False)),
        ("keep-signed", MISADDED.replace("25-16", "52-16"), ((52, 16), True)),
    ],
)
def test_a_ruling_on_the_totals_follows_a_retyped_sheet(kind, retyped, expected):
    day, game = with_a_sheet(MISADDED)
    day.do(rulings.make_ruling, game.id, kind)
    day.retype(game, retyped)
    assert standing(day, game) == expected


@pytest.mark.parametrize(("first_typed", "is_queued"), [("JOUER > JOUERA", True), ("JOUERA", False)])
def test_a_previous_word_outlives_the_sheet_only_if_the_referee_gave_it(first_typed, is_queued):
    day, game = with_a_sheet(WITH_A_VERB.replace("JOUER > JOUERA", first_typed))
    day.strike(game, "JOUERA", previous_word="JOUER")
    day.retype(game, WITH_A_VERB.replace("JOUER > ", "").replace("MER", "MUR"))
    assert standing(day, game) == ((34, 41), is_queued)


def test_typing_the_ruled_totals_again_does_not_strike_twice():
    day, game = with_a_sheet(WITH_A_VERB)
    day.strike(game, "JOUERA")
    day.correct(game, 34, 41)
    assert standing(day, game) == ((34, 41), False)


@pytest.mark.parametrize(
    ("policy", "was_steal", "score"),
    [
        ("previous-word", True, (34, 9)),
        ("previous-word", False, (9, 34)),
        ("nothing", True, (34, 9)),
        ("nothing", False, (9, 9)),
        ("signed-score", True, (9, 45)),
    ],
)
def test_a_struck_word_on_a_stolen_row_goes_back_only_if_it_was_the_jarnac(policy, was_steal, score):
    day, game = with_a_sheet(STOLEN, strike_policy=policy)
    day.strike(game, "CHIENZ", "B", was_steal=was_steal)
    assert standing(day, game) == (score, False)


@pytest.mark.parametrize(("fix", "winner"), [(recording.fix_starter, "B"), (recording.fix_wrong_names, "A")])
def test_a_strike_follows_its_word_when_the_sides_are_swapped(fix, winner):
    day, game = with_a_sheet(WITH_A_VERB)
    day.strike(game, "JOUERA")
    day.do(fix, game.id)
    jobs.run_waiting()
    assert (standing(day, game), day.now(game).winner.name) == (((41, 34), False), winner)


def test_the_same_words_in_another_order_are_no_dispute():
    day = Day(2).play_by_hand((1, 2))
    (game,) = day.tables()
    for words in ("MER, BOL", "BOL, MER"):
        sheet = read_sheet(f"end: time\nboard A: {words}\nboard B: BUTS")
        day.do(submissions.send_result, game.id, Claim(sheet=sheet))
    assert day.now(game).status == "submitted"
