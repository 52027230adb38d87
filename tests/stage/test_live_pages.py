import re
from html import unescape

import pytest
from django.test import Client
from django.urls import reverse

from games.engine import read_sheet
from tests.built_once import built_once
from tests.day import Day
from tests.live_day import WITH_A_JARNAC, LiveDay
from tests.pages.desk import DrawnForms, alerts, asked, words
from tournaments.services.people import privacy
from tournaments.services.results import recording, submissions
from tournaments.services.results.claims import Claim
from tournaments.services.writing import COMMAND, TABLE
from tournaments.stage.services import moves, staging

pytestmark = pytest.mark.django_db
STAGE = "/t/open/stage/"


@pytest.fixture
@built_once
def day():
    day = Day(4, planned_rounds=2, rules="festival, bonus-100", table_entry="automatic")
    day.open_round()
    return day


@pytest.fixture
def followed(day):
    return LiveDay(day, day.tables()[0])


@pytest.fixture
def visitor():
    return Client(headers={"Accept-Language": "en"})


def rows(page):
    return re.findall(r'aria-label="([A-Z]+, \d+)', page.text)


def scores(page):
    return [int(score) for score in re.findall(r'class="live-score">(\d+)', page.text)]


def test_the_stage_follows_each_move_and_an_unchanged_one_costs_one_query(
    visitor, followed, django_assert_num_queries
):
    def poll(path, seen):
        return visitor.get(path, headers={"If-None-Match": seen["ETag"]})

    stage, standings = visitor.get(STAGE + "?poll=1"), visitor.get("/t/open/standings/")
    with django_assert_num_queries(1):
        assert poll(STAGE + "?poll=1", stage).status_code == 304
    followed.type(WITH_A_JARNAC)
    assert poll("/t/open/standings/", standings).status_code == 304
    stage = poll(STAGE + "?poll=1", stage)
    assert (rows(stage), scores(stage)) == (["OLIVE, 25", "PRUNE, 25"], [0, 50])
    assert f"{followed.game.second} plays PRUNE." in words(stage.text)
    assert ('data-jarnacs="1"' in stage.text, "<html" in stage.text) == (True, False)
    assert '<noscript><meta http-equiv="refresh"' in visitor.get(STAGE).text


def test_the_stage_is_between_games_until_one_is_followed(visitor, day):
    used = [one.name for one in visitor.get(STAGE).templates]
    assert "stage/between_games.html" in used
    LiveDay(day, day.tables()[0])
    assert "stage/between_games.html" not in [one.name for one in visitor.get(STAGE).templates]


def test_a_second_game_is_shown_by_its_scores_or_large_when_asked_for(visitor, day, followed):
    followed.type("OIE")
    other = LiveDay(day, day.tables()[1]).type("PRUNE").game
    page = visitor.get(STAGE)
    assert (rows(page), f"{other.first} 25 {other.second} 0" in words(page.text)) == (["OIE, 9"], True)
    assert rows(visitor.get(STAGE, {"game": other.id})) == ["PRUNE, 25"]


def test_a_finished_game_shows_the_score_that_counts(visitor, day, followed):
    followed.do(moves.swap_names)
    game = followed.type("MER").insist("XOV", "A play XOV").finish()
    assert f"{game.first} wins 18 to 0" in words(visitor.get(STAGE).text)
    day.strike(game, "XOV")
    assert (rows(page := visitor.get(STAGE)), scores(page)) == (["MER, 9", "XOV, 0"], [9, 0])
    other = LiveDay(day, day.tables()[1]).type("PRUNE")
    day.score(other.game, 25, 9)
    assert (scores(page := visitor.get(STAGE)), "On the scoresheet +9" in words(page.text)) == ([25, 9], True)


@pytest.mark.parametrize(("good", "bad"), [("OIE", "XOV"), ("SITUATION", "SITUATIOZ"), ("VIE", "MER")])
def test_the_public_cannot_tell_a_move_that_was_flagged(visitor, day, good, bad):
    """The last one needs letters that the rack does not hold."""
    followed, seen = LiveDay(day, day.tables()[0]), []
    if len(good) == 3:
        followed.type("EILOVX")
    for word in (good, bad):
        followed.insist(word, f"A play {word}")
        stage = re.sub(r"\b[A-Z]+\b", "", words(visitor.get(STAGE).text)).split()
        [game] = visitor.get("/api/v1/tournaments/open/live/").json()["results"]
        seen.append((stage, [(side["score"], side["rack"] is None) for side in game["sides"]], sorted(game)))
        followed.do(moves.undo_move)
    assert seen[0] == seen[1]


def test_the_players_judge_is_closed_while_the_game_is_on(visitor, organiser, day):
    def judged():
        return visitor.get("/t/open/judge/?word=xov").status_code

    assert judged() == 200
    followed = LiveDay(day, day.tables()[0])
    assert judged() == 403
    assert "XOV is not in the word list" in organiser.get("/desk/t/open/referee/judge/?word=xov").text
    followed.type("OIE").finish()
    assert judged() == 200


