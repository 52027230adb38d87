"""The bounds, and what can still be won, against every possible end of small tournaments."""

from collections import Counter, defaultdict
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from tournaments.ranking import (
    Chance,
    CountedGame,
    OpenGame,
    PrizePlace,
    Race,
    ResultKind,
    Scoring,
    Stakes,
    ToCome,
    award,
    final_places,
    places_among,
    prospects,
    standings,
)

from .futures import WIDEST, any_past, any_scoring, every_future, with_games_open


def round_under_way(random):
    entrants = list(range(1, random.randint(5, 7)))
    return entrants, *with_games_open(random, any_past(random, entrants, random.randint(2, 4)), 2)


def whole_round_under_way(random):
    entrants = list(range(1, 7))
    return entrants, *with_games_open(random, any_past(random, entrants, 3), 3)


def one_result_missing(random):
    entrants = list(range(1, random.randint(5, 10)))
    return entrants, *with_games_open(random, any_past(random, entrants, 2), 1)


def round_to_pair(random):
    entrants, rounds = list(range(1, random.randint(4, 5))), random.randint(2, 4)
    return entrants, any_past(random, entrants, rounds), ToCome(WIDEST, rounds=[rounds + 1])


def two_rounds_to_pair(random):
    return [1, 2, 3], any_past(random, [1, 2, 3], 5), ToCome(WIDEST, rounds=[6, 7])


def seat_and_bye_owed(random):
    entrants = list(range(1, 7))
    games, to_come = with_games_open(random, any_past(random, entrants, 2), 1)
    one, other = random.sample(entrants, 2)
    return entrants, games, replace(to_come, seats={(3, one): 1}, byes={(4, other): 1})


def bounds_of(entrants, games, to_come, scoring, among=None):
    race, among = Race(standings(entrants, games, scoring), to_come, scoring), among or entrants
    best, worst = race.best_ranks(among, among), race.worst_ranks(among, among)
    return {entrant: (best[entrant], worst[entrant]) for entrant in among}


