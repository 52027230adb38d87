from tournaments.ranking import (
    CountedGame,
    PrizePlace,
    ResultKind,
    Scoring,
    award,
    club_standings,
    final_places,
    places_among,
    standings,
)

# Everyone has one win; by spread the ranks are 1, 2, 3, 4, 4, 6.
SPREADS = {1: 60, 2: 50, 3: 40, 4: 30, 5: 30, 6: 10}
QUALIFYING = standings(
    list(SPREADS),
    [CountedGame(1, entrant, None, ResultKind.BYE, spread) for entrant, spread in SPREADS.items()],
    Scoring(),
)
OVERALL = final_places(QUALIFYING)


def test_without_finals_the_places_are_the_ranks():
    assert OVERALL == [(1, 1), (2, 2), (3, 3), (4, 4), (5, 4), (6, 6)]


def test_finals_decide_the_top_places_and_qualifying_ranks_the_rest():
    assert final_places(QUALIFYING, [[4], [2], [3, 1]]) == [(4, 1), (2, 2), (1, 3), (3, 4), (5, 5), (6, 6)]


def test_a_leader_who_left_before_the_finals_comes_after_the_finalists():
    assert final_places(QUALIFYING, [[3], [2]])[:5] == [(3, 1), (2, 2), (1, 3), (4, 4), (5, 4)]


def test_a_category_is_renumbered_and_keeps_its_ties():
    assert places_among(OVERALL, {4, 5, 6}) == [(4, 1), (5, 1), (6, 3)]


def test_a_club_counts_its_best_entrants_however_its_name_is_typed():
    clubs = {1: "Brest", 2: "Agen", 3: "agen ", 4: "Agen", 5: "Brest", 6: ""}
    table = club_standings(QUALIFYING, clubs, Scoring(), best=2)
    assert [(row.club, row.rank, row.entrants, row.wins, row.spread) for row in table] == [
        ("Agen", 1, (2, 3), 2, 90),
        ("Brest", 1, (1, 5), 2, 90),
    ]


def test_tied_entrants_share_the_prizes_of_the_places_they_cover():
    prizes = [PrizePlace(place, "overall", place) for place in range(3, 8)]
    expected = {3: (3,), 4: (4, 5), 5: (4, 5), 6: (6,), 7: ()}
    assert award(prizes, {"overall": OVERALL}) == award(prizes, {"overall": OVERALL}, True) == expected


def test_one_prize_each_passes_a_prize_down_its_own_list():
    prizes = [
        PrizePlace(1, "overall"),
        PrizePlace(2, "juniors"),
        PrizePlace(3, "juniors", 2),
        PrizePlace(4, "overall", 2),
    ]
    candidates = {"overall": OVERALL, "juniors": places_among(OVERALL, {1, 2, 6})}
    assert award(prizes, candidates) == {1: (1,), 2: (1,), 3: (2,), 4: (2,)}
    assert award(prizes, candidates, one_each=True) == {1: (1,), 2: (2,), 3: (6,), 4: (3,)}


def test_an_earlier_winner_leaves_a_tie_to_the_others():
    prizes = [PrizePlace(1, "best game"), PrizePlace(2, "overall", 4), PrizePlace(3, "overall", 5)]
    assert award(prizes, {"overall": OVERALL, "best game": [(4, 1)]}, True) == {1: (4,), 2: (5,), 3: (6,)}


def test_a_list_of_records_counts_each_entrant_once():
    assert award([PrizePlace(1, "best game", 2)], {"best game": [(4, 1), (4, 2), (6, 3)]}) == {1: (6,)}


def test_a_prize_without_candidates_has_no_winner():
    assert award([PrizePlace(1, "most jarnacs")], {}) == {1: ()}
