from tests.day import numbers


def test_a_script_replaces_a_finalist_follows_the_match_and_leads_the_ceremony(call, day):
    call("patch", "open/", finalists=2, planned_rounds=3, format="round-robin", finals_match="aggregate")
    day.play(3).open_round()
    call("post", "open/finalists/2/replacement/", 204)
    call("delete", "open/finalists/2/replacement/", 204)
    call("post", "open/finalists/1/replacement/", 204)
    assert call("post", "open/finalists/1/replacement/", 409)["code"] == "finals-begun"
    day.win(day.tables()[0], 3, by=30)
    (second,) = day.open_round()
    day.win(second, 2, by=20)
    (match,) = call("get", "open/matches/")["results"]
    assert (match["entrants"], match["points"], match["goes_through"]) == ([2, 3], [520, 530], 3)
    assert (match["games"][1], sorted(numbers(second))) == (second.id, [2, 3])
    assert call("get", "open/rounds/5/")["leg"] == 2

    ceremony = call("put", "open/ceremony/", step=1)
    assert (ceremony["step"], ceremony["slides"][-1]) == (1, {"kind": "podium", "winners": [3], "clubs": []})
    call("delete", "open/ceremony/", 204)
    assert call("get", "open/ceremony/")["step"] is None
    assert call("put", "open/projectors/2/", shows="bracket") == {"shows": "bracket", "is_pinned": False}
    call("put", "open/projectors/9/", 400, shows="bracket")
