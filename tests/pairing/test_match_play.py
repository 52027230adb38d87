import pytest

from tournaments.pairing import MatchFormat, MatchGame, cut_short, match_score

FORFEITS = {"won": MatchGame(1, None), "lost": MatchGame(-1, None), "neither": MatchGame(0, None)}


def games(*results):
    return [FORFEITS.get(one) or MatchGame(one[0] - one[1], one) for one in results]


@pytest.mark.parametrize(
    ("format_", "results", "winner", "won_on"),
    [
        ("one-game", [], None, None),
        ("one-game", [(200, 300)], 1, "games"),
        ("one-game", [(250, 250)], 0, "seeding"),
        ("one-game", ["neither"], 0, "seeding"),
        ("aggregate", [(400, 100)], None, None),
        ("aggregate", [(300, 290), (250, 261)], 1, "points"),
        ("aggregate", [(290, 300), (260, 250)], 0, "seeding"),
        ("aggregate", [(400, 100), "lost"], 1, "forfeit"),
        ("aggregate", ["won"], 0, "forfeit"),
        ("aggregate", ["neither", (200, 201)], 1, "points"),
        ("best-of-three", [(200, 300), (300, 200)], None, None),
        ("best-of-three", [(200, 300), "lost"], 1, "games"),
        ("best-of-three", [(200, 300), (250, 250)], None, None),
        ("best-of-three", [(500, 100), (200, 201), (200, 201)], 1, "games"),
        ("best-of-three", [(200, 300), (250, 250), (300, 290)], 1, "points"),
        ("best-of-three", [(200, 300), (250, 250), (300, 200)], 0, "seeding"),
    ],
)
def test_who_wins_a_match_and_on_what(format_, results, winner, won_on):
    score = match_score(MatchFormat(format_), games(*results))
    assert (score.winner, score.won_on) == (winner, won_on)


def test_a_game_after_the_deciding_one_does_not_count():
    score = match_score(MatchFormat.BEST_OF_THREE, games((300, 200), (300, 200), (100, 400)))
    assert (score.wins, score.points) == ((2, 0), (600, 400))


@pytest.mark.parametrize("format_", ["aggregate", "best-of-three"])
def test_a_match_that_is_cut_short_goes_to_whoever_leads(format_):
    score = match_score(MatchFormat(format_), games((200, 300)))
    assert cut_short(MatchFormat(format_), score, [False, False]).winner == 1
    assert cut_short(MatchFormat(format_), score, [True, True]).winner == 1


def test_leaving_after_a_match_is_won_does_not_forfeit_it():
    score = match_score(MatchFormat.ONE_GAME, games((200, 300)))
    assert cut_short(MatchFormat.ONE_GAME, score, [False, True]) == score
