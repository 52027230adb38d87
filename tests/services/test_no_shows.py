"""An entrant with no game and no win comes last, and wins nothing."""

import pytest

from tests.day import CASES, Day, command, exported
from tournaments.exports.press import press_text
from tournaments.selectors import race, standings
from tournaments.services.entrants import attendance
from tournaments.services.setup import prizes

pytestmark = pytest.mark.django_db


def with_a_junior_who_never_came(**settings):
    """Zoé forfeits round 1 and is withdrawn. Yann, the other junior, loses his three games by 30."""
    day = Day(4, planned_rounds=3, **settings)
    yann, zoe = (
        day.enter("Yann", category="Junior", club="Royan"),
        day.enter("Zoé", category="Junior", club="Pons"),
    )
    day.do(prizes.add_prize, category="Junior")
    day.play_by_hand((1, zoe), (2, yann, 230, 200), (3, 4, 300, 200))
    day.forfeit(day.game_of(zoe), zoe)
    day.do(attendance.set_withdrawn, zoe)
    day.play_by_hand((1, yann, 230, 200), (2, 3, 300, 200), (4, None))
    day.play_by_hand((3, yann, 230, 200), (1, 4, 300, 200), (2, None))
    return day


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


def test_someone_who_has_yet_to_play_can_still_finish_below_a_heavy_loser():
    day = Day(4, planned_rounds=1, spread_caps=[40]).play_by_hand((1, 2, 300, 200), (3, 4))
    assert race.rank_bounds(day.state)[2].best == 2
    day.type_sheet(day.game_of(3), "score: 9-0")
    assert race.rank_bounds(day.state)[2] == (4, 4)
