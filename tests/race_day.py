"""Tournaments whose end is near."""

from tests.built_once import built_once
from tests.day import Day
from tournaments.transfer.imports.result_imports import import_results
from tournaments.transfer.spreadsheets.records import NamedEntrant, ResultRow

# Each round's games, the winner first.
RUNAWAY = [
    [(1, 5), (3, 2), (4, 6)],
    [(1, 6), (2, 5), (3, 4)],
    [(1, 3), (4, 2), (5, 6)],
    [(1, 4), (2, 6), (5, 3)],
]


@built_once
def runaway(rounds=4, **settings):
    """Before the last of 5 rounds, A has 4 wins, F none and the others 2. A has met all but B."""
    return with_results(Day(6, **{"planned_rounds": 5, **settings}), RUNAWAY[:rounds])


def with_results(day, rounds):
    """Import rounds of (winner, loser), each won by 50, which is quicker than playing them."""
    rows = [
        ResultRow(
            1,
            number,
            False,
            None,
            tuple(NamedEntrant(chr(64 + one), one) for one in game),
            "played",
            (300, 250),
        )
        for number, games in enumerate(rounds, 1)
        for game in games
    ]
    day.do(import_results, rows)
    return day


def reverse_result(day, entrant, round_number):
    game = day.game_of(entrant, round_number)
    day.correct(game, game.second_score, game.first_score)
