"""The data gets out of a disk that is full or read-only, and a backup replaces a damaged database."""

import os
import re
import shutil
import signal
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import requests

from tests.laptop import Laptop, SiteSession
from tests.programs import wait_for
from tests.small_disk import small_disk

pytestmark = pytest.mark.drill
PAGE = 4096
# It ends as a killed server does, with its write in the side file alone.
DIE_AFTER_A_RESULT = """
import os
from tournaments.models import Pairing, Tournament
from tournaments.services.results import claims, recording
from tournaments.services.writing import COMMAND
game = Pairing.objects.first().pk
recording.enter_result(COMMAND, Tournament.objects.get(), game, claims.Claim.totals(301, 250))
os._exit(0)
"""


def scores(laptop):
    return [row["first_score"] for row in laptop.table("open", "results")]


def scores_in(backup):
    with closing(sqlite3.connect(backup)) as database:
        return [score for (score,) in database.execute("SELECT first_score FROM tournaments_result")]


def zero_a_page(path, table):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        (page,) = database.execute(query, [table]).fetchone() or [1]
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(bytes(PAGE))


@pytest.fixture(scope="module")
def first_round(tmp_path_factory):
    laptop = Laptop(tmp_path_factory.mktemp("first-round")).with_a_round(12)
    laptop.api_token = laptop.token()
    laptop.run("backup", "copy")
    return laptop


@pytest.fixture
def laptop(tmp_path, first_round):
    laptop = Laptop(shutil.copytree(first_round.folder, tmp_path / "laptop"))
    laptop.desk = laptop.api(first_round.api_token)
    return laptop


@pytest.fixture
def disk(tmp_path, laptop):
    """The laptop's data, moved to a small disk, which is also where temporary files go."""
    with small_disk(tmp_path / "disk") as disk:
        shutil.copytree(laptop.folder, disk.seen_from_outside, dirs_exist_ok=True)
        laptop.program = [*disk.prefix, *laptop.program]
        laptop.variables |= {"JARNAC_DATA_DIR": str(disk.folder), "TMPDIR": str(disk.folder)}
        yield disk


@pytest.mark.parametrize("was_killed", [False, True])
@pytest.mark.parametrize(("mishap", "cause"), [("fill", "disk is full"), ("make_read_only", "read-only")])
def test_a_backup_and_an_export_come_out_of_a_failed_disk(laptop, disk, tmp_path, mishap, cause, was_killed):
    laptop.run("shell", "-c", DIE_AFTER_A_RESULT.replace("os._exit(0)", "os._exit(0)" * was_killed))
    (disk.seen_from_outside / "jarnac.sqlite3-shm").unlink(missing_ok=True)
    getattr(disk, mishap)()
    laptop.run("backup", tmp_path / "out")
    assert scores_in(tmp_path / "out") == [301]
    laptop.run("export", "open", "--output", tmp_path / "out.xlsx")
    assert scores(laptop) == ["301"]
    done = laptop.attempt("serve", "--host", "127.0.0.1", "--port", laptop.port, "--no-browser")
    assert (done.returncode, done.stdout, cause in done.stderr) == (1, "", True), done.stderr


