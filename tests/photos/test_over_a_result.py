"""A photo of a game that has a past: another starter, a dispute, words already typed."""

import pytest

from games.engine import Sheet, read_sheet
from tests.day import plain_image
from tests.pages.desk import alerts, asked, words
from tests.photos.desk_day import dropped, round_with_a_sheet, sent_from, sheet
from tournaments.models import Photo
from tournaments.photos.services import deciding, receiving
from tournaments.selectors.results import findings
from tournaments.services import jobs
from tournaments.services.results import recording, submissions
from tournaments.services.results.claims import Claim
from tournaments.services.writing import TABLE

pytestmark = pytest.mark.django_db


@pytest.fixture
def day(monkeypatch):
    return round_with_a_sheet(monkeypatch)


def boards(day):
    stored = findings.sheet_of(day.now(day.game)).parsed.boards
    return [[" > ".join(row.words) for row in stored[side]] for side in "AB"]


def typed(first="MAISON, RACE > TRACE"):
    return Claim(sheet=read_sheet(f"score: 61-32\nend: time\nboard A: {first}\nboard B: BUTS, PAPE"))


def attached(day, data):
    [photo] = day.do(receiving.add_photos, data, game_id=day.game.id).photos
    jobs.run_waiting()
    return photo


@pytest.mark.parametrize("on_the_left", ["first", "second"])
def test_once_the_starter_is_corrected_a_person_says_who_is_on_the_left(day, desk, on_the_left):
    day.do(recording.fix_starter, day.game.id)
    page, left = desk.open("photo", (photo := dropped(day)).pk), getattr(day.game, on_the_left)
    assert ("Whose board is on the left" in page.text, "first_score" in page.text) == (True, False)
    desk.click(desk.click(page, str(left)), "Confirm")
    assert day.now(day.game).winner.number == left.number
    assert "already entered" not in desk.open("photo", photo.pk).text


def test_a_dispute_is_shown_and_is_not_ended_unasked(day, desk):
    submissions.send_result(TABLE, day.fresh, day.game.id, Claim.totals(61, 32))
    submissions.dispute_result(TABLE, day.fresh, day.game.id, "I did not sign")
    page = desk.open("photo", dropped(day).pk)
    assert "The table disputes this result." in page.text
    page = desk.click(page, "Confirm")
    assert (asked(page)[0].endswith("I did not sign"), day.now(day.game).is_disputed) == (True, True)
    desk.agree(page)
    assert day.now(day.game).is_confirmed


@pytest.mark.parametrize("is_readable", [True, False])
def test_words_already_typed_outlast_a_photo_that_is_confirmed_as_it_comes(day, desk, is_readable):
    day.do(recording.enter_result, day.game.id, typed())
    page = desk.open("photo", attached(day, sheet() if is_readable else plain_image()).pk)
    assert ("1 MAISOM" in words(page.text)) == is_readable
    assert "No photo awaits you." in desk.click(page, "Confirm").text
    assert boards(day) == [["MAISON", "RACE > TRACE"], ["BUTS", "PAPE"]]


def test_a_word_on_the_paper_alone_is_offered_and_not_added(day, desk):
    day.do(recording.enter_result, day.game.id, typed("TRACE"))
    page = desk.open("photo", dropped(day).pk)
    assert "1 MAISOM" in words(page.text)
    desk.click(page, "Confirm")
    assert boards(day)[0] == ["TRACE"]


def test_a_correction_outlasts_reopening_and_a_second_tab(day, desk):
    photo = dropped(day)
    one_tab, other_tab = desk.open("photo", photo.pk), desk.open("photo", photo.pk)
    desk.click(one_tab, "Confirm", A2="MAISON")
    desk.click(desk.open("photo", photo.pk), "Confirm")
    refused = desk.click(other_tab, "Confirm")
    assert "just changed" in alerts(refused)[0]
    assert asked(desk.click(refused, "Confirm")) == [
        "These words, which were already entered, are removed: MAISON."
    ]
    assert boards(day)[0] == ["TRACE", "MAISON"]


def test_the_tables_sheet_is_confirmed_with_its_starter(day, desk):
    claim = Claim(sheet=Sheet(score=(61, 32)), starter=day.game.second.number)
    submissions.send_result(TABLE, day.fresh, day.game.id, claim)
    desk.click(desk.open("photo", dropped(day).pk), "Confirm")
    now = day.now(day.game)
    assert (now.first.number, now.score, now.is_confirmed) == (day.game.second.number, (32, 61), True)


def test_another_games_sheet_is_named_and_offered_to_its_own_table(day, desk, client):
    sent_from(client, day.other, sheet())
    page = desk.open("photo", Photo.objects.get().pk)
    assert f"printed for: Round 1 · Table {day.game.table}" in words(page.text)
    assert dropped(day).pairing_id == day.game.id
    desk.click(desk.click(page, "This is its table"), "Confirm")
    assert (day.now(day.game).score, day.now(day.other).kind) == ((61, 32), None)


def test_moving_a_kept_photo_says_that_its_result_stays_behind(day, desk):
    desk.click(desk.open("photo", (photo := dropped(day)).pk), "Confirm")
    page = desk.click(desk.open("photo", photo.pk), "This is its table", table=day.other.table)
    assert "keeps its result" in asked(page)[0]
    assert "printed for" in desk.agree(page).text


def test_what_was_typed_outlasts_its_photo(day, desk):
    page = desk.open("photo", (photo := attached(day, plain_image())).pk)
    day.do(deciding.delete_photo, photo.pk)
    desk.click(desk.click(page, "Confirm", A1="TRACE", B1="BUTS", end="time"), "Save")
    assert boards(day) == [["TRACE"], ["BUTS"]]


def test_a_second_press_goes_on_to_the_next_sheet(day, desk):
    page, following = desk.open("photo", dropped(day).pk), dropped(day, plain_image())
    landings = [desk.click(page, "Confirm").request["PATH_INFO"] for _ in range(2)]
    assert landings == [desk.address("photo", following.pk)] * 2


def test_whoever_photographs_a_pile_is_told_at_once_of_a_bad_photo(day, desk):
    dropped(day, plain_image())
    assert alerts(desk.open("photos"))[0].startswith(
        "The last photo could not be used. The sheet is too small"
    )
    dropped(day)
    assert not alerts(desk.open("photos"))


@pytest.mark.parametrize("entered", [Claim.totals(61, 32), None])
def test_a_photo_ends_the_dispute_of_a_confirmed_result_that_it_bears_out(day, desk, entered):
    day.do(recording.enter_result, day.game.id, entered or typed())
    submissions.dispute_result(TABLE, day.fresh, day.game.id, "I had 42")
    page = desk.click(desk.open("photo", dropped(day).pk), "Confirm")
    assert (asked(page)[0].endswith("I had 42"), day.now(day.game).contested) == (True, True)
    desk.agree(page)
    assert (day.now(day.game).score, day.now(day.game).contested) == ((61, 32), False)
