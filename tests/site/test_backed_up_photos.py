"""The automatic backups share their photos, and no restore loses one in silence."""

import errno
import os
import random
import shutil
import sqlite3
from contextlib import closing
from itertools import count
from types import SimpleNamespace

import psutil
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from filelock import FileLock, Timeout

from jarnac_site.storage import folders, kept_backups, photo_files
from jarnac_site.storage.backup import write_backup
from jarnac_site.storage.kept_backups import backups_in
from jarnac_site.storage.restore import restore
from tests.day import Day, command, refused
from tests.evidence.scenes import photo_of
from tests.laptop import Laptop
from tests.site.rows import every_row
from tournaments.models import Photo, PhotoImage, Tournament

pytestmark = pytest.mark.django_db(transaction=True)
PHOTO_BYTES = 400_000
# It dies at one of its writes, with the file half written.
BACK_UP = """
import itertools, os
from jarnac_site.storage import folders
def fsync(descriptor, writes=itertools.count(), os=os):
    if next(writes) == {fatal}:
        os.ftruncate(descriptor, 1000)
        os._exit(9)
os.fsync = fsync
folders.keep_backup("timed")
"""


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path, monkeypatch):
    move_to(settings, tmp_path / "first")
    monkeypatch.setattr(folders, "troubles", {})
    monkeypatch.setattr(psutil, "disk_partitions", list)


@pytest.fixture
def day(_own_folder):
    day = Day(2)
    for _photo in range(3):
        add_photo(day)
    return day


