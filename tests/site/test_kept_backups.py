"""The automatic backups: which are kept, and what the desk is told when they fail."""

import datetime
import errno
import os
import re
import shutil
import subprocess
import sys
from types import SimpleNamespace

import pytest
from django.test import Client
from django.utils import timezone

from jarnac_site.storage import folders, kept_backups, schedule
from jarnac_site.storage.backup import write_backup
from jarnac_site.storage.kept_backups import add_backup, backup_name, backups_in
from jarnac_site.storage.restore import restore
from tests.day import Day
from tournaments.models import LogEntry
from tournaments.services.setup import tournaments

on_a_real_database = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(folders, "troubles", {})


def serials(folder):
    return [backup.serial for backup in backups_in(folder)]


def disk_of(monkeypatch, total, used_by_others=0):
    def usage(folder):
        used = used_by_others + sum(backup.path.stat().st_size for backup in backups_in(folder))
        return SimpleNamespace(total=total, free=total - used)

    monkeypatch.setattr(shutil, "disk_usage", usage)


def dead_pid():
    with subprocess.Popen([sys.executable, "-S", "-c", ""]) as process:
        return process.pid


@on_a_real_database
def test_a_clock_set_back_prunes_the_oldest_and_not_the_newest(monkeypatch):
    monkeypatch.setitem(kept_backups.KEPT, "timed", 3)
    folders.main_folder().mkdir()
    (folders.main_folder() / "jarnac-2031-01-01-10h00m00-timed.sqlite3").touch()
    now, made = timezone.now(), []
    for years_back in range(5):
        monkeypatch.setattr(timezone, "now", lambda back=years_back: now - datetime.timedelta(365 * back))
        made.append(folders.keep_backup("timed"))
    assert [backup.path for backup in backups_in(folders.main_folder())] == made[:1:-1]


@pytest.mark.parametrize(("size", "kept"), [(10, 12), (200, 5), (900, 3)])
def test_backups_take_at_most_a_tenth_of_the_disk_but_three_are_kept(tmp_path, monkeypatch, size, kept):
    disk_of(monkeypatch, 10_000)
    (tmp_path / "holiday.jpg").touch()
    for serial in range(1, 13):
        add_backup(bytes(size), tmp_path / backup_name(serial, "round"))
    assert (serials(tmp_path), (tmp_path / "holiday.jpg").exists()) == (list(range(12, 12 - kept, -1)), True)


def test_old_backups_make_room_for_a_new_one_only_if_that_is_enough(tmp_path, monkeypatch):
    for serial in range(1, 6):
        add_backup(bytes(100), tmp_path / backup_name(serial, "round"))
    disk_of(monkeypatch, 10_000, used_by_others=9_500)
    with pytest.raises(OSError, match="No space"):
        add_backup(bytes(200), tmp_path / backup_name(6, "round"), leaves_free=200)
    assert serials(tmp_path) == [5, 4, 3, 2, 1]
    add_backup(bytes(100), tmp_path / backup_name(6, "round"), leaves_free=100)
    assert serials(tmp_path) == [6, 5, 4, 3]


@on_a_real_database
def test_what_a_killed_backup_or_restore_left_is_swept_away(tmp_path):
    Day()
    left = [
        tmp_path / f"scratch/{dead_pid()}-x/copy",
        tmp_path / f"backups/.jarnac-x.sqlite3.{dead_pid()}.partial",
        tmp_path / f"backups/jarnac-photos/.x.jpg.1.{dead_pid()}.partial",
    ]
    for path in left:
        path.parent.mkdir(parents=True)
        path.touch()
    write_backup(tmp_path / "copy")
    restore(tmp_path / "copy", overwrite=True)
    assert [path.exists() for path in left] == [False, False, False]


@on_a_real_database
def test_a_restore_says_how_old_its_data_is(tmp_path):
    Day(2)
    LogEntry.objects.update(created_at=(then := timezone.now() - datetime.timedelta(days=3, hours=2)))
    write_backup(tmp_path / "copy")
    restored = restore(tmp_path / "copy", overwrite=True)
    assert f"at {timezone.localtime(then):%H:%M}. That was 3\xa0days, 2\xa0hours ago." in restored.summary
    assert restored.warning == ""


