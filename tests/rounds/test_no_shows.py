"""An entrant with no game and no win comes last, and wins nothing."""

import pytest

from tests.day import CASES, Day, command, exported
from tests.prize_days import with_a_junior_who_never_came
from tournaments.selectors.ranks import race, standings
from tournaments.wording.press import press_text

pytestmark = pytest.mark.django_db


def test_a_junior_who_only_forfeited_is_last_and_leaves_the_prize_to_the_one_who_lost():
    day = with_a_junior_who_never_came()
    last = [(row["player"], row["spread"], row["best_rank"]) for row in exported("open", "standings")[-2:]]
    assert last == [("Yann", "-90", "5"), ("Zoé", "-50", "6")]
    assert [row["player"] for row in exported("open", "prizes") if "Junior" in row["prize"]] == ["Yann"]
    assert [club.club for club in standings.club_standings(day.state)] == ["Royan", "Pons"]
    assert "5 players played" in press_text(day.state)


def test_an_absentee_of_a_results_file_comes_after_someone_who_lost_every_game():
    Day()
    command("import_results", "open", CASES / "reports" / "no-show.csv", "--add-players")
    assert [(row["player"], row["wins"], row["spread"]) for row in exported("open", "standings")] == [
        ("Odile Vernier", "2", "167"),
        ("Gérard Pelloux", "1", "-10"),
        ("Loïc Tessandier", "1", "-91"),
        ("Inès Chabrol", "0", "-66"),
        ("Maud Rivoalen", "0", "0"),
    ]


@pytest.mark.parametrize(
    ("worth", "order"), [("win", [1, 3, 2]), ("draw", [1, 3, 2]), ("nothing", [1, 2, 3])]
)
def test_a_bye_counts_as_playing_if_it_is_worth_something(worth, order):
    day = Day(3, planned_rounds=1, bye_worth=worth)
    day.score(*day.open_round(), *((300, 200) if day.tables()[0].first.number == 1 else (200, 300)))
    assert day.byes() == [3]
    assert list(day.totals()) == order
    assert (3 in day.state.took_part) == (worth != "nothing")


def test_a_latecomer_is_last_in_the_standings_and_is_not_given_the_bye_for_that():
    day = Day(4, planned_rounds=2).play()
    late = day.enter("Late")
    assert list(day.totals())[-1] == late
    day.open_round()
    assert day.byes() != [late]


def test_someone_who_has_yet_to_play_can_still_finish_below_a_heavy_loser():
    day = Day(4, planned_rounds=1, spread_caps=[40]).play_by_hand((1, 2, 300, 200), (3, 4))
    assert race.rank_bounds(day.state)[2].best == 2
    day.type_sheet(day.game_of(3), "score: 9-0")
    assert race.rank_bounds(day.state)[2] == (4, 4)


def test_the_press_text_counts_one_game_and_one_round_in_the_singular():
    assert "2 players played 1 game of Jarnac in 1 round." in press_text(Day(2).play().state)
