"""Replaces Python source with bytecode: half as many files, and nothing to write in a read-only folder."""

import compileall
import py_compile
import zipfile
from pathlib import Path

from scripts.download.workshop import BuildFailed, remove, step

READ_AS_TEXT = "cv2/config*.py"
UNUSED_PACKAGES = {"ensurepip", "idlelib", "site-packages", "test", "tkinter", "turtledemo", "venv"}


def zip_standard_library(source: Path, target: Path, scratch: Path) -> None:
    """Compile the standard library into one ZIP, which unpacks much faster than a thousand files.

    It is not compressed, since Python may need it before zlib is loaded.
    """
    step("Compiling the standard library")
    target.parent.mkdir(parents=True, exist_ok=True)
    compiled = scratch / "module.pyc"
    with zipfile.ZipFile(target, "w") as archive:
        for module in sorted(source.rglob("*.py")):
            name = module.relative_to(source)
            if name.parts[0] not in UNUSED_PACKAGES:
                py_compile.compile(str(module), str(compiled), str(name), doraise=True)
                archive.write(compiled, name.with_suffix(".pyc"))


def compile_libraries(folder: Path) -> None:
    step("Compiling the libraries")
    if not compileall.compile_dir(folder, quiet=1, legacy=True, stripdir=folder, workers=0):
        raise BuildFailed("A library does not compile.")
    remove({*folder.rglob("*.py")} - {*folder.glob(READ_AS_TEXT)})
