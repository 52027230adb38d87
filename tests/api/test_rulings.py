import pytest

from tests.day import LATE_JARNAC, WITH_A_VERB


@pytest.fixture
def game(day):
    return f"open/games/{day.open_round()[0].id}/"


def test_an_outdated_ruling_is_listed_reviewed_and_removed(call, day, game):
    call("put", f"{game}result/", sheet=WITH_A_VERB)
    call("post", f"{game}rule/", kind="strike", side="A", word="JOUERA")
    day.change(strike_policy="nothing")
    (ruling,) = call("get", f"{game}rulings/")["results"]
    assert (ruling["word"], ruling["points"], ruling["outdated"]) == ("JOUERA", [-11, 0], True)
    assert call("post", f"{game}review/")["first_score"] == 9
    assert call("post", f"{game}review/", 409)["code"] == "no-finding"
    call("delete", f"{game}rulings/{ruling['id']}/", 204)
    assert call("get", game)["first_score"] == 45


def test_an_illegal_move_is_cancelled_by_the_line_that_the_report_gives(call, game):
    call("put", f"{game}result/", sheet=LATE_JARNAC)
    late, unknown = call("get", f"{game}sheet/")["report"]["findings"]
    assert call("post", f"{game}rule/", 409, kind="cancel-move", line=unknown["line"])["code"] == "no-finding"
    ruled = call("post", f"{game}rule/", kind="cancel-move", line=late["line"])
    assert (ruled["first_score"], ruled["second_score"]) == (61, 97)
    (ruling,) = call("get", f"{game}rulings/")["results"]
    assert (ruling["side"], ruling["move"], ruling["points"]) == ("A", "jarnac TRACE > CARTES", [-36, 25])


def test_a_slip_is_respelt(call, game):
    call("put", f"{game}result/", sheet="end: time\nboard A: MAISOM\nboard B: MER")
    call("post", f"{game}respell/", 400, side="A", word="MAISOM", spelling="M4")
    call("post", f"{game}respell/", side="A", word="MAISOM", spelling="maison")
    assert call("get", "open/queue/")["count"] == 0


@pytest.mark.parametrize(("method", "route"), [("put", "result/"), ("post", "submit/")])
def test_one_board_alone_is_no_result(call, game, method, route):
    call(method, game + route, 409, sheet="end: time\nboard A: MAISON")
    assert call("get", game)["first_score"] is None


def test_only_a_caller_who_asks_is_stopped_before_a_winner_changes(call, game):
    version = call("put", f"{game}result/", first_score=300, second_score=200)["version"]
    reversal = {"first_score": 200, "second_score": 300, "version": version, "reason": "Misread"}
    refusal = call("put", f"{game}result/", 409, {"Prefer": "no-consequences"}, **reversal)
    assert refusal["code"] == "has-consequences"
    assert call("get", game)["first_score"] == 300
    assert call("put", f"{game}result/", **reversal)["first_score"] == 200


def test_a_late_second_opinion_is_open_until_the_result_is_upheld(call, game):
    def open_matters():
        return [matter["code"] for matter in call("get", "open/open/")["results"]]

    call("put", f"{game}result/", first_score=300, second_score=200)
    assert call("post", f"{game}submit/", 409, first_score=200, second_score=300)["code"] == "confirmed"
    assert (call("get", game)["contested"], open_matters()) == (True, ["rounds-to-play", "disputes"])
    upheld = call("post", f"{game}uphold/")
    assert (upheld["contested"], upheld["first_score"], open_matters()) == (False, 300, ["rounds-to-play"])
