"""The situations of tests/cases/director.tsv that pairing alone decides."""

from dataclasses import replace
from itertools import combinations

import pytest

from benchmarks.simulated_event import SimulatedEvent
from tournaments.pairing import plan_tables, swiss
from tournaments.pairing.matching import cheapest

from .brute_force import cost, pairs_of
from .fields import byes, games, notes, request_for, seated


def test_each_of_seven_gets_one_bye_in_seven_rounds_though_one_loses_every_game():
    for seed in range(20):
        event = SimulatedEvent(7, 7, seed)
        for _ in range(7):
            event.play_swiss(1)
            loser = event.competitors[7]
            event.competitors[7] = replace(loser, wins=loser.unplayed_wins)
        assert sorted(bye for tables in event.rounds for bye in byes(tables)) == list(range(1, 8))


@pytest.mark.parametrize(("size", "given", "game_count"), [(9, [8], 4), (5, [2], 2), (5, [1, 2, 3, 4], 0)])
def test_the_rest_are_paired_around_byes_given_by_hand(size, given, game_count):
    request = request_for(size)
    rest = replace(request, field=[one for one in request.field if one.id not in given])
    tables = swiss(rest) + plan_tables([(entrant, None) for entrant in given], request)
    assert len(games(tables)) == game_count
    assert seated(tables) == list(range(1, size + 1))


def test_eight_entrants_in_three_rounds_never_meet_twice_nor_two_wins_apart():
    for seed in range(100):
        event = SimulatedEvent(8, 3, seed).play_swiss(3)
        assert event.rematches() == 0
        assert all(note["gap"] < 2 for tables in event.rounds for note in notes(tables, "win-gap"))


def test_seventeen_entrants_are_paired_as_closely_as_the_complete_graph_allows():
    for seed in range(20):
        event = SimulatedEvent(17, 5, seed).play_swiss(2)
        for _ in range(3):
            request = event.request()
            tables = swiss(request)
            playing = [one for one in request.field if one.id not in byes(tables)]
            gaps = {
                (a, b): int((one.wins - other.wins) ** 2)
                for (a, one), (b, other) in combinations(enumerate(playing), 2)
                if other.id not in one.opponents
            }
            assert cost(pairs_of(tables), request)[3] == sum(gaps[game] for game in cheapest(gaps, 16))
            event.play(tables)


def test_a_seventh_entrant_after_round_one_makes_three_games_and_a_bye():
    event = SimulatedEvent(7, 3)
    event.play(swiss(request_for(6)))
    for tables in event.play_swiss(2).rounds[1:]:
        assert (len(games(tables)), len(byes(tables))) == (3, 1)
    assert (event.rematches(), event.second_byes()) == (0, 0)


def test_two_fixed_tables_that_meet_use_one_leave_the_other_free_and_say_so():
    request = request_for(4, changes={1: {"fixed_table": 1}, 2: {"fixed_table": 2}})
    tables = plan_tables([(2, 1), (3, 4)], request)
    assert [table.number for table in tables] == [1, 3]
    assert notes(tables, "fixed-table-clash") == [{"entrant": 2, "table": 2}]


def test_a_repair_reuses_the_freed_tables():
    request = request_for(16, taken_tables=frozenset({1, 2, 4, 6, 7, 8}))
    assert [table.number for table in plan_tables([(3, 13), (5, 11)], request)] == [3, 5]
