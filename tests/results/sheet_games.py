"""One game with a typed scoresheet, for the tests of rulings."""

from tests.built_once import built_once
from tests.day import Day
from tournaments.selectors.results import findings


@built_once
def with_a_sheet(text, **settings):
    day = Day(2, planned_rounds=3, **settings).play_by_hand((1, 2))
    (game,) = day.tables()
    day.type_sheet(game, text)
    return day, game


def standing(day, game):
    """The score that counts, and whether the game waits for the referee."""
    return day.now(game).score, bool(findings.queue(day.state))
