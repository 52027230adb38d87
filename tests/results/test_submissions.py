import pytest

from games.engine import read_sheet
from tests.built_once import built_once
from tests.day import WITH_A_VERB, Day, numbers, refused
from tournaments import limits
from tournaments.models import Submission
from tournaments.services.results import recording, submissions
from tournaments.services.results.claims import Claim

pytestmark = pytest.mark.django_db


@pytest.fixture
@built_once
def day():
    day = Day(2)
    (day.game,) = day.open_round()
    return day


def send(day, text, **options):
    day.do(submissions.send_result, day.game.id, Claim(sheet=read_sheet(text), **options))
    return day.tables()[0]


@pytest.mark.parametrize("sheets", [("score: 45-41", WITH_A_VERB), (WITH_A_VERB, "score: 45-41")])
def test_totals_and_the_same_totals_with_words_agree_and_keep_the_words(day, sheets):
    *_, game = (send(day, sheet) for sheet in sheets)
    assert (game.status, game.has_words, game.first_score) == ("submitted", True, 45)


def test_the_same_totals_with_other_words_or_another_starter_are_a_dispute(day):
    send(day, WITH_A_VERB)
    assert send(day, WITH_A_VERB.replace("MER", "MUR")).status == "disputed"
    day.do(recording.clear_result, day.game.id)
    send(day, "score: 300-250")
    assert send(day, "score: 300-250", starter=day.game.second.number).status == "disputed"


@pytest.mark.parametrize("chosen", [0, 1])
def test_the_desk_confirms_either_sheet_of_a_dispute_with_its_own_starter(day, chosen):
    send(day, "score: 300-250")
    send(day, "score: 310-250", starter=day.game.second.number)
    day.do(submissions.confirm_result, day.game.id, submission=Submission.objects.all()[chosen].pk)
    (game,) = day.tables()
    seated = numbers(day.game)
    expected = [(seated, 300, 250), (seated[::-1], 250, 310)][chosen]
    assert (numbers(game), game.first_score, game.second_score) == expected
    assert {sent.sheet.signed_score[chosen] for sent in Submission.objects.all()} == {300, 310}


def test_a_confirmation_does_not_pass_over_a_dispute_that_it_has_not_seen(day):
    seen = send(day, "score: 300-250").version
    day.do(submissions.dispute_result, day.game.id, "It was 205")
    with refused("conflict"):
        day.do(submissions.confirm_result, day.game.id, version=seen)
    with refused("no-sheet"):
        day.do(submissions.confirm_result, day.game.id, submission=Submission.objects.get(sheet=None).pk)
    assert day.tables()[0].status == "disputed"


def test_bulk_confirmation_leaves_queried_sheets_and_other_tournaments(day):
    other = Day(2, slug="other", festival=day.tournament.festival)
    other.do(submissions.send_result, other.open_round()[0].id, Claim.totals(300, 250))
    send(day, WITH_A_VERB)
    assert day.do(submissions.confirm_clean) == 0
    assert [one.tables()[0].status for one in (day, other)] == ["submitted", "submitted"]


def test_a_table_sends_only_so_much(day):
    for score in range(limits.SUBMISSIONS_PER_GAME):
        send(day, f"score: {300 + score}-250")
    with refused("limit"):
        send(day, "score: 250-300")


@pytest.mark.parametrize("claim", [Claim.totals(45, 50), Claim(sheet=read_sheet(WITH_A_VERB))])
def test_the_desk_that_retypes_a_sent_sheet_keeps_who_the_table_said_started(day, claim):
    first, second = numbers(day.game)
    day.do(submissions.send_result, day.game.id, Claim(sheet=read_sheet("score: 45-41"), starter=second))
    day.do(recording.enter_result, day.game.id, claim)
    assert numbers(day.now(day.game)) == (second, first)
    assert day.now(day.game).score == claim.sheet.score[::-1]


def test_the_seats_stay_if_the_desk_retypes_sheets_that_disagree_on_who_started(day):
    for starter in numbers(day.game)[::-1]:
        day.do(submissions.send_result, day.game.id, Claim(sheet=read_sheet("score: 45-41"), starter=starter))
    day.score(day.game, 45, 41)
    assert numbers(day.now(day.game)) == numbers(day.game)


def test_a_tables_sheet_can_be_confirmed_again_once_its_result_was_cleared(day):
    game = send(day, WITH_A_VERB)
    day.do(submissions.confirm_result, game.id)
    day.strike(game, "JOUERA")
    day.do(recording.clear_result, game.id)
    with refused("no-sheet"):
        day.do(submissions.confirm_result, game.id)
    day.do(submissions.confirm_result, game.id, submission=Submission.objects.get().pk)
    now = day.now(game)
    assert (now.is_confirmed, now.has_words, now.score) == (True, True, (34, 41))


@pytest.mark.parametrize(
    ("correction", "given"),
    [
        (recording.fix_wrong_names, {}),
        (recording.fix_starter, {}),
        (recording.respell_word, {"side": "A", "word": "JOUERA", "spelling": "JOUEUR"}),
    ],
)
def test_a_tables_sheet_is_confirmed_before_it_is_put_right_so_no_correction_is_undone(
    day, correction, given
):
    send(day, WITH_A_VERB)
    with refused("results-missing", "Confirm it first"):
        day.do(correction, day.game.id, **given)
    day.do(submissions.confirm_result, day.game.id)
    day.do(correction, day.game.id, **given)


def test_a_sheet_sent_before_the_result_was_cleared_disputes_the_next_one(day):
    send(day, "score: 300-200")
    day.do(recording.clear_result, day.game.id)
    send(day, "score: 310-200")
    assert send(day, "score: 300-200").status == "disputed"
