"""The longest and the most unlikely sheets that the limits allow, in the API, the database and the pages."""

import json

import pytest
from django.urls import reverse

from benchmarks.costly_input import costliest_sheet, longest_valid_sheet
from games import analysis_cache
from games.display import draw_boards
from games.engine import check_text, parse_rules, referee
from games.engine.abridging import abridged
from games.models import Ruling, Scoresheet
from tests.day import WITH_A_VERB, Day, refused
from tests.released.old_sites import run_step_of_the_upgrade
from tournaments.selectors.results import findings
from tournaments.services.results import rulings
from tournaments.services.setup import word_lists

pytestmark = pytest.mark.django_db
HEAD = "score: 45-41\nend: time\nboard B: TRACE\nboard A:"
OUTSIZE = {
    "long row": HEAD + ">".join(["XXX"] * 16_000),
    "many rows": HEAD + ",".join(["RAT"] * 2000),
    "long words": HEAD + "A" * 32_000 + ">" + "B" * 32_000,
    "rows beside moves": HEAD + ",".join(["RAT"] * 5000) + "\nmoves:\nA play MER",
}


def typed(text):
    day = Day(2)
    (game,) = day.open_round()
    day.type_sheet(game, text)
    return day, game


def case_of(day, game):
    return findings.case_of(day.state, day.now(game))


def pages(client, game):
    paths = f"/t/open/games/{game.id}/", reverse("desk:game", args=["open", game.id])
    return [client.get(path).text for path in paths]


@pytest.mark.parametrize("name", OUTSIZE)
def test_the_report_on_an_outsize_sheet_is_small(client, name):
    response = client.post("/api/v1/recheck/", {"sheet": OUTSIZE[name]}, content_type="application/json")
    assert response.json()["verdict"] == "invalid"
    assert len(response.content) < 20_000


def test_a_report_says_what_it_leaves_out_and_keeps_each_kind_of_error(client):
    sheet = HEAD + ",".join(["A"] * 100 + ["RAT"] * 100)
    report = client.post("/api/v1/recheck/", {"sheet": sheet}, content_type="application/json").json()
    codes = [finding["code"] for finding in report["findings"]]
    assert (codes.count("word-length"), codes.count("too-many-lines")) == (40, 1)
    assert report["scores"] == {"A": 900, "B": 25}
    assert "first 16 rows" in report["unchecked"][-2]
    assert "first 40 of each kind" in report["unchecked"][-1]


def test_nothing_is_left_out_of_the_fullest_boards():
    rows = ",".join([">".join("K" * length for length in range(3, 10))] * 8)
    report = check_text(f"board A: {rows}\nboard B: {rows}")
    assert sum(not finding.is_error for finding in report.findings) == 2 * 8 * 7


def test_the_words_that_a_huge_rack_could_grow_are_not_all_counted():
    sheet = "board A: RAT, SEL, MER, ANE, ILE, OIE, RUE, SAC\nrack A: " + "ABCDEILMNOPRSTU" * 3
    assert check_text(sheet, parse_rules("festival")).findings[-1].params["more"] == 500


@pytest.mark.parametrize("name", ["long row", "many rows"])
def test_an_outsize_sheet_is_stored_shown_and_settled(organiser, name):
    day, game = typed(OUTSIZE[name])
    stored = Scoresheet.objects.get()
    assert len(json.dumps(stored.stored_report)) < 20_000
    for page in pages(organiser, game):
        assert "Part of this sheet is left out." in page or "first 16 rows" in page
        assert len(page) < 60_000 + 3 * len(stored.text)
    assert [board.total for board in draw_boards(case_of(day, game), game.names)] == [45, 41]
    day.do(rulings.make_ruling, game.id, "keep-signed")
    assert case_of(day, game).errors == []


def test_a_sum_that_is_no_score_cannot_be_taken():
    day, game = typed(HEAD + ",".join(["RAT"] * 200))
    with refused("no-finding"):
        day.do(rulings.make_ruling, game.id, "take-recomputed")
    assert day.now(game).score == (45, 41)


def test_a_word_that_is_shown_is_struck_for_its_points():
    day, game = typed(HEAD + ",".join(["JOUER > JOUERA", *["RAT"] * 20]))
    day.strike(game, "JOUERA")
    assert day.now(game).score == (34, 41)


def test_a_strike_stands_when_its_word_moves_to_the_part_that_is_left_out():
    day, game = typed(WITH_A_VERB)
    day.strike(game, "JOUERA")
    day.retype(game, HEAD + ",".join([*["RAT"] * 20, "JOUER > JOUERA"]))
    case = case_of(day, game)
    assert (case.score, case.outdated) == ((34, 41), [])
    assert [board.total for board in draw_boards(case, game.names)] == [34, 41]


def test_a_report_that_was_stored_in_full_is_abridged_by_the_upgrade_and_stays_settled(monkeypatch):
    text = HEAD + ",".join(["A" * 200, *["A"] * 300])
    with monkeypatch.context() as unabridged:
        unabridged.setattr(referee, "abridged", lambda report: report)
        day, game = typed(text)
        day.do(rulings.make_ruling, game.id, "keep-signed")
    by_code_and_word = [key[:2] for key in Ruling.objects.get().errors if key[0] != "score-mismatch"]
    assert len(by_code_and_word) > 300
    Ruling.objects.update(errors=[*by_code_and_word, ["score-mismatch", [0, 25]]])
    run_step_of_the_upgrade("abridge_reports")
    case = case_of(day, game)
    assert (len(case.report.findings), case.errors) == (43, [])


@pytest.mark.parametrize("name", OUTSIZE)
def test_the_upgrade_abridges_a_report_as_the_engine_does(monkeypatch, name):
    with monkeypatch.context() as unabridged:
        unabridged.setattr(referee, "abridged", lambda report: report)
        typed(OUTSIZE[name])
    in_full = Scoresheet.objects.get().report
    run_step_of_the_upgrade("abridge_reports")
    assert Scoresheet.objects.get().report == abridged(in_full) != in_full


def test_a_game_is_analysed_again_only_when_its_own_inputs_change(client, monkeypatch):
    analysed, analyse = [], analysis_cache.analyse
    monkeypatch.setattr(analysis_cache, "analyse", lambda *given: analysed.append(1) or analyse(*given))
    analysis_cache._analysis.cache_clear()
    day = Day(4)
    game, other = day.open_round()
    text = "end: time\nmoves:\nA draw TRACEW\nA pass\nB draw OOOUUU\nB pass"
    counts = []
    for change in (
        lambda: day.type_sheet(game, text),
        lambda: day.score(other, 300, 200),
        lambda: day.retype(game, text.replace("W", "S")),
        lambda: day.change(rules="standard"),
        lambda: day.do(word_lists.accept_words, ["SSCART"]),
    ):
        change()
        assert "Missed Jarnacs" in client.get(f"/t/open/games/{game.id}/").text
        counts.append(len(analysed))
    assert counts == [1, 1, 2, 3, 4]


@pytest.mark.parametrize(("make", "stops_short"), [(longest_valid_sheet, False), (costliest_sheet, True)])
def test_the_page_of_a_very_long_game_says_whether_all_of_it_was_examined(organiser, make, stops_short):
    _day, game = typed(make())
    public, desk = pages(organiser, game)
    assert ("moves were examined" in public) == stops_short
    assert "?step=" in public
    assert max(len(public), len(desk)) < 120_000
