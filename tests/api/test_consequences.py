"""A call or a command is refused what would destroy more than it asked for, unless it says to go on."""

import ast
import io

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from tests.day import WITH_A_VERB, command
from tests.laptop import ROOT
from tests.tournament_file.laptops import saved
from tournaments.models import Festival
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.consequences.kinds import DESTRUCTIVE, HARMLESS
from tournaments.services.results import submissions
from tournaments.services.results.claims import Claim
from tournaments.services.setup import staff
from tournaments.services.writing import Actor

GO_ON = {"Prefer": "accept-consequences"}
WITHOUT_THE_VERB = "score: 18-41\nend: time\nboard A:\nMAISON\nboard B:\nTRACE\nBUTS"


def refused_then_accepted(call, method, path, status=200, **body):
    """Return the refusal's words, having checked that it wrote nothing and that the header lifts it."""
    revision = Festival.objects.get().revision
    refusal = call(method, path, 409, **body)
    assert (refusal["code"], Festival.objects.get().revision) == ("has-consequences", revision)
    assert "Prefer: accept-consequences" in refusal["detail"]
    call(method, path, status, GO_ON, **body)
    assert Festival.objects.get().revision != revision
    return refusal["detail"]


@pytest.fixture
def ruled(day):
    (game,) = day.open_round()
    day.type_sheet(game, WITH_A_VERB)
    day.strike(game, "JOUERA")
    return day.now(game)


def test_a_review_does_not_drop_a_ruling(call, ruled):
    path = f"open/games/{ruled.id}/"
    call("put", f"{path}result/", sheet=WITHOUT_THE_VERB, version=ruled.version, reason="Misread")
    said = refused_then_accepted(call, "post", f"{path}review/")
    assert "this ruling is removed" in said
    assert call("get", f"{path}rulings/")["count"] == 0


def test_a_ruling_is_removed_when_that_is_what_was_asked(call, ruled):
    path = f"open/games/{ruled.id}/rulings/"
    (ruling,) = call("get", path)["results"]
    call("delete", f"{path}{ruling['id']}/", 409, {"Prefer": "no-consequences"})
    call("delete", f"{path}{ruling['id']}/", 204)


def test_the_stricter_of_two_preferences_holds(call, ruled):
    both = {"Prefer": "accept-consequences, No-Consequences"}
    call("delete", f"open/games/{ruled.id}/result/?version={ruled.version}", 409, both)
    call("delete", f"open/games/{ruled.id}/result/?version={ruled.version}", 204)


def test_discarding_a_round_does_not_lose_live_moves_unasked(call, day):
    live = f"open/games/{day.open_round()[0].id}/live/"
    version = call("put", live)["version"]
    call("post", f"{live}moves/", text="MAISON", choice="A play MAISON", version=version)
    call("post", "open/rounds/1/unpublish/")
    assert "typed live are lost" in refused_then_accepted(call, "delete", "open/rounds/1/", 204)


def test_a_correction_does_not_call_off_a_game_of_the_finals(call, day):
    day.change(finalists=2, planned_rounds=3, format="round-robin", finals_match="best-of-three")
    day.play(3)
    for winner in (1, 2):
        day.win(second := day.open_round()[0], winner)
    day.open_round()
    second = day.now(second)
    reversal = {"first_score": second.second_score, "second_score": second.first_score}
    said = refused_then_accepted(
        call, "put", f"open/games/{second.id}/result/", version=second.version, reason="Misread", **reversal
    )
    assert "is called off" in said


def test_a_free_game_is_removed_as_asked_but_never_replaced_by_another(call, day):
    day.change(format="free-play")
    played = day.record(1, 2, 300, 200)
    call("delete", f"open/games/{played.id}/?version={played.version}", 204)
    day.do(submissions.send_result, day.record(1, 2).id, Claim.totals(300, 200))
    game = {"first_number": 1, "second_number": 2, "first_score": 100, "second_score": 150}
    assert "replaces what these two sent" in refused_then_accepted(call, "post", "open/games/", 201, **game)


def test_a_call_still_takes_a_close_name_for_a_newcomer(call, day):
    day.change(format="free-play")
    day.enter("Odile Marchais")
    call("post", "open/games/", 201, first="Odile", second="A", first_score=300, second_score=200)
    assert len(day.state.entrants) == 5


