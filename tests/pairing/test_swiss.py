import json
from dataclasses import replace
from itertools import combinations, zip_longest
from random import Random

import pytest

from benchmarks.simulated_event import SimulatedEvent
from tournaments.pairing import Competitor, plan_tables, seeding, suggested_rounds, swiss, swiss_system

from .brute_force import allowed_rounds, cost, legal_rounds, pairs_of
from .fields import byes, games, notes, request_for, seated


def test_round_one_pairs_the_top_half_with_the_bottom_half():
    tables = swiss(request_for(9))
    assert games(tables) == [(1, 5), (2, 6), (3, 7), (4, 8)]
    assert byes(tables) == [9]


def test_the_last_of_an_odd_win_group_meets_the_first_of_the_next():
    tables = swiss(request_for(8, changes={number: {"wins": 1} for number in (1, 2, 3)}))
    assert games(tables) == [(1, 2), (3, 4), (5, 7), (6, 8)]
    assert notes(tables, "win-gap") == [{"gap": 1}]


def test_win_groups_hold_when_the_standings_are_not_by_wins():
    tables = swiss(request_for(4, changes={1: {"wins": 2}, 4: {"wins": 2}}))
    assert games(tables) == [(1, 4), (2, 3)]


@pytest.mark.parametrize("size", range(6))
def test_the_smallest_fields_can_be_paired_for_ever(size):
    event = SimulatedEvent(size, 12).play_swiss(12)
    assert all(seated(tables) == list(range(1, size + 1)) for tables in event.rounds)


def with_wishes(request, random):
    field = [replace(one, club=random.choice(["", "Agen", "Brest"])) for one in request.field]
    avoided = frozenset({frozenset(random.sample(sorted(request.positions), 2))})
    return replace(request, field=field, avoided=avoided, avoid_clubs=random.random() < 0.5)


@pytest.mark.parametrize(
    ("size", "rounds"), [(3, 3), (4, 7), (5, 4), (5, 5), (6, 5), (6, 8), (7, 4), (7, 6), (8, 5), (8, 7)]
)
def test_costs_equal_the_optimum_among_the_rounds_that_look_ahead_allows(size, rounds):
    for seed in range(12):
        event, random = SimulatedEvent(size, rounds, seed, draws=0.1), Random(seed)
        for _ in range(rounds):
            request = with_wishes(event.request(), random)
            tables = swiss(request)
            allowed = allowed_rounds(request)
            assert pairs_of(tables) in allowed
            assert cost(pairs_of(tables), request) == min(cost(pairs, request) for pairs in allowed)
            event.play(tables)


@pytest.mark.parametrize("size", range(3, 10))
def test_a_last_round_is_optimal_after_any_history_of_hand_pairings_and_forfeits(size):
    for seed in range(15):
        event, random = SimulatedEvent(size, 9, seed, draws=0.1, forfeits=0.15), Random(seed)
        for _ in range(random.randint(1, 8)):
            order = random.sample(range(1, size + 1), size)
            event.play(plan_tables(zip_longest(order[::2], order[1::2]), event.request()))
        request = replace(with_wishes(event.request(), random), rounds_left=0)
        best = min(cost(pairs, request) for pairs in legal_rounds(request))
        assert cost(pairs_of(swiss(request)), request) == best


@pytest.mark.parametrize(
    ("size", "rounds", "events"),
    [
        (5, 4, 500),
        (6, 5, 500),
        (7, 6, 500),
        (8, 7, 500),
        (10, 9, 500),
        (12, 11, 500),
        (9, 9, 20),
        (20, 19, 3),
    ],
)
@pytest.mark.long
def test_events_with_nearly_as_many_rounds_as_entrants_are_never_stranded(size, rounds, events):
    for seed in range(events):
        event = SimulatedEvent(size, rounds, seed, draws=0.02).play_swiss(rounds)
        assert (event.rematches(), event.second_byes()) == (0, 0), f"seed {seed}"


def test_look_ahead_gives_up_the_closest_round_to_avoid_a_dead_end():
    met = [(1, 4), (2, 5), (3, 6), (1, 5), (2, 6), (3, 4)]
    wins = {number: {"wins": wins} for number, wins in {1: 2, 6: 2, 2: 1, 4: 1}.items()}
    leaves_two_triangles = [(1, 6), (2, 4), (3, 5)]
    assert games(swiss(request_for(6, met, wins))) == leaves_two_triangles
    assert games(swiss(request_for(6, met, wins, rounds_left=2))) != leaves_two_triangles


def test_a_safe_round_is_still_found_when_no_other_may_be_tried(monkeypatch):
    monkeypatch.setattr("tournaments.pairing.look_ahead.EFFORT", 0)
    assert not any(SimulatedEvent(8, 7, seed).play_swiss(7).rematches() for seed in range(40))


def test_a_round_is_still_paired_when_the_search_has_no_budget(monkeypatch):
    monkeypatch.setattr("tournaments.pairing.planning.STEPS", 0)
    assert games(swiss(request_for(6, rounds_left=4))) == [(1, 4), (2, 5), (3, 6)]


