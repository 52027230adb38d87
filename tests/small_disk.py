"""A real disk of a few megabytes, which a test can fill or make read-only. Only its own commands see it."""

import os
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from tests.programs import find


class SmallDisk:
    def __init__(self, folder, holder, enter):
        self.folder, self.prefix = folder, enter
        self.seen_from_outside = Path(f"/proc/{holder.pid}/root{folder}")

    def fill(self):
        with suppress(OSError), (self.seen_from_outside / "filler").open("ab", buffering=0) as file:
            while True:
                file.write(bytes(4096))

    def make_read_only(self):
        subprocess.run([*self.prefix, "mount", "-o", "remount,bind,ro", self.folder], check=True)


@contextmanager
def small_disk(folder, megabytes=8):
    folder.mkdir()
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    script = f'mount -t tmpfs -o size={megabytes}m none "$0" && echo ready && exec cat'
    command = [find("unshare"), "-m" if is_root else "-rm", "sh", "-c", script, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this system lets no test mount a disk of its own")
        as_its_user = [] if is_root else ["-U", "--preserve-credentials"]
        yield SmallDisk(folder, holder, [find("nsenter"), "-t", str(holder.pid), "-m", *as_its_user])
