"""The model, fetched from a stand-in hub that serves the tests' copy in its makers' layout."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.core.management import call_command

pytest.importorskip("cv2", reason="the photos extra is not installed")

from games.photos import download, is_available, network
from games.photos.model import NETWORK, SETTINGS
from tests.photos.model_files import in_the_makers_layout
from tests.photos.paper import CODE, blank_sheet, fill_in, photograph


@pytest.fixture(scope="module")
def published():
    return in_the_makers_layout()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("JARNAC_PHOTO_MODEL_DIR", str(tmp_path / "modèle"))
    network._load.cache_clear()
    yield tmp_path / "modèle"
    network._load.cache_clear()


@pytest.fixture
def hub(published, monkeypatch):
    served = dict(published)

    class Hub(BaseHTTPRequestHandler):
        def do_GET(self):
            content = served.get(self.path.rpartition("/")[2])
            self.send_response(200 if content else 404)
            self.end_headers()
            self.wfile.write(content or b"")

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        digests = {name: hashlib.sha256(content).hexdigest() for name, content in published.items()}
        monkeypatch.setattr(download, "SHA256", digests)
        yield served
        server.shutdown()


@pytest.fixture
def photo(tmp_path):
    sheet = fill_in(blank_sheet(), {"A": ["TABLE"], "B": []}, {"A": 25})
    (tmp_path / "sheet.jpg").write_bytes(photograph(sheet))
    return str(tmp_path / "sheet.jpg")


def test_the_first_reading_fetches_the_model_and_later_ones_need_no_hub(folder, hub, photo, capsys):
    assert not is_available()
    call_command("read_photo", photo)
    assert f"{CODE} | A 25 TABLE |" in capsys.readouterr().out
    assert {file.name for file in folder.iterdir()} == {NETWORK, SETTINGS}
    hub.clear()
    call_command("install_photo_model")
    assert capsys.readouterr().err == "The photo reader is installed.\n"


@pytest.mark.parametrize(("served", "told"), [(b"<html>Sign in", "not the model’s"), (None, "HTTP 404")])
def test_a_failed_download_says_why_and_leaves_nothing(folder, hub, served, told, capsys):
    hub[SETTINGS] = served
    with pytest.raises(SystemExit, match="2"):
        call_command("install_photo_model")
    assert told in capsys.readouterr().err
    assert not list(folder.iterdir())


def test_a_folder_that_cannot_be_made_is_named(folder, hub, capsys):
    folder.write_text("a file")
    with pytest.raises(SystemExit, match="2"):
        call_command("install_photo_model")
    assert f"{folder} cannot be written" in capsys.readouterr().err


@pytest.mark.parametrize(
    "damage", [{NETWORK: b"half"}, {SETTINGS: b"a: b"}, {SETTINGS: b"PostProcess: {character_dict: [A, B]}"}]
)
def test_a_damaged_model_is_blamed_and_not_the_photo(folder, published, damage, photo, capsys):
    folder.mkdir()
    for name, content in (published | damage).items():
        (folder / name).write_bytes(content)
    with pytest.raises(SystemExit, match="1"):
        call_command("read_photo", photo)
    assert f"model is damaged. Remove the folder {folder}" in capsys.readouterr().out


def test_a_model_that_does_not_run_is_not_called_installed(folder, hub, monkeypatch, capsys):
    hub[NETWORK] = b"for a newer OpenCV"
    monkeypatch.setitem(download.SHA256, NETWORK, hashlib.sha256(hub[NETWORK]).hexdigest())
    with pytest.raises(SystemExit, match="2"):
        call_command("install_photo_model")
    assert "cannot run it" in capsys.readouterr().err


def test_the_tests_copy_is_never_found_by_itself(monkeypatch, tmp_path):
    monkeypatch.delenv("JARNAC_PHOTO_MODEL_DIR", raising=False)
    monkeypatch.setattr("sys.prefix", str(tmp_path))
    assert not is_available()


def test_installing_replaces_a_damaged_model(folder, hub, published):
    folder.mkdir()
    for name in published:
        (folder / name).write_bytes(b"half")
    call_command("install_photo_model")
    assert {name: (folder / name).read_bytes() for name in published} == published
