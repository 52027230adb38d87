import pytest

from tournaments.pairing import Note, notes_on, plan_tables

from .fields import games, notes, request_for


@pytest.mark.parametrize(
    ("starter", "other"),
    [
        pytest.param((False,), (True, False, False), id="started less often"),
        pytest.param((False, False, True), (True, False), id="went second more often"),
        pytest.param((True, False), (False, True), id="went second more recently"),
        pytest.param((True, False, True), (False, True, True), id="more recently, before the last round"),
    ],
)
def test_the_start_goes_to_whoever_has_the_better_claim(starter, other):
    for seed in range(8):
        request = request_for(2, changes={1: {"starts": other}, 2: {"starts": starter}}, seed=seed)
        assert plan_tables([(1, 2)], request)[0].first == 2


def test_equal_claims_are_settled_by_the_seed_and_not_by_the_order_given():
    requests = [request_for(2, seed=seed) for seed in range(20)]
    assert {plan_tables([(1, 2)], request)[0].first for request in requests} == {1, 2}
    assert all(plan_tables([(1, 2)], request) == plan_tables([(2, 1)], request) for request in requests)


def test_starts_chosen_by_hand_can_be_kept():
    request = request_for(2, changes={1: {"starts": (True,)}})
    assert plan_tables([(1, 2)], request, keep_starts=True)[0].first == 1


def test_tables_run_from_the_first_number_best_pair_first_with_the_bye_last():
    tables = plan_tables([(3, None), (5, 2), (4, 1)], request_for(5, first_table=21))
    assert games(tables) == [(1, 4), (2, 5)]
    assert [table.number for table in tables] == [21, 22, None]


def test_a_fixed_table_goes_to_its_entrant_and_to_nobody_else_even_during_their_bye():
    request = request_for(7, changes={6: {"fixed_table": 1}, 7: {"fixed_table": 2}})
    tables = plan_tables([(1, 2), (3, 4), (5, 6), (7, None)], request)
    assert games(tables) == [(5, 6), (1, 2), (3, 4)]
    assert [table.number for table in tables] == [1, 3, 4, None]


def test_a_fixed_table_is_never_given_twice():
    request = request_for(4, changes={1: {"fixed_table": 5}, 3: {"fixed_table": 5}})
    tables = plan_tables([(1, 2), (3, 4)], request)
    assert [table.number for table in tables] == [1, 5]
    assert notes(tables, "fixed-table-clash") == [{"entrant": 3, "table": 5}]


def test_a_fixed_table_that_is_taken_is_not_used():
    tables = plan_tables(
        [(1, 2)], request_for(2, changes={1: {"fixed_table": 1}}, taken_tables=frozenset({1}))
    )
    assert tables[0].number == 2
    assert notes(tables, "fixed-table-clash") == [{"entrant": 1, "table": 1}]


@pytest.mark.parametrize("pairs", [[(1, 1)], [(1, 2), (2, None)]])
def test_nobody_is_seated_twice(pairs):
    with pytest.raises(ValueError, match="seated twice"):
        plan_tables(pairs, request_for(2))


def test_a_rematch_made_by_hand_was_asked_for():
    request = request_for(3, met=[(1, 2), (1, 2)])
    assert notes_on(1, 2, request) == (Note("rematch", {"times": 2, "why": "asked-for"}),)
    assert notes_on(1, 3, request) == notes_on(3, None, request) == ()
