"""The data folder on Windows, with real sites laid out as the Microsoft Store's Python leaves them.

Neither Linux nor Wine can redirect a folder as a Store package does, so the tests put the files there.
"""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
from filelock import FileLock

from jarnac_site import environment, windows_folder
from tests.laptop import Laptop

PREFIXES = {
    "store": r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.13_3.13.1.0_x64__qbz5n2kfra8p0",
    "download": r"C:\Users\Odile\AppData\Local\Programs\Jarnac Festival\program",
}
either_program = pytest.mark.parametrize("program", list(PREFIXES))


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    laptop = Laptop(tmp_path_factory.mktemp("site")).with_a_tournament()
    (laptop.folder / "backups").mkdir(exist_ok=True)
    (laptop.folder / "backups" / "kept").write_text("a backup")
    return laptop.folder


@pytest.fixture
def pc(tmp_path, monkeypatch, played):
    local = tmp_path / "AppData" / "Local"
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("JARNAC_DATA_DIR")
    monkeypatch.setattr(environment, "_usual_folder", lambda: local / "jarnac-festival")
    monkeypatch.setattr(environment, "sys", SimpleNamespace(platform="win32"))

    def start(program):
        with monkeypatch.context() as running:
            running.setattr(sys, "base_prefix", PREFIXES[program])
            return environment.data_folder()

    def site(folder, name):
        shutil.copytree(played, folder, dirs_exist_ok=True)
        run(
            folder,
            f"UPDATE tournaments_festival SET name = '{name}'"
            if name
            else "DELETE FROM tournaments_festival",
        )
        return folder

    def redirected(minor=13):
        package = f"PythonSoftwareFoundation.Python.3.{minor}_qbz5n2kfra8p0"
        return local / "Packages" / package / "LocalCache" / "Local" / "jarnac-festival"

    usual, safe = local / "jarnac-festival", tmp_path / "jarnac-festival-data"
    return SimpleNamespace(start=start, site=site, redirected=redirected, usual=usual, safe=safe)


def run(folder, query):
    with closing(sqlite3.connect(folder / "jarnac.sqlite3")) as database, database:
        return database.execute(query).fetchall()


def name_in(folder):
    return run(folder, "SELECT name FROM tournaments_festival")[0][0]


def test_the_download_alone_keeps_its_usual_folder(pc):
    assert pc.start("download") == pc.usual
    assert not pc.safe.exists()


def test_the_stores_python_starts_outside_appdata_and_the_download_follows(pc):
    assert pc.site(pc.start("store"), "Open") == pc.safe
    assert pc.start("download") == pc.safe


@either_program
def test_a_redirected_site_is_carried_once_and_outlives_that_python(pc, program):
    source = pc.site(pc.redirected(), "Old")
    folder = pc.start(program)
    assert Laptop(folder).table("open", "standings") == []
    assert (folder / "backups" / "kept").read_text() == "a backup"
    run(folder, "UPDATE tournaments_festival SET name = 'Since'")
    assert [name_in(pc.start(one)) for one in PREFIXES] == ["Since", "Since"]
    assert (name_in(source), environment.other_data_folders(folder)) == ("Old", [])
    shutil.rmtree(pc.usual.parent / "Packages")
    assert name_in(pc.start("download")) == "Since"


def test_what_a_killed_server_left_in_its_journal_is_carried(pc):
    source = pc.site(pc.redirected(), "Old")
    with closing(sqlite3.connect(source / "jarnac.sqlite3", isolation_level=None)) as never_closed:
        never_closed.execute("UPDATE tournaments_festival SET name = 'Last result'")
        assert (source / "jarnac.sqlite3-wal").stat().st_size
        assert name_in(pc.start("download")) == "Last result"


def test_the_empty_site_that_the_download_had_made_gives_way(pc):
    pc.site(pc.redirected(), "Old"), pc.site(pc.usual, None)
    assert name_in(pc.start("download")) == "Old"


def test_with_two_sites_each_program_keeps_its_own_and_names_the_other(pc):
    pc.site(pc.redirected(), "Store"), pc.site(pc.usual, "Download")
    assert [name_in(pc.start(one)) for one in ("download", "store")] == ["Download", "Store"]
    assert environment.other_data_folders(pc.usual) == [pc.safe]


def test_the_downloads_site_stays_one_site_once_the_stores_python_has_opened_it(pc):
    pc.site(pc.usual, "Download")
    assert (name_in(pc.start("store")), pc.start("download")) == ("Download", pc.safe)


def test_of_several_pythons_the_latest_site_opens_and_no_other_is_overwritten(pc):
    for minor, name in ((11, "Older"), (12, "Latest"), (13, None)):
        for file in pc.site(pc.redirected(minor), name).rglob("*"):
            os.utime(file, (minor * 10**8,) * 2)
    assert name_in(pc.start("store")) == "Latest"
    assert list(map(name_in, environment.other_data_folders(pc.safe))) == ["Older"]


@either_program
def test_a_site_is_not_copied_under_its_running_server(pc, program):
    source = pc.site(pc.redirected(), "Old")
    with FileLock(source / "server.lock"):
        assert pc.start(program) == source
    assert pc.start(program) == pc.safe


def test_a_copy_that_fails_leaves_nothing_and_the_site_still_opens(pc, monkeypatch):
    def full_disk(*_given):
        raise OSError(28, "No space left on device")

    source = pc.site(pc.redirected(), "Old")
    with monkeypatch.context() as failing:
        failing.setattr(windows_folder.os, "fsync", full_disk)
        assert pc.start("store") == source
    assert [path.name for path in pc.safe.parent.iterdir() if path.is_dir()] == ["AppData"]
    assert name_in(pc.start("store")) == "Old"
