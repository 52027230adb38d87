"""An upgrade that fails changes nothing, one left half way is finished, and neither stops a backup."""

import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from jarnac_site.storage import decisions, folders, kept_backups, upgrade
from jarnac_site.storage.backup import write_backup
from jarnac_site.storage.database_format import MAY_BE_UNRECORDED, DatabaseFormat, sqlite_file
from jarnac_site.storage.kept_backups import add_backup, backup_name, backups_in
from jarnac_site.storage.restore import restore
from tests.day import Day, refused
from tests.laptop import Laptop
from tests.released.old_sites import (
    FIRST,
    FIRST_START,
    FORMATS,
    call,
    dump,
    get_stuck,
    migrate_without_squashes,
    open_and_check,
    unpack,
)
from tests.site.rows import every_row
from tournaments.models import Entrant, Person, Role, Staff
from tournaments.services.setup import copies
from tournaments.services.writing import Actor

on_a_real_database = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


@pytest.mark.django_db
@pytest.mark.on_one_database
def test_each_migration_that_django_can_leave_unrecorded_is_recognised(tmp_path, monkeypatch):
    record, left = MigrationRecorder.record_applied, {}

    def copy_then_record(recorder, *key):
        if not recorder.connection.in_atomic_block:
            with closing(sqlite3.connect(tmp_path / ".".join(key))) as copy:
                recorder.connection.connection.backup(copy)
            left[key] = {*recorder.applied_migrations(), key}
        record(recorder, *key)

    monkeypatch.setattr(MigrationRecorder, "record_applied", copy_then_record)
    with sqlite_file(tmp_path / "first start") as new:
        migrate_without_squashes(new, FIRST_START)
    with sqlite_file(unpack(FIRST, tmp_path / "old")) as old:
        # The last release's, since no later one runs a migration outside a transaction.
        released = [("seasons", "0001_initial"), ("tournaments", "0014_times_of_the_finals")]
        migrate_without_squashes(old, released)
    only_on_postgresql = {("tournaments", "0001_initial"), ("tournaments", "0002_open_matters")}
    assert set(MAY_BE_UNRECORDED) - set(left) == only_on_postgresql
    for key, done in left.items():
        with sqlite_file(tmp_path / ".".join(key)) as stuck:
            stored = DatabaseFormat(stuck)
            assert (stored.recorded | {key}, stored.unrecorded) == (done, [key])
            if key[0] != "tournaments":  # The drills finish one that is stuck on the tournaments' tables.
                stored.migrate()
                assert DatabaseFormat(stuck).has_todays_tables()


@pytest.mark.drill
def test_a_site_that_was_left_half_way_recovers_and_so_do_its_backups(tmp_path):
    laptop = Laptop(unpack(FIRST, tmp_path / "laptop/jarnac.sqlite3").parent)
    call(laptop, get_stuck)
    laptop.run("backup", tmp_path / "copy")
    call(laptop, open_and_check, FIRST.name)
    (other := Laptop(tmp_path / "other")).run("restore", tmp_path / "copy")
    call(other, open_and_check, FIRST.name)


@pytest.mark.drill
def test_an_upgrade_that_fails_changes_nothing_and_stops_no_backup_or_restore(tmp_path):
    laptop = Laptop((database := unpack(FIRST, tmp_path / "laptop/jarnac.sqlite3")).parent)
    good = shutil.copy(database, tmp_path / "good")
    run_sql(database, "CREATE TABLE tournaments_photoimage (in_the_way)")
    before = dump(database)
    for _try in range(2):
        assert "The upgrade failed, and changed nothing" in laptop.refusal("signin_link")
    assert (dump(database), len(backups_in(laptop.folder / "backups"))) == (before, 1)
    laptop.run("backup", "copy")
    assert len(dump(laptop.folder / "copy")) > len(before) * 0.9
    assert "--overwrite" in laptop.refusal("restore", good)
    laptop.run("restore", good, "--overwrite")
    call(laptop, open_and_check, FIRST.name)


@on_a_real_database
@pytest.mark.parametrize("occasion", ["upgrade", "restore"])
def test_tries_that_fail_push_out_no_earlier_backup(occasion):
    day = Day(2)
    earlier = folders.keep_backup_once(occasion)
    day.enter("Late")
    tries = {folders.keep_backup_once(occasion) for _try in range(kept_backups.KEPT[occasion] + 1)}
    assert [one.path for one in backups_in(folders.main_folder())] == [*tries, earlier]


def test_the_last_backup_from_before_an_upgrade_outlasts_the_limit_on_size(tmp_path, monkeypatch):
    monkeypatch.setattr(kept_backups, "MOST_BYTES", 400)
    for serial, occasion in enumerate(["upgrade"] * 2 + ["timed"] * 6, 1):
        add_backup(bytes(100), tmp_path / backup_name(serial, occasion))
    assert [one.serial for one in backups_in(tmp_path)] == [8, 7, 6, 5, 2]


def test_the_last_backup_from_before_an_upgrade_is_not_deleted_to_make_room(tmp_path, monkeypatch):
    for serial, occasion in enumerate(["upgrade"] + ["timed"] * 4, 1):
        add_backup(bytes(100), tmp_path / backup_name(serial, occasion))
    monkeypatch.setattr(
        kept_backups.shutil, "disk_usage", lambda _folder: SimpleNamespace(total=10**6, free=0)
    )
    add_backup(bytes(100), tmp_path / backup_name(6, "timed"))
    assert [one.serial for one in backups_in(tmp_path)] == [6, 5, 4, 3, 1]


