"""The program's own wheel and its libraries, for another system, at the pinned versions."""

import re
import sys
from collections.abc import Mapping
from pathlib import Path

from scripts.build_download import PINNED, PINS, PYTHON, ROOT
from scripts.download.workshop import remove, run, step

UV = Path(sys.executable).with_name("uv")
LANGUAGES = {"en", "fr"}
UNUSED = (
    *("bin", ".lock", "*.dist-info/direct_url.json", "*.dist-info/uv_*.json"),
    *("**/*.pyi", "**/*.po", "numpy/**/tests", "numpy/_core/include", "numpy/f2py"),
    *("django/contrib/gis", "django/contrib/admin/static", "rest_framework/static"),
    # OpenCV loads it only to open a video.
    "cv2/opencv_videoio_ffmpeg*.dll",
)


def install_libraries(
    folder: Path, platform: str, scratch: Path, variables: Mapping[str, str] | None = None
) -> None:
    step("Installing the program and its libraries")
    wheels, python = scratch / "wheels", f"--python={sys.executable}"
    run(
        UV,
        "build",
        "-q",
        python,
        "--wheel",
        f"--directory={ROOT}",
        f"--build-constraints={PINS}",
        "-o",
        wheels,
    )
    (wheel,) = wheels.glob("*.whl")
    system = f"--python-platform={platform}", f"--python-version={PYTHON}", "--only-binary=:all:"
    # On a Mac too, since conda's Python looks for time zones in the folder where it was built.
    (time_zones,) = re.findall(r"^tzdata==\S+", (ROOT / PINS).read_text(encoding="utf-8"), re.MULTILINE)
    wanted = *PINNED, f"{wheel}[photos]", time_zones
    run(UV, "pip", "install", "-q", python, *system, "--target", folder, *wanted, variables=variables)
    _remove_the_unused(folder)


def _remove_the_unused(folder: Path) -> None:
    for pattern in UNUSED:
        remove(folder.glob(pattern))
    remove(
        path.parent for path in folder.glob("**/locale/*/LC_MESSAGES") if path.parent.name not in LANGUAGES
    )