@pytest.mark.parametrize(
    ("scene", "seeds"),
    [
        (one_result_missing, 150),
        (round_under_way, 35),
        (whole_round_under_way, 5),
        (seat_and_bye_owed, 30),
        (round_to_pair, 20),
        (two_rounds_to_pair, 1),
    ],
)
def test_every_end_is_within_the_bounds_and_most_bounds_are_reached(scene, seeds):
    exact = Counter()
    for random in map(Random, range(seeds)):
        scoring, (entrants, games, to_come) = any_scoring(random), scene(random)
        category = random.sample(entrants, len(entrants) // 2 + 1)
        overall, in_category = defaultdict(set), defaultdict(set)
        for future in every_future(to_come, entrants):
            ranks = [(row.entrant, row.rank) for row in standings(entrants, [*games, *future], scoring)]
            for found, places in ((overall, ranks), (in_category, places_among(ranks, category))):
                for entrant, rank in places:
                    found[entrant].add(rank)
        for found, among in ((overall, entrants), (in_category, category)):
            for entrant, (best, worst) in bounds_of(entrants, games, to_come, scoring, among).items():
                assert best <= min(found[entrant]) <= max(found[entrant]) <= worst, (scoring, games, to_come)
                exact.update([best == min(found[entrant]), worst == max(found[entrant])])
    assert exact[True] / exact.total() >= 0.8


def test_with_nothing_to_come_both_bounds_are_the_rank():
    for random in map(Random, range(50)):
        scoring, entrants = any_scoring(random), list(range(1, 9))
        games = any_past(random, entrants, 2)
        ranks = {row.entrant: (row.rank, row.rank) for row in standings(entrants, games, scoring)}
        assert bounds_of(entrants, games, ToCome(WIDEST), scoring) == ranks


def won(round_number, winner, loser, by=50, base=200):
    return CountedGame(round_number, winner, loser, ResultKind.PLAYED, base + by, base)


def test_two_who_meet_cannot_both_pass_the_leader():
    entrants, games = [1, 2, 3, 4], [won(1, 1, 4)]
    meeting = ToCome(999, [OpenGame(2, 2, 3)])
    apart = ToCome(999, seats={(2, 2): 1, (2, 3): 1})
    assert [bounds_of(entrants, games, one, Scoring())[1] for one in (meeting, apart)] == [(1, 2), (1, 3)]


@pytest.mark.parametrize(("caps", "worst"), [((), 2), ((100,), 2), ((100, 100, 49), 1)])
def test_a_cap_lets_a_lead_in_spread_settle_it(caps, worst):
    games = [won(1, 1, 2, by=100), won(2, 1, 2, by=100), won(1, 3, 4, by=100)]
    scoring = Scoring(caps=caps)
    assert bounds_of([1, 2, 3, 4], games, ToCome(999, rounds=[3]), scoring)[1] == (1, worst)


@pytest.mark.parametrize(("tie_break", "bounds"), [("points-scored", (1, 1)), ("buchholz", (1, 2))])
def test_a_tie_between_two_who_have_finished_stands_unless_their_opponents_count(tie_break, bounds):
    games = [won(1, 1, 3, base=300), won(1, 2, 4), won(2, 1, 4), won(2, 2, 3)]
    to_come = ToCome(999, [OpenGame(3, 3, 4)])
    assert bounds_of([1, 2, 3, 4], games, to_come, Scoring(tie_breaks=(tie_break,)))[1] == bounds


def any_stakes(random, entrants):
    members = {"all": set(entrants), "juniors": set(random.sample(entrants, 3))}
    offered = [("all", 1), ("all", 2), ("all", 3), ("juniors", 1), ("juniors", 2), ("record", 1)]
    chosen = random.sample(offered, random.randint(1, 4))
    return Stakes(
        finalists=random.choice([0, 0, 2, 3]),
        prizes=[PrizePlace(index, *prize) for index, prize in enumerate(chosen)],
        members=members,
        one_each=random.random() < 0.6,
        took_part=set(entrants),
        withdrawn=set(random.sample(entrants, random.randint(0, 1))),
    )


def every_finish(rows, stakes):
    """The finalists, best first, however ties at the cut and the finals go, and whoever comes back."""
    for gone in {frozenset(), frozenset(stakes.withdrawn)}:
        ranks = {row.entrant: row.rank for row in rows if row.entrant not in gone}
        needed = sorted(ranks.values())[: stakes.finalists]
        within = [entrant for entrant, rank in ranks.items() if rank in needed]
        yield from (
            one for one in permutations(within, stakes.finalists) if sorted(map(ranks.get, one)) == needed
        )


def successes(rows, stakes, finalists, record_holders):
    """Who comes first, reaches the finals, takes a prize for a place and takes any, by the real code."""
    places = final_places(rows, [[entrant] for entrant in finalists])
    candidates = {contest: places_among(places, members) for contest, members in stakes.members.items()}
    given = award(
        stakes.prizes, candidates | {"record": [(one, 1) for one in record_holders]}, stakes.one_each
    )
    first = set() if finalists else {entrant for entrant, place in places if place == 1}
    for_places = {one for prize in stakes.prizes if prize.contest != "record" for one in given[prize.id]}
    return {
        "title": (first, first if len(first) == 1 else set()),
        "finals": (set(finalists), set(finalists)),
        "prize": (for_places, {one for winners in given.values() for one in winners}),
    }


def test_nobody_who_is_out_succeeds_and_nobody_who_is_sure_fails():
    told = Counter()
    for seed, scene in enumerate([one_result_missing] * 120 + [round_under_way] * 10 + [round_to_pair] * 3):
        random = Random(seed)
        scoring, (entrants, games, to_come) = any_scoring(random), scene(random)
        stakes = any_stakes(random, entrants)
        foretold = prospects(Race(standings(entrants, games, scoring), to_come, scoring), stakes)
        with_chance = defaultdict(set)
        for entrant, prospect in foretold.items():
            for goal in ("title", "finals", "prize"):
                with_chance[goal, getattr(prospect, goal)].add(entrant)
        told.update(key for key in with_chance)
        for future in every_future(to_come, entrants):
            rows = standings(entrants, [*games, *future], scoring)
            for finalists in every_finish(rows, stakes):
                holders = random.sample(entrants, random.randint(0, 3))
                for goal, (succeed, do_not_fail) in successes(rows, stakes, finalists, holders).items():
                    assert not succeed & with_chance[goal, Chance.NONE], (goal, stakes, games, future)
                    assert with_chance[goal, Chance.SURE] <= do_not_fail, (goal, stakes, games, future)
    assert len(told) == 3 * len(Chance)
    assert min(told.values()) >= 10
