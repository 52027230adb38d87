"""From format 2 on, a format's fixtures come from `store_format`."""

import gzip
import sqlite3
from contextlib import closing

import pytest

from jarnac_site.storage.restore import restore
from jarnac_site.storage.rows import stored_models
from tests.laptop import ROOT, Laptop
from tests.released.full_site import readings
from tests.released.old_sites import assert_reads_as_stored
from tests.released.store_format import readings_on
from tests.tallies import stale_tallies
from tournaments.models import Photo, Tournament
from tournaments.photos.services import reading  # noqa: F401  It declares its runner.
from tournaments.services import jobs

FOLDERS = sorted(path.parent for path in ROOT.glob("tests/formats/*/readings.json.gz"))
each_format = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def unpacked(path, folder):
    (copy := folder / path.stem).write_bytes(gzip.decompress(path.read_bytes()))
    return copy


@each_format
def test_a_database_opens_whole(tmp_path, folder):
    unpacked(folder / "database.sqlite3.gz", tmp_path).rename(tmp_path / "jarnac.sqlite3")
    laptop = Laptop(tmp_path)
    laptop.run("signin_link")  # Any of the product's commands upgrades it.
    assert_reads_as_stored(readings_on(laptop), folder)


@each_format
@pytest.mark.django_db(transaction=True)
def test_a_backup_is_restored_whole(settings, tmp_path, folder):
    settings.DATA_DIR = tmp_path
    restore(unpacked(folder / "backup.sqlite3.gz", tmp_path), overwrite=False)
    assert_reads_as_stored(readings(), folder)
    assert [text for tournament in Tournament.objects.all() for text in stale_tallies(tournament)] == []


@pytest.mark.django_db(transaction=True)
def test_a_photo_that_a_release_called_damaged_is_read_again(settings, tmp_path):
    settings.DATA_DIR, backup = tmp_path, unpacked(FOLDERS[0] / "backup.sqlite3.gz", tmp_path)
    with closing(sqlite3.connect(backup)) as database, database:
        database.execute("UPDATE tournaments_photo SET state = 'unread', problem = 'damaged', attempts = 3")
        database.execute("DELETE FROM tournaments_job")
    restore(backup, overwrite=False)
    assert jobs.run_waiting()
    outcomes = set(Photo.objects.values_list("attempts", "problem"))
    assert {(attempts, problem == "damaged") for attempts, problem in outcomes} == {(1, False)}


def test_the_latest_format_has_a_row_in_every_table(tmp_path):
    tables = {model._meta.db_table for model in stored_models() if not model._meta.auto_created}
    with closing(sqlite3.connect(unpacked(FOLDERS[-1] / "database.sqlite3.gz", tmp_path))) as database:
        assert {
            table for table in tables if not database.execute(f"SELECT 1 FROM {table}").fetchone()
        } == set()
