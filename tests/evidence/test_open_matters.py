"""What is still open holds up the next step and keeps the prizes provisional, and nothing else does."""

from tests.day import Day, exported
from tests.pages.desk import asked, words
from tournaments.selectors.evidence.open_matters import open_matters
from tournaments.services.rounds import repairs
from tournaments.services.setup import tournament_settings

DOUBTFUL = "end: time\nboard A: MAISON, ZORG\nboard B: MER"


def kinds(day):
    return [matter.kind for matter in open_matters(day.state)]


def last_round(doubtful_margin, **settings):
    """Five tables, of which the last has a doubtful word, and the others these margins or wider."""
    day = Day(10, planned_rounds=1, **settings)
    day.play_by_hand(*((seed, seed + 5, 200 + doubtful_margin + seed, 200) for seed in range(1, 5)), (5, 10))
    day.type_sheet(day.game_of(5), DOUBTFUL)
    return day


def test_a_finding_that_can_move_no_prize_holds_nothing_up(desk):
    assert kinds(last_round(100)) == []
    assert "Provisional" not in words(desk.open("prizes").text)
    assert {row["provisional"] for row in exported("open", "prizes")} == {""}


def test_a_finding_that_can_move_a_prize_by_spread_alone_keeps_it_provisional(desk):
    day = last_round(30)
    assert kinds(day) == ["rulings"]
    assert "Provisional" in words(desk.open("prizes").text)
    assert all(row["provisional"] for row in exported("open", "prizes"))
    day.strike(day.game_of(5), "ZORG")
    assert kinds(day) == []


def test_a_recheck_that_has_not_run_is_open(db):
    day = Day(2, planned_rounds=1).play()
    day.do(tournament_settings.change_settings, rules="standard")
    assert kinds(day) == ["recheck"]


def test_pairing_the_finals_says_first_what_could_change_the_qualifiers(desk):
    day = last_round(30, finalists=2)
    page = desk.post("pair", number=2)
    assert asked(page)[0].startswith("Still open")
    assert not day.state.draft
    desk.agree(page)
    assert day.state.draft.is_finals


def test_pairing_the_next_round_says_first_who_had_no_game(desk):
    day = Day(4, planned_rounds=2).play_by_hand((1, 2, 300, 200), (3, 4))
    day.do(repairs.free_tables, 1, [day.game_of(3).table])
    assert "C and D" in asked(desk.post("pair", number=2))[0]
    assert not day.state.draft
