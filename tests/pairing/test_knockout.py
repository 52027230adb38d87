import pytest

from tournaments.pairing import (
    KNOCKOUT_SIZES,
    Match,
    bracket,
    bracket_order,
    knockout_round,
    knockout_tiers,
    stage_count,
)

FOUR = [40, 30, 20, 10]


def test_the_bracket_keeps_the_best_seeds_apart():
    assert bracket_order(8) == [1, 8, 4, 5, 2, 7, 3, 6]


@pytest.mark.parametrize("size", [0, 1, 17])
def test_other_sizes_are_refused(size):
    with pytest.raises(ValueError, match="2 to 16"):
        bracket_order(size)


@pytest.mark.parametrize("size", KNOCKOUT_SIZES)
def test_favourites_who_always_win_always_meet_the_weakest_left(size):
    qualifiers, winners = list(range(1, size + 1)), []
    while matches := knockout_round(qualifiers, winners, third_place=False):
        assert {match.higher + match.lower for match in matches} == {
            2 ** (stage_count(size) - len(winners)) + 1
        }
        winners.append([match.higher for match in matches])
    assert winners[-1] == [1]


def test_the_whole_bracket_can_be_drawn_before_its_entrants_are_known():
    assert bracket(FOUR, [[None, 20]], third_place=True) == [
        [Match(40, 10), Match(30, 20, winner=20)],
        [Match(20, None), Match(30, None, is_third_place=True)],
    ]


def test_the_higher_qualifier_comes_first_after_an_upset():
    assert knockout_round(FOUR, [{10, 30}], True) == [Match(30, 10), Match(40, 20, True)]


def test_two_finalists_have_no_third_place_game():
    assert bracket([1, 2], [], third_place=True) == [[Match(1, 2)]]


def test_three_finalists_have_no_third_place_game():
    assert bracket([1, 2, 3], [{3}], third_place=True)[1] == [Match(1, 3)]


@pytest.mark.parametrize("size", KNOCKOUT_SIZES)
def test_only_the_top_seeds_rest_and_only_in_the_first_stage(size):
    first, *later = bracket(range(1, size + 1), [], third_place=False)
    resting = sorted(match.higher for match in first if match.is_rest)
    assert resting == list(range(1, 2 * len(first) - size + 1))
    assert not any(match.is_rest for stage in later for match in stage)
    assert len(first) - len(resting) + sum(map(len, later)) == size - 1


@pytest.mark.parametrize(
    ("winners", "third_place", "tiers"),
    [
        ([], True, [{10, 20, 30, 40}]),
        ([{10, 30}], True, [{10, 30}, {20, 40}]),
        ([{10, 30}, {10}], False, [{10}, {30}, {20, 40}]),
        ([{10, 30}, {20}], True, [{10, 30}, {20}, {40}]),
        ([{10, 30}, {10, 20}], True, [{10}, {30}, {20}, {40}]),
    ],
)
def test_tiers_say_how_far_each_finalist_went(winners, third_place, tiers):
    assert [set(tier) for tier in knockout_tiers(bracket(FOUR, winners, third_place))] == tiers
