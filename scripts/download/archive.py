"""Writes a download's ZIP, keeping executable bits and symbolic links."""

import os
import stat
import zipfile
from collections import Counter
from pathlib import Path

from scripts.download.workshop import Workshop, files_in, refuse, step

# Windows's own unzipping stops at 260 characters, and the rest is for the folder that it unpacks into.
LONGEST_PATH = 160
MADE_ON_UNIX = 3


def write_zip(shop: Workshop, target: Path) -> Path:
    step("Writing the ZIP")
    names = {path: str(path.relative_to(shop.scratch)) for path in files_in(shop.folder)}
    spellings = Counter(name.lower() for name in names.values())
    refuse("These names differ only by case", (name for name, count in spellings.items() if count > 1))
    refuse("These paths are too long", (name for name in names.values() if len(name) > LONGEST_PATH))
    method = zipfile.ZIP_DEFLATED if shop.compresses else zipfile.ZIP_STORED
    with zipfile.ZipFile(target, "w") as archive:
        for path, name in names.items():
            entry = zipfile.ZipInfo.from_file(path, name, strict_timestamps=False)
            entry.create_system, entry.external_attr = MADE_ON_UNIX, _mode(path) << 16
            content = os.fsencode(path.readlink()) if path.is_symlink() else path.read_bytes()
            archive.writestr(entry, content, method)
    return target


def _mode(path: Path) -> int:
    if path.is_symlink():
        return stat.S_IFLNK | 0o755
    return stat.S_IFREG | (0o755 if path.stat().st_mode & stat.S_IXUSR else 0o644)
