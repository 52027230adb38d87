from itertools import combinations
from random import Random

import pytest

from tournaments.pairing import king_of_the_hill

from .brute_force import cost, legal_rounds, pairs_of
from .fields import byes, games, notes, request_for


def test_neighbours_meet_even_again_when_rematches_are_allowed():
    tables = king_of_the_hill(request_for(5, [(1, 2)], {5: {"unplayed_wins": 1}}), rematches=True)
    assert (games(tables), byes(tables)) == ([(1, 2), (3, 5)], [4])
    assert notes(tables, "rematch") == [{"times": 1, "why": "asked-for"}]


def test_avoiding_a_rematch_disturbs_the_top_least():
    assert games(king_of_the_hill(request_for(6, [(3, 4)]), rematches=False)) == [(1, 2), (3, 5), (4, 6)]


def test_a_rematch_at_the_foot_of_a_large_field_is_seen_coming():
    tables = king_of_the_hill(request_for(401, [(399, 400)]), rematches=False)
    assert games(tables)[-3:] == [(395, 396), (397, 399), (398, 400)]
    assert byes(tables) == [401]


@pytest.mark.parametrize("size", range(1, 10))
def test_each_in_turn_gets_the_best_opponent_that_leaves_the_fewest_rematches(size):
    random = Random(size)
    for share in (0.05, 0.1, 0.2, 0.4, 0.6, 0.8):
        request = request_for(
            size, [pair for pair in combinations(range(1, size + 1), 2) if random.random() < share]
        )

        def merit(pairs, request=request):
            return cost(pairs, request)[:3], sorted(sorted(pair) for pair in pairs if None not in pair)

        assert pairs_of(king_of_the_hill(request, rematches=False)) == min(legal_rounds(request), key=merit)


def test_an_empty_field_has_no_tables():
    assert king_of_the_hill(request_for(0), rematches=False) == []