def before_the_last_round_with_a_latecomer(day):
    day.change(format="round-robin")
    day.play(3).enter("Late")
    return day.play(2)


def test_a_command_ends_a_round_robin_and_tells_of_the_byes_that_it_evens_out(day):
    before_the_last_round_with_a_latecomer(day)
    call_command("pair", "open", "--publish", stdout=io.StringIO(), stderr=(told := io.StringIO()))
    assert 4 in day.byes(1)
    assert "Round 1: Late gets a bye" in told.getvalue()


def test_a_call_ends_a_round_robin_and_tells_of_the_byes_that_it_evens_out(call, day):
    before_the_last_round_with_a_latecomer(day)
    publish = f"open/rounds/{call('post', 'open/rounds/', 201)['number']}/publish/"
    call("post", publish, 409, {"Prefer": "no-consequences"})
    assert call("post", publish)["remarks"] == ["Round 1: Late gets a bye, so that everyone has as many."]
    assert 4 in day.byes(1)


def test_a_command_does_not_pass_over_the_waiting_list_unasked(call, day, tmp_path):
    call("patch", "open/entry-settings/", capacity=3)
    call("post", "open/entrants/", 202, players=[{"name": "Odile Marchais"}])
    call("patch", "open/entrants/1/", withdrawn=True)
    (path := tmp_path / "list.csv").write_text("name,withdrawn\nA,no\n")
    with pytest.raises(CommandError, match=r"(?s)waiting list.*--accept-consequences"):
        command("import_players", "open", path)
    assert day.state.entrants[1].withdrawn
    command("import_players", "open", path, "--accept-consequences")
    assert not day.state.entrants[1].withdrawn


def test_unpublishing_a_round_does_not_throw_away_the_next_draft_unasked(call, day):
    day.open_round()
    call("post", "open/rounds/", 201, despite_missing=True)
    assert "Round 2: its draft" in refused_then_accepted(call, "post", "open/rounds/1/unpublish/")
    assert [round_.published for round_ in day.state.rounds] == [False]


def test_the_refusal_of_an_older_file_names_a_header_that_lifts_it(client, day):
    token = staff.create_token(Actor(User.objects.create_superuser("owner")), day.tournament.festival, "test")
    older = saved(day)
    day.play()

    def send(headers):
        headers = {"Authorization": f"Bearer {token}", **headers}
        return client.post("/api/v1/tournament-files/", older, "application/octet-stream", headers=headers)

    assert "Prefer: accept-consequences" in send({}).json()["detail"]
    assert len(day.state.rounds) == 1
    assert (send(GO_ON).status_code, len(day.state.rounds)) == (200, 0)


def source(*folders, modules=()):
    patterns = [*(f"{folder}/**/*.py" for folder in folders), *modules]
    paths = (path for pattern in patterns for path in ROOT.glob(pattern))
    return [(path, node) for path in paths for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]


def kinds_in(function):
    """The kinds of the consequences that a function makes. Facts may be put in a variable first."""
    nodes = list(ast.walk(function))
    values = {ast.unparse(one.targets[0]): one.value for one in nodes if isinstance(one, ast.Assign)}
    for call in nodes:
        if isinstance(call, ast.Call) and ast.unparse(call.func).split(".")[-1] == "Consequence":
            yield first_of(call.args[0], values)


def first_of(facts, values):
    first = values.get(ast.unparse(facts), facts).elts[0]
    return first_of(first.value, values) if isinstance(first, ast.Starred) else ast.literal_eval(first)


def test_every_kind_of_consequence_is_classed_once():
    nodes = source("tournaments", "seasons", "jarnac_site")
    made = {kind for _path, node in nodes if isinstance(node, ast.FunctionDef) for kind in kinds_in(node)}
    assert made == DESTRUCTIVE | HARMLESS, "Class it in tournaments/services/consequences/kinds.py."
    assert not DESTRUCTIVE & HARMLESS
    assert Consequence(("never-classed",), "").is_destructive


def test_no_command_or_call_makes_an_unguarded_actor():
    nodes = source("*/management", "tournaments/**/api", modules=["seasons/api.py", "tournaments/*/api.py"])
    makers = {
        path.relative_to(ROOT).as_posix()
        for path, node in nodes
        if ast.unparse(node).startswith("Actor(") or getattr(node, "id", "") == "COMMAND"
    }
    assert makers == {"tournaments/api/base.py", "tournaments/management/writing.py"}
