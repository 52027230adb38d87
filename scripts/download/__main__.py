"""Builds one download, and says where it is and what it lacks."""

import shutil
import sys
from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.build_download import parse_options
from scripts.download import photo_model
from scripts.download.macos.build import build_for_macos
from scripts.download.windows.build import build_for_windows
from scripts.download.workshop import BuildFailed, Workshop

BUILDERS = {"windows": build_for_windows, "macos": build_for_macos}


def build(options: Namespace, scratch: Path) -> None:
    shop = Workshop(scratch, compresses=not options.uncompressed)
    why_no_model = "--no-model" if options.no_model else photo_model.obtain(shop.model, options.model)
    options.output.mkdir(parents=True, exist_ok=True)
    for made in BUILDERS[options.system](shop):
        delivered = Path(shutil.move(made, options.output / made.name))
        print(f"{delivered}  {delivered.stat().st_size / 10**6:.0f} MB")
    if options.system == "macos":
        print("\nNEVER RUN: its binaries were checked, but no Mac has started it.")
    if why_no_model:
        print(photo_model.warning(why_no_model))


if __name__ == "__main__":
    try:
        with TemporaryDirectory(prefix="jarnac-download-") as folder:
            build(parse_options(), Path(folder))
    except BuildFailed as error:
        sys.exit(str(error))
