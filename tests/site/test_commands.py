import json
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import requests
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from jarnac_site.cli import COMMANDS
from tests.day import CASES, command
from tests.laptop import ROOT, Laptop
from tests.programs import find, is_listening, wait_for

SHEETS = CASES / "sheets"


@pytest.fixture
def laptop(tmp_path):
    return Laptop(tmp_path)


def refusal(*arguments):
    with pytest.raises(CommandError) as caught:
        command(*arguments)
    assert caught.value.__cause__, "The parser refused it, and would print its usage too."
    return str(caught.value)


def test_help_lists_only_the_products_commands(laptop):
    assert [line.split()[0] for line in laptop.run("--help").splitlines()[2:]] == list(COMMANDS)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("export none standings", "no tournament"),
        ("create open", "already a tournament"),
        ("create other --rules chess", "not a rule"),
        ("create other --spread-cap 10,x", "spread cap"),
        ("create other --rounds 0", "Number of rounds"),
        ("create é!", "Short name"),
        ("import_players open missing.csv", "missing.csv"),
        ("pair open", "two entrants"),
    ],
)
def test_a_refusal_is_one_message_that_names_its_cause(arguments, cause):
    command("create", "open")
    (message,) = refusal(*arguments.split()).splitlines()
    assert cause in message


def test_a_refusal_reaches_the_terminal_as_one_line(laptop):
    (message,) = laptop.refusal("backup", "nowhere/file").splitlines()
    assert "nowhere" in message


def test_recheck_needs_no_database_and_exits_by_the_worst_verdict(laptop):
    files = [SHEETS / "002-legal.txt", SHEETS / "060-conjugated.txt", "missing.txt"]
    command("recheck", files[0])
    with pytest.raises(SystemExit, match="1"):
        command("recheck", *files[:2])
    done = laptop.attempt("recheck", *files, "--json")
    assert done.returncode == 2
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [line["verdict"] for line in lines] == ["valid", "review", "unreadable"]
    assert set(lines[1]["findings"][0]) == {"code", "line", "side", "word", "message"}
    assert "Valid" in command("recheck", files[1], "--rules", "standard")
    assert not list(laptop.folder.iterdir())


@pytest.mark.drill
def test_commands_started_together_create_the_database_once(laptop):
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda slug: laptop.run("create", slug), "abc"))
    assert laptop.table("c", "players") == []


@pytest.mark.django_db
@pytest.mark.parametrize("app", ["games", "not_yet_written"])
def test_a_database_from_a_newer_version_is_left_alone(app):
    MigrationRecorder(connection).record_applied(app, "9999_x")
    assert "newer" in refusal("create", "open")


@pytest.mark.drill
def test_an_upgrade_waits_for_the_server_to_stop_and_backs_up_first(laptop):
    with laptop.with_a_tournament().serving():
        with closing(sqlite3.connect(laptop.folder / "jarnac.sqlite3")) as database:
            database.executescript(
                "DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'"
            )
        assert "older Jarnac Festival is running" in laptop.refusal("create", "other")
    laptop.run("create", "other")
    assert len(list((laptop.folder / "backups").glob("*-upgrade.sqlite3"))) == 1


@pytest.mark.drill
def test_a_taken_port_and_a_second_start_are_told_in_words(laptop):
    place = "--host", "127.0.0.1", "--port", laptop.port, "--no-browser"
    with socket.create_server(("127.0.0.1", laptop.port)):
        assert f"Port {laptop.port} is taken" in laptop.refusal("serve", *place)
    with laptop.serving() as server:
        assert (
            f"already running, in another window. Its address and port: {laptop.address}"
            in laptop.refusal("serve", *place)
        )
        assert laptop.run("signin_link").startswith(f"{laptop.address}/link/")
        server.kill()
        wait_for(lambda: not is_listening(laptop.port))


def test_a_site_on_https_serves_no_other_name_and_redirects_to_none(tmp_path):
    hosted = Laptop(tmp_path, JARNAC_URL="https://jarnac.example.org")
    ask = (
        "from django.test import Client; other = Client(HTTP_HOST='elsewhere.example');"
        "print(other.get('/')['Location'], other.get('/', secure=True).status_code)"
    )
    assert hosted.run("shell", "-v0", "-c", ask).split() == ["https://jarnac.example.org/", "400"]


def test_the_settings_for_https_pass_djangos_deployment_check(tmp_path):
    hosted = Laptop(tmp_path, JARNAC_URL="https://jarnac.example.org")
    assert "no issues" in hosted.run("check", "--deploy", "--fail-level", "WARNING")


@pytest.mark.django_db
def test_the_models_match_their_migrations():
    assert "No changes" in command("makemigrations", "--check", "--dry-run")


@pytest.mark.drill
def test_installed_from_a_git_url_the_demo_serves_styled_french_pages(tmp_path):
    git, source, installed = find("git"), tmp_path / "source", tmp_path / "installed"
    subprocess.run([git, "init", "-q", source], check=True)
    with_our_files = [
        git,
        "-C",
        source,
        "--work-tree",
        ROOT,
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@localhost",
    ]
    subprocess.run([*with_our_files, "add", "--all"], check=True)
    subprocess.run([*with_our_files, "commit", "-qm", "Test"], check=True)
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation", "--no-index"]
    subprocess.run([*pip, "--target", installed, f"git+{source.as_uri()}"], check=True)
    laptop = Laptop(tmp_path / "elsewhere", [installed / "bin" / "jarnac"], PYTHONPATH=str(installed))
    with laptop.serving("demo") as server:
        assert "Classement" in requests.get(f"{laptop.address}/t/demo/standings/", timeout=30).text
        assert "--mat" in requests.get(f"{laptop.address}/static/jarnac/base.css", timeout=30).text
        assert "Open de Jarnac" in requests.Session().get(server.link, timeout=30).text
    assert not (laptop.folder / "jarnac.sqlite3").exists()
