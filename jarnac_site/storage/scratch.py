"""Give temporary folders inside the data folder, and delete those that a killed program left."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from django.conf import settings


def _root() -> Path:
    return Path(settings.DATA_DIR, "scratch")


@contextmanager
def scratch_folder() -> Iterator[Path]:
    _root().mkdir(mode=0o700, exist_ok=True)
    with TemporaryDirectory("", f"{os.getpid()}-", _root(), ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def sweep_scratch() -> None:
    for folder in _root().glob("*-*"):
        owner = folder.name.partition("-")[0]
        if owner.isdecimal() and not psutil.pid_exists(int(owner)):
            shutil.rmtree(folder, ignore_errors=True)