@on_a_real_database
@pytest.mark.parametrize(
    "mishap",
    [
        "DROP TABLE tournaments_sitout",
        "DELETE FROM django_migrations WHERE app = 'seasons' OR name LIKE '0003%'",
        "INSERT INTO django_migrations (app, name, applied) VALUES ('games', '9999_newer', '2030-01-01')",
    ],
)
def test_a_restore_replaces_a_database_whose_tables_are_not_todays(tmp_path, mishap):
    day = Day(4).play()
    before = every_row()
    write_backup(tmp_path / "copy")
    day.enter("Late")
    with connection.cursor() as cursor:
        cursor.execute(mishap)
    with refused("has-data"):
        restore(tmp_path / "copy", overwrite=False)
    restore(tmp_path / "copy", overwrite=True)
    assert (every_row(), DatabaseFormat(connection).has_todays_tables()) == (before, True)
    day.enter("Later")
    assert Entrant.objects.count() == 5
    assert "Late" in names_kept_aside()


def names_kept_aside():
    """Read the people that a restore replaced, in its backup or in the tables that it set aside."""
    for backup in backups_in(folders.main_folder(), "restore"):
        with closing(sqlite3.connect(backup.path)) as kept:
            return [name for (name,) in kept.execute("SELECT name FROM tournaments_player")]
    with connection.cursor() as cursor:
        cursor.execute("SELECT nspname FROM pg_namespace WHERE nspname LIKE 'damaged-%'")
        ((schema,),) = cursor.fetchall()
        cursor.execute(f'SELECT name FROM "{schema}".tournaments_player')
        names = [name for (name,) in cursor.fetchall()]
        cursor.execute(f'DROP SCHEMA "{schema}" CASCADE')
        return names


@on_a_real_database
def test_a_restore_that_fails_at_its_end_leaves_every_row_and_the_next_ids(tmp_path):
    def fail_at_the_end(execute, sql, *details):
        if sql.startswith('DELETE FROM "django_session"'):
            raise KeyboardInterrupt
        return execute(sql, *details)

    def id_of_new(name):
        return Entrant.objects.get(number=day.enter(name)).pk

    day = Day(2)
    write_backup(tmp_path / "copy")
    latest = [id_of_new(name) for name in ("Late", "Later")][-1]
    before = every_row()
    with connection.execute_wrapper(fail_at_the_end), pytest.raises(KeyboardInterrupt):
        restore(tmp_path / "copy", overwrite=True)
    assert every_row() == before
    assert id_of_new("Last") == latest + 1
    restore(tmp_path / "copy", overwrite=True)
    assert id_of_new("Again") == latest + 2


@pytest.mark.drill
@pytest.mark.parametrize(
    ("sound", "garbled", "is_seen"),
    [
        (b'CREATE TABLE "tournaments_result"', b'CREATE TA\xff\xffE "tournaments_result"', True),
        (b"Lucien", b"Luc\xff\xfen", True),
        (b'{"players"', b'{"players\x01', True),
        (b'{"players"', b'{"plbyers"', False),
    ],
    ids=["a table's definition", "a name", "the log's syntax", "the log's keys"],
)
def test_garbled_bytes_in_a_whole_page_stop_no_restore(tmp_path, sound, garbled, is_seen):
    laptop = Laptop((database := unpack(FORMATS[1], tmp_path / "laptop/jarnac.sqlite3")).parent)
    laptop.run("signin_link")
    laptop.run("backup", "good")
    database.write_bytes(database.read_bytes().replace(sound, garbled))
    if is_seen:
        assert "The database is damaged" in laptop.refusal("backup", "good")
    laptop.run("restore", "good", "--overwrite")
    call(laptop, open_and_check, FORMATS[1].name)


@on_a_real_database
@pytest.mark.parametrize("way", ["upgrade", "restore", "restore over other tables"])
def test_a_stop_just_after_the_commit_leaves_no_former_organiser_with_the_clubs_people(
    tmp_path, monkeypatch, way
):
    def stop():
        raise KeyboardInterrupt

    guest = User.objects.create_user("guest")
    day = Day(2, actor=Actor(User.objects.create_superuser("owner")))
    festival = day.fresh.festival
    festival.staff.create(user=guest, role=Role.ORGANISER)
    copies.copy_festival(Actor(guest), festival, "His own", with_players=True)
    Staff.objects.filter(user=guest, festival=festival).delete()
    for code, values in (("given-role", {"role": 30}), ("dismissed", {})):
        festival.log.create(code=f"staff.{code}", values={"name": "guest", **values})
    write_backup(tmp_path / "copy")
    if way == "restore over other tables":
        with connection.cursor() as cursor:
            cursor.execute("DELETE FROM django_migrations WHERE app = 'seasons'")
        monkeypatch.setattr("jarnac_site.storage.restore._back_up_if_possible", lambda: True)
    if way == "upgrade":
        monkeypatch.setattr(decisions, "salvage", stop)
    else:
        monkeypatch.setattr("jarnac_site.storage.restore.fill_in_after_an_upgrade", stop)
    with pytest.raises(KeyboardInterrupt):
        upgrade._back_up_and_migrate() if way == "upgrade" else restore(tmp_path / "copy", overwrite=True)
    assert Person.objects.exclude(stand_in_for=None).count() == 2


def test_a_garbled_backup_does_not_break_the_list_that_it_is_in(tmp_path):
    backup = unpack(FIRST, tmp_path / backup_name(1, "timed"))
    backup.write_bytes(backup.read_bytes().replace(b"CREATE TABLE", b"CREATE TA\xff\xffE"))
    assert [one.last_tournament() for one in backups_in(tmp_path)] == [""]
