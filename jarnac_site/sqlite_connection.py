"""A connection to SQLite that reports a garbled definition of a table as the damage that it is."""

import sqlite3
from typing import Any


class Connection(sqlite3.Connection):
    """SQLite's error quotes the garbled bytes, so Python fails to decode it, and raises that instead."""

    def execute(self, *arguments: Any) -> sqlite3.Cursor:
        try:
            return super().execute(*arguments)
        except UnicodeDecodeError as error:
            damage = sqlite3.DatabaseError("malformed database schema")
            damage.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
            raise damage from error
