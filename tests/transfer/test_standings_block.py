"""The standings to paste into a club's website."""

import re
from html import unescape

import pytest

from tests.day import Day
from tests.finals_day import play, qualified
from tests.pages.desk import words
from tournaments.services.entrants import attendance
from tournaments.services.setup import tournaments

pytestmark = pytest.mark.django_db


def pasted(desk):
    return unescape(re.search(r"<textarea.*?>(.*?)</textarea>", desk.open("standings_block").text, re.S)[1])


def test_it_is_one_line_of_bare_tags_in_which_a_name_stays_text(desk):
    day = Day(3)
    day.enter("Zoé Roux", club="[gallery] <b>Pons</b>")
    day.play_by_hand((4, 1, 300, 200), (2, 3))
    block = pasted(desk)
    assert set(re.findall(r"</?([^>]*)>", block)) == {"h2", "p", "table", "thead", "tbody", "tr", "th", "td"}
    assert not re.search(r"[\n\[\]]", block)
    assert words(block).startswith(
        "Open · Standings during round 1 Provisional: 1 game has no result yet. "
        "Rank Player Club Wins Spread 1 Zoé Roux [gallery] <b>Pons</b> 1 +100"
    )


def test_the_final_places_come_first(desk):
    play(qualified(2, 2), 2)
    assert re.match(
        r"Open · Final places Place Player Finals 1 B .* Qualifying standings", words(pasted(desk))
    )


def test_a_tournament_that_was_closed_without_a_result_is_not_provisional(desk):
    Day(4, planned_rounds=1).play_by_hand((1, 2, 300, 200), (3, 4)).do(tournaments.set_closed, True)
    assert "round 1 The tournament was closed with no result for 1 game. Rank" in words(pasted(desk))


def test_it_shows_what_explains_an_order_by_win_rate(desk):
    day = Day(3, format="free-play", ranks_by_win_rate=True, minimum_games=2)
    for game in ((1, 2, 300, 200), (2, 1, 250, 200), (3, 2, 400, 200)):
        day.record(*game)
    assert words(pasted(desk)).endswith(
        "Wins Games Win rate Spread 1 A 1 2 50% +50 2 B 1 3 33% −250 3 C · Too few games 1 1 100% +200"
    )


def test_it_says_who_withdrew(desk):
    Day(4, planned_rounds=3).play().do(attendance.set_withdrawn, 2)
    assert "B · Withdrawn" in words(pasted(desk))
