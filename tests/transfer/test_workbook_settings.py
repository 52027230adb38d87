"""A workbook imports into the same standings, whatever settings it was played with."""

import io
from random import Random

import pytest
from django.core.management import CommandError, call_command
from django.utils import translation

from tests.day import Day, exported
from tests.finals_day import play, qualified
from tests.transfer.played import with_match_points
from tests.transfer.workbooks import workbook
from tournaments.models import Tournament
from tournaments.pairing import MatchFormat
from tournaments.ranking import TIE_BREAKS
from tournaments.selectors.setup.scoring import scoring_of
from tournaments.services.entrants import attendance
from tournaments.services.rounds import free_play
from tournaments.transfer.exports.workbooks import tournament_workbook
from tournaments.transfer.imports.result_settings import CARRIED

pytestmark = pytest.mark.django_db
RESULTS = [["Round", "First", "Second", "First score", "Second score"], [1, "A", "B", 300, 200]]
CHOICES = {
    "format": ["swiss", "free-play"],
    "finals_match": [one.value for one in MatchFormat],
    "bye_worth": Tournament.ByeWorth.values,
    "bye_spread": [0, 50, 80],
    "forfeit_spread": [0, 50, 120],
    "spread_caps": [[], [15]],
    "match_points": [False, True],
    "tie_breaks": [[], [*TIE_BREAKS], [*TIE_BREAKS][::-1]],
    "ranks_by_win_rate": [False, True],
    "minimum_games": [1, 4],
}


@pytest.fixture
def load(tmp_path):
    def run(data, *options):
        (tmp_path / "file").write_bytes(data)
        call_command(
            "import_results", "open", str(tmp_path / "file"), *options, stderr=(told := io.StringIO())
        )
        return told.getvalue()

    return run


def test_every_setting_that_the_ranking_reads_is_carried_and_tried():
    read = set()

    class Watched:
        is_free_play = Tournament.is_free_play
        Format = Tournament.Format

        def __init__(self, **settings):
            self.tournament = Tournament(**settings)

        def __getattr__(self, name):
            read.add(name)
            return getattr(self.tournament, name)

    for settings in ({}, {"format": "free-play", "ranks_by_win_rate": True}):
        scoring_of(Watched(**settings))
    assert read | {"finals_match"} == {*CARRIED} == CHOICES.keys()


def played(lots, **settings):
    day = Day(5, "source", planned_rounds=3, finalists=2, **settings)
    for number in range(1, 4):
        if day.fresh.is_free_play:
            day.do(free_play.give_bye, number)
            day.do(free_play.pair_the_waiting)
        for game in day.state.missing or day.open_round():
            if lots.random() < 0.2:
                day.forfeit(game, game.first.number)
            else:
                day.score(game, *(lots.choice([200, 210, 240]) for _side in "AB"))
    if day.fresh.is_free_play:
        day.do(free_play.set_ended)
    return day.play(1 if settings["finals_match"] == "one-game" else 2)


@pytest.mark.parametrize("seed", range(12))
def test_a_workbook_gives_the_same_standings_under_any_settings(load, seed):
    lots = Random(seed)
    there, here = ({name: lots.choice(values) for name, values in CHOICES.items()} for _both in range(2))
    with translation.override(["fr", "en"][seed % 2]):
        data = tournament_workbook(played(lots, **there).state)
    Day(5, **here)
    assert "does not give" not in load(data, "--settings-of", "file")
    for table in ("standings", "final-places"):
        assert exported("open", table) == exported("source", table)


@pytest.mark.parametrize(("language", "has_final"), [("fr", True), ("en", False)])
def test_a_game_for_third_place_that_a_workbook_lacks_is_left_to_play(load, language, has_final):
    source = play(qualified(6, 4, slug="source", third_place_game=True), 1, 2)
    if has_final:
        play(source, 1)
    with translation.override(language):
        data = tournament_workbook(source.state)
    day = Day()
    load(data, "--add-players")
    assert exported("open", "prizes")[2]["provisional"] == "yes"
    if not has_final:
        play(day, 1)
    day.win(day.game_of(4), 4)
    assert [row["player"] for row in exported("open", "prizes")] == ["A", "B", "D"]


def test_another_ranking_needs_a_choice(load):
    data = tournament_workbook(with_match_points().state)
    Day()
    with pytest.raises(CommandError, match=r"Ranking: Match points, Spread.* in the workbook, Wins, Spread"):
        load(data, "--add-players")
    load(data, "--add-players", "--settings-of", "file")
    assert [row["player"] for row in exported("open", "standings")] == ["C", "B", "A", "D"]


@pytest.mark.parametrize("ranking", [[], [["Ranking", "Wins, Luck"]]])
def test_a_setting_that_the_workbook_lacks_is_named(load, ranking):
    Day(2)
    told = load(
        workbook(Results=RESULTS, Settings=[["Spread for a bye", 50], ["Spread cap", "none"], *ranking])
    )
    assert "so the tournament’s are used: Spread won or lost by a forfeit" in told
    assert "Ranking" in next(line for line in told.splitlines() if "the tournament’s are used" in line)


def test_a_csv_shows_the_settings_by_which_it_will_count(load, desk):
    Day(2, bye_spread=75, spread_caps=[90], match_points=True)
    text = "\n".join(",".join(map(str, row)) for row in RESULTS)
    for shown in (desk.post("preview_results", text=text).text, load(text.encode(), "--dry-run")):
        for setting in ("Spread for a bye: 75.", "Spread cap: 90.", "Ranking: Match points, Spread"):
            assert setting in shown


@pytest.mark.parametrize("language", ["fr", "en"])
def test_a_final_played_without_the_leader_who_had_left_is_still_the_final(load, language):
    source = qualified(6, 2, slug="source")
    source.do(attendance.set_withdrawn, 1)
    with translation.override(language):
        data = tournament_workbook(source.play().state)
    Day()
    load(data, "--add-players")
    assert [row["player"] for row in exported("open", "final-places")] == [*"BCADEF"]
    assert exported("open", "final-places") == exported("source", "final-places")


@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize(
    ("there", "here"), [({}, {}), ({}, {"finalists": 2}), ({"finalists": 4, "third_place_game": True}, {})]
)
def test_a_workbook_brings_its_rounds_and_its_finals(load, language, there, here):
    with translation.override(language):
        data = tournament_workbook(Day(12, "source", planned_rounds=2, **there).play(2).state)
    Day(**here)
    assert "Number of rounds: 2 in the workbook" in load(data, "--add-players", "--dry-run")
    load(data, "--add-players", "--settings-of", "file")
    for table in ("standings", "prizes"):
        assert exported("open", table) == exported("source", table)
    assert exported("open", "settings")[1:] == exported("source", "settings")[1:]


@pytest.mark.parametrize("later", [{"planned_rounds": 3}, {"finalists": 2}])
def test_an_older_workbook_does_not_undo_what_was_played_since(load, later):
    day = Day(6, planned_rounds=2).play(2)
    data = tournament_workbook(day.state)
    day.change(**later)
    settings = exported(day.play().fresh.slug, "settings")
    assert "in the workbook" not in load(data, "--settings-of", "file")
    assert exported("open", "settings") == settings


def test_a_round_robin_goes_on_from_its_workbook(load):
    data = tournament_workbook(Day(6, "source", format="round-robin").play(2).state)
    day = Day()
    load(data, "--add-players", "--settings-of", "file")
    assert day.fresh.is_round_robin
    assert len({frozenset(game.entrants) for game in day.play(3).state.games}) == 15
