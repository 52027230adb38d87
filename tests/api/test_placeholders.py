"""A call cannot enter nobody, or draw a game that was not played, without knowing it."""


def test_a_placeholder_is_refused_and_someone_called_bye_is_entered(call, day):
    assert "stands for nobody" in call("post", "open/entrants/", 400, players=[{"name": "EXEMPT"}])["detail"]
    assert call("post", "open/entrants/", 201, players=[{"name": "Anna Bye"}])["number"] == 4


def test_nil_nil_is_refused_unless_it_is_meant(call, day):
    day.change(format="free-play")
    game = {"first": "A", "second": "B", "first_score": 0, "second_score": 0}
    assert call("post", "open/games/", 409, **game)["code"] == "has-consequences"
    assert call("post", "open/games/", 201, {"Prefer": "accept-consequences"}, **game)["kind"] == "played"
