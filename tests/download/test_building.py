"""The build's refusals. `.ci/windows` runs the whole of it."""

import hashlib
import os
import stat
import subprocess
import sys
import zipfile

import pytest

pytest.importorskip("requests")

from games.photos import download
from games.photos.model import NETWORK, SETTINGS
from scripts.download import photo_model
from scripts.download.archive import write_zip
from scripts.download.conda import CondaPackage
from scripts.download.licences import write_licences
from scripts.download.read_me import read_me_text
from scripts.download.workshop import BuildFailed, Workshop, write
from tests.laptop import ROOT
from tests.programs import free_port

READ_MES = sorted((ROOT / "scripts" / "download").glob("*/read_me.txt"))


@pytest.fixture
def shop(tmp_path):
    return Workshop(tmp_path / "scratch")


@pytest.fixture
def makers_files(tmp_path, monkeypatch):
    for name in (NETWORK, SETTINGS):
        write(tmp_path / "model" / name, name)
        monkeypatch.setitem(download.SHA256, name, hashlib.sha256(name.encode()).hexdigest())
    return tmp_path / "model"


@pytest.fixture
def libraries(shop):
    for name in (
        "games/lexicon/data/CREDITS.md",
        "games/lexicon/data/LICENSE-MPL-2.0.txt",
        "games/lexicon/data/LICENSE-pyspellchecker.txt",
        "jarnac_site/static/jarnac/fonts/plex/LICENSE.txt",
    ):
        write(shop.program / name, name)
    record, apache = shop.program / "pypdfium2-5.dist-info", "licenses/LICENSES/Apache-2.0.txt"
    write(record / apache, "Apache")
    write(record / "METADATA", "Name: pypdfium2\nVersion: 5\nLicense: BSD\n")
    write(record / "RECORD", f"{record.name}/{apache},,\n")
    return shop.program


def test_a_plain_python_names_each_missing_program(tmp_path):
    command = [sys.executable, "-IS", ROOT / "scripts" / "build_download.py", "windows"]
    done = subprocess.run(command, env=os.environ | {"PATH": str(tmp_path)}, capture_output=True, text=True)
    assert done.returncode == 1
    assert "micromamba is missing" in done.stderr
    assert "makensis is missing: apt-get install nsis" in done.stderr


def test_without_the_hub_the_name_and_the_read_me_say_what_is_lacking(shop, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{free_port()}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    assert "ConnectionError" in photo_model.obtain(shop.model, None)
    assert shop.product("windows", ".zip").name.endswith("-windows-no-photo-model.zip")
    assert ["IS MISSING" in read_me_text(shop, template) for template in READ_MES] == [True, True]


def test_the_makers_model_comes_from_a_folder_with_its_licence(shop, makers_files, libraries):
    assert photo_model.obtain(shop.model, makers_files) == ""
    assert shop.product("windows", ".zip").name.endswith("-windows.zip")
    assert ["is included" in read_me_text(shop, template) for template in READ_MES] == [True, True]
    write_licences(shop, [], libraries)
    assert (shop.folder / "licences/PP-OCRv6 (photo model)/Apache-2.0.txt").read_text() == "Apache"


def test_any_other_model_is_refused(shop, makers_files):
    write(makers_files / NETWORK, "a stranger’s copy")
    with pytest.raises(BuildFailed, match="not its makers’ file"):
        photo_model.obtain(shop.model, makers_files)
    with pytest.raises(BuildFailed, match=f"has no {NETWORK}"):
        photo_model.obtain(shop.model, makers_files / "elsewhere")


def test_a_part_with_no_licence_stops_the_build(shop, libraries, tmp_path):
    with pytest.raises(BuildFailed, match="No licence was found for:\n  zlib"):
        write_licences(shop, [CondaPackage("zlib", "1", "Zlib", "", tmp_path / "zlib")], libraries)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such bits")
def test_the_zip_keeps_links_and_executable_bits(shop, tmp_path):
    for name in ("python3.14", "text"):
        write(shop.program / name, name)
    (shop.program / "python3.14").chmod(0o700)
    (shop.program / "python3").symlink_to("python3.14")
    with zipfile.ZipFile(write_zip(shop, tmp_path / "a.zip")) as archive:
        kept = [(stat.filemode(one.external_attr >> 16), archive.read(one)) for one in archive.infolist()]
    assert kept == [("lrwxr-xr-x", b"python3.14"), ("-rwxr-xr-x", b"python3.14"), ("-rw-r--r--", b"text")]


def test_a_path_that_windows_could_not_unpack_is_refused(shop, tmp_path):
    write(shop.program / ("long" * 40), "")
    with pytest.raises(BuildFailed, match="too long"):
        write_zip(shop, tmp_path / "a.zip")


def test_the_build_needs_none_of_the_libraries_that_read_users_files():
    script = "import sys, scripts.download.photo_model; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert "games.photos.download" in loaded
    assert {"django", "ftfy", "psutil", "python_calamine"}.isdisjoint(loaded)
