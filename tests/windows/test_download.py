"""The ZIP, as an organiser uses it. It is one story, since each process takes seconds to start under Wine."""

import html
import io
import re
import shutil
import sqlite3
import time
from contextlib import closing
from importlib.metadata import distributions

import pytest
from PIL import Image

from tests.day import WITH_A_VERB
from tests.laptop import ROOT, SiteSession
from tests.programs import free_port, wait_for
from tests.windows.files import NAMES, entry_list, values_in
from tests.windows.wine import LAUNCHER, PATIENCE, WindowsLaptop, drive_c, scores_in, windows_path

pytestmark = pytest.mark.windows

READER = "outils - tools/Lecteur de photos - Photo reader.cmd"


def dated_files(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


def hidden_fields(page):
    found = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', page.text)
    return {name: html.unescape(value) for name, value in found}


def create_the_account(laptop, link):
    owner = SiteSession(laptop.address)
    owner.page(link)
    passwords = dict.fromkeys(("password1", "password2"), "un long secret")
    assert owner.submit(link, username="Éloïse", **passwords).url.endswith("/desk/")
    return owner


def publish_a_round(laptop, owner):
    """Return the API, for what follows."""
    owner.submit("/desk/new/create/", name="Open", format="swiss", preset="festival", finalists=0)
    preview = owner.submit("/desk/t/open/players/import/preview/", {"file": ("été.xlsx", entry_list())})
    owner.submit("/desk/t/open/players/import/save/", column="name", **hidden_fields(preview))
    shown = owner.submit("/desk/f/open/tokens/create/", name="Test").text
    desk = laptop.api(re.search(r'id="secret"[^>]*value="(.+?)"', shown)[1])
    draft = desk.call("POST", "rounds/", number=1).json()
    assert desk.call("POST", "rounds/1/publish/", version=draft["version"]).ok
    return desk


def add_the_model(laptop, owner, download):
    from tests.photos.model_files import in_the_makers_layout

    assert windows_path(download / READER) in html.unescape(owner.page("/desk/t/open/referee/photos/").text)
    laptop.variables |= {"HF_ENDPOINT": f"http://127.0.0.1:{free_port()}", "no_proxy": "127.0.0.1"}
    assert "could not be downloaded" in laptop.wine(download / READER, typed="\r\n").stderr
    # The tests' copy would fail the makers' SHA-256, so it is put in the folder that the attempt made.
    for name, content in in_the_makers_layout().items():
        (laptop.folder / "photo-model" / name).write_bytes(content)
    assert "double-click" not in owner.page("/desk/t/open/referee/photos/").text


def have_photos_read(window, owner, desk, backup):
    from tests.photos.desk_day import BOARDS, sheet

    def photos():
        return desk.call("GET", "photos/").json()["results"]

    def is_read():
        time.sleep(1)  # Asking takes the processor from the reader.
        return "waiting" not in [one["state"] for one in photos()]

    with closing(sqlite3.connect(backup)) as database:
        codes = dict(database.execute("SELECT id, link_code FROM tournaments_pairing"))
    photo, scanned = (sheet(f"{owner.address}/r/{code}/") for code in codes.values())
    Image.open(io.BytesIO(scanned)).save(pdf := io.BytesIO(), "PDF", resolution=200)
    files = [("photos", ("été.jpg", photo)), ("photos", ("pile.pdf", pdf.getvalue()))]
    owner.submit("/desk/t/open/referee/photos/add/", files)
    wait_for(lambda: "ERROR" in window.text or is_read(), PATIENCE)
    assert [(one["game"], one["state"]) for one in photos()] == [(game, "read") for game in codes]
    for one in photos():
        assert all(f"'{word}'" in str(one["reading"]) for word in BOARDS["A"] + BOARDS["B"]), one


def choose_a_second_folder(owner):
    """A bare drive, and then a path in quotes."""
    (stick := drive_c() / "Clé USB").mkdir(exist_ok=True)
    assert "Nothing can be written" in owner.submit("/desk/backups/folder/", folder="Q:").text
    for typed, folder in (("C:", drive_c()), ('"C:\\Clé USB"', stick)):
        owner.submit("/desk/backups/folder/", folder=typed)
        assert len(list(folder.glob("jarnac-*.sqlite3"))) == 1
    return stick


def play_through_every_lane(desk, phone):
    with_sheet, other = desk.games()
    assert desk.call("PUT", f"games/{with_sheet['id']}/result/", sheet=WITH_A_VERB).ok
    assert desk.score(other, 321, 250).ok
    assert "321" in phone.page("/t/open/pairings/").text
    assert NAMES[2] in phone.page("/t/open/standings/").text
    assert "<svg" in phone.page("/t/open/screen/").text
    assert phone.page("/static/jarnac/base.css").headers["Content-Type"].startswith("text/css")
    assert "JOUERA" in phone.page(f"/t/open/games/{with_sheet['id']}/").text
    assert values_in(phone.page("/t/open/export.xlsx").content) >= {*NAMES, 321}
    assert (
        "Classement"
        in phone.get(f"{phone.address}/t/open/standings/", headers={"Accept-Language": "fr"}).text
    )

    # The verb is allowed under other rules, which a job finds out.
    assert desk.call("GET", "queue/").json()["count"] == 1
    assert desk.call("PATCH", "", rules="standard").ok
    wait_for(lambda: desk.call("GET", "queue/").json()["count"] == 0, PATIENCE)


def test_a_double_click_leads_to_a_round_a_photo_a_backup_and_a_clean_stop(data_folder, download, tmp_path):
    laptop, as_unpacked = WindowsLaptop(data_folder, download), dated_files(download)
    data_folder.rmdir()
    (tmp_path / "django.py").write_text("raise SystemExit('Another Python’s library')")
    laptop.variables |= dict.fromkeys(("PYTHONHOME", "PYTHONPATH"), windows_path(tmp_path))
    with laptop.serving() as window:
        owner = create_the_account(laptop, window.path("link"))
        desk = publish_a_round(laptop, owner)
        with laptop.double_clicked() as second:
            assert (
                f"already running, in another window. Its address and port: {laptop.address}"
                in second.error()
            )
        (tmp_path / "backup").write_bytes(owner.submit("/desk/backups/download/").content)
        add_the_model(laptop, owner, download)
        have_photos_read(window, owner, desk, tmp_path / "backup")
        stick = choose_a_second_folder(owner)
        play_through_every_lane(desk, SiteSession(laptop.address))
        wait_for(lambda: list(stick.glob("jarnac-*-round.sqlite3")))
        game = desk.games()[1]
        assert desk.score(game, 333, 250, version=game["version"], reason="Test").ok
        with laptop.phone_gone_in_mid_send():
            assert window.do("Ctrl+C") == 0
    assert any(333 in scores_in(backup) for backup in (data_folder / "backups").glob("*.sqlite3"))
    # So it would do as well in a folder that is read-only.
    assert dated_files(download) == as_unpacked


def test_a_double_click_inside_the_zip_says_to_extract_it(tmp_path, download):
    """Windows then copies that file alone to a temporary folder."""
    shutil.copy(download / LAUNCHER, tmp_path)
    with WindowsLaptop(tmp_path, download).window(tmp_path / LAUNCHER) as window:
        assert "« Extraire tout »" in window.error()


def test_every_library_is_at_its_pin_and_has_its_licence(download):
    pins = {*re.findall(r"^([\w-]+)==(\S+)", (ROOT / "constraints.txt").read_text(), re.MULTILINE)}
    wheels = list(distributions(path=[str(download / "program/Lib/site-packages")]))
    unpinned = {(one.name.lower().replace("_", "-"), one.version) for one in wheels} - pins
    assert [name for name, _ in unpinned] == ["jarnac-festival"]
    others = "python", "openssl", "vc14_runtime", "Grammalecte (dictionary)", "IBM Plex Sans (font)"
    for name in (*others, *(one.name for one in wheels)):
        assert any((download / "licences" / name).iterdir())
    assert (download / "licences/opencv-python-headless/LICENSE-3RD-PARTY.txt").is_file()
    assert (download / "licences/pypdfium2/BUILD_LICENSES/pdfium.txt").is_file()
    assert list(download.rglob("*.onnx")) == []
    assert "MODEL (21 MB) IS MISSING" in (download / "Lisez-moi - Read me.txt").read_text(encoding="utf-8")
