"""A Windows laptop under Wine, as `.ci/windows` has prepared it."""

import json
import os
import re
import socket
import sqlite3
import subprocess
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from tests.laptop import Laptop, SiteSession
from tests.programs import is_listening, wait_for

WINE = "/usr/lib/wine/wine64"
HERE = Path(__file__).parent
LAUNCHER = "Jarnac Festival.exe"
# Wine is slow, and shares its core with other checks.
PATIENCE = 600


def prepared(name):
    return Path(os.environ.get(name) or pytest.fail(f"{name} is not set: run these tests with .ci/windows"))


def built(pattern):
    (path,) = prepared("JARNAC_WINDOWS_DIST").glob(pattern)
    return path


def drive_c():
    return prepared("WINEPREFIX") / "drive_c"


def profile():
    return drive_c() / "users" / os.environ["USER"]


def usual_data_folder():
    return profile() / "AppData" / "Local" / "jarnac-festival"


def windows_path(path):
    named = f"C:/{path.relative_to(drive_c())}" if path.is_relative_to(drive_c()) else f"Z:{path}"
    return named.replace("/", "\\")


def scores_in(backup):
    with closing(sqlite3.connect(backup)) as database:
        return [
            score for (score,) in database.execute("SELECT first_score FROM tournaments_result ORDER BY id")
        ]


class WindowsLaptop(Laptop):
    """It runs the unpacked download, unless `starter` is given another way to serve."""

    def __init__(self, folder, download):
        self.python, self.starter = windows_path(download / "program" / "python.exe"), [download / LAUNCHER]
        program = WINE, windows_path(download / "program" / "jarnac.exe")
        # A program that does nothing stands for the browser.
        super().__init__(folder, program, JARNAC_DATA_DIR=windows_path(folder), BROWSER="hostname.exe")
        self.variables["LAPTOP"] = self.address
        # The download starts with no model, and its test then puts one in the data folder.
        self.variables.pop("JARNAC_PHOTO_MODEL_DIR", None)
        if folder == usual_data_folder():
            del self.variables["JARNAC_DATA_DIR"]

    def attempt(self, *arguments, **options):
        return super().attempt(*arguments, stdin=subprocess.DEVNULL, **options)

    def wine(self, *command, typed=""):
        """Through pipes, since Python under Wine cannot write to a file that it was handed."""
        return subprocess.run(
            [WINE, *(windows_path(part) if isinstance(part, Path) else part for part in command)],
            env=self.variables,
            input=typed,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE,
        )

    def stored(self, table):
        """Read from outside Wine, where a command starts in a quarter of the time. Nothing may be running."""
        return Laptop(self.folder).table("open", table)

    def processes(self):
        """Those of this laptop. Wine gives them no parent to be found by."""
        return [
            process
            for process in psutil.process_iter(["name", "cmdline"], ad_value="")
            if process.info["name"].lower().startswith(("python", "jarnac")) and self._is_its_own(process)
        ]

    def _is_its_own(self, process):
        with suppress(psutil.Error):
            return process.environ().get("LAPTOP") == self.address

    def has_a_helper(self):
        return any("--multiprocessing-fork" in process.info["cmdline"] for process in self.processes())

    def kill_the_server(self):
        """It alone, as the Task Manager would."""
        (server,) = (one for one in self.processes() if one.name() == "jarnac.exe")
        server.kill()

    @contextmanager
    def window(self, *command):
        log = drive_c() / f"window-{len(list(drive_c().glob('window-*')))}.log"
        log.write_text("")
        parts = (windows_path(part) if isinstance(part, Path) else part for part in command)
        with Window(
            [WINE, self.python, windows_path(HERE / "console.py"), windows_path(log), *parts],
            env=self.variables,
            cwd=drive_c(),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        ) as window:
            window.log = log
            try:
                yield window
            finally:
                print(window.text)
                if window.poll() is None:
                    window.kill()

    def double_clicked(self):
        """But on loopback."""
        return self.window(*self.starter, "--host", "127.0.0.1", "--port", str(self.port))

    @contextmanager
    def serving(self):
        try:
            with self.double_clicked() as window:
                wait_for(lambda: window.is_over or is_listening(self.port), PATIENCE)
                assert not window.is_over
                yield window
                if window.poll() is None:
                    assert window.do("Ctrl+C") == 0
                wait_for(lambda: not self.processes(), 10)
                assert not is_listening(self.port)
                assert "Traceback" not in window.text
        finally:
            for process in self.processes():
                with suppress(psutil.NoSuchProcess):
                    process.kill()

    def owner(self, window):
        return SiteSession(self.address, window.path("link").removeprefix("/link/"))

    @contextmanager
    def phone_gone_in_mid_send(self):
        """It keeps a stopping server for as long as anything can."""
        with socket.create_connection(("127.0.0.1", self.port)) as phone:
            phone.sendall(b"POST /r/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 99\r\n\r\ncode")
            yield


class Window(subprocess.Popen):
    @property
    def text(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    @property
    def is_over(self):
        return self.poll() is not None or "Press Enter to close" in self.text

    def path(self, kind):
        (found,) = re.findall(rf"/{kind}/\S+", self.text)
        return found

    def do(self, action):
        """Return the command's exit status."""
        self.communicate(f"{action}\n".encode(), timeout=60)
        return self.returncode

    def error(self):
        """What stays on screen until Enter is pressed."""
        wait_for(lambda: self.is_over, PATIENCE)
        with pytest.raises(subprocess.TimeoutExpired):
            self.wait(0.5)
        assert self.do("Enter")
        return self.text


class LaptopAtPrompt(WindowsLaptop):
    """Its commands go to `prompt.py`."""

    def __enter__(self):
        self._prompt = subprocess.Popen(
            [WINE, self.python, windows_path(HERE / "prompt.py")],
            env=self.variables,
            cwd=self.folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        return self

    def __exit__(self, *_):
        self._prompt.communicate(timeout=60)

    def attempt(self, *arguments):
        print(json.dumps(list(map(str, arguments))), file=self._prompt.stdin, flush=True)
        answer = self._prompt.stdout.readline()
        assert answer.startswith("["), answer + self._prompt.communicate(timeout=60)[0]
        return subprocess.CompletedProcess(arguments, *json.loads(answer))