@pytest.fixture
def stick(day, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    folders.choose_second_folder(str(stick))
    return stick


def move_to(settings, laptop):
    laptop.mkdir()
    settings.DATA_DIR = laptop


def add_photo(day):
    photo = photo_of(day)
    PhotoImage.objects.filter(photo=photo).update(content=random.Random(photo.pk).randbytes(PHOTO_BYTES))


def images():
    return [bytes(image) for image in PhotoImage.objects.order_by("pk").values_list("content", flat=True)]


def files_beside(folder):
    return sorted((folder / "jarnac-photos").iterdir())


def images_beside(folder):
    return {path.read_bytes() for path in files_beside(folder)}


def latest(folder):
    return backups_in(folder)[0].path


def test_a_backup_writes_only_the_photos_that_are_new(day, stick):
    def written():
        return {path: path.stat().st_mtime_ns for one in both for path in files_beside(one)}.items()

    both = folders.main_folder(), stick
    before, size = written(), latest(stick).stat().st_size
    add_photo(day)
    folders.keep_backup("timed")
    assert (before <= written(), len(written() - before)) == (True, 2)
    assert all(latest(folder).stat().st_size - size < PHOTO_BYTES / 10 for folder in both)


@pytest.mark.parametrize("occasion", ["timed", "restore", "upgrade"])
def test_photos_push_no_backup_out(day, monkeypatch, occasion):
    size = folders.keep_backup("round").stat().st_size
    monkeypatch.setattr(kept_backups, "MOST_BYTES", 5.5 * size)
    for _round in range(3):
        add_photo(day)
        folders.keep_backup("round")
    folders.keep_backup_once(occasion)
    assert [one.serial for one in backups_in(folders.main_folder())] == [5, 4, 3, 2, 1]


def test_a_stick_alone_restores_each_backup_with_its_photos_as_they_were(day, stick, settings, tmp_path):
    moments = [(latest(stick), every_row())]
    PhotoImage.objects.filter(pk=PhotoImage.objects.first().pk).update(content=b"straightened")
    Photo.objects.last().delete()
    add_photo(day)
    moments.append((stick / folders.keep_backup("round").name, every_row()))
    for backup, rows in moments:
        move_to(settings, tmp_path / backup.stem)
        assert restore(backup, overwrite=True).warning == ""
        assert every_row() == rows


def test_a_stick_that_was_out_catches_up_with_the_photos(day, stick, tmp_path):
    stick.rename(tmp_path / "in a pocket")
    add_photo(day)
    folders.keep_backup("round")
    (tmp_path / "in a pocket").rename(stick)
    folders.look_after_second_folder(retries=False)
    assert (len(backups_in(stick)), images_beside(stick), folders.troubles) == (2, set(images()), {})


def test_a_stick_does_not_catch_up_with_a_backup_whose_photos_are_gone(day, stick, tmp_path):
    stick.rename(tmp_path / "in a pocket")
    add_photo(day)
    folders.keep_backup("round")
    shutil.rmtree(folders.main_folder() / "jarnac-photos")
    (tmp_path / "in a pocket").rename(stick)
    folders.look_after_second_folder(retries=False)
    assert (len(backups_in(stick)), folders.troubles) == (1, {"second": "second-failed"})


@pytest.mark.parametrize("failing_write", range(3))
def test_a_stick_that_fails_in_mid_write_gets_no_backup_until_it_has_every_photo(
    day, stick, monkeypatch, failing_write
):
    def fsync(descriptor):
        is_on_stick = any(os.path.samestat(os.fstat(descriptor), path.stat()) for path in stick.rglob("*"))
        if is_on_stick and next(writes) == failing_write:
            raise OSError(errno.EIO, "Pulled out")

    writes = iter(range(10))
    add_photo(day)
    add_photo(day)
    monkeypatch.setattr(os, "fsync", fsync)
    folders.keep_backup("round")
    assert (len(backups_in(stick)), folders.troubles) == (1, {"second": "second-failed"})
    folders.look_after_second_folder(retries=True)
    assert (len(backups_in(stick)), images_beside(stick), folders.troubles) == (2, set(images()), {})


@pytest.mark.drill
def test_a_kill_at_any_write_leaves_only_backups_that_have_their_photos(day, tmp_path):
    write_backup(tmp_path / "whole")
    for fatal in count():
        (stick := tmp_path / f"stick-{fatal}").mkdir()
        laptop = Laptop(tmp_path / f"laptop-{fatal}", JARNAC_BACKUP_DIR=str(stick))
        shutil.copy(tmp_path / "whole", laptop.folder / "jarnac.sqlite3")
        killed = laptop.attempt("shell", "-c", BACK_UP.format(fatal=fatal)).returncode
        for expected in ({0, 1}, {1, 2}):
            for folder in (stick, laptop.folder / "backups"):
                assert len(kept := backups_in(folder)) in expected
                assert not kept or images_beside(folder) == set(images())
            laptop.run("shell", "-c", BACK_UP.format(fatal=-1))
        if not killed:
            break
    assert fatal == 2 * (len(images()) + 1)


def test_a_stick_with_no_room_for_the_photos_is_called_full(day, stick, monkeypatch):
    def usage(folder):
        return SimpleNamespace(total=10**12, free=room if folder == stick else 10**12)

    room = latest(stick).stat().st_size + PHOTO_BYTES / 2
    monkeypatch.setattr(shutil, "disk_usage", usage)
    add_photo(day)
    folders.keep_backup("round")
    assert (len(backups_in(stick)), folders.troubles) == (1, {"second": "second-full"})


@pytest.mark.parametrize("keep", [folders.keep_backup, folders.keep_backup_once])
def test_the_next_backup_mends_a_photo_that_was_lost_or_altered(day, keep):
    keep("restore")
    lost, altered, _sound = files_beside(folders.main_folder())
    lost.unlink()
    altered.write_bytes(bytes(PHOTO_BYTES))
    keep("restore")
    assert images_beside(folders.main_folder()) == set(images())


def test_a_deleted_photo_goes_with_the_last_backup_that_has_it_and_never_comes_back(day, stick, monkeypatch):
    monkeypatch.setitem(kept_backups.KEPT, "timed", 2)
    (stick / "jarnac-photos/holiday.jpg").write_bytes(b"not ours")
    earlier, (deleted, *others) = latest(stick), images()
    Photo.objects.first().delete()
    folders.keep_backup("timed")
    assert "Photos deleted: 1." in restore(earlier, overwrite=True).warning
    assert (images(), deleted in images_beside(stick)) == (others, True)
    folders.keep_backup("timed")
    assert images_beside(folders.main_folder()) == set(others)
    assert images_beside(stick) == {*others, b"not ours"}


def test_no_photo_is_deleted_while_a_backup_cannot_be_read(day, monkeypatch):
    def busy(_path):
        raise sqlite3.OperationalError("unable to open database file")

    folders.keep_backup("round")
    before = set(images())
    Photo.objects.first().delete()
    monkeypatch.setattr(photo_files, "open_untouched", busy)
    folders.keep_backup("round")
    assert images_beside(folders.main_folder()) == before


def test_no_other_process_can_prune_between_the_photos_and_their_backup(day, settings, monkeypatch):
    def write_whole(content, path, **_options):
        with pytest.raises(Timeout):
            FileLock(settings.DATA_DIR / "backups.lock", timeout=0).acquire()
        path.write_bytes(content)

    monkeypatch.setattr(kept_backups, "write_whole", write_whole)
    assert folders.keep_backup("timed").exists()


def test_a_backup_asked_for_and_one_before_an_upgrade_hold_their_photos(day, organiser, tmp_path):
    write_backup(tmp_path / "written")
    (tmp_path / "downloaded").write_bytes(organiser.post("/desk/backups/download/").content)
    for path in (tmp_path / "written", tmp_path / "downloaded", folders.keep_backup_once("upgrade")):
        with closing(sqlite3.connect(path)) as backup:
            stored = backup.execute("SELECT content FROM tournaments_photoimage ORDER BY id")
            assert [image for (image,) in stored] == images()


def test_a_file_copied_by_itself_is_refused_until_told_to_do_without(day, stick, settings, tmp_path):
    move_to(settings, tmp_path / "second")
    alone, before = shutil.copy(latest(stick), tmp_path / "second"), images()
    day.enter("Late")
    with pytest.raises(CommandError, match=r"cannot be found: 3\. .*jarnac-photos.*--without-photos"):
        command("restore", alone, "--overwrite")
    assert (len(day.state.entrants), images()) == (3, before)
    command("restore", alone, "--overwrite", "--without-photos")
    assert (len(day.state.entrants), Photo.objects.count(), images()) == (2, 0, [])
    restore(latest(stick), overwrite=True)
    assert images() == before


def test_a_file_copied_by_itself_takes_its_photos_from_a_copy_of_their_folder(stick, settings, tmp_path):
    move_to(settings, tmp_path / "second")
    alone, before = shutil.copy(latest(stick), tmp_path / "alone"), images()
    Photo.objects.all().update(file_name="Changed since")
    shutil.copytree(stick / "jarnac-photos", settings.DATA_DIR / "jarnac-photos")
    restore(alone, overwrite=True)
    assert (images(), Photo.objects.exclude(file_name="").count()) == (before, 0)


def test_an_altered_photo_is_taken_from_the_other_folder_or_counted_as_lost(day, stick):
    backup, before = latest(stick), images()
    files_beside(stick)[0].write_bytes(b"cut sh")
    restore(backup, overwrite=True)
    assert images() == before
    for folder in (stick, folders.main_folder()):
        files_beside(folder)[0].write_bytes(b"cut sh")
    with refused("missing-photos"):
        restore(backup, overwrite=True)
    assert "are left out: 1." in restore(backup, overwrite=True, without_photos=True).warning
    assert (len(images()), set(images()) < set(before)) == (2, True)


@pytest.mark.parametrize("is_plugged_in", [True, False])
def test_a_file_sent_to_another_laptop_finds_its_stick_or_asks(
    stick, organiser, settings, tmp_path, monkeypatch, is_plugged_in
):
    def send(**ticked):
        file = SimpleUploadedFile("backup", latest(stick).read_bytes())
        return organiser.post("/desk/backups/restore/", {"file": file, **ticked}, follow=True).text

    before = images()
    move_to(settings, tmp_path / "second")
    Tournament.objects.get().festival.delete()
    drives = [SimpleNamespace(mountpoint=str(stick))] * is_plugged_in
    monkeypatch.setattr(psutil, "disk_partitions", lambda: drives)
    assert "without_photos" not in organiser.get("/desk/backups/").text
    page = send()
    if not is_plugged_in:
        assert ("cannot be found: 3." in page, 'name="without_photos"' in page) == (True, True)
        assert not Tournament.objects.exists()
        assert "are left out: 3." in send(without_photos="on")
    assert (Tournament.objects.count(), images()) == (1, before * is_plugged_in)


def test_a_backup_put_in_the_databases_place_does_not_open_without_its_photos(stick, tmp_path):
    laptop = Laptop(tmp_path / "second")
    shutil.copy(latest(stick), laptop.folder / "jarnac.sqlite3")
    assert "jarnac restore FILE" in laptop.refusal("signin_link")
    laptop.run("restore", latest(stick), "--overwrite")
    with closing(sqlite3.connect(laptop.folder / "jarnac.sqlite3")) as database:
        assert {image for (image,) in database.execute("SELECT content FROM tournaments_photoimage")} == set(
            images()
        )
