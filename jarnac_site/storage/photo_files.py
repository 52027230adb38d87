"""Keep the photos of automatic backups in a folder beside them, so that all the backups share one copy.

Such a backup holds each photo's SHA-256 in place of its image, and the photo's file is named after that
digest. So a file that was cut short or altered is never taken for the photo, and a file from any other folder
of backups will do.
"""

import errno
import hashlib
import os
import re
import sqlite3
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from types import MappingProxyType

from games.whole_files import write_whole
from jarnac_site.storage.sqlite_files import is_damage, open_untouched

FOLDER = "jarnac-photos"
IMAGES = "tournaments_photoimage"
# A backup without its photos renames that table to this, so that it is never taken for a whole database.
DIGESTS = "photos_in_a_folder"
_NAME = re.compile(r"[0-9a-f]{64}\.jpg")

# Photos by their digest. Each is the image itself, or a file that holds it.
Photos = Mapping[bytes, bytes | Path]
NO_PHOTOS: Photos = MappingProxyType({})


def digest_of(image: bytes) -> bytes:
    return hashlib.sha256(image).digest()


def sound_files(beside: Path) -> dict[bytes, Path]:
    """Find the photos that a folder of backups holds, by digest. A file is read again only if it changes."""
    found = {}
    for digest, path in _files(beside).items():
        with suppress(OSError):
            status = path.stat()
            if _digest_of_file(path, status.st_size, status.st_mtime_ns) == digest:
                found[digest] = path
    return found


def digests_in(backup: Path) -> set[bytes]:
    """List the photos that a backup needs beside it. A whole backup needs none."""
    try:
        with closing(open_untouched(backup)) as database:
            if not has_digests(database):
                return set()
            return {digest for (digest,) in database.execute(f"SELECT CAST(content AS BLOB) FROM {DIGESTS}")}
    except sqlite3.Error as error:
        if is_damage(error):
            return set()
        raise OSError(errno.EIO, str(error), str(backup)) from error


def has_digests(database: sqlite3.Connection) -> bool:
    return bool(database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", [DIGESTS]).fetchall())


def lacking(photos: Photos, beside: Path) -> Photos:
    there = sound_files(beside)
    return {digest: source for digest, source in photos.items() if digest not in there}


def size_of(photos: Photos) -> int:
    return sum(one.stat().st_size if isinstance(one, Path) else len(one) for one in photos.values())


def write_files(photos: Photos, beside: Path) -> None:
    for digest, source in photos.items():
        image = source.read_bytes() if isinstance(source, Path) else source
        path = _file_for(digest, beside)
        if digest_of(image) != digest:
            raise OSError(errno.EIO, os.strerror(errno.EIO), str(path))
        path.parent.mkdir(mode=0o700, exist_ok=True)
        write_whole(image, path, private=True)


def delete_unused(beside: Path, backups: Iterable[Path], *, spares: Iterable[bytes]) -> None:
    """Delete the photos that none of these backups needs, except those whose digest is in `spares`.

    If a backup cannot be read, nothing is deleted this time.
    """
    files = _files(beside)
    unused = files.keys() - spares
    with suppress(OSError):
        for backup in backups:
            if unused:
                unused -= digests_in(backup)
        for digest in unused:
            files[digest].unlink(missing_ok=True)


def put_back(copy: sqlite3.Connection, folders: list[Path]) -> None:
    """Put the images back into a copy of a backup. One that is in none of these folders is left empty."""

    def image_of(digest: bytes) -> bytes:
        return next(filter(None, (_read(_file_for(digest, one), digest) for one in folders)), b"")

    copy.create_function("image_of", 1, image_of)
    copy.execute(f"UPDATE {DIGESTS} SET content = image_of(CAST(content AS BLOB))")
    copy.execute(f"ALTER TABLE {DIGESTS} RENAME TO {IMAGES}")


def _file_for(digest: bytes, beside: Path) -> Path:
    return beside / FOLDER / f"{digest.hex()}.jpg"


def _files(beside: Path) -> dict[bytes, Path]:
    with suppress(OSError):
        paths = (beside / FOLDER).iterdir()
        return {bytes.fromhex(path.stem): path for path in paths if _NAME.fullmatch(path.name)}
    return {}


def _read(path: Path, digest: bytes) -> bytes:
    with suppress(OSError):
        if digest_of(image := path.read_bytes()) == digest:
            return image
    return b""


@cache
def _digest_of_file(path: Path, _size: int, _changed_at: int) -> bytes:
    return digest_of(path.read_bytes())