def test_moves_that_a_table_sends_early_are_not_analysed_while_the_game_is_followed(visitor, day, followed):
    so_far = read_sheet("end: time\nA draw EILOVX\nA play OIE\nA draw K\nA pass\nB draw ENPRUZ")
    submissions.send_result(TABLE, day.fresh, followed.game.id, Claim(sheet=so_far))
    address = f"/t/open/games/{followed.game.id}/"
    assert "Missed Jarnacs" not in visitor.get(address).text
    day.do(staging.take_off, followed.game.id)
    assert "Missed Jarnacs" in visitor.get(address).text


def test_anonymising_a_player_reaches_the_stage(visitor, day, followed):
    visitor.get(STAGE)
    privacy.anonymise(COMMAND, day.fresh.festival, followed.game.first.players[0].id)
    assert re.search(r"Anonymous \d+ starts", visitor.get(STAGE).text)


def test_a_volunteer_with_no_script_types_answers_corrects_undoes_and_records(desk, day):
    page = desk.click(desk.open("live_games"), "Follow this game live")
    game = day.tables()[0]
    page = desk.click(page, "Enter", text="rat")
    page = desk.click(page, "Pass")
    page = desk.click(page, "Enter", text="mer")
    assert "Which move was it?" in words(page.text)
    page = desk.click(page, f"{game.second} plays MER on a new line")
    page = desk.click(page, "Enter", text="mere")
    page = desk.click(page, f"Jarnac! {game.first} steals MER → MERE")
    assert scores(page) == [25, 0]
    page = desk.click(desk.click(page, "Undo"), "Jarnac!", text="xmer")
    assert "XMER is not in the word list." in words(page.text)
    page = desk.click(page, "Record it anyway")
    assert scores(page) == [25, 0]
    assert "“R2D2” should be letters only." in words(desk.click(page, "Enter", text="R2D2").text)
    ending = desk.click(desk.open("live_ending", game.id), "Record the sheet")
    assert ("XMER is not in the word list" in ending.text, day.now(game).status) == (True, None)
    page = desk.click(ending, "Record the sheet", end="blocked")
    assert ("The sheet is recorded." in page.text, day.now(game).score) == (True, (25, 0))
    assert "Now on the stage" not in desk.click(page, "Take off the stage").text


def test_an_old_tab_keeps_what_was_typed_and_changes_nothing(desk, followed):
    old = desk.open("live_game", followed.game.id)
    followed.type("OIE VOIE")
    page = desk.click(old, "Enter", text="rat")
    assert ("has changed since your last move" in words(page.text), 'value="rat"' in page.text) == (
        True,
        True,
    )
    assert "has changed since your last move" in alerts(desk.click(old, "Undo"))[0]
    assert followed.words == [["VOIE"], []]


def test_the_ending_offers_the_totals_that_the_desk_entered_and_asks_before_it_changes_the_winner(
    desk, day, followed
):
    followed.type(WITH_A_JARNAC)
    old = desk.open("live_ending", followed.game.id)
    day.score(followed.game, 50, 0)
    page = desk.click(old, "Record the sheet", end="time")
    assert "Someone else has just changed this result" in alerts(page)[0]
    assert [page.context["form"][name].value() for name in ("a_score", "b_score")] == [50, 0]
    page = desk.click(page, "Record the sheet", end="time", a_score=0, b_score=50, reason="Reversed")
    assert (len(asked(page)), day.now(followed.game).score) == (1, (50, 0))
    assert "The sheet is recorded." in desk.agree(page).text
    assert day.now(followed.game).score == (0, 50)


def test_the_commentator_sees_the_steals_and_may_type_a_rack_that_the_volunteer_did_not(desk, followed):
    def offers(**query):
        return words(desk.open("commentary", **query).text)

    followed.type("EILOVX OIE K -")
    assert "Can steal now OIE → OLIVE +34" in offers()
    followed.type("PRUNE")
    racks = {"version": followed.version, "rack_a": "", "rack_b": "s"}
    assert ("PRUNES +11" in offers(), "PRUNES +11" in offers(**racks)) == (False, True)
    assert "should be letters only" in offers(**racks | {"rack_a": "4"})
    followed.type("-")
    assert "PRUNES +11" not in offers(**racks)


def test_a_rack_that_was_being_typed_as_a_move_arrived_counts_and_the_other_is_not_put_back(desk, followed):
    followed.type("EILOVX OIE")
    page = desk.open("commentary")
    followed.type("S")
    fields = dict(DrawnForms(page).buttons[0][2]) | {"rack_b": "enpru"}
    page = desk.client.get(desk.address("commentary"), fields, follow=True)
    assert ("PRUNE +25" in words(page.text), "OIE → OLIVES" in words(page.text)) == (True, True)
    followed.type("-")
    polled = desk.client.get(unescape(re.search(r'data-poll="(.*?)"', page.text)[1]))
    assert "PRUNE +25" not in words(polled.text)


