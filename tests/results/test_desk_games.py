import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.built_once import built_once
from tests.day import CASES, WITH_A_VERB, Day, numbers
from tests.pages.desk import alerts

pytestmark = pytest.mark.django_db


@pytest.fixture
@built_once
def day():
    day = Day(2)
    day.open_round()
    return day


def game_of(day):
    return day.tables()[0]


def score(day):
    return game_of(day).first_score, game_of(day).second_score


def press_on_the_game(desk, day, route, **fields):
    return desk.press(route, game_of(day).id, version=game_of(day).version, **fields)


def test_a_sheet_is_saved_from_a_file_and_put_right(desk, day):
    seated = numbers(game_of(day))
    press_on_the_game(desk, day, "save_sheet", file=SimpleUploadedFile("t.txt", WITH_A_VERB.encode()))
    assert (numbers(game_of(day)), score(day)) == (seated, (45, 41))
    desk.agree(desk.click(desk.open("game", game_of(day).id), "under the wrong names"))
    assert (numbers(game_of(day)), score(day)) == (seated, (41, 45))
    press_on_the_game(desk, day, "fix_starter")
    assert (numbers(game_of(day)), score(day)) == (seated[::-1], (45, 41))
    desk.agree(desk.click(desk.open("game", game_of(day).id), "Clear the result"))
    assert game_of(day).kind is None


def test_a_forfeit_is_recorded_and_corrected_unless_the_game_has_changed(desk, day):
    old_tab = desk.open("game", game_of(day).id)
    for kind in ("first-forfeit", "second-forfeit"):
        typed = {"unplayed-kind": kind, "unplayed-reason": "Late"}
        page = desk.click(desk.open("game", game_of(day).id), "Record", **typed)
        if kind == "second-forfeit":
            desk.agree(page)
        assert game_of(day).kind == kind
    page = desk.click(old_tab, "Record", **{"unplayed-kind": "double-forfeit"})
    assert ("just changed this result" in alerts(page)[0], game_of(day).kind) == (True, "second-forfeit")


def test_the_preview_adds_the_words_up_and_saves_nothing(desk, day):
    page = desk.post("preview_sheet", game_of(day).id, A1="trace", B1="mer", end="time")
    assert ("wins 25 to 9" in page.text, game_of(day).kind) == (True, None)


def test_typing_goes_on_to_the_next_sheet_without_words(desk):
    day = Day(4).play()
    first, second = day.tables()
    action = re.search(r'action="(.*?/save/.*?)"', desk.open("game", first.id, typing="").text)[1]
    typed = {"first_score": first.first_score, "second_score": first.second_score, "A1": "MER", "B1": "BOL"}
    reply = desk.client.post(action, typed | {"version": first.version})
    assert reply.url == desk.address("game", second.id) + "?typing"


@pytest.mark.parametrize(
    ("button", "after", "still_open", "accepted"),
    [
        ("Strike JOUERA", (44, 41), 1, []),
        ("Accept it in this game", (55, 41), 1, []),
        ("Accept it everywhere", (55, 41), 1, ["JOUERA"]),
        ("Take the recomputed", (45, 41), 1, []),
        ("Keep the signed", (55, 41), 1, []),
    ],
)
def test_each_ruling_settles_one_of_two_findings(desk, day, button, after, still_open, accepted):
    day.type_sheet(game_of(day), WITH_A_VERB.replace("45-", "55-"))
    desk.click(desk.open("referee"), button)
    assert (score(day), game_of(day).open_findings, day.fresh.accepted_words) == (after, still_open, accepted)


def test_a_ruling_is_undone(desk, day):
    day.type_sheet(game_of(day), WITH_A_VERB)
    desk.click(desk.open("referee"), "Strike JOUERA")
    assert "JOUERA struck" in desk.open("log", subject="ruling", round=1, entrant=1).text
    assert "published" not in desk.open("log", subject="ruling").text
    desk.agree(desk.click(desk.open("game", game_of(day).id), "Remove this ruling"))
    assert (score(day), game_of(day).open_findings) == ((45, 41), 1)


def test_a_stored_sheet_saved_again_from_its_form_is_the_same(desk):
    day = Day(4)
    for game, name in zip(day.open_round(), ("manual-boards.txt", "manual-moves.txt"), strict=True):
        saved = day.type_sheet(game, (CASES / "sheets" / name).read_text(encoding="utf-8"))
        desk.press("save_sheet", game.id, version=1, **desk.open("game", game.id).context["form"].data)
        current = saved.pairing.results.get(is_current=True)
        assert (current.summary, current.sheet.report.boards) == (saved.summary, saved.sheet.report.boards)


def test_a_second_desk_is_told_of_the_conflict_and_can_then_save(desk, day):
    day.score(game_of(day), 300, 250)
    typed = {"first_score": 111, "second_score": 222, "reason": "Signed sheet"}
    refused = desk.post("save_sheet", game_of(day).id, version=0, **typed)
    page = refused.text
    assert "It is now: 300–250" in page
    assert 'value="111"' in page
    desk.agree(desk.click(refused, "Save"))
    assert score(day) == (111, 222)
