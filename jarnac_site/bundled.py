"""The `jarnac` command of a download, whose own folder may be read-only and is replaced by each version."""

import os
import sys
from pathlib import Path

from games.photos.model import find_model
from jarnac_site import cli
from jarnac_site.environment import data_folder

READER_INSTALLER = Path("outils - tools", "Lecteur de photos - Photo reader")


def main() -> None:
    sys.argv[0], program = "jarnac", Path(sys.prefix)
    if sys.platform == "win32":
        # jarnac.exe takes commands, and the server's other processes need a plain Python.
        sys.executable = sys._base_executable = str(program / "python.exe")  # type: ignore[attr-defined]
    prepare_photo_reader(program.parent)
    cli.main()


def prepare_photo_reader(download: Path) -> None:
    installer = (download / READER_INSTALLER).with_suffix(".cmd" if sys.platform == "win32" else ".command")
    os.environ["JARNAC_READER_INSTALLER"] = str(installer)
    if not find_model():
        os.environ.setdefault("JARNAC_PHOTO_MODEL_DIR", str(data_folder() / "photo-model"))
