"""What a copy is made of, and what it is a copy of."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from seasons.models import Season
from tournaments.models import Festival, Tournament

Subject = Tournament | Festival | Season
INDEX = "index.html"


@dataclass(frozen=True)
class Options:
    """The organiser's choices. `address` is that of the copy's folder on the web, or empty if unknown."""

    address: str = ""
    language: str = "fr"
    may_be_indexed: bool = False


class Urgency(IntEnum):
    """How soon a changed file should be online. The lowest goes first."""

    PAIRINGS = 0
    STANDINGS = 1
    # May wait a few minutes while results come in, unless a file that is sent links to it and it is missing.
    HEAVY = 2


class Drawing(NamedTuple):
    content: bytes
    links_to: frozenset[str] = frozenset()


@dataclass(frozen=True)
class CopiedFile:
    """One file of the copy. Its `path` is relative, in ASCII, with `/` between folders.

    The same `version` means the same bytes, even after a restart. A new one may still give the same bytes.
    Only `content()` and `links_to` draw the file, so ask for them only if the version is new.
    """

    path: str
    urgency: Urgency
    version: str
    draw: Callable[[], Drawing] = field(repr=False, compare=False)

    @classmethod
    def drawn(cls, path: str, urgency: Urgency, drawing: Drawing) -> "CopiedFile":
        return cls(path, urgency, digest(drawing.content), lambda: drawing)

    def content(self) -> bytes:
        return self.draw().content

    @property
    def links_to(self) -> frozenset[str]:
        """The other files of the copy that this one needs or leads to. Links go round in circles."""
        return self.draw().links_to


def digest(*parts: object) -> str:
    return hashlib.blake2b(ascii(parts).encode(), digest_size=10).hexdigest()
