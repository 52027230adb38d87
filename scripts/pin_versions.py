"""Refresh constraints.txt, then check that each pin has a wheel for every laptop. It needs `pip install uv`.

python -m scripts.pin_versions                           follow the requirements, and move no other pin
python -m scripts.pin_versions --upgrade                 move every pin to its latest release
python -m scripts.pin_versions --upgrade-package django  move one
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from itertools import product

from run import NEWEST_PYTHON, OLDEST_PYTHON, PHOTOS, PINS, ROOT

PYTHONS = [f"3.{minor}" for minor in range(OLDEST_PYTHON[1], NEWEST_PYTHON[1] + 1)]
PLATFORMS = [
    "x86_64-pc-windows-msvc",
    "aarch64-apple-darwin",
    "x86_64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]


def resolves(*options: str) -> bool:
    places = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    uv = shutil.which("uv", path=places) or sys.exit("uv is not installed: pip install uv")
    command = [uv, "pip", "compile", "--quiet", "--only-binary=:all:", "requirements.txt", *options]
    return subprocess.call(command, cwd=ROOT, stdout=subprocess.DEVNULL) == 0


def has_wheels(python: str, platform: str) -> bool:
    laptop = f"--constraints={PINS}", f"--python-version={python}", f"--python-platform={platform}"
    # OpenCV's wheels for Intel Macs need a later macOS than the one that uv assumes.
    with_photos = platform != "x86_64-apple-darwin"
    return resolves(*laptop, *([PHOTOS] if with_photos else []))


def main() -> None:
    everywhere = "--universal", f"--python-version={PYTHONS[0]}"
    form = "--annotation-style=line", "--custom-compile-command=python -m scripts.pin_versions"
    if not resolves(
        "requirements-dev.txt", PHOTOS, *everywhere, *form, f"--output-file={PINS}", *sys.argv[1:]
    ):
        sys.exit(1)
    lacking = [
        f"Python {python} on {platform}"
        for python, platform in product(PYTHONS, PLATFORMS)
        if not has_wheels(python, platform)
    ]
    if lacking:
        sys.exit(f"A pin has no wheel for: {', '.join(lacking)}")


if __name__ == "__main__":
    main()
