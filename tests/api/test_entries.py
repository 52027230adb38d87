import pytest

from tests.day import Day


@pytest.fixture
def day(db):
    return Day(1)


def test_a_script_runs_the_entry_desk(call):
    call("patch", "open/entry-settings/", capacity=2, fee="15")
    juniors = call("post", "open/categories/", 201, name="Juniors", born_from=2010)
    call("patch", f"open/categories/{juniors['id']}/", fee="5")
    leo = {"name": "MARCHAIS Léo", "birth_year": 2015, "contact": "o@example.org 0612"}
    (player,) = call("post", "open/entrants/", 201, players=[leo])["players"]
    assert (player["name"], player["given_name"], player["category"]) == ("Léo MARCHAIS", "Léo", "Juniors")
    queued = call("post", "open/entrants/", 202, players=[{"name": "Zoé"}])
    assert [one["id"] for one in call("get", "open/applications/")["results"]] == [queued["id"]]
    assert call("post", f"open/applications/{queued['id']}/", 201)["number"] == 3
    call("patch", "open/entrants/2/", has_paid=True, note="With his mother")
    account = call("get", "open/private-list/")["results"][1]
    assert (account["paid"], account["note"], account["players"][0]["phone"]) == (
        "5.00",
        "With his mother",
        "0612",
    )
    assert (
        call("post", "open/entrants/1/substitute/", from_round=1, player={"name": "Yves"})["name"] == "Yves"
    )
    people = {one["name"]: one["id"] for one in call("get", "open/people/")["results"]}
    call("post", f"open/people/{people['Yves']}/merge/", 204, double=people["A"])
    call("post", f"open/people/{people['Zoé']}/anonymise/", 204)
    assert [one["name"] for one in call("get", "open/people/")["results"]] == [
        f"Anonymous {people['Zoé']}",
        "Léo MARCHAIS",
        "Yves",
    ]


def test_a_game_names_who_played_it_though_they_have_been_replaced(call, day):
    number = day.enter("Odile")
    day.play_by_hand((number, 1, 300, 200))
    call("post", f"open/entrants/{number}/substitute/", from_round=2, player={"name": "Yves"})
    game = call("get", f"open/games/{day.game_of(number).id}/")
    assert game["first"] == {"number": number, "name": "Odile"}


ZOE = {"name": "Zoé Vidal", "licence": "5550001", "email": "zoe@example.org"}
ZOE_AGAIN = ZOE | {"name": "Zoé Vidale", "email": "other@example.net", "phone": "0612345678"}


@pytest.mark.parametrize("way", ["waits", "enters", "substitutes"])
def test_a_call_completes_an_applicants_details_and_replaces_none(call, day, way):
    day.enter("Luc Blanc")
    call("patch", "open/entry-settings/", capacity=2)
    call("post", "open/entrants/", 202, players=[ZOE])
    if way == "substitutes":
        reply = call("post", "open/entrants/1/substitute/", from_round=1, player=ZOE_AGAIN)
    else:
        call("patch", "open/entry-settings/", capacity=2 if way == "waits" else 3)
        reply = call("post", "open/entrants/", 202 if way == "waits" else 201, players=[ZOE_AGAIN])
    assert "zoe@example.org → other@example.net" in reply["remarks"][-1]
    listed = call("get", "open/applications/" if way == "waits" else "open/private-list/")
    (zoe,) = listed["results"][-1]["players"]
    assert (zoe["name"], zoe["email"], zoe["phone"]) == ("Zoé Vidal", "zoe@example.org", "0612345678")


def test_a_substitute_who_may_be_playing_already_is_pointed_out(call, day):
    day.enter("Odile Marchais")
    reply = call("post", "open/entrants/1/substitute/", from_round=1, player={"name": "Odile Marchay"})
    assert "may already be in as “Odile Marchais”" in reply["remarks"][0]


def test_a_script_records_payments_and_keeps_the_door(call):
    assert call("patch", "open/entry-settings/", fee="15", currency="CHF")["currency"] == "CHF"
    deposit = call("post", "open/entrants/1/payments/", 201, amount="5", date="2026-03-04")
    assert (deposit["balance"], deposit["payments"][0]["date"]) == ("10.00", "2026-03-04")
    call("patch", "open/entrants/1/payments/1/", means="cheque")
    (visitor,) = call("get", "../festivals/open/door/")["results"]
    arrival = f"../festivals/open/door/{visitor['person']}/"
    call("post", arrival, 400, amount="3")
    (entry,) = call("post", arrival, checked_in=True, means="cash")["entries"]
    paid = [(one["amount"], one["means"]) for one in entry["account"]["payments"]]
    assert (visitor["owed"], entry["checked_in"], paid) == (
        "10.00",
        True,
        [("5.00", "cheque"), ("10.00", "cash")],
    )
    call("delete", "open/entrants/1/payments/1/", 204)
    assert call("get", "open/entrants/1/payments/")["balance"] == "5.00"
