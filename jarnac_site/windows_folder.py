"""Choose the data folder on Windows, and keep it out of AppData for the Microsoft Store's Python.

Windows redirects what that Python writes there into its own package. No other program sees it, and
uninstalling that Python erases it. So its data lives in the user's own folder, where the download looks too.
"""

import os
import shutil
import sqlite3
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

from filelock import FileLock

DATABASE = "jarnac.sqlite3"
# Not "jarnac-festival", which a clone of the program may be called.
OUTSIDE_APPDATA = "jarnac-festival-data"
# A copied site holds this file, which names the folder it came from, so that it is not copied twice.
ORIGIN = "carried-from"


def chosen_folder(usual: Path) -> Path:
    """Choose between the usual folder and the user's own, having copied any site that is at risk."""
    safe = Path.home() / OUTSIDE_APPDATA
    for source in _sites_at_risk(usual):
        if not _was_carried(source):
            try:
                _carry(source, safe)
            except OSError:
                # Its server is running, or the disk is full. The next start tries again.
                if not _holds_data(safe) and (_is_store_python() or not _has_tournaments(usual)):
                    return source
    if _is_store_python():
        return safe
    keeps_its_own = not _holds_data(safe) or (_has_tournaments(usual) and not _was_carried(usual))
    return usual if keeps_its_own else safe


def other_sites(usual: Path, in_use: Path) -> list[Path]:
    """Return the other data folders that hold tournaments, so that the organiser can be told of them."""
    folders = [folder.resolve() for folder in (usual, *_safe_folders())]
    if in_use not in folders:
        return []
    return [one for one in folders if one != in_use and not _was_carried(one) and _has_tournaments(one)]


def _is_store_python() -> bool:
    return "windowsapps" in sys.base_prefix.lower()


def _sites_at_risk(usual: Path) -> list[Path]:
    """List the data folders of the Store's Pythons: those with tournaments first, then the latest used."""
    redirected = usual.parent.glob(
        f"Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/{usual.name}"
    )
    sites = [folder for folder in redirected if _holds_data(folder)]
    if not sites and _is_store_python() and _holds_data(usual):
        # The download made it. The files that this Python would add to it could be redirected.
        return [usual]
    return sorted(sites, key=lambda site: (_has_tournaments(site), _last_written(site)), reverse=True)


def _last_written(site: Path) -> float:
    return max(file.stat().st_mtime for file in (site / DATABASE, *site.glob("backups/*")) if file.exists())


def _holds_data(folder: Path) -> bool:
    return (folder / DATABASE).exists() or any(folder.glob("backups/*"))


def _has_tournaments(folder: Path) -> bool:
    """Whether a folder's database holds a tournament. One that cannot be read is taken to hold some."""
    if not (database := folder / DATABASE).exists():
        return _holds_data(folder)
    try:
        with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
            return bool(connection.execute("SELECT 1 FROM tournaments_festival LIMIT 1").fetchall())
    except (sqlite3.Error, UnicodeDecodeError):
        return True


def _safe_folders() -> list[Path]:
    found = Path.home().glob(f"{OUTSIDE_APPDATA}*")
    return sorted(folder for folder in found if not folder.suffix)


def _was_carried(source: Path) -> bool:
    origins = (folder / ORIGIN for folder in _safe_folders())
    return any(
        file.is_file() and Path(file.read_text(encoding="utf-8")) == source.resolve() for file in origins
    )


def _carry(source: Path, safe: Path) -> None:
    """Copy a data folder to a safe place. The copy gets its final name only once it is whole."""
    unfinished = safe.with_suffix(".part")
    with FileLock(safe.with_suffix(".lock")):
        if _was_carried(source):
            return
        shutil.rmtree(unfinished, ignore_errors=True)
        try:
            with FileLock(source / "server.lock", timeout=0):
                passing = shutil.ignore_patterns("*.lock", "*-shm", "scratch")
                shutil.copytree(source, unfinished, ignore=passing, copy_function=_copy_to_the_disk)
            (unfinished / ORIGIN).write_text(str(source.resolve()), encoding="utf-8")
            unfinished.rename(_free_name(safe))
        finally:
            shutil.rmtree(unfinished, ignore_errors=True)


def _free_name(safe: Path) -> Path:
    """Choose a copy's name: the safe folder's, or another if a site is there. An unused one is moved."""
    spare = next(path for n in count(2) if not (path := safe.with_name(f"{safe.name}-{n}")).exists())
    if _holds_data(safe):
        return spare
    if safe.exists():
        safe.rename(spare)
    return safe


def _copy_to_the_disk(source: str, target: str) -> None:
    with Path(source).open("rb") as original, Path(target).open("wb") as copy:
        shutil.copyfileobj(original, copy)
        copy.flush()
        os.fsync(copy.fileno())
    shutil.copystat(source, target)
