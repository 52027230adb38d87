"""The version is defined once, and shown wherever someone may need it."""

import re
import subprocess
import sys

import pytest
from django.urls import reverse

from jarnac_site import __version__
from tests.day import Day
from tests.laptop import ROOT, Laptop
from tests.released.old_sites import FORMATS


def test_the_version_heads_the_changelog_and_starts_with_the_number_of_the_latest_format():
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    assert re.search(r"^## (\S+)", changelog, re.MULTILINE)[1] == __version__
    assert re.fullmatch(rf"{max(int(folder.name) for folder in FORMATS)}\.\d+\.\d+", __version__)


@pytest.mark.parametrize("arguments", [["--version"], ["version"], ["export", "--version"]])
def test_the_command_prints_the_programs_version_and_not_djangos(tmp_path, arguments):
    assert Laptop(tmp_path).run(*arguments) == f"{__version__}\n"


def test_run_py_prints_the_version_and_installs_nothing(tmp_path):
    (tmp_path / "jarnac_site").mkdir()
    for name in ("run.py", "jarnac_site/__init__.py"):
        (tmp_path / name).write_bytes((ROOT / name).read_bytes())
    printed = subprocess.check_output([sys.executable, tmp_path / "run.py", "--version"], text=True)
    assert (printed, (tmp_path / ".venv").exists()) == (f"{__version__}\n", False)


@pytest.mark.django_db
@pytest.mark.parametrize("language", ["fr", "en"])
def test_staff_pages_and_the_apis_schema_show_the_version(admin_client, language):
    Day(2)
    for path in (reverse("account"), reverse("backups"), reverse("desk:players", args=["open"])):
        page = admin_client.get(path, headers={"Accept-Language": language}).text
        assert f"Jarnac Festival, version {__version__}" in page.partition("<footer")[2]
    assert admin_client.get("/api/v1/schema/?format=json").json()["info"]["version"] == __version__