def test_a_failed_backup_shows_at_the_desk_and_a_full_disk_still_gives_one(laptop, disk, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    laptop.variables["JARNAC_BACKUP_DIR"] = str(stick)
    with laptop.serving():
        owner = laptop.signed_in()
        (disk.seen_from_outside / "backups").touch()  # In the way, until the disk is full.
        for game in laptop.desk.games():
            assert laptop.desk.score(game, 300, 250).ok
        wait_for(lambda: "The last backup failed" in owner.page("/desk/t/open/rounds/1/").text)
        # The stick's copy may be written after the failure is shown.
        wait_for(lambda: [scores_in(one) for one in sorted(stick.glob("*.sqlite3"))[-1:]] == [[300] * 6])
        disk.fill()
        (tmp_path / "out").write_bytes(owner.submit("/desk/backups/download/").content)
        assert scores_in(tmp_path / "out") == [300] * 6
        reply = owner.submit("/desk/backups/restore/", {"file": (tmp_path / "out").read_bytes()})
        assert (reply.status_code, "The disk is full" in reply.text) == (507, True)


@pytest.mark.parametrize("table", ["tournaments_pairing", "django_migrations", "the header"])
def test_the_command_replaces_a_database_with_a_zeroed_page(laptop, table):
    zero_a_page(laptop.folder / "jarnac.sqlite3", table)
    assert "damaged" in laptop.refusal("backup", "copy")
    assert (laptop.folder / "copy.damaged").read_bytes() == (laptop.folder / "jarnac.sqlite3").read_bytes()
    assert "--overwrite" in laptop.refusal("restore", "copy")
    assert "last change was made on" in laptop.attempt("restore", "copy", "--overwrite").stderr
    assert len(laptop.table("open", "pairings")) == 6
    assert list(laptop.folder.glob("jarnac.sqlite3.damaged-*"))


def test_every_result_acknowledged_after_the_site_replaced_its_database_is_kept(laptop):
    zero_a_page(laptop.folder / "jarnac.sqlite3", "tournaments_prize")
    with laptop.serving() as server, ThreadPoolExecutor(6) as pool:
        owner, games = laptop.signed_in(), laptop.desk.games()
        # So that every thread and process has the file open.
        list(pool.map(lambda game: laptop.desk.call("POST", f"games/{game['id']}/confirm/"), games * 2))
        assert "301" not in requests.get(f"{laptop.address}/t/open/pairings/", timeout=60).text
        sent = {"file": (laptop.folder / "copy").read_bytes()}
        page = owner.submit("/desk/backups/restore/", sent, overwrite="on").text
        assert ("last change was made on" in page, "damaged" in page) == (True, False)
        assert all(pool.map(lambda game: laptop.desk.score(game, 301, 250).ok, games))
        assert requests.get(f"{laptop.address}/t/open/pairings/", timeout=60).text.count("301") == 6
        os.killpg(server.pid, signal.SIGKILL)
    assert scores(laptop) == ["301"] * 6


@pytest.mark.parametrize("left", [b"broken" * 1000, b""], ids=["garbled", "emptied"])
def test_a_database_that_nobody_can_sign_in_to_is_replaced_from_the_browser(laptop, left):
    (laptop.folder / "backups").mkdir()
    kept = shutil.copy(
        laptop.folder / "copy", laptop.folder / "backups/jarnac-2026-03-14-15h09m26-round.sqlite3"
    )
    (laptop.folder / "jarnac.sqlite3").write_bytes(left)
    place = "--host", "127.0.0.1", "--port", str(laptop.port)
    assert "damaged" in laptop.refusal("serve", *place, "--no-browser")
    laptop.variables["BROWSER"] = "true"
    with laptop.started(*laptop.program, "serve", *place) as server:
        wait_for(laptop.answers)
        (link,) = re.findall(r"/rescue/\S+", server.log.read_text())
        browser = SiteSession(laptop.address)
        assert browser.page(link.replace("/rescue/", "/rescue/x")).status_code == 404
        assert "March 14, 2026, 15:09:26 · after a round" in browser.page(link).text
        assert "not a backup" in browser.submit(link, {"file": b"name,club"}).text
        reply = browser.submit(link, kept=kept.name)
        assert (reply.url, "The backup is restored" in reply.text) == (f"{laptop.address}/desk/", True)
        assert browser.page(link).status_code == 404
        assert laptop.desk.score(laptop.desk.games()[0], 301, 250).ok
    assert scores(laptop) == ["301"]


def test_a_dead_laptops_database_comes_with_its_side_file_or_with_a_warning(laptop, first_round, tmp_path):
    laptop.run("shell", "-c", DIE_AFTER_A_RESULT)
    database, side = ((laptop.folder / f"jarnac.sqlite3{end}").read_bytes() for end in ("", "-wal"))
    other = Laptop(tmp_path / "other")
    other.run("restore", first_round.folder / "copy")
    with other.serving():
        owner = other.signed_in()
        mistaken = {"file": database, "side_file": (laptop.folder / "jarnac.sqlite3-shm").read_bytes()}
        assert "This is not the file" in owner.submit("/desk/backups/restore/", mistaken, overwrite="on").text
        for sent, kept in (({"file": database}, []), ({"file": database, "side_file": side}, ["301"])):
            page = owner.submit("/desk/backups/restore/", sent, overwrite="on").text
            assert (scores(other), "may be in a second file" in page) == (kept, not kept)
    assert list((other.folder / "scratch").iterdir()) == []


def test_the_databases_own_file_soon_holds_each_result_and_stopping_makes_a_backup(laptop, tmp_path):
    with laptop.serving():
        assert laptop.desk.score(laptop.desk.games()[0], 301, 250).ok
        copies = (tmp_path / f"alone-{number}" for number in range(2000))
        wait_for(lambda: scores_in(shutil.copy(laptop.folder / "jarnac.sqlite3", next(copies))) == [301])
    with laptop.serving():
        pass
    assert [scores_in(path) for path in (laptop.folder / "backups").iterdir()] == [[301]]


def test_the_secret_key_is_read_from_a_read_only_disk(laptop, disk):
    show = "shell", "-v0", "-c", "from django.conf import settings; print(settings.SECRET_KEY)"
    key = laptop.run(*show)
    disk.make_read_only()
    assert laptop.run(*show) == key
