#!/usr/bin/env python3
"""Build, in dist/, a download that needs no Python. See docs/download.md."""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
PYTHON = "3.14"
PINS = "constraints.txt"
# uv would cut the file's whole path at a space.
PINNED = f"--directory={ROOT}", f"--constraints={PINS}"
# Each program, with where to get it.
FOR_ALL = {"micromamba": "see https://mamba.readthedocs.io"}
PROGRAMS = {
    "macos": FOR_ALL,
    "windows": {
        **FOR_ALL,
        "x86_64-w64-mingw32-gcc": "apt-get install gcc-mingw-w64-x86-64-win32",
        "x86_64-w64-mingw32-windres": "apt-get install binutils-mingw-w64-x86-64",
        "makensis": "apt-get install nsis",
    },
}


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=PROGRAMS)
    model = parser.add_mutually_exclusive_group()
    model.add_argument("--model", type=Path, metavar="FOLDER", help="take the photo model from this folder")
    model.add_argument("--no-model", action="store_true", help="leave the photo model out, and ask no hub")
    parser.add_argument("--output", type=Path, default=ROOT / "dist", metavar="FOLDER", help="not dist/")
    parser.add_argument("--uncompressed", action="store_true", help="quick and large, for tests")
    return parser.parse_args()


def require(programs: dict[str, str]) -> None:
    missing = [f"{name} is missing: {how}" for name, how in programs.items() if not shutil.which(name)]
    if missing:
        sys.exit("\n".join(missing))


def build_with_the_same_python() -> int:
    """Run the build on a Python of the download's own version, as only that can compile its bytecode."""
    with TemporaryDirectory(prefix="jarnac-tools-") as folder:
        tools = Path(folder, "tools")
        python = tools / "bin" / "python"
        from_conda_forge = "--no-pyc", "--override-channels", "--channel=conda-forge"
        steps: list[list[str | Path]] = [
            ["micromamba", "create", "-qy", *from_conda_forge, "-p", tools, f"python={PYTHON}", "uv"],
            [tools / "bin" / "uv", "pip", "install", "-q", "--python", python, *PINNED, "pillow", "requests"],
            [python, "-s", "-m", "scripts.download", *sys.argv[1:]],
        ]
        print(f"Fetching Python {PYTHON} and uv, to build with", flush=True)
        for step in steps:
            if status := subprocess.call(step, env=os.environ | {"PYTHONPATH": str(ROOT)}):
                print(f"Nothing was built: {Path(step[0]).name} failed, as told above.", file=sys.stderr)
                return status
    return 0


if __name__ == "__main__":
    require(PROGRAMS[parse_options().system])
    sys.exit(build_with_the_same_python())
