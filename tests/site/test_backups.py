import csv
import gzip
import shutil
import sqlite3
from contextlib import closing

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.core.files.uploadedfile import SimpleUploadedFile

from jarnac_site.storage import folders, schedule
from jarnac_site.storage.backup import write_backup
from jarnac_site.storage.kept_backups import backups_in
from jarnac_site.storage.restore import restore
from tests.day import CASES, WITH_A_VERB, Day, command, exported, refused
from tests.laptop import Laptop
from tests.programs import wait_for
from tests.site.rows import every_row
from tournaments.models import Festival, Person, SignInLink, Tournament
from tournaments.services.entrants import attendance
from tournaments.services.hall import clock
from tournaments.services.people import privacy
from tournaments.services.results import recording, rulings
from tournaments.services.results.claims import Claim
from tournaments.services.setup import word_lists
from tournaments.services.writing import COMMAND

FORMAT_1 = CASES.parent / "formats" / "1"
on_a_real_database = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


def in_mid_round():
    day = Day(7, planned_rounds=4, spread_caps=[100]).play()
    day.do(attendance.set_withdrawn, 7)
    day.enter("Éloïse Lœuillet", club="Jarnac")
    typed, forfeited, _playing = day.open_round()
    day.type_sheet(typed, WITH_A_VERB)
    day.do(rulings.make_ruling, typed.id, "strike", side="A", word="JOUERA")
    day.do(recording.enter_result, forfeited.id, Claim("first-forfeit"))
    day.do(word_lists.upload_list, "list.txt", b"zorg", replaces=False)
    day.do(clock.start_clock)
    day.do(clock.pause_clock)
    return day


def in_one_process(laptop, *commands):
    """Starting the program takes longer than most commands."""
    code = f"from django.core.management import call_command\nfor one in {commands!r}: call_command(*one)"
    return laptop.run("shell", "-v0", "-c", code)


def rows_of(file):
    return list(csv.DictReader(file.read_text(encoding="utf-8").splitlines()))


def assert_as_stored(now, stored):
    """A table may have gained columns since."""
    then = rows_of(stored)
    assert [{column: row[column] for column in then[0]} for row in now] == then


@on_a_real_database
def test_a_restore_gives_back_every_row_and_the_event_goes_on(tmp_path):
    day = in_mid_round()
    before, revision = every_row(), day.fresh.festival.revision
    write_backup(tmp_path / "copy")
    day.finish_round()
    Day(slug="later")
    with refused("has-data"):
        restore(tmp_path / "copy", overwrite=False)
    restore(tmp_path / "copy", overwrite=True)
    assert every_row() == before
    assert day.fresh.festival.revision != revision
    assert len(backups_in(folders.main_folder(), "restore")) == 1
    day.finish_round()
    assert len(day.open_round()) == 3


