from collections import Counter
from itertools import combinations, permutations, zip_longest
from random import Random

import pytest

from tournaments.pairing import round_robin, round_robin_rounds

from .fields import byes, games, notes, request_for, seated


def next_tables(size, earlier, double=False):
    return round_robin(request_for(size, round_number=len(earlier) + 1), earlier, double)


def play(size, until, earlier=(), double=False):
    rounds = list(earlier)
    while len(rounds) < until:
        tables = next_tables(size, rounds, double)
        assert seated(tables) == list(range(1, size + 1))
        rounds.append([(table.first, table.second) for table in tables])
    return rounds


def fixtures(rounds):
    return [pair for pairs in rounds for pair in pairs if pair[1] is not None]


def meetings(rounds):
    return Counter(tuple(sorted(pair)) for pair in fixtures(rounds))


def all_play_all(size):
    return Counter(combinations(range(1, size + 1), 2))


def by_hand(size, seed):
    order = Random(seed).sample(range(1, size + 1), size)
    return list(zip_longest(order[::2], order[1::2]))


@pytest.mark.parametrize("size", range(2, 15))
def test_everyone_meets_once_and_starts_half_their_games(size):
    rounds = play(size, round_robin_rounds(size, False))
    assert meetings(rounds) == all_play_all(size)
    starts = Counter(first for first, _ in fixtures(rounds))
    assert {starts[entrant] for entrant in range(1, size + 1)} <= {(size - 1) // 2, size // 2}


@pytest.mark.parametrize("size", range(2, 10))
def test_each_pair_swaps_starter_in_a_double_round_robin(size):
    rounds = play(size, round_robin_rounds(size, True), double=True)
    assert sorted(fixtures(rounds)) == list(permutations(range(1, size + 1), 2))


def test_the_second_cycle_swaps_the_start_that_was_really_played():
    first_cycle = [[(second, first) for first, second in pairs] for pairs in play(4, 3)]
    assert sorted(fixtures(play(4, 6, first_cycle, double=True))) == list(permutations(range(1, 5), 2))


def test_the_second_cycle_has_no_notes():
    request = request_for(3, [(1, 2), (1, 3), (2, 3)], {1: {"wins": 3, "unplayed_wins": 1}})
    assert not any(table.notes for table in round_robin(request, play(3, 3), double=True))


def test_the_fixtures_stay_when_the_games_of_one_who_left_are_published_without_them():
    planned = play(6, 5)
    third = [(a, b) if 6 not in (a, b) else (a + b - 6, None) for a, b in planned[2]]
    assert play(6, 5, [*planned[:2], third])[3:] == planned[3:]


def test_a_latecomer_to_an_odd_field_takes_the_place_of_the_bye():
    planned = play(5, 5)
    tables = next_tables(6, planned[:2])
    expected = {frozenset((first, second or 6)) for first, second in planned[2]}
    assert {frozenset(game) for game in games(tables)} == expected


@pytest.mark.parametrize("size", [2, 4, 6, 8, 10, 12])
def test_a_latecomer_to_an_even_field_meets_everyone_with_no_rematch(size):
    assert meetings(play(size + 1, size + 1, play(size, 1))) == all_play_all(size + 1)


@pytest.mark.parametrize(("size", "missed"), [(4, 2), (6, 2), (6, 3), (8, 2), (8, 4)])
def test_a_later_latecomer_plays_every_round_until_all_have_met(size, missed):
    rounds = play(size + 1, missed + size, play(size, missed))
    assert set(meetings(rounds)) == set(all_play_all(size + 1))


@pytest.mark.parametrize("size", range(3, 15))
def test_the_all_play_all_is_completed_after_a_round_paired_by_hand(size):
    for seed in range(4):
        assert meetings(play(size, round_robin_rounds(size, False), [by_hand(size, seed)])) == all_play_all(
            size
        )


@pytest.mark.parametrize("size", range(3, 10))
def test_a_double_is_completed_after_two_rounds_paired_by_hand(size):
    for seed in range(4):
        earlier = [by_hand(size, seed), by_hand(size, seed + 10)]
        rounds = play(size, round_robin_rounds(size, True), earlier, double=True)
        assert meetings(rounds) == all_play_all(size) + all_play_all(size)


def test_hand_pairings_that_strand_the_event_cost_one_rematch_a_round():
    earlier = [[(1, 4), (2, 5), (3, 6)], [(1, 5), (2, 6), (3, 4)], [(1, 6), (2, 4), (3, 5)]]
    assert notes(next_tables(6, earlier), "rematch") == [{"times": 1, "why": "unavoidable"}]
    assert set(meetings(play(6, 6, earlier))) == set(all_play_all(6))


@pytest.mark.parametrize("earlier", [[], [[(1, 2), (3, 4), (5, 6)]]])
def test_extra_rounds_start_a_new_cycle(earlier):
    assert sorted(fixtures(play(6, 10, earlier))) == list(permutations(range(1, 7), 2))


def test_the_leader_plays_at_the_first_table():
    assert 3 in games(round_robin(request_for(6, changes={3: {"wins": 2}}), [], False))[0]


def test_fields_of_none_and_one_are_paired():
    assert next_tables(0, []) == []
    assert byes(next_tables(1, [[(1, 99)], [(1, None)]])) == [1]
