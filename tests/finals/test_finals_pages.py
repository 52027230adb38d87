import pytest

from tests.finals_day import pairs, play, qualified
from tests.live_day import LiveDay
from tournaments.services.consequences import before_and_after
from tournaments.services.entrants import attendance
from tournaments.services.setup import tournaments

pytestmark = pytest.mark.django_db


def test_the_desk_is_offered_the_next_in_line_and_told_what_will_change(organiser):
    day = play(qualified(6, 4))
    day.do(attendance.set_withdrawn, 1, forfeits=True)
    page = organiser.get("/desk/t/open/rounds/2/").text
    assert "A has left the finals." in page
    assert "Replace A with E" in page
    address, fields = "/desk/t/open/rounds/finalists/replace/", {"leaver": 1, "substitute": 5}
    asked = organiser.post(address, fields)
    assert "is called off, with its result: Forfeit by A" in asked.text
    assert "at table 1." in asked.text
    organiser.post(address, fields | {"agreed": asked.context["agreed"]})
    assert pairs(day) == [[4, 5], [2, 3]]
    assert "Bring A back, in place of E" in organiser.get("/desk/t/open/rounds/2/").text
    assert "In the finals, E replaces A." in organiser.get("/desk/t/open/log/").text


def test_a_correction_that_turns_an_aggregate_says_so_though_the_game_keeps_its_winner():
    day = play(play(qualified(4, 4, finals_match="aggregate"), 1, 2), 4, 2, by=40)
    game = day.game_of(1, 2)
    totals = (251, 250) if game.first.number == 1 else (250, 251)
    state = day.state
    told = before_and_after.between(state, state.with_score(state.games_by_id[game.id], totals))
    assert [one.sentence for one in told] == [
        "A no longer wins the match. D wins the match on aggregate, 540–501."
    ]


def test_the_buttons_name_the_stage_and_the_game(organiser):
    def next_step():
        return organiser.get("/desk/t/open/rounds/", follow=True).text

    day = qualified(4, 3, finals_match="best-of-three")
    organiser.post("/desk/t/open/rounds/pair/", {"number": 2})
    assert "Publish the semi-finals" in next_step()
    assert "come in at the next stage: A" in next_step()
    play(day, 2)
    assert "Pair game 2" in next_step()


def test_a_phone_tells_who_rests_and_how_the_match_stands(client):
    day = play(qualified(4, 3, finals_match="best-of-three"), 3)
    day.open_round()
    assert "come in at the next stage" in client.get("/t/open/me/1/").text
    assert 'C leads the match <span class="nowrap">1–0' in client.get("/t/open/me/2/").text
    day.do(attendance.set_withdrawn, 1)
    assert "come in at the next stage" not in client.get("/t/open/me/1/").text


def test_a_corrected_first_game_is_read_back_with_the_match_as_it_now_stands(desk):
    day = play(qualified(2, 2, finals_match="best-of-three"), 1)
    game = day.game_of(1)
    play(day, 1)
    totals = dict(zip(("first_score", "second_score"), game.score[::-1], strict=True))
    page = desk.agree(desk.click(desk.open("game", game.id), "Save", reason="Misread", **totals))
    said = [str(message) for message in page.context["messages"]]
    assert said[1:] == ["The match is level at 1–1."]


def test_a_players_pages_open_after_a_close_that_left_their_game_unplayed(client):
    play(qualified(4, 4), 1).do(tournaments.set_closed, True)
    assert "Not played: given on seeding" in client.get("/t/open/standings/").text
    assert [client.get(f"/t/open/{page}/3/").status_code for page in ("me", "players")] == [200, 200]


def test_beside_live_scores_the_aggregate_says_that_it_leaves_them_out(client):
    day = play(qualified(2, 2, finals_match="aggregate"), 1)
    LiveDay(day, day.open_round()[0])
    assert "Before this game: A leads the match on aggregate" in client.get("/t/open/stage/").text


def test_a_beaten_semi_finalist_is_not_told_that_they_are_through(client):
    day = qualified(6, 4, third_place_game=True, finals_match="best-of-three")
    play(play(day, 4, 2), 4, 3).open_round()
    loser, winner = (client.get(f"/t/open/me/{number}/").text for number in (1, 4))
    assert "Through to the next stage" in winner
    assert "Through to the next stage" not in loser
    assert "Still to play: the game for third place" in loser
