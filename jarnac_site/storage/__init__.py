"""The database as a whole: upgrading it, backing it up and restoring it."""
