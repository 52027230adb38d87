"""Where a download is put together, and what every step needs."""

import os
import shutil
import subprocess
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from games.photos.model import NETWORK
from jarnac_site import __version__

NAME = "Jarnac Festival"


class BuildFailed(Exception):
    pass


@dataclass(frozen=True)
class Workshop:
    scratch: Path
    compresses: bool = True

    @property
    def folder(self) -> Path:
        """The folder that the organiser gets."""
        return self.scratch / NAME

    @property
    def program(self) -> Path:
        """The folder that holds Python and the libraries, which is Python's prefix."""
        return self.folder / "program"

    @property
    def tools(self) -> Path:
        return self.folder / "outils - tools"

    @property
    def model(self) -> Path:
        return self.program / "share" / "jarnac" / "photo-model"

    @property
    def has_model(self) -> bool:
        return (self.model / NETWORK).is_file()

    def product(self, system: str, ending: str) -> Path:
        lack = "" if self.has_model else "-no-photo-model"
        return self.scratch / f"jarnac-festival-{__version__}-{system}{lack}{ending}"


def step(doing: str) -> None:
    print(doing, flush=True)


def run(*command: str | Path, variables: Mapping[str, str] | None = None) -> None:
    if subprocess.call(command, env={**os.environ, **(variables or {})}):
        raise BuildFailed(f"{Path(command[0]).name} failed.")


def copy(source: Path, target: Path) -> None:
    """Copy a file, making the target's folder if needed. A symbolic link stays a link."""
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy2(source, target, follow_symlinks=False)


def write(target: Path, text: str, encoding: str = "utf-8", newline: str = "\n") -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(text, encoding=encoding, newline=newline)


def remove(paths: Iterable[Path]) -> None:
    for path in list(paths):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if not path.is_dir())


def refuse(what: str, faults: Iterable[str]) -> None:
    if listed := "".join(f"\n  {fault}" for fault in faults):
        raise BuildFailed(f"{what}:{listed}")
