from functools import partial
from itertools import combinations
from random import Random

import pytest

from tournaments.pairing import king_of_the_hill, plan_tables, swiss

from .fields import byes, games, notes, request_for, seated

METHODS = [swiss, partial(king_of_the_hill, rematches=False), partial(king_of_the_hill, rematches=True)]
with_each_method = pytest.mark.parametrize("pair", METHODS, ids=["swiss", "hill", "hill-with-rematches"])


def race(size, uncatchable, out, met=(), changes=None, **settings):
    """Each entrant has half a win more than the next."""
    changes = {one: {"wins": (size - one) / 2, **(changes or {}).get(one, {})} for one in range(1, size + 1)}
    return request_for(
        size, met, changes, uncatchable=frozenset(uncatchable), out_of_the_running=frozenset(out), **settings
    )


@with_each_method
def test_the_leader_meets_the_best_of_those_who_are_out(pair):
    tables = pair(race(8, {1}, {6, 7, 8}))
    assert games(tables) == [(1, 6), (2, 3), (4, 5), (7, 8)]
    assert notes(tables, "gibson") == [{"entrant": 1}]


@pytest.mark.parametrize("pair", METHODS[:2])
def test_a_rematch_is_the_price_only_when_nothing_else_will_do(pair):
    assert (1, 6) in games(pair(race(6, {1}, {5, 6}, met=[(1, 5)])))
    assert byes(pair(race(7, {1}, {6, 7}, met=[(1, 6), (1, 7)]))) == [1]
    tables = pair(race(6, {1}, {5, 6}, met=[(1, 5), (1, 6)]))
    assert (1, 5) in games(tables)
    assert notes(tables, "rematch") == [{"times": 1, "why": "gibson"}]


def test_a_swiss_keeps_the_leader_from_an_opponent_to_be_avoided_when_another_is_as_close():
    level = {5: {"wins": 0}, 6: {"wins": 0}}
    for avoided, other in ((5, 6), (6, 5)):
        request = race(6, {1}, {5, 6}, changes=level, avoided=frozenset({frozenset((1, avoided))}))
        assert (1, other) in games(swiss(request))


@with_each_method
def test_with_nobody_out_the_leader_has_the_bye_even_a_second_or_meets_the_last(pair):
    tables = pair(race(5, {1}, (), changes={1: {"unplayed_wins": 1}}))
    assert (byes(tables), notes(tables, "gibson-bye")) == ([1], [{"entrant": 1}])
    tables = pair(race(6, {1}, ()))
    assert (1, 6) in games(tables)
    assert [note["entrant"] for note in notes(tables, "gibson-contender")] == [1]


@with_each_method
def test_two_who_cannot_be_caught_meet_each_other_only_for_want_of_opponents(pair):
    assert sorted(game[1] for game in games(pair(race(6, {1, 2}, {5, 6})))) == [4, 5, 6]
    tables = pair(race(6, {1, 2}, {6}))
    assert ((1, 2) in games(tables), notes(tables, "gibson-pair")) == (True, [{}])


def test_a_table_made_by_hand_says_that_it_goes_against_the_rule():
    tables = plan_tables([(2, 1)], race(4, {1}, {4}))
    assert notes(tables, "gibson-contender") == [{"entrant": 1, "why": "asked-for"}]


@pytest.mark.parametrize("pair", METHODS[:2])
def test_a_large_field_is_searched_to_its_end_for_someone_who_is_out(pair):
    tables = pair(
        request_for(320, [(1, 320)], uncatchable=frozenset({1}), out_of_the_running=frozenset({320}))
    )
    assert ((1, 320) in games(tables), len(games(tables))) == (True, 160)


@with_each_method
def test_any_round_seats_everyone_and_gives_a_leader_a_contender_only_when_it_must(pair):
    for random in map(Random, range(250)):
        entrants = list(range(1, random.randint(2, 11)))
        leaders = set(entrants[: random.randint(1, 4)])
        out = {one for one in entrants if one not in leaders and random.random() < 0.3}
        met = [game for game in combinations(entrants, 2) if random.random() < 0.4]
        had_byes = {one: {"unplayed_wins": random.choice([0, 1, 1])} for one in entrants}
        tables = pair(race(len(entrants), leaders, out, met, had_byes, rounds_left=random.randint(0, 2)))
        assert (seated(tables), len(byes(tables))) == (entrants, len(entrants) % 2)
        spoilt = [(a, b) for a, b in games(tables) if a in leaders and b not in leaders | out]
        assert len(spoilt) == (len(leaders) % 2 and not out and len(entrants) % 2 == 0)
        if len(out) + len(entrants) % 2 >= len(leaders):
            assert not any({*game} <= leaders for game in games(tables))
