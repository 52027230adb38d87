"""What the program does differently in a download."""

import os
import sys
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from games.photos.model import NETWORK, SETTINGS, model_folder
from jarnac_site import bundled, running
from scripts.download.workshop import Workshop, write
from tests.day import Day
from tests.programs import free_port


@pytest.fixture
def shop(tmp_path, monkeypatch):
    shop = Workshop(tmp_path)
    monkeypatch.setattr(os, "environ", {**os.environ, "JARNAC_DATA_DIR": str(tmp_path / "data")})
    os.environ.pop("JARNAC_PHOTO_MODEL_DIR", None)
    monkeypatch.setattr(sys, "prefix", str(shop.program))
    return shop


def test_a_model_that_came_with_the_download_is_used(shop):
    for name in (NETWORK, SETTINGS):
        write(shop.model / name, "")
    bundled.prepare_photo_reader(shop.folder)
    assert model_folder() == shop.model


@pytest.mark.django_db
def test_a_missing_model_is_kept_with_the_data_and_the_desk_names_what_to_double_click(shop, desk, tmp_path):
    bundled.prepare_photo_reader(shop.folder)
    assert model_folder() == (tmp_path / "data" / "photo-model").resolve()
    Day(2)
    page = desk.open("photos").text
    assert str(shop.tools / "Lecteur de photos - Photo reader") in page
    assert "run.py" not in page


@pytest.mark.django_db
def test_of_two_starts_at_once_the_slower_says_that_the_other_is_running(monkeypatch, settings, tmp_path):
    settings.DATA_DIR, command = tmp_path, "jarnac_site.management.commands.serve"
    monkeypatch.setattr(f"{command}.connection", SimpleNamespace(vendor="sqlite"))
    monkeypatch.setattr(f"{command}.addresses.listen_on", lambda host: None)
    monkeypatch.setattr(running, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(running, "running_address", lambda: None)
    with running.marked_running("http://first"), pytest.raises(CommandError, match=r"already running.*first"):
        call_command("serve", host="127.0.0.1", port=free_port(), no_browser=True)
