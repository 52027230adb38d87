"""What a game's page teaches, and what it must not give away."""

import re
from random import Random

import pytest

from games.engine import parse_rules, read_sheet, simulate_game, write_sheet
from games.lexicon import french
from tests.day import LATE_JARNAC, Day
from tests.live_day import LiveDay
from tests.results.sheet_games import LAST_LINE, read, with_a_sheet
from tournaments.models import Tournament
from tournaments.services.results import rulings, submissions
from tournaments.services.results.claims import Claim
from tournaments.services.setup import word_lists
from tournaments.services.writing import TABLE

pytestmark = pytest.mark.django_db

BOARDS = "end: time\nboard A: MAISON, MER\nrack A: ES\nboard B: TRACE, PUE"
MISSED = "end: time\nA draw TRACEW\nA play ARC\nA draw X\nA pass\nB draw OOOUUU\nB pass"
HEADING = "What the words could have become"


def analysis(client, game):
    return client.get(f"/api/v1/tournaments/open/games/{game.id}/analysis/").json()


def suggested(client, game):
    given = analysis(client, game)
    rows = [row for board in given["suggestions"] for row in board["rows"]]
    growths = [one for row in rows for one in row["with_leftovers"] + row["with_one_letter"]]
    return {one["word"] for one in growths + given["missed_jarnacs"]}


def test_final_boards_alone_give_the_best_few_words_and_fold_the_rest(client):
    _day, game = with_a_sheet(BOARDS)
    shown, _, folded = read(client, f"games/{game.id}/").partition("More words, row by row")
    assert re.search(
        r"Leftover letters: E S MER \+ \w+ → \w+ \d+ more points, with the leftover letters", shown
    )
    assert shown.count("more points") == 2
    assert "ANOSMIES" not in shown
    assert "ANOSMIES (+" in folded
    assert "The turning point" not in shown + folded
    words = suggested(client, game)
    assert {"ANOSMIES", "CARTES", "PEUR"} <= words
    assert all(word in folded for word in words)
    assert not {"PUTE", "TRACEZ"} & words


def test_the_suggestions_follow_the_rules_the_words_and_the_rulings(client):
    day, game = with_a_sheet(BOARDS.replace("MER", "MER > MERX"), rules="standard")
    day.do(word_lists.set_words, accepted=["TRACEK"], refused=["CARTES"])
    day.strike(game, "MERX")
    words = suggested(client, game)
    assert {"TRACEZ", "TRACEK", "RAME"} <= words
    assert "CARTES" not in words


def test_nothing_is_suggested_before_the_result_is_confirmed(client):
    day = Day(2, table_entry="desk")
    [game] = day.open_round()
    submissions.send_result(TABLE, day.fresh, game.id, Claim(sheet=read_sheet(BOARDS)))
    assert HEADING not in read(client, f"games/{game.id}/")
    assert analysis(client, game)["code"] == "not-found"
    day.do(submissions.confirm_result, game.id)
    assert HEADING in read(client, f"games/{game.id}/")


@pytest.mark.parametrize("setting", [{"judge_is_public": False}, {"missing_word_list": "?"}])
def test_no_word_is_suggested_with_a_judge_for_staff_or_without_the_list(client, setting):
    _day, game = with_a_sheet(MISSED)
    assert suggested(client, game)
    Tournament.objects.update(revision="0" * 8, **setting)
    page = read(client, f"games/{game.id}/")
    assert (HEADING in page, "Missed Jarnacs" in page, "The turning point" in page) == (False, False, True)
    assert suggested(client, game) == set()


def test_the_page_says_that_its_words_wait_for_a_game_on_the_stage(client):
    day = Day(4)
    game, followed = day.open_round()
    day.type_sheet(game, BOARDS)
    LiveDay(day, followed)
    page = read(client, f"games/{game.id}/")
    assert (HEADING in page, "once the live game is over" in page) == (False, True)
    day.change(judge_is_public=False)
    assert "once the live game is over" not in read(client, f"games/{game.id}/")


@pytest.mark.parametrize("replaces", [False, True])
@pytest.mark.parametrize("text", [MISSED, BOARDS, LAST_LINE], ids=["moves", "boards", "ruling"])
def test_a_word_that_only_an_uploaded_list_holds_is_never_printed(client, text, replaces):
    secret = ["ARCWTEX", "ARCW", "MAISONQ", "SSEMAISON", "ESMAISON"]
    day = Day(2)
    words = [*secret, "TRACE", "ANOMIES", *re.findall(r"\b[A-Z]{3,}", text.replace("TRACEW", ""))]
    day.do(word_lists.upload_list, "ods.txt", "\n".join(words).encode(), replaces=replaces)
    [game] = day.open_round()
    day.type_sheet(game, text)
    if text == LAST_LINE:
        day.strike(game, "VIF")
    public = " ".join(read(client, path) for path in (f"games/{game.id}/", "pairings/", "judge/?word=vif"))
    public += str(analysis(client, game))
    assert [word for word in secret if word in public] == []
    assert {"TRACE", "ANOMIES"} & suggested(client, game)


def test_one_sheet_gives_few_words_of_a_list_that_replaces_the_default(client):
    day = Day(2, rules="standard")
    listed = french().made_from("", "AEIRSTNLOUEC")
    day.do(word_lists.upload_list, "club.txt", "\n".join(listed).encode(), replaces=True)
    [game] = day.open_round()
    rows = ", ".join(listed[:16]), ", ".join(listed[16:32])
    racks = "rack A: AEIRSTNLOUEC\nrack B: AEIRSTNLOUEC"
    day.type_sheet(game, "score: 144-144\nboard A: {}\nboard B: {}\n{}".format(*rows, racks))
    assert 16 < len(suggested(client, game)) <= 64


def test_the_curve_follows_the_lead_and_names_the_turning_point(client):
    day, game = with_a_sheet(LATE_JARNAC)
    lead = analysis(client, game)["lead"]
    assert [one["lead"] for one in lead["moments"]] == [0, 9, -16, -52, -36, 25, 61, 25]
    page = client.get(f"/t/open/games/{game.id}/").text
    described = "The lead changed hands 2 times. A led by up to 61 points. B led by up to 52 points."
    assert f'aria-label="{described} A takes the lead at move 7, and keeps it."' in page
    assert '<a href="?step=7#steps">Jarnac! A steals TRACE → CARTES.</a>' in page
    day.do(rulings.make_ruling, game.id, "cancel-move", line=10)
    assert analysis(client, game)["lead"]["turning_point"] == {"step": None, "lead": -36}
    assert "La partie a basculé après le dernier coup" in read(client, f"games/{game.id}/", "fr")


def test_a_whole_game_shows_three_missed_jarnacs_and_folds_the_others(client):
    played = simulate_game(parse_rules("festival"), french(), Random(2), (0.5, 0.5))
    _day, game = with_a_sheet(write_sheet(played))
    shown, _, folded = read(client, f"games/{game.id}/").partition("The other missed Jarnacs")
    missed = analysis(client, game)["missed_jarnacs"]
    assert (shown.count(", after move"), folded.count(", after move")) == (3, len(missed) - 3)
