from random import Random

import pytest

from tournaments.ranking import (
    CountedGame,
    Outcome,
    OutcomeKind,
    ResultKind,
    Scoring,
    rank_history,
    standings,
)


def played(*results):
    """One game a round, each as (first, second, first's score, second's score)."""
    return [
        CountedGame(number, a, b, ResultKind.PLAYED, x, y)
        for number, (a, b, x, y) in enumerate(results, start=1)
    ]


def bye(round_number, entrant, spread):
    return CountedGame(round_number, entrant, None, ResultKind.BYE, spread)


def order(entrants, games, **scoring):
    return [(row.entrant, row.rank, row.ahead_by) for row in standings(entrants, games, Scoring(**scoring))]


def rows(games, **scoring):
    return {row.entrant: row for row in standings([1, 2, 3, 4], games, Scoring(**scoring))}


@pytest.mark.parametrize(
    ("game", "first", "second"),
    [
        (CountedGame(1, 1, 2, ResultKind.PLAYED, 300, 250), ("win", 1, 3, 50), ("loss", 0, 1, -50)),
        (CountedGame(1, 1, 2, ResultKind.PLAYED, 0, 0), ("draw", 0.5, 2, 0), ("draw", 0.5, 2, 0)),
        (CountedGame(1, 1, 2, ResultKind.FIRST_FORFEIT), ("forfeit", 0, 0, -70), ("forfeit-win", 1, 3, 70)),
        (
            CountedGame(1, 1, 2, ResultKind.SECOND_FORFEIT, 0, 0),
            ("forfeit-win", 1, 3, 70),
            ("forfeit", 0, 0, -70),
        ),
        (CountedGame(1, 1, 2, ResultKind.DOUBLE_FORFEIT), ("forfeit", 0, 0, -70), ("forfeit", 0, 0, -70)),
        (CountedGame(1, 1, None, ResultKind.BYE), ("bye", 1, 3, 40), None),
        (CountedGame(1, 1, None, ResultKind.BYE, 0), ("bye", 1, 3, 0), None),
        (CountedGame(1, 1, None, ResultKind.FORFEIT), ("forfeit", 0, 0, -70), None),
        (CountedGame(1, 1, None, ResultKind.FORFEIT, -100), ("forfeit", 0, 0, -100), None),
        (CountedGame(1, 1, None, ResultKind.ABSENT), ("absent", 0, 0, 0), None),
    ],
)
def test_each_outcome_has_its_wins_match_points_and_spread(game, first, second):
    table = rows([game], bye_spread=40, forfeit_spread=70)
    worth = {
        entrant: (row.outcomes[1].kind, row.wins, row.match_points, row.spread)
        for entrant, row in table.items()
        if row.outcomes
    }
    assert (worth[1], worth.get(2)) == (first, second)


def test_only_played_games_are_won_drawn_lost_or_started():
    games = [
        *played((1, 2, 300, 200), (3, 1, 250, 250)),
        CountedGame(3, 1, 4, ResultKind.SECOND_FORFEIT),
        bye(4, 1, None),
    ]
    row = rows(games)[1]
    assert (row.wins, row.games, row.won, row.drawn, row.lost, row.points_scored) == (3.5, 4, 1, 1, 0, 550)
    assert [outcome.started for outcome in row.outcomes.values()] == [True, False, False, False]
    assert row.outcomes[3] == Outcome(4, OutcomeKind.FORFEIT_WIN, False, None, None, 50)


def test_caps_go_by_round_repeat_the_last_and_leave_the_scores_alone():
    table = rows([*played(*[(1, 2, 500, 100)] * 3), bye(4, 1, None)], caps=(100, 30))
    assert [outcome.spread for outcome in table[1].outcomes.values()] == [100, 30, 30, 30]
    assert (table[2].spread, table[1].points_scored) == (-160, 1500)


def test_wins_come_before_spread():
    games = played((1, 2, 201, 200), (3, 4, 500, 100), (1, 4, 201, 200))
    assert order([4, 3, 2, 1], games) == [(1, 1, "wins"), (3, 2, "wins"), (2, 3, "spread"), (4, 4, None)]


def test_match_points_reward_turning_up():
    games = played((1, 2, 400, 100), (1, 2, 400, 100), (1, 3, 110, 100))
    games.append(CountedGame(4, 3, None, ResultKind.FORFEIT))
    assert order([2, 3], games) == [(3, 1, "spread"), (2, 2, None)]
    assert order([2, 3], games, match_points=True) == [(2, 1, "match-points"), (3, 2, None)]


