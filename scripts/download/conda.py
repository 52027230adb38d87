"""Python for another system, from conda-forge."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from scripts.build_download import PYTHON
from scripts.download.workshop import copy, run, step

# Modules that nothing uses, and that would bring Tk, ncurses or the GPL's readline with them.
UNUSED_EXTENSIONS = ("_test", "_ctypes_test", "_xx", "xx", "_tkinter", "_curses", "_dbm", "readline")


@dataclass(frozen=True)
class CondaPackage:
    name: str
    version: str
    licence: str
    url: str
    # The package as published. In an environment, micromamba rewrites binaries and breaks their signatures.
    folder: Path


class CondaPython:
    """Python's conda package and its dependencies. `used` holds those from which a file was taken."""

    def __init__(self, platform: str, scratch: Path, variables: Mapping[str, str] | None = None) -> None:
        step(f"Fetching Python {PYTHON} for {platform}")
        prefix = scratch / platform
        options = "-qy", "--no-pyc", "--override-channels", "--channel=conda-forge", f"--platform={platform}"
        run("micromamba", "create", *options, "-p", prefix, f"python={PYTHON}", variables=variables)
        records = (json.loads(path.read_bytes()) for path in sorted(prefix.glob("conda-meta/*.json")))
        self._packages = [
            CondaPackage(
                one["name"], one["version"], one["license"], one["url"], Path(one["extracted_package_dir"])
            )
            for one in records
        ]
        self.folder = self.folder_of("python")
        self.used: set[CondaPackage] = set()

    def folder_of(self, name: str) -> Path:
        return next(package.folder for package in self._packages if package.name == name)

    def find(self, pattern: str) -> list[Path]:
        return [path for package in self._packages for path in sorted(package.folder.glob(pattern))]

    def take(self, source: Path, folder: Path) -> Path:
        """Copy a file into a folder. For a symbolic link, also copy the file that it points to."""
        self.used |= {package for package in self._packages if source.is_relative_to(package.folder)}
        if not (folder / source.name).exists():
            copy(source, folder / source.name)
        if source.is_symlink():
            self.take(source.parent / source.readlink(), folder)
        return folder / source.name

    def take_extensions(self, pattern: str, folder: Path) -> None:
        for extension in self.find(pattern):
            if not extension.name.startswith(UNUSED_EXTENSIONS):
                self.take(extension, folder)
