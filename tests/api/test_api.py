import io
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from tests.day import WITH_A_VERB
from tests.laptop import Laptop

ROOT = "/api/v1/tournaments/"


def test_a_script_runs_a_whole_tournament(call, client):
    call("post", "", 201, slug="cup", name="Cup", planned_rounds=1)
    for name in "ABCD":
        call("post", "cup/entrants/", 201, players=[{"name": name, "contact": "private"}])
    draft = call("post", "cup/rounds/", 201)
    one, other = call("get", "cup/rounds/1/games/")["results"]
    call("post", "cup/rounds/1/publish/", version=draft["version"])
    sent = call("post", f"cup/games/{one['id']}/submit/", sheet=WITH_A_VERB)
    assert (sent["status"], sent["first_score"]) == ("queried", None)
    assert client.get(f"{ROOT}cup/games/{one['id']}/sheet/").status_code == 404
    call("post", f"cup/games/{one['id']}/confirm/")
    assert call("get", "cup/queue/")["count"] == 1
    assert call("get", f"cup/games/{one['id']}/sheet/")["report"]["findings"][0]["code"] == "conjugated"
    call("post", f"cup/games/{one['id']}/rule/", kind="strike", side="A", word="JOUERA")
    call("put", f"cup/games/{other['id']}/result/", kind="second-forfeit")
    expected = [
        (other["first"], 1, 50),
        (one["second"], 1, 7),
        (one["first"], 0, -7),
        (other["second"], 0, -50),
    ]
    expected = [(rank, who["name"], wins, spread) for rank, (who, wins, spread) in enumerate(expected, 1)]
    lines = client.get(f"{ROOT}cup/standings/").json()["results"]
    assert [(line["rank"], line["player"], line["wins"], line["spread"]) for line in lines] == expected
    sheet = openpyxl.load_workbook(io.BytesIO(call("get", "cup/export.xlsx")))["Standings"]
    assert list(sheet.iter_rows(min_row=2, max_col=4, values_only=True)) == expected
    assert "private" not in client.get(f"{ROOT}cup/entrants/").text


def test_lists_are_paged(call):
    page = call("get", "open/entrants/?page_size=2")
    assert (page["count"], len(page["results"]), "page=2" in page["next"]) == (3, 2, True)


def test_errors_have_one_shape(call, client):
    errors = [
        call("post", "open/entrants/", 400, players=[{"name": "A", "rating": -5}]),
        call("post", "", 409, slug="open", name="Again"),
        call("get", "none/", 404),
        call("get", "open/none/", 404),
        call("delete", "open/", 405),
        client.post(f"{ROOT}open/rounds/").json(),
        client.post("/api/v1/recheck/", "{", content_type="application/json").json(),
    ]
    codes = [
        "invalid",
        "slug-taken",
        "not-found",
        "not-found",
        "method-not-allowed",
        "not-authenticated",
        "parse-error",
    ]
    assert [error["code"] for error in errors] == codes
    assert all(error["detail"] for error in errors)
    assert list(errors[0]["fields"]) == ["players.0.rating"]


def test_a_sheet_is_rechecked_with_no_token_and_no_database(client):
    for rules, verdict in (("standard", "valid"), ("festival", "review")):
        reply = client.post(
            "/api/v1/recheck/", {"sheet": WITH_A_VERB, "rules": rules}, content_type="application/json"
        )
        assert (reply.json()["verdict"], reply.json()["scores"]) == (verdict, {"A": 45, "B": 41})


@pytest.mark.drill
def test_schemathesis_finds_no_server_error_and_no_reply_outside_the_schema(tmp_path):
    laptop = Laptop(tmp_path).with_a_round(5)
    (tmp_path / "schemathesis.toml").write_text(
        '[parameters]\n"path.slug" = "open"\n"path.id" = 1\n"path.number" = 1\n'
    )
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    with laptop.serving():
        command = [Path(sys.executable).with_name("schemathesis"), "run", f"{laptop.address}/api/v1/schema/"]
        command += ["--seed=1", "--max-examples=8", "--phases=coverage,fuzzing", f"--checks={checks}"]
        command += ["--suppress-health-check=all", f"--header=Authorization: Bearer {laptop.token()}"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout[-6000:]


def test_an_unknown_field_is_refused_and_not_ignored(call):
    assert list(call("patch", "open/", 400, rounds=3)["fields"]) == ["rounds"]