def test_level_entrants_share_a_rank_in_name_order():
    games = [bye(1, 1, 60), bye(1, 2, 50), bye(1, 3, 50)]
    assert order([4, 3, 2, 1], games) == [(1, 1, "spread"), (3, 2, None), (2, 2, "took-part"), (4, 4, None)]


def test_tie_breaks_apply_in_the_order_chosen():
    games = played((1, 2, 210, 200), (3, 1, 210, 200), (2, 4, 410, 400))
    assert order([1, 2], games) == [(1, 1, "head-to-head"), (2, 2, None)]
    assert order([1, 2], games, tie_breaks=("points-scored", "head-to-head"))[0] == (2, 1, "points-scored")
    assert order([1, 2], games, tie_breaks=()) == [(1, 1, None), (2, 1, None)]


def test_head_to_head_waits_until_all_the_tied_have_met():
    games = played((1, 2, 210, 200), (8, 1, 210, 200), (2, 9, 410, 400), (3, 8, 310, 300), (9, 3, 210, 200))
    assert order([1, 2, 3], games) == [(2, 1, "points-scored"), (3, 2, "points-scored"), (1, 3, None)]


def test_a_forfeit_decides_the_head_to_head_and_adds_nothing_to_buchholz():
    games = [
        CountedGame(1, 1, 2, ResultKind.SECOND_FORFEIT),
        CountedGame(2, 1, None, ResultKind.FORFEIT),
        bye(2, 2, None),
    ]
    assert order([1, 2], games) == [(1, 1, "head-to-head"), (2, 2, None)]
    assert order([1, 2], games, tie_breaks=("buchholz",)) == [(1, 1, None), (2, 1, None)]


@pytest.mark.parametrize(("own_game", "ahead"), [(310, 1), (290, 2)])
def test_an_unplayed_win_counts_as_its_owners_average_game(own_game, ahead):
    games = [*played((1, 7, own_game, own_game - 50), (2, 8, 300, 250), (2, 9, 300, 250)), bye(4, 1, None)]
    assert order([1, 2], games)[0] == (ahead, 1, "points-scored")
    assert rows(games)[1].points_scored == own_game


def test_a_rematch_with_split_wins_goes_to_the_next_tie_break():
    games = played((1, 2, 210, 200), (2, 1, 210, 200), (1, 8, 100, 100), (2, 9, 300, 300))
    assert order([1, 2], games) == [(2, 1, "points-scored"), (1, 2, None)]


def test_buchholz_adds_up_the_opponents_wins():
    games = [*played((1, 3, 250, 200), (2, 4, 250, 200)), bye(3, 4, -1)]
    assert order([1, 2, 3, 4], games, tie_breaks=("buchholz",))[0] == (2, 1, "buchholz")
    assert [rows(games)[entrant].buchholz for entrant in (1, 2)] == [0, 1]


def test_reversing_an_old_result_moves_a_win_and_twice_the_margin():
    before, after = (rows(played((1, 2, *scores), (1, 3, 200, 100))) for scores in ((300, 250), (250, 300)))
    moved = [(after[one].wins - before[one].wins, after[one].spread - before[one].spread) for one in (1, 2)]
    assert moved == [(-1, -100), (1, 100)]


def test_a_played_game_without_scores_is_refused():
    with pytest.raises(ValueError, match="two scores"):
        rows([CountedGame(1, 1, 2, ResultKind.PLAYED, 300, None)])


def test_no_entrants_make_no_standings():
    assert standings([], [], Scoring()) == []


def test_the_history_of_ranks_is_the_standings_as_of_each_round():
    random, entrants, games = Random(1), list(range(12)), []
    for number in range(1, 7):
        drawn = random.sample(entrants, 12)
        for first, second in zip(drawn[::2], drawn[1::2], strict=True):
            games.append(
                CountedGame(
                    number, first, second, ResultKind.PLAYED, random.randrange(3), random.randrange(3)
                )
            )
    random.shuffle(games)
    scoring = Scoring(tie_breaks=("head-to-head", "buchholz"))
    history = rank_history(entrants, games, scoring)
    assert list(history) == [1, 2, 3, 4, 5, 6]
    for number, ranks in history.items():
        so_far = [game for game in games if game.round <= number]
        assert ranks == {row.entrant: row.rank for row in standings(entrants, so_far, scoring)}
