"""The Mac's scripts under this system's `sh`, around a stand-in for its Python."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from scripts.download.macos.build import write_scripts
from scripts.download.workshop import Workshop, write
from tests.programs import wait_for

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no sh")

PYTHON = """#!/bin/sh
shift 3
trap 'sleep 0.2; echo last backup; exit' INT HUP
echo "jarnac $* [$PYTHONPATH]"
while [ "$2" = --stay ]; do sleep 0.05; done
[ "$2" != --fail ]
"""


@pytest.fixture
def shop(tmp_path, monkeypatch):
    (tmp_path / "Éloïse" / "Desktop").mkdir(parents=True)
    monkeypatch.setenv("HOME", str(tmp_path / "Éloïse"))
    monkeypatch.setenv("PYTHONPATH", "another Python’s")
    write_scripts(shop := Workshop(tmp_path / "Fête du jeu"))
    write(shop.program / "bin" / "python3", PYTHON)
    (shop.program / "bin" / "python3").chmod(0o755)
    return shop


def said(*command):
    return subprocess.run(command, input="\n", capture_output=True, encoding="utf-8", timeout=60).stdout


def as_in_a_terminal():
    """Tests that run in the background inherit ignored signals, which a shell cannot trap."""
    os.setsid()
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


@contextmanager
def serving(launcher):
    command = [launcher, "--stay"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, encoding="utf-8", preexec_fn=as_in_a_terminal
    ) as server:
        try:
            wait_for(lambda: server.stdout.readline().startswith("jarnac serve"))
            yield server
        finally:
            if server.poll() is None:
                os.killpg(server.pid, signal.SIGKILL)


def test_the_launcher_warns_ignores_another_python_and_keeps_an_error_on_screen(shop):
    launcher = shop.folder / "Jarnac Festival.command"
    assert said(launcher).endswith(
        "never been run on a Mac. Rehearse before the tournament.\n\njarnac serve []\n"
    )
    assert said(launcher, "--fail").endswith("Press Enter to close.\n")
    assert said(shop.tools / "Lecteur de photos - Photo reader.command") == "jarnac install_photo_model []\n"
    shutil.rmtree(shop.program)
    assert "“program” is missing" in said(launcher)


@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_the_launcher_waits_for_the_last_backup(shop, name):
    with serving(shop.folder / "Jarnac Festival.command") as server:
        os.killpg(server.pid, getattr(signal, name))
        assert server.wait(60) == 0
        assert server.stdout.read() == "last backup\n"


def test_installing_replaces_an_older_version_unless_it_is_running(shop, tmp_path):
    installer, shortcut = (
        shop.tools / "Installer - Install.command",
        tmp_path / "Éloïse/Desktop/Jarnac Festival.command",
    )
    write(stale := tmp_path / "Éloïse/Applications/Jarnac Festival/program/stale", "")
    assert "is installed" in said(installer)
    assert not stale.exists()
    shutil.move(shop.folder, tmp_path / "moved")
    with serving(shortcut):
        refusal = said(tmp_path / "moved" / installer.relative_to(shop.folder))
    assert "is running" in refusal
