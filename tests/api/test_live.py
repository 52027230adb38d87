import pytest

ROOT = "/api/v1/tournaments/open/"


@pytest.fixture
def path(day):
    return f"open/games/{day.open_round()[0].id}/live/"


def test_a_game_is_followed_from_its_first_draw_to_its_sheet(call, client, path):
    game = call("put", path)

    def enter(text, status=200, **more):
        return call("post", path + "moves/", status, version=game["version"], text=text, **more)

    for text in ("EILOVX", "OIE", "K", "-"):
        game = enter(text)
    assert {"base": "OIE", "word": "OLIVE", "gain": 34} in call("get", path + "offers/")["steals"]
    question = enter("UUU", 409)
    assert (question["code"], question["choices"][0]["findings"]) == ("illegal-move", ["unknown-word"])
    game = enter("UUU", choice=question["choices"][0]["choice"])
    game = call("delete", f"{path}moves/?version={game['version']}")
    game, sent_again = enter("OLIVE"), enter("OLIVE")
    assert sent_again == game
    assert client.get(ROOT + "live/").json()["results"] == [game]
    assert [(side["score"], side["rack"], side["rows"]) for side in game["sides"]] == [
        (0, "XK", []),
        (25, None, [{"word": "OLIVE", "points": 25, "stolen": True}]),
    ]
    assert (game["turn"], game["moves"][-1]) == ("B", "B jarnac OIE > OLIVE")
    game = call("post", path + "swap-names/", version=game["version"])
    assert "end" in call("post", path + "finish/", 400, version=game["version"])["fields"]
    result = call("post", path + "finish/", version=game["version"], end="time")["game"]
    assert (result["status"], result["first"]["number"], result["second_score"]) == (
        "confirmed",
        game["sides"][0]["number"],
        25,
    )


def test_an_ambiguous_word_is_answered_and_corrected(call, path):
    version = call("post", path + "moves/", version=call("put", path)["version"], text="RAT")["version"]
    question = call("post", path + "moves/", 409, version=version, text="MER")
    mine, theirs = (one["choice"] for one in question["choices"] if one["likely"])
    assert question["code"] == "ambiguous"
    call("post", path + "moves/", version=version, text="MER", choice=mine)
    game = call("put", path + "moves/", version=version + 1, choice=theirs)
    assert game["moves"] == ["A play RAT", "A pass", "B play MER"]
    assert call("post", path + "moves/", 409, version=version, text="SOL")["code"] == "conflict"


def test_the_public_reads_only_what_is_on_the_stage(call, client, path):
    address = f"/api/v1/tournaments/{path}"
    assert client.get(address).status_code == 404
    call("put", path, in_front=True)
    assert client.get(address).json()["on_stage"]
    refused = [client.get(address + "offers/"), client.put(address), client.delete(address)]
    refused += [client.post(address + name) for name in ("moves/", "swap-names/", "finish/")]
    assert {reply.status_code for reply in refused} <= {401, 403}
    call("delete", path, 204)
    assert (client.get(address).status_code, call("get", path)["on_stage"]) == (404, False)