@on_a_real_database
def test_a_pulled_stick_shows_at_the_desk_and_catches_up_when_it_is_back(organiser, tmp_path):
    def is_missed():
        backups.tick()
        return "Is the USB stick plugged in?" in organiser.get("/desk/t/open/players/").text

    (stick := tmp_path / "stick").mkdir()
    day, backups = Day(4), schedule.BackupSchedule()
    organiser.post("/desk/backups/folder/", {"folder": f' "{stick}" '})
    assert not is_missed()
    stick.rename(tmp_path / "in a pocket")
    assert is_missed()
    day.play()
    assert is_missed()
    (tmp_path / "in a pocket").rename(stick)
    assert not is_missed()
    assert len(backups_in(stick, "round")) == 1


@on_a_real_database
def test_a_backup_that_found_no_room_shows_until_one_is_made(organiser, monkeypatch):
    monkeypatch.setattr(schedule, "RETRY_SECONDS", 0)
    day, backups = Day(4), schedule.BackupSchedule()
    backups.tick()
    day.play()
    for used, is_told, count in ((10**9, True, 0), (0, False, 1)):
        disk_of(monkeypatch, 10**9, used)
        backups.tick()
        assert ("Free some space now" in organiser.get("/desk/").text) == is_told
        assert len(backups_in(folders.main_folder(), "round")) == count


@on_a_real_database
def test_a_round_that_ended_before_the_first_look_is_backed_up_once():
    Day(4).play()
    for _start in range(2):
        schedule.BackupSchedule().tick()
        assert len(backups_in(folders.main_folder(), "round")) == 1


@on_a_real_database
def test_the_site_restores_one_of_its_own_backups_and_no_other_file_by_name(organiser):
    day = Day(2)
    kept = folders.keep_backup("timed")
    day.enter("Late")
    for name, entrants in (("", 3), ("../jarnac.sqlite3", 3), (kept.name, 2)):
        organiser.post("/desk/backups/restore/", {"kept": name, "overwrite": "on"})
        assert len(day.state.entrants) == entrants


@on_a_real_database
def test_every_kept_backup_is_offered_and_an_early_one_stays_chosen_after_a_slip(organiser):
    Day(2)
    names = [folders.keep_backup("timed").name for _backup in range(9)]
    assert re.findall('name="kept" value="(.+?)"', organiser.get("/desk/backups/").text) == names[::-1]
    unticked = organiser.post("/desk/backups/restore/", {"kept": names[0]}).text
    assert re.search(f'(?s)<details open>.*value="{names[0]}" checked', unticked)


@pytest.mark.parametrize(
    ("typed", "read"), [("E:", "E:\\"), ('"E:\\Mes copies"', "E:\\Mes copies"), ("« /a »", "/a")]
)
def test_a_folder_is_read_as_people_give_it(typed, read):
    assert folders.as_typed(typed) == read


@on_a_real_database
def test_an_empty_site_adds_no_backup_to_a_stick_and_lists_what_is_on_it(organiser, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    day = Day(2, name="Open de Jarnac")
    write_backup(stick / backup_name(11, "round"))
    day.do(tournaments.delete_tournament)
    folders.choose_second_folder(str(stick))
    schedule.BackupSchedule().tick(is_last=True)
    assert (len(list(stick.iterdir())), serials(folders.main_folder())) == (1, [])
    assert "after a round · Open de Jarnac" in organiser.get("/desk/backups/").text


@on_a_real_database
def test_a_stick_that_is_chosen_on_a_full_disk_is_used_all_the_same(tmp_path, monkeypatch):
    def full(_content, path):
        raise OSError(errno.ENOSPC, "No space", path)

    (stick := tmp_path / "stick").mkdir()
    Day(2)
    monkeypatch.setattr(folders, "write_whole", full)
    folders.choose_second_folder(str(stick))
    folders.keep_backup("round")
    assert serials(stick) == [2, 1]


@on_a_real_database
def test_the_other_desks_learn_of_a_restore_for_a_while(client, tmp_path):
    def is_told():
        pages = (
            client.get("/signin/"),
            Client(enforce_csrf_checks=True, HTTP_ACCEPT_LANGUAGE="en").post("/signin/"),
        )
        return {"has just been restored" in page.text for page in pages}

    write_backup(tmp_path / "copy")
    assert is_told() == {False}
    restore(tmp_path / "copy", overwrite=True)
    assert is_told() == {True}
    os.utime(tmp_path / "last-restore", (0, 0))
    assert is_told() == {False}
