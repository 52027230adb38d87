"""No checkpoint runs beside a writer, which is how SQLite's "WAL-reset bug" loses a commit."""

import _sqlite3
import ctypes
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress

import pytest
from django.db import connection

from jarnac_site.storage import schedule
from jarnac_site.storage.checkpoints import checkpoint
from jarnac_site.storage.upgrade import database_file
from tests.day import Day
from tournaments.models import SentForm

Munmap = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_size_t)
SetSystemCall = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_char_p, ctypes.c_void_p)
# The place of xSetSystemCall in `sqlite3_vfs`, in pointers of 64 bits.
SET_SYSTEM_CALL = 18
COPY = "import shutil, sys; shutil.copy(*sys.argv[1:])"
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="checkpoints are SQLite's")


@contextmanager
def before_each_unmapping(act):
    """Have the real SQLite call `act`. A checkpoint unmaps the file in the very window of the bug."""
    library = ctypes.CDLL(getattr(_sqlite3, "__file__", None)) if sys.platform == "linux" else None
    if not hasattr(library, "sqlite3_vfs_find"):
        pytest.skip("this SQLite's system calls cannot be replaced")
    library.sqlite3_vfs_find.restype = ctypes.POINTER(ctypes.c_void_p)
    vfs, munmap = library.sqlite3_vfs_find(None), Munmap(("munmap", ctypes.CDLL(None)))
    replace = SetSystemCall(vfs[SET_SYSTEM_CALL])
    hook = Munmap(lambda *region: (act(), munmap(*region))[1])
    assert replace(vfs, b"munmap", hook) == sqlite3.SQLITE_OK
    try:
        yield
    finally:
        replace(vfs, b"munmap", None)


def lost_in_a_race(path, monkeypatch, make_checkpoint):
    """Commit just as a checkpoint starts, if that is let in. Return what was acknowledged and is gone."""
    connect, acknowledged, is_armed = sqlite3.connect, set(), []
    desk = connect(path, timeout=0, isolation_level=None)
    desk.executescript("PRAGMA journal_mode=WAL; PRAGMA wal_autocheckpoint=0")
    desk.executescript("CREATE TABLE results (name); CREATE TABLE filler (content)")

    def commit(name):
        with suppress(sqlite3.OperationalError):
            desk.execute("INSERT INTO results VALUES (?)", [name])
            acknowledged.add(name)

    def connect_then_fall_behind(*arguments, **options):
        other = connect(*arguments, **options)
        other.executescript("PRAGMA mmap_size=1000000; SELECT count(*) FROM filler")
        other.set_trace_callback(lambda sql: "wal_checkpoint" in sql and is_armed.append(True))
        desk.execute("INSERT INTO filler VALUES (zeroblob(50000))")
        desk.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
        return other

    def race():
        if is_armed:
            is_armed.clear()
            commit("in the window")

    desk.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
    with monkeypatch.context() as patch, before_each_unmapping(race):
        patch.setattr(sqlite3, "connect", connect_then_fall_behind)
        make_checkpoint(path)
    commit("the next")
    desk.execute("INSERT INTO filler VALUES (zeroblob(200000))")
    desk.close()
    with closing(connect(path)) as stored:
        return acknowledged - {name for (name,) in stored.execute("SELECT name FROM results")}


def plain_checkpoint(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


def test_a_race_that_a_plain_checkpoint_loses_costs_ours_no_commit(tmp_path, monkeypatch):
    if not lost_in_a_race(tmp_path / "plain", monkeypatch, plain_checkpoint):
        assert sqlite3.sqlite_version_info >= (3, 44, 6), "the race was not forced"
        pytest.skip("this SQLite does not have the bug")
    assert lost_in_a_race(tmp_path / "ours", monkeypatch, checkpoint) == set()


def forms_in_the_file_alone(tmp_path):
    """Count rows in a copy made by another process, since closing the file here would drop SQLite's locks."""
    subprocess.run([sys.executable, "-Sc", COPY, database_file(), tmp_path / "alone"], check=True)
    with closing(sqlite3.connect(tmp_path / "alone")) as alone:
        return alone.execute("SELECT count(*) FROM tournaments_sentform").fetchone()[0]


@on_sqlite
@pytest.mark.django_db(transaction=True)
def test_only_the_schedule_makes_checkpoints_while_the_site_is_open(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    checkpoint(database_file())
    # Past the thousand pages at which SQLite would make one by itself.
    SentForm.objects.bulk_create(SentForm(digest=f"{number:4000}") for number in range(1200))
    with closing(connection.copy()) as other, other.cursor() as cursor:
        cursor.execute("DELETE FROM django_session")
    assert forms_in_the_file_alone(tmp_path) == 0
    schedule.BackupSchedule().tick()
    assert forms_in_the_file_alone(tmp_path) == 1200


@on_sqlite
@pytest.mark.django_db(transaction=True)
def test_a_checkpoint_waits_for_no_reader_and_gives_way_to_a_long_write(tmp_path):
    day = Day(2)
    checkpoint(database_file())
    with closing(sqlite3.connect(database_file(), isolation_level=None)) as other:
        other.executescript("BEGIN; SELECT count(*) FROM tournaments_entrant")
        day.enter("Late")
        checkpoint(database_file())
        day.enter("Later")
        other.execute("ROLLBACK")
        SentForm.objects.create(digest="0")
        other.execute("BEGIN IMMEDIATE")
        checkpoint(database_file())
        assert forms_in_the_file_alone(tmp_path) == 0
    checkpoint(database_file())
    assert forms_in_the_file_alone(tmp_path) == 1