def test_an_unavoidable_rematch_is_the_only_one_and_says_so():
    tables = swiss(request_for(6, met=[(a, b) for a in (1, 2, 3) for b in (4, 5, 6)]))
    assert notes(tables, "rematch") == [{"times": 1, "why": "unavoidable"}]
    assert json.loads(json.dumps(notes(tables, "rematch"))) == notes(tables, "rematch")


def test_the_bye_moves_up_only_to_avoid_a_rematch():
    assert byes(swiss(request_for(3, changes={1: {"wins": 5}}))) == [3]
    assert byes(swiss(request_for(3, met=[(1, 2)]))) == [2]


def test_a_rematch_is_better_than_an_extra_bye():
    tables = swiss(request_for(3, [(1, 2)], {1: {"unplayed_wins": 1}, 2: {"unplayed_wins": 1}}))
    assert (games(tables), byes(tables)) == ([(1, 2)], [3])


def test_a_second_bye_says_that_it_was_unavoidable():
    tables = swiss(request_for(3, changes={number: {"unplayed_wins": 1} for number in (1, 2, 3)}))
    assert notes(tables, "second-bye") == [{"times": 1, "why": "unavoidable"}]


def test_clubmates_are_kept_apart_however_their_club_is_typed_but_only_when_asked():
    clubs = {1: {"club": "Saint Malo"}, 3: {"club": " saint  malo"}}
    assert (1, 3) in games(swiss(request_for(4, changes=clubs)))
    assert (1, 3) not in games(swiss(request_for(4, changes=clubs, avoid_clubs=True)))


def test_an_avoided_pair_meets_rather_than_open_a_gap_in_wins():
    leaders = {1: {"wins": 1, "club": "Agen"}, 2: {"wins": 1, "club": "Agen"}}
    tables = swiss(request_for(4, changes=leaders, avoided=frozenset({frozenset((1, 2))}), avoid_clubs=True))
    assert [note.code for note in tables[0].notes] == ["same-club", "avoided-pair"]


def test_the_same_state_always_gives_the_same_rounds():
    assert SimulatedEvent(41, 7).play_swiss(7).rounds == SimulatedEvent(41, 7).play_swiss(7).rounds


@pytest.mark.parametrize("size", [120, 121])
def test_a_few_candidates_each_give_the_rematches_bye_and_gaps_of_the_complete_graph(size, monkeypatch):
    event = SimulatedEvent(size, 9, draws=0.05, forfeits=0.02)
    for _ in range(9):
        request = event.request()
        complete = swiss(request)
        with monkeypatch.context() as patch:
            patch.setattr(swiss_system, "LARGEST_COMPLETE_GRAPH", 0)
            assert cost(pairs_of(swiss(request)), request)[:4] == cost(pairs_of(complete), request)[:4]
        event.play(complete)


def test_candidates_widen_until_there_is_no_rematch():
    tables = swiss(request_for(302, met=[(1, other) for other in range(2, 302)]))
    assert games(tables)[0] == (1, 302)
    assert not notes(tables, "rematch")


def test_a_large_field_is_paired_even_when_a_rematch_cannot_be_avoided(monkeypatch):
    monkeypatch.setattr(swiss_system, "LARGEST_COMPLETE_GRAPH", 0)
    tables = swiss(request_for(51, met=list(combinations(range(1, 52), 2))))
    assert seated(tables) == list(range(1, 52))


def test_the_largest_field_is_paired_with_every_cost_in_play():
    random = Random(1)
    changes = {
        number: {
            "wins": (2000 - number) // 20 / 2,
            "club": str(number % 9),
            "starts": (random.random() < 0.5,),
        }
        for number in range(1, 2000)
    }
    met = [(number, number + 10) for number in range(1, 100)] * 3
    tables = swiss(request_for(1999, met, changes, avoid_clubs=True))
    assert seated(tables) == list(range(1, 2000))
    assert not notes(tables, "rematch")


def test_seeding_is_by_rating_with_the_unrated_last():
    entrants = [Competitor(1), Competitor(2, rating=0), Competitor(3, rating=1800), Competitor(4, rating=900)]
    assert seeding(entrants, seed=1) == [3, 4, 2, 1]


def test_lots_follow_the_seed_and_a_latecomer_changes_nobodys():
    entrants = [Competitor(number) for number in range(20)]
    drawn = seeding(entrants, seed=1)
    assert drawn == seeding(entrants[::-1], seed=1) != seeding(entrants, seed=2)
    assert [one for one in seeding([*entrants, Competitor(99)], seed=1) if one != 99] == drawn


def test_suggested_rounds_grow_with_the_field_and_stay_within_an_all_play_all():
    assert [suggested_rounds(size) for size in (0, 1, 2, 3, 4, 8, 9, 44, 2000)] == [
        1,
        1,
        1,
        3,
        3,
        4,
        5,
        7,
        12,
    ]
