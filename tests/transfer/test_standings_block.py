"""The standings to paste into a club's website."""

import re
from html import unescape

import pytest

from tests.day import Day
from tests.finals_day import play, qualified
from tests.pages.desk import words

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
        "Open · Standings during round 1 Provisional Rank Player Club Wins Spread "
        "1 Zoé Roux [gallery] <b>Pons</b> 1 +100"
    )


def test_the_final_places_come_first(desk):
    play(qualified(2, 2), 2)
    assert re.match(
        r"Open · Final places Place Player Finals 1 B .* Qualifying standings", words(pasted(desk))
    )
