"""What rests on Windows's own calls: the data folder, a taken port, and the caps on a costly file."""

import shutil
import socket

import pytest
import requests

from tests.day import plain_image
from tests.photos.drawings import STROKE, pdf
from tests.windows.wine import WindowsLaptop

pytestmark = pytest.mark.windows

STORE = "Packages/PythonSoftwareFoundation.Python.3.13_qbz5n2kfra8p0/LocalCache/Local"


@pytest.fixture
def safe(data_folder, first_round):
    """Leave a site where the Microsoft Store's Python would have, and give the folder that should get it."""
    shutil.copytree(first_round.folder, data_folder.parent / STORE / data_folder.name)
    yield (folder := data_folder.parents[2] / "jarnac-festival-data")
    shutil.rmtree(data_folder.parent / "Packages")
    shutil.rmtree(folder, ignore_errors=True)


def test_the_download_serves_the_stores_site_on_its_own_port_and_caps_a_costly_file(
    safe, data_folder, download, first_round
):
    laptop = WindowsLaptop(data_folder, download)
    assert len(laptop.table("open", "standings")) == 8
    assert (safe / "jarnac.sqlite3").exists()
    with socket.create_server(("127.0.0.1", laptop.port)):
        refusal = laptop.refusal("serve", "--host", "127.0.0.1", "--port", laptop.port, "--no-browser")
    assert f"Port {laptop.port} is taken" in refusal

    desk = laptop.api(first_round.api_token)

    def send(content):
        headers = desk.headers | {"Accept-Language": "en"}
        # Under Wine only the cap on memory ends a costly file, which is slow on a core that is shared.
        return requests.post(f"{desk.root}photos/add/", content, headers=headers, timeout=600)

    with laptop.serving():
        assert [send(sound).status_code for sound in (plain_image(), pdf(STROKE))] == [202, 202]
        # It passes the cap on memory. Wine does not tell another process's time.
        assert "too much memory or time" in send(pdf(STROKE * 10**7)).json()["detail"]
