import pytest
from django.contrib.auth.models import User

from tests.day import Day
from tournaments.services import staff
from tournaments.services.writing import Actor

pytestmark = pytest.mark.django_db


def test_a_script_runs_the_entry_desk(client):
    day = Day(1)
    token = staff.create_token(Actor(User.objects.create_superuser("owner")), day.fresh.festival, "test")

    def call(method, path, status=200, **body):
        headers = {"Authorization": f"Bearer {token}"}
        reply = getattr(client, method)(
            f"/api/v1/tournaments/open/{path}", body, content_type="application/json", headers=headers
        )
        assert reply.status_code == status, reply.text
        return reply.content and reply.json()

    call("patch", "entry-settings/", capacity=2, fee="15")
    juniors = call("post", "categories/", 201, name="Juniors", born_from=2010)
    call("patch", f"categories/{juniors['id']}/", fee="5")
    leo = {"name": "MARCHAIS Léo", "birth_year": 2015, "contact": "o@example.org 0612"}
    (player,) = call("post", "entrants/", 201, players=[leo])["players"]
    assert (player["name"], player["given_name"], player["category"]) == ("Léo MARCHAIS", "Léo", "Juniors")
    queued = call("post", "entrants/", 202, players=[{"name": "Zoé"}])
    assert [one["id"] for one in call("get", "applications/")["results"]] == [queued["id"]]
    assert call("post", f"applications/{queued['id']}/", 201)["number"] == 3
    call("patch", "entrants/2/", has_paid=True, note="With his mother")
    account = call("get", "private-list/")["results"][1]
    assert (account["paid"], account["note"], account["players"][0]["phone"]) == (
        "5.00",
        "With his mother",
        "0612",
    )
    assert call("post", "entrants/1/substitute/", from_round=1, player={"name": "Yves"})["name"] == "Yves"
    people = {one["name"]: one["id"] for one in call("get", "people/")["results"]}
    call("post", f"people/{people['Yves']}/merge/", 204, double=people["A"])
    call("post", f"people/{people['Zoé']}/anonymise/", 204)
    assert [one["name"] for one in call("get", "people/")["results"]] == [
        f"Anonymous {people['Zoé']}",
        "Léo MARCHAIS",
        "Yves",
    ]


def test_a_game_names_who_played_it_though_they_have_been_replaced(call, day):
    number = day.enter("Odile")
    day.play_by_hand((number, 1, 300, 200), (2, 3, 300, 200))
    call("post", f"open/entrants/{number}/substitute/", from_round=2, player={"name": "Yves"})
    game = call("get", f"open/games/{day.game_of(number).id}/")
    assert game["first"] == {"number": number, "name": "Odile"}
