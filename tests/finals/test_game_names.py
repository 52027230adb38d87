"""A game has one name, wherever it is shown."""

import re

import pytest
from django.urls import reverse

from tests.day import Day, exported
from tests.finals_day import at_the_final, play, qualified
from tests.pages.desk import words
from tournaments.models import Pairing
from tournaments.services.finals import replacements
from tournaments.services.rounds import lifecycle
from tournaments.wording import labels

pytestmark = pytest.mark.django_db
THIRD = "Game for third place"


def names(day):
    return [labels.game_name(game) for game in day.games()]


def test_each_kind_of_game_has_its_name():
    day = qualified(8, 8, finals_match="aggregate", third_place_game=True)
    seen = [names(day)[0]]
    for _ in range(6):
        seen += dict.fromkeys(names(day.play()))
    assert seen == [
        *("Round 1", "Quarter-final, game 1", "Quarter-final, game 2", "Semi-final, game 1"),
        *("Semi-final, game 2", "Final, game 1", THIRD, "Final, game 2"),
    ]
    assert labels.game_name(Day(2, slug="club", format="free-play").record(1, 2)) == "Game 1"


def test_the_draft_already_tells_the_final_from_the_game_for_third_place(desk):
    day = play(qualified(6, 4, third_place_game=True), 1, 2)
    day.do(lifecycle.pair_round)
    assert names(day) == ["Final", THIRD]
    assert THIRD in words(desk.open("round", 3).text)
    assert "Round 3" not in words(desk.open("prizes").text)


def test_the_names_follow_a_finalist_who_is_replaced():
    day = at_the_final()
    day.do(replacements.replace_finalist, 1)
    assert [labels.game_name(day.game_of(number)) for number in (4, 3)] == ["Final", THIRD]


@pytest.mark.parametrize(("match", "final"), [("one-game", "Final"), ("aggregate", "Final, game 1")])
def test_the_game_for_third_place_is_never_called_the_final(desk, match, final):
    day = at_the_final(finals_match=match)
    for entrant, name, other in ((1, final, THIRD), (3, THIRD, final)):
        game = day.game_of(entrant)
        code = Pairing.objects.get(pk=game.id).link_code
        for page in (
            desk.client.get(f"/t/open/me/{entrant}/"),
            desk.client.get(reverse("card", args=["open", entrant])),
            desk.client.get(reverse("game", args=["open", game.id])),
            desk.client.get(reverse("send_result", args=[code])),
            desk.open("game", game.id),
            desk.open("print", "scoresheets", table=game.table),
            desk.open("print", "compact-sheets", table=game.table),
        ):
            assert (name in words(page.text), other in words(page.text)) == (True, False), page.request
        assert desk.client.get(f"/api/v1/tournaments/open/games/{game.id}/").json()["name"] == name


def test_a_list_of_the_round_names_each_table(desk):
    at_the_final()
    for page in (desk.client.get("/t/open/pairings/"), desk.open("print", "by-table")):
        assert "Final and game for third place" in words(page.text)
        assert re.search(rf"Final 1 [AB] [AB] {THIRD} 2 [CD] [CD]", words(page.text))
    for page in (desk.client.get("/t/open/pairings/?by=name"), desk.open("print", "by-name")):
        assert re.search(rf"1 A Final C (starts )?2 D {THIRD}", words(page.text))
    assert f"against A Final C 2 against D {THIRD}" in words(desk.client.get("/t/open/screen/").text)
    assert f"table 1 (Final) and table 2 ({THIRD})" in words(desk.open("prizes").text)


def test_the_log_and_the_exports_name_the_games_of_the_finals(desk):
    day = at_the_final()
    day.finish_round()
    log = words(desk.open("log").text)
    for line in (f"{THIRD}, table 2", "Final, table 1", "Semi-finals: the pairings were published."):
        assert line in log
    assert "Round 3" not in log
    for table in ("pairings", "results"):
        titles = [(row["round"], row["title"]) for row in exported("open", table)]
        assert titles[2:] == [("1", "Round 1"), *[("2", "Semi-final")] * 2, ("3", "Final"), ("3", THIRD)]