def test_typing_one_rack_leaves_the_other_unknown(desk, followed):
    fields = dict(DrawnForms(desk.open("commentary")).buttons[0][2]) | {"rack_b": "enpru"}
    page = desk.client.get(desk.address("commentary"), fields, follow=True)
    assert "Can play unknown, without the rack" in words(page.text)


def test_no_other_public_way_judges_a_word_while_the_game_is_on(visitor, day, followed):
    code = day.fresh.rounds.get().pairings.get(pk=day.tables()[1].id).link_code
    sent = visitor.post(f"/r/{code}/", {"action": "check", "end": "time", "A1": "MAISOM", "B1": "MER"})
    assert (sent.status_code, "MAISOM is not in" in sent.text) == (200, False)
    assert visitor.get("/api/v1/tournaments/open/judge/?word=xov").status_code == 403
    assert "Word judge" not in visitor.get("/t/open/more/").text


def test_the_desk_and_the_players_pages_lead_to_the_live_game(visitor, desk):
    (game,) = Day(2, planned_rounds=1, finalists=2).play(1).open_round()
    assert desk.address("live_games") not in desk.open("round", 1).text
    assert STAGE not in visitor.get("/t/open/me/1/?poll=1").text
    desk.click(desk.open("game", game.id), "Follow this game live")
    assert desk.address("live_games") in desk.open("round", 2).text
    assert [STAGE in visitor.get(f"/t/open/me/1/{query}").text for query in ("", "?poll=1")] == [True, True]


def test_freeing_a_table_asks_before_its_live_moves_are_lost(organiser, day):
    game = day.tables()[0]
    LiveDay(day, game).type("OIE")
    asked = organiser.post("/desk/t/open/rounds/1/free-tables/", {"table": game.table, **day.round_version()})
    assert "the moves that were typed live are lost" in asked.text
    assert day.fresh.live_games.exists()


def test_wrong_names_on_a_recorded_game_turn_its_live_moves_too(day, followed):
    names = followed.type(WITH_A_JARNAC).coverage.names
    followed.finish()
    day.do(recording.fix_wrong_names, followed.game.id)
    assert followed.coverage.names == {"A": names["B"], "B": names["A"]}
    assert followed.coverage.is_recorded


@pytest.mark.parametrize(("signed", "offered"), [((0, 55), [0, 55]), (None, [0, 61])])
def test_ending_a_game_again_offers_the_signed_totals_unless_they_were_the_sum(
    admin_client, followed, signed, offered
):
    followed.type(WITH_A_JARNAC).finish(score=signed)
    followed.insist("PRUNES", "B play PRUNE > PRUNES")
    form = admin_client.get(reverse("desk:live_ending", args=["open", followed.game.id])).context["form"]
    assert [form[name].value() for name in ("a_score", "b_score")] == offered


def test_a_recorded_game_is_nobodys_turn_until_its_moves_change(desk, followed):
    def asks_for_a_move():
        console, commentary = desk.open("live_game", followed.game.id).text, desk.open("commentary").text
        return {"To play" in console, "To play" in commentary, "The game is over" not in console}

    followed.type(WITH_A_JARNAC).finish()
    assert asks_for_a_move() == {False}
    followed.do(moves.undo_move)
    assert asks_for_a_move() == {True}


def test_the_stage_calls_no_score_final_that_the_referee_or_a_dispute_may_change(visitor, day, followed):
    def is_provisional(why):
        text = words(visitor.get(STAGE).text)
        return {why in text, "Provisional score" in text, "Final score" not in text}

    game = followed.insist("JOUERA", "A play JOUERA").type("-").insist("TRACE", "B play TRACE").finish()
    assert is_provisional("This sheet is with the referee") == {True}
    day.strike(game, "JOUERA")
    assert is_provisional("This sheet is with the referee") == {False}
    submissions.dispute_result(TABLE, day.fresh, game.id, "")
    assert is_provisional("The table disputes this result") == {True}


def test_ending_a_ruled_game_again_replaces_its_signed_totals_and_not_its_result(desk, day, followed):
    game = followed.insist("JOUERA", "A play JOUERA").type("-").insist("TRACE", "B play TRACE").finish()
    day.strike(game, "JOUERA")
    ending = desk.open("live_ending", game.id)
    assert "will replace the signed ones, 36–25. The referee’s rulings still count" in words(ending.text)
    assert "replace the present result" not in ending.text
    desk.click(ending, "Record the sheet", end="time")
    assert day.now(game).score == (0, 25)
