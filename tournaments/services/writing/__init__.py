"""The one path that every write takes. A service opens it with `changing`, and is given a `Change`."""

from tournaments.services.writing.actors import APPLICANT, COMMAND, JOB, TABLE, Actor
from tournaments.services.writing.change import Change
from tournaments.services.writing.frame import (
    WATCHERS,
    changing,
    changing_festival,
    locked,
    note_what_follows,
    tournament_written,
)
from tournaments.services.writing.revisions import renew_every_revision

__all__ = [
    "APPLICANT",
    "COMMAND",
    "JOB",
    "TABLE",
    "WATCHERS",
    "Actor",
    "Change",
    "changing",
    "changing_festival",
    "locked",
    "note_what_follows",
    "renew_every_revision",
    "tournament_written",
]
