"""One game with a typed scoresheet, for the tests of rulings."""

import html

from django.utils.html import strip_tags

from tests.built_once import built_once
from tests.day import Day
from tournaments.selectors.results import findings

# VIF takes A's last line, while MAISON could become ANOSMIES.
LAST_LINE = """score: 106-100
board A: MAISON, KILO, ZOO, GAZ, COQ, DUC, LYS, VIF
rack A: ES
board B: JARDIN, TROUPEAU
"""


@built_once
def with_a_sheet(text, **settings):
    day = Day(2, planned_rounds=3, **settings).play_by_hand((1, 2))
    (game,) = day.tables()
    day.type_sheet(game, text)
    return day, game


def standing(day, game):
    """The score that counts, and whether the game waits for the referee."""
    return day.now(game).score, bool(findings.queue(day.state))


def read(client, path, language="en"):
    page = client.get(f"/t/open/{path}", headers={"accept-language": language}).text
    return " ".join(html.unescape(strip_tags(page.replace("><", "> <"))).split())