@on_a_real_database
def test_a_bad_file_changes_nothing(tmp_path):
    in_mid_round()
    before, path = every_row(), tmp_path / "copy"
    write_backup(path)
    whole = path.read_bytes()
    with closing(sqlite3.connect(path)) as copy:
        copy.executescript("DELETE FROM tournaments_entrant")
    for data in (
        b"",
        b"name,club",
        whole[: len(whole) // 2],
        whole[:5000] + bytes(len(whole) - 5000),
        path.read_bytes(),
    ):
        path.write_bytes(data)
        with refused("bad-backup"):
            restore(path, overwrite=True)
    assert every_row() == before


@on_a_real_database
def test_a_backup_holds_no_way_in(organiser, tmp_path):
    command("signin_link")
    assert (Session.objects.count(), SignInLink.objects.count()) == (1, 1)
    write_backup(tmp_path / "copy")
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        for model, count in ((User, 1), (Session, 0), (SignInLink, 0)):
            assert copy.execute(f"SELECT count(*) FROM {model._meta.db_table}").fetchone() == (count,)


@on_a_real_database
def test_a_restore_signs_everyone_out(organiser, tmp_path):
    write_backup(tmp_path / "copy")
    assert organiser.get("/desk/").status_code == 200
    restore(tmp_path / "copy", overwrite=True)
    assert organiser.get("/desk/").url.startswith("/signin/")


@on_a_real_database
def test_the_site_restores_only_when_told_to_overwrite(organiser):
    Day(slug="kept")
    backup = organiser.post("/desk/backups/download/").content
    Day(slug="later")
    for told, count in (({}, 2), ({"overwrite": "on"}, 1)):
        organiser.post("/desk/backups/restore/", {"file": SimpleUploadedFile("b", backup), **told})
        assert Tournament.objects.count() == count
    assert organiser.get("/desk/").status_code == 200


@on_a_real_database
def test_backups_follow_rounds_and_changes_and_are_copied_and_pruned(tmp_path, monkeypatch):
    def count(occasion, folder=None):
        return len(backups_in(folder or folders.main_folder(), occasion))

    (stick := tmp_path / "stick").mkdir()
    day, backups = Day(4), schedule.BackupSchedule()
    folders.choose_second_folder(str(stick))
    day.open_round()
    backups.tick()
    assert count("round") == 0
    day.finish_round()
    backups.tick()
    assert (count("round"), count("round", stick)) == (1, 1)

    shutil.rmtree(stick)
    monkeypatch.setattr(schedule, "EVERY_SECONDS", 0)
    for number in range(30):
        (folders.main_folder() / f"jarnac-2001-01-01-{number:02}-timed.sqlite3").touch()
    backups.tick()
    assert count("timed") == 31
    day.enter("Late")
    backups.tick()
    assert (count("timed"), count("round")) == (20, 1)


def test_a_restore_carries_the_tables_of_an_app_added_later(tmp_path):
    (tmp_path / "clubs" / "migrations").mkdir(parents=True)
    (tmp_path / "clubs" / "migrations" / "__init__.py").touch()
    (tmp_path / "clubs" / "__init__.py").touch()
    (tmp_path / "clubs" / "models.py").write_text(
        "from django.db import models\nclass Club(models.Model):\n    rivals = models.ManyToManyField('self')"
    )
    (tmp_path / "with_clubs.py").write_text("from jarnac_site.settings import *\nINSTALLED_APPS += ['clubs']")
    old, new = (
        Laptop(tmp_path / name, PYTHONPATH=str(tmp_path), DJANGO_SETTINGS_MODULE="with_clubs")
        for name in ("old", "new")
    )
    old.run("makemigrations", "clubs")
    rivals = "Club.objects.create().rivals.add(Club.objects.create())"
    in_one_process(old, ("create", "open"), ("shell", "-c", rivals), ("backup", "../copy"))
    count = "print(Club.objects.filter(rivals__isnull=False).count())"
    assert in_one_process(new, ("restore", "../copy"), ("shell", "-v0", "-c", count)) == "2\n"


def test_a_damaged_database_is_named_and_a_restore_replaces_it(tmp_path):
    laptop = Laptop(tmp_path)
    (tmp_path / "list.csv").write_text("name\nAna\nBo\nCy\nDi")
    in_one_process(laptop, ("create", "open"), ("import_players", "open", "list.csv"), ("backup", "copy"))
    (tmp_path / "jarnac.sqlite3").write_bytes(b"broken" * 1000)
    assert "damaged" in laptop.refusal("export", "open", "players")
    assert "--overwrite" in laptop.refusal("restore", "copy")
    laptop.run("restore", "copy", "--overwrite")
    assert len(laptop.table("open", "players")) == 4


@pytest.mark.parametrize("stored", ["database", "backup"])
def test_what_format_1_stored_opens_whole(tmp_path, stored):
    laptop = Laptop(tmp_path)
    (tmp_path / "stored").write_bytes(gzip.decompress((FORMAT_1 / f"{stored}.sqlite3.gz").read_bytes()))
    if stored == "database":
        (tmp_path / "stored").rename(tmp_path / "jarnac.sqlite3")
    else:
        laptop.run("restore", "stored")
    tables = list(FORMAT_1.glob("*.csv"))
    in_one_process(laptop, *(("export", "demo", table.stem, "--output", table.name) for table in tables))
    for table in tables:
        assert_as_stored(rows_of(tmp_path / table.name), table)


def test_an_upgrade_changes_no_result_and_brings_up_what_format_1_left_unseen(tmp_path):
    """The file holds a ruling that a change of rules outdated, a freed table, and a latecomer."""
    stored = FORMAT_1 / "loose-ends.sqlite3.gz"
    (tmp_path / "jarnac.sqlite3").write_bytes(gzip.decompress(stored.read_bytes()))
    laptop = Laptop(tmp_path)
    laptop.run("signin_link")  # Any of the product's commands upgrades it.
    api = laptop.api(laptop.token())
    with laptop.serving():
        wait_for(lambda: api.call("GET", "queue/").json()["count"])
        (game,) = api.call("GET", "queue/").json()["results"]
        matters = {one["code"]: one["entrants"] for one in api.call("GET", "open/").json()["results"]}
    assert (game["first_score"], game["second_score"]) == (144, 147)
    assert matters["no-game"] == [2, 4]


@on_a_real_database
def test_format_1s_players_become_people_with_every_name_category_and_prize_unchanged(tmp_path):
    """The file holds namesakes, teams, two spellings of a category, a copy, a rehearsal and contacts."""
    folder = FORMAT_1 / "people"
    (tmp_path / "stored").write_bytes(gzip.decompress((folder / "backup.sqlite3.gz").read_bytes()))
    restore(tmp_path / "stored", overwrite=False)
    for table in folder.glob("*.csv"):
        assert_as_stored(exported(*table.stem.split("-")), table)
    odile = Person.objects.filter(surname="MARCHAIS").first()
    assert (odile.given_name, odile.email, odile.phone) == ("Odile", "odile@example.org", "06 11 22 33 44")
    assert Person.objects.filter(surname="Martin", merged_into=None, stand_in_for=None).count() == 2
    privacy.anonymise(COMMAND, Festival.objects.first(), odile.pk)
    assert "odile" not in str([*Person.objects.values()]).lower()
