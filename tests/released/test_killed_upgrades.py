"""An upgrade from each released format is killed at each of its steps, and the site then opens whole."""

import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from jarnac_site.storage.kept_backups import backups_in
from tests.laptop import ROOT, Laptop
from tests.programs import postgresql
from tests.released.old_sites import (
    FIRST,
    FORMATS,
    call,
    dump,
    get_stuck,
    get_stuck_at_the_first_start,
    load,
    open_and_check,
    unpack,
)

pytestmark = pytest.mark.drill
each_format = pytest.mark.parametrize("folder", FORMATS, ids=lambda folder: folder.name)
FORMAT = """
    SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = 'public'
    UNION ALL SELECT app, name FROM django_migrations ORDER BY 1, 2
"""


def steps_until(laptop, fatal, command):
    killed = Laptop(laptop.folder, (sys.executable, "-m", "tests.killed_at", str(fatal)))
    killed.variables = laptop.variables | {"PYTHONPATH": str(ROOT)}
    done = killed.attempt(command)
    assert done.returncode == (-signal.SIGKILL if fatal else 0), done.stderr
    return [line.removeprefix("step ") for line in done.stdout.splitlines() if line.startswith("step ")]


def query(url, sql):
    with psycopg.connect(url, autocommit=True) as database:
        cursor = database.execute(sql)
        return cursor.fetchall() if cursor.description else None


@each_format
def test_a_laptop_killed_at_any_step_keeps_its_old_data_and_opens(tmp_path, folder):
    def laptop_for(fatal):
        return Laptop(unpack(folder, tmp_path / str(fatal) / "jarnac.sqlite3").parent)

    def kill_and_open(fatal):
        steps_until(laptop := laptop_for(fatal), fatal, "signin_link")
        # On a copy, so that the product itself finds the files as the kill left them.
        for file in laptop.folder.glob("jarnac.sqlite3*"):
            file.with_name(f"seen-{file.name}").write_bytes(file.read_bytes())
        is_untouched = dump(laptop.folder / "seen-jarnac.sqlite3") == old
        call(laptop, open_and_check, folder.name)
        return is_untouched, len(backups_in(laptop.folder / "backups", "upgrade"))

    old = dump(unpack(folder, tmp_path / "old"))
    steps = steps_until(laptop_for(0), 0, "signin_link")
    if not steps:
        pytest.skip("this is today's format")
    with ThreadPoolExecutor(2) as pool:
        outcomes = list(pool.map(kill_and_open, range(1, len(steps) + 1)))
    assert outcomes == [(True, 1)] * (len(steps) - 1) + [(False, 1)]


def kill_on_postgresql(tmp_path, folder, choose):
    def host_for(name, template):
        query(url, f"CREATE DATABASE {name} TEMPLATE {template}")
        return Laptop(tmp_path / name, DATABASE_URL=f"{url.rpartition('/')[0]}/{name}")

    def kill_and_open(fatal):
        steps_until(host := host_for(f"step{fatal}", "stored"), fatal, "migrate")
        is_untouched = query(host.variables["DATABASE_URL"], FORMAT) == old
        call(host, open_and_check, folder.name, "migrate")
        return is_untouched, len(backups_in(host.folder / "backups", "upgrade"))

    with postgresql() as url:
        call(stored := host_for("stored", "template0"), load, folder.name)
        old = query(stored.variables["DATABASE_URL"], FORMAT)
        steps = steps_until(host_for("whole", "stored"), 0, "migrate")
        if not steps:
            pytest.skip("this is today's format")
        chosen = choose(range(1, len(steps) + 1))
        with ThreadPoolExecutor(2) as pool:
            assert list(pool.map(kill_and_open, chosen)) == [(True, 1)] * (len(chosen) - 1) + [(False, 1)]


@each_format
def test_a_host_killed_just_before_or_after_the_commit_opens(tmp_path, folder):
    kill_on_postgresql(tmp_path, folder, lambda steps: steps[-2:])


@each_format
def test_a_host_killed_at_any_step_keeps_its_old_data_and_opens(tmp_path, folder):
    kill_on_postgresql(tmp_path, folder, lambda steps: steps)


@pytest.mark.parametrize("stuck_on", ["0002_open_matters", "0011_photos"])
def test_a_host_that_was_left_half_way_is_backed_up_and_recovers(tmp_path, stuck_on):
    with postgresql() as url:
        call(host := Laptop(tmp_path / "host", DATABASE_URL=url), load, FIRST.name)
        call(host, get_stuck, stuck_on)
        assert "jarnac migrate" in host.refusal("signin_link")
        host.run("backup", tmp_path / "copy")
        call(host, open_and_check, FIRST.name, "migrate")
    (laptop := Laptop(tmp_path / "laptop")).run("restore", tmp_path / "copy")
    call(laptop, open_and_check, FIRST.name)


def test_a_host_whose_first_start_was_cut_short_recovers_and_loses_no_row(tmp_path):
    with postgresql() as url:
        call(host := Laptop(tmp_path, DATABASE_URL=url), get_stuck_at_the_first_start)
        query(url, "INSERT INTO django_session VALUES ('kept', '', now())")
        host.run("migrate")
        host.run("create", "open")
        assert query(url, "SELECT session_key FROM django_session") == [("kept",)]
