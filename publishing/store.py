"""What is published where, and how it is going. It is kept in files of the data folder, and in no table.

So no backup, `.jarnac` file, rehearsal or copy can carry a destination or its password.
"""

import json
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import asdict, dataclass, replace
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path
from typing import Any

from django.conf import settings
from filelock import FileLock

from games.whole_files import write_whole
from publishing.copy import Options, Subject
from publishing.hosts.base import SOMEONES_CHOICE, Destination, Hitch, HostTrouble, Transport
from publishing.sending.manifest import short_digest
from seasons.models import Season
from tournaments.models import Festival, Tournament

KINDS: dict[str, type[Subject]] = {"tournament": Tournament, "festival": Festival, "season": Season}


class Intent(StrEnum):
    """What the organiser last asked for."""

    OFF = "off"
    LIVE = "live"
    REMOVING = "removing"


@dataclass(frozen=True)
class Publication:
    """`owner` is our mark as of the organiser's consent. `replacing` is that of a site we may take over."""

    key: str
    name: str
    destination: Destination
    address: str
    language: str
    may_be_indexed: bool = False
    intent: Intent = Intent.OFF
    owner: str = ""
    replacing: str | None = None
    # Renewed by each of the organiser's actions, so that the job tries again at once.
    attempt: str = ""
    # What the last test held against the public address. Sending never looks there, so it cannot clear this.
    address_hitch: Hitch | None = None

    @property
    def is_held(self) -> bool:
        """Whether the data was restored or copied since the organiser's consent."""
        return self.intent == Intent.LIVE and self.owner != owner_of(self.key)

    @property
    def is_live(self) -> bool:
        return self.intent == Intent.LIVE and not self.is_held

    @property
    def keeper(self) -> str:
        """The mark by which the host's manifest leads back here, however its folder is spelt."""
        return short_digest(ascii((self.owner, self.destination.place)).encode())

    @property
    def options(self) -> Options:
        return Options(self.address, self.language, self.may_be_indexed)

    def subject(self) -> Subject | None:
        kind, pk, slug = self.key.split(".")
        return KINDS[kind].objects.filter(pk=pk, slug=slug).first()


@dataclass(frozen=True)
class Outlook:
    """How the sending is going. Times are in seconds since 1970, and `mark` is that of what is all online."""

    published_at: float | None = None
    mark: str = ""
    left: int = 0
    hitch: Hitch | None = None
    detail: str = ""
    proof: str = ""
    failing_since: float | None = None

    @property
    def published(self) -> datetime | None:
        return datetime.fromtimestamp(self.published_at, UTC) if self.published_at else None

    @property
    def since(self) -> datetime | None:
        return datetime.fromtimestamp(self.failing_since, UTC) if self.failing_since else None

    @property
    def was_displaced(self) -> bool:
        """Whether someone else has replaced or removed pages that were online."""
        return self.hitch in SOMEONES_CHOICE and bool(self.published_at)

    @property
    def untroubled(self) -> "Outlook":
        return Outlook(self.published_at, self.mark, self.left)

    def troubled_by(self, trouble: HostTrouble) -> "Outlook":
        since = self.failing_since or time.time()
        return Outlook(self.published_at, "", self.left, trouble.hitch, trouble.detail, trouble.proof, since)


def kind_of(subject: Subject) -> str:
    return type(subject).__name__.lower()


def key_of(subject: Subject) -> str:
    # Either alone could be another subject's, after a restore or a deletion.
    return f"{kind_of(subject)}.{subject.pk}.{subject.slug}"


def folder() -> Path:
    return Path(settings.DATA_DIR, "publishing")


def publication(key: str) -> Publication | None:
    if not (stored := _read(f"{key}.publication")):
        return None
    details = stored["destination"]
    destination = Destination(**details | {"transport": Transport(details["transport"])})
    stored.update(destination=destination, intent=Intent(stored["intent"]))
    stored.update(address_hitch=_hitch(stored.get("address_hitch")))
    return Publication(**stored)


def publications() -> list[Publication]:
    return [found for path in sorted(folder().glob("*.publication")) if (found := publication(path.stem))]


def save(changed: Publication) -> None:
    _write(f"{changed.key}.publication", asdict(changed))


def amend(read: Publication, **changes: Any) -> Publication | None:
    """Change a publication, unless someone else has since it was read."""
    with locked():
        if publication(read.key) != read:
            return None
        save(changed := replace(read, **changes))
        return changed


def move(old_key: str, new_key: str) -> None:
    """Keep a publication with its subject, whose slug has changed. The host still bears the old mark."""
    with locked():
        if not (known := publication(old_key)):
            return
        if known.is_live:
            known = replace(known, owner=owner_of(new_key), replacing=known.replacing or known.owner)
        save(replace(known, key=new_key))
        save_outlook(new_key, outlook(old_key))
        forget(old_key)


def forget(key: str) -> None:
    for suffix in ("publication", "outlook"):
        (folder() / f"{key}.{suffix}").unlink(missing_ok=True)


def outlook(key: str) -> Outlook:
    stored = _read(f"{key}.outlook")
    stored.update(hitch=_hitch(stored.get("hitch")))
    return Outlook(**stored)


def save_outlook(key: str, changed: Outlook) -> None:
    if changed != outlook(key):
        _write(f"{key}.outlook", asdict(changed))


def accepted_key(destination: Destination) -> str:
    return str(_read("host-keys").get("{}:{}".format(*destination.endpoint), ""))


def accept_key(destination: Destination, fingerprint: str) -> None:
    with locked():
        _write("host-keys", _read("host-keys") | {"{}:{}".format(*destination.endpoint): fingerprint})


def owner_of(key: str) -> str:
    """Give the mark that a host's manifest bears. A restore changes it, as does copying the data folder."""
    if not _read("identity"):
        with locked():
            if not _read("identity"):
                _write("identity", {"random": secrets.token_hex(16)})
    # A file's number on its disk is the one thing that a copy does not keep.
    return short_digest(f"{_read('identity')} {(folder() / 'identity').stat().st_ino} {key}".encode())


def hold_everything() -> None:
    """Stop all sending until each organiser agrees again. The data is about to be replaced."""
    (folder() / "identity").unlink(missing_ok=True)


@contextmanager
def locked() -> Iterator[None]:
    folder().mkdir(mode=0o700, exist_ok=True)
    with FileLock(folder() / "writing.lock", is_singleton=True):
        yield


def _hitch(code: str | None) -> Hitch | None:
    return Hitch(code) if code else None


def _read(name: str) -> dict[str, Any]:
    path = folder() / name
    # Windows cannot replace a file while it is being read.
    is_locked = sys.platform == "win32" and path.exists()
    with suppress(FileNotFoundError, ValueError), locked() if is_locked else nullcontext():
        return dict(json.loads(path.read_bytes()))
    return {}


def _write(name: str, values: dict[str, Any]) -> None:
    with locked():
        write_whole(json.dumps(values).encode(), folder() / name, private=True)
