"""Copy the latest writes from SQLite's side file into the database's own, without ever racing a writer.

From 3.7.0 to 3.51.2, SQLite can lose a commit that is made just as a checkpoint starts: the "WAL-reset bug"
of sqlite.org/wal.html. So the settings turn its automatic checkpoints off, and ours shut the writers out.
The one that it makes on closing is safe: it needs the file's exclusive lock, so no other connection is open.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

PATIENCE_SECONDS = 1


def checkpoint(path: Path) -> None:
    """Make a checkpoint, or leave it to the next call if a long write is under way or the disk fails.

    One connection holds the write lock while another copies. `wal_checkpoint(FULL)` would not do: it keeps
    the desk waiting for slow readers, and goes ahead without the lock once it tires of waiting for it.
    """
    if not path.is_file():
        return
    with (
        suppress(sqlite3.Error, UnicodeDecodeError),
        closing(sqlite3.connect(path, timeout=PATIENCE_SECONDS)) as holder,
        closing(sqlite3.connect(path, timeout=PATIENCE_SECONDS)) as copier,
    ):
        copier.executescript("PRAGMA synchronous=FULL; PRAGMA fullfsync=ON")
        holder.execute("BEGIN IMMEDIATE")
        copier.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
