"""What an upgrade leaves to work out stops neither a start nor a restore."""

import errno
import sqlite3
from contextlib import closing

import pytest

from games import services
from games.models import Scoresheet
from jarnac_site.storage.backup import write_backup
from jarnac_site.storage.last_restore import is_as_restored
from jarnac_site.storage.restore import restore
from tests.day import LATE_JARNAC, WITH_A_VERB, Day
from tests.laptop import Laptop
from tests.released.old_sites import FORMATS, unpack
from tournaments.models import Festival, Person, Tournament
from tournaments.services.filling_in import fill_in_after_an_upgrade

UNTALLIED = """
    SELECT s.id FROM games_scoresheet s JOIN tournaments_result r ON r.sheet_id = s.id
    WHERE r.live AND s.stored_tally IS NULL
"""


@pytest.fixture
def _untallied(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    for slug in ("open", "juniors"):
        day = Day(4, slug, planned_rounds=1)
        for game, text in zip(day.open_round(), (WITH_A_VERB, LATE_JARNAC), strict=True):
            day.type_sheet(game, text)
    Scoresheet.objects.update(stored_tally=None)
    Tournament.objects.update(is_over=None)


def untallied():
    return sorted(Scoresheet.objects.filter(stored_tally__isnull=True).values_list("pk", flat=True))


@pytest.mark.parametrize("way", ["upgrade", "restore"])
def test_an_earlier_releases_sheet_that_cannot_be_read_stops_no_command(tmp_path, way):
    laptop = Laptop(tmp_path)
    old = unpack(FORMATS[1], tmp_path / ("jarnac.sqlite3" if way == "upgrade" else "old"))
    with closing(sqlite3.connect(old, isolation_level=None)) as database:
        (odd,) = database.execute("SELECT min(sheet_id) FROM tournaments_result WHERE live").fetchone()
        database.execute("UPDATE games_scoresheet SET text = 'scpre: 1-2' WHERE id = ?", [odd])
    if way == "restore":
        laptop.run("restore", old)
    assert "/link/" in laptop.run("signin_link")
    with closing(sqlite3.connect(tmp_path / "jarnac.sqlite3")) as database:
        assert database.execute(UNTALLIED).fetchall() == [(odd,)]


@pytest.mark.django_db
@pytest.mark.usefixtures("_untallied")
@pytest.mark.parametrize("damage", [{"text": "scpre: 1-2"}, {"stored_report": {"findings": [7]}}])
def test_a_sheet_that_cannot_be_read_is_logged_and_holds_up_no_other(damage, caplog):
    odd = untallied()[0]
    Scoresheet.objects.filter(pk=odd).update(**damage)
    fill_in_after_an_upgrade()
    assert (untallied(), f"sheet {odd}" in caplog.text) == ([odd], True)
    assert Tournament.objects.get(slug="juniors").is_over is not None
    # Or each start would make a backup, and push out an older one.
    revisions = set(Festival.objects.values_list("revision"))
    fill_in_after_an_upgrade()
    assert set(Festival.objects.values_list("revision")) == revisions


@pytest.mark.django_db
@pytest.mark.usefixtures("_untallied")
def test_a_tournament_that_cannot_be_read_holds_up_no_other():
    Tournament.objects.filter(slug="open").update(rules="festivbl")
    Person.objects.update(lookup_keys="")
    fill_in_after_an_upgrade()
    assert (len(untallied()), Person.objects.filter(lookup_keys="").count()) == (2, 0)


@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("_untallied")
def test_a_restore_ends_though_the_disk_fills_once_its_rows_are_in(tmp_path, monkeypatch):
    def full(*_arguments):
        raise OSError(errno.ENOSPC, "No space left")

    write_backup(tmp_path / "old")
    with monkeypatch.context() as patch:
        patch.setattr(services, "save_tallies", full)
        assert "The backup is restored." in restore(tmp_path / "old", overwrite=True).summary
    assert (is_as_restored(), len(untallied())) == (True, 4)
    fill_in_after_an_upgrade()
    assert untallied() == []
