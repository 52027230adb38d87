"""What earlier files said of a member, kept as digests in `Member.filed`.

They tell a change that a file brings from a difference that was made, or accepted, here.
"""

import hashlib
from collections.abc import Mapping

from tournaments.selectors.entrants.entries import PRIVATE_DETAILS
from tournaments.transfer.tournament_file.tables import FileRow

FIELDS = ("name", "club", "licence_check", *PRIVATE_DETAILS)
# By field, the digest of each value that a file gave.
Marks = Mapping[str, list[str]]


def unseen(marks: Marks, row: FileRow) -> set[str]:
    """The fields to which no earlier file gave this value."""
    return {name for name, mark in _marks_of(row).items() if mark not in marks.get(name, ())}


def with_row(marks: Marks, row: FileRow) -> dict[str, list[str]]:
    added = {name: sorted({*marks.get(name, ()), mark}) for name, mark in _marks_of(row).items()}
    return {**marks, **added}


def _marks_of(row: FileRow) -> dict[str, str]:
    # Too short to give away a name that is erased later.
    return {name: hashlib.sha256(str(row[name]).encode()).hexdigest()[:5] for name in FIELDS if name in row}
