"""run.py with the real pip, on a project of one tiny library. The index is a folder or a closed port."""

import importlib.util
import os
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import venv
import zipfile
from importlib.metadata import metadata
from pathlib import Path

import pip
import pytest

from tests.laptop import ROOT
from tests.programs import free_port

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the environment is laid out for POSIX")

ELSEWHERE = "cp27-cp27m-win32"


class Project:
    def __init__(self, folder):
        self.folder, self.wheels = folder, folder / "wheels"
        self.wheels.mkdir(parents=True)
        shutil.copy(ROOT / "run.py", folder)
        (folder / "manage.py").write_text("import sys, tiles; print(tiles.VERSION, *sys.argv[1:])")
        (folder / "requirements.txt").write_text("tiles>=1")
        self.pin(1)
        self.publish(1, "django")
        # Lending pip to the environment saves the seconds that installing it takes.
        venv.create(folder / ".venv", symlinks=True)
        self.installed = next(folder.glob(".venv/lib/*/site-packages"))
        (self.installed / "pip").symlink_to(Path(pip.__file__).parent)
        (folder / ".venv" / "made").touch()
        unset = ("PIP_", "PYTHON")
        self.variables = {name: value for name, value in os.environ.items() if not name.startswith(unset)}
        self.variables |= {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_CACHE_DIR": "1", "no_proxy": "*"}

    def pin(self, version):
        (self.folder / "constraints.txt").write_text(f"tiles=={version}")

    def publish(self, version, name="tiles", tag="py3-none-any"):
        with zipfile.ZipFile(self.wheels / f"{name}-{version}-{tag}.whl", "w") as wheel:
            about = f"{name}-{version}.dist-info"
            wheel.writestr(f"{name}/__init__.py", f"VERSION = {version}")
            wheel.writestr(f"{about}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
            wheel.writestr(f"{about}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n")
            wheel.writestr(f"{about}/RECORD", "")

    def start(self, *arguments, is_online=True):
        online = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": self.wheels.as_uri()}
        offline = {"PIP_INDEX_URL": f"http://127.0.0.1:{free_port()}/simple", "PIP_RETRIES": "0"}
        return subprocess.run(
            [sys.executable, self.folder / "run.py", *arguments],
            env=self.variables | (online if is_online else offline),
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "Fête du jeu")


@pytest.fixture
def run_py():
    spec = importlib.util.spec_from_file_location("run", ROOT / "run.py")
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    return module


def test_the_pin_is_installed_once_and_a_new_pin_waits_for_the_internet(project):
    project.publish(1)
    project.publish(2)
    assert project.start().stdout == "1 serve\n"
    again = project.start("export", "open", is_online=False)
    assert (again.stdout, again.stderr) == ("1 export open\n", "")

    project.pin(2)
    offline = project.start(is_online=False)
    assert offline.stdout == "1 serve\n"
    assert "Starting with what is installed" in offline.stderr
    assert project.start().stdout == "2 serve\n"


def test_the_photo_reader_is_installed_when_asked_for_and_then_follows_upgrades(project):
    (project.folder / "requirements-photos.txt").write_text("lens")
    project.publish(1)
    project.publish(1, "lens", tag=ELSEWHERE)
    assert "photo reader does not exist" in project.start("install", "photos").stderr
    assert project.start().stdout == "1 serve\n"

    project.publish(1, "lens")
    assert project.start("install", "photos").stdout == "1 install_photo_model\n"
    project.publish(2, "lens")
    (project.folder / "constraints.txt").write_text("tiles==1\nlens==2")
    assert project.start().stdout == "1 serve\n"
    assert (project.installed / "lens" / "__init__.py").read_text() == "VERSION = 2"


def test_a_first_start_with_no_internet_says_so(project):
    done = project.start(is_online=False)
    assert done.returncode == 1
    assert "connexion à internet" in done.stderr
    assert "connection to the internet" in done.stderr


def test_a_pin_with_no_wheel_gives_way_to_the_range_with_a_warning(project):
    project.publish(1, tag=ELSEWHERE)
    project.publish(2)
    done = project.start()
    assert done.stdout == "2 serve\n"
    assert "The tested versions do not exist for this Python" in done.stderr


def test_with_no_wheel_nothing_is_compiled_and_the_internet_is_not_blamed(project):
    project.publish(1, tag=ELSEWHERE)
    (setup := project.folder / "setup.py").write_text(f"open({str(project.folder / 'compiled')!r}, 'w')")
    with tarfile.open(project.wheels / "tiles-1.tar.gz", "w:gz") as source:
        source.add(setup, "tiles-1/setup.py")
    done = project.start()
    assert done.returncode == 1
    assert "n’existe pas pour Python" in done.stderr
    assert "does not exist for Python" in done.stderr
    assert "internet" not in done.stderr
    assert {"compiled", ".venv"} & {path.name for path in project.folder.iterdir()} == set()


def test_any_other_failure_is_told_in_pips_words(project):
    project.publish(1)
    (project.installed / "tiles").touch()
    done = project.start()
    assert done.returncode == 1
    assert "site-packages/tiles" in done.stderr
    assert "for the reason given above" in done.stderr
    assert "internet" not in done.stderr


@pytest.mark.parametrize(
    ("platform", "python", "french", "english"),
    [
        ("win-arm64", (3, 13), "Python pour ARM64", "Python for ARM64"),
        ("win32", (3, 13), "Python 32 bits", "32-bit Python"),
        ("win-amd64", (3, 99), "3.99, qui est trop récent", "3.99, which is too new"),
        ("linux-armv7l", (3, 11), "3.11 sur linux-armv7l", "3.11 on linux-armv7l"),
    ],
)
def test_the_advice_names_the_cause_and_a_python_that_works(
    run_py, monkeypatch, platform, python, french, english
):
    with monkeypatch.context() as patch:
        patch.setattr(sysconfig, "get_platform", lambda: platform)
        patch.setattr(sys, "version_info", python)
        lines = run_py.no_wheel_advice().splitlines()
    for cause, line in zip((french, english), lines, strict=True):
        assert cause in line
        assert "Python {}.{}".format(*run_py.NEWEST_PYTHON) in line


def test_the_pythons_that_are_recommended_are_among_djangos(run_py):
    supported = metadata("django").get_all("Classifier")
    for version in (run_py.OLDEST_PYTHON, run_py.NEWEST_PYTHON):
        assert "Programming Language :: Python :: {}.{}".format(*version) in supported
