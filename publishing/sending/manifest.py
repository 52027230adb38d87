"""The list of our files, which lies beside them. A file that it does not name is never touched."""

import gzip
import hashlib
import io
import json
import re
import zlib
from dataclasses import dataclass, field
from typing import NamedTuple

from publishing.copy.heartbeat import HEARTBEAT, is_a_heartbeat
from publishing.hosts.base import PARTIAL, Hitch, Host, HostTrouble

# No leading dot, which some hosts refuse.
MANIFEST = "jarnac-files.gz"
FORMAT = 1
MOST_BYTES = 32 * 2**20
# What it names may be removed, so no path may lead out of the folder.
OWN_PATH = re.compile(r"[\w-][\w.-]*(/[\w-][\w.-]*)*", re.ASCII)


class Hosted(NamedTuple):
    """What is known of a file on the host. With no `digest`, it may hold anything, or be missing.

    A file `is_linkable` once it is there with all that it leads to. Until then, no page in use links to it.
    """

    version: str = ""
    digest: str = ""
    is_linkable: bool = False

    @property
    def in_doubt(self) -> "Hosted":
        return Hosted(is_linkable=self.is_linkable)


@dataclass(frozen=True)
class Manifest:
    """`owner` tells which subject of which installation wrote the files, and `name` is that subject's.

    `keeper` is that of the desk's publication, if one wrote them.
    """

    owner: str
    name: str
    files: dict[str, Hosted] = field(default_factory=dict)
    keeper: str = ""

    def packed(self) -> bytes:
        stored = {"format": FORMAT, "owner": self.owner, "name": self.name, "files": self.files}
        stored["keeper"] = self.keeper
        return gzip.compress(json.dumps(stored, separators=(",", ":"), sort_keys=True).encode(), mtime=0)

    @classmethod
    def unpacked(cls, content: bytes) -> "Manifest | None":
        """Read a manifest, or give None for anything else."""
        try:
            stored = json.loads(gzip.GzipFile(fileobj=io.BytesIO(content)).read(MOST_BYTES))
            files = {path: Hosted(*known) for path, known in stored["files"].items()}
            is_sound = stored["format"] == FORMAT and all(map(OWN_PATH.fullmatch, files))
            keeper = str(stored.get("keeper", ""))
            return cls(str(stored["owner"]), str(stored["name"]), files, keeper) if is_sound else None
        except (OSError, EOFError, zlib.error, ValueError, LookupError, TypeError, AttributeError):
            return None


def short_digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=6).hexdigest()


def read_manifest(host: Host) -> Manifest | None:
    """Read the host's manifest, if it has one. Raises `HostTrouble` if it is something else, or was lost."""
    if host.exists(MANIFEST):
        if manifest := Manifest.unpacked(host.read(MANIFEST)):
            return manifest
        raise HostTrouble(Hitch.FOREIGN_FILE, MANIFEST)
    # On a host that will not rename over a file, a cut can fall between the removal and the renaming.
    if host.exists(MANIFEST + PARTIAL) and (manifest := Manifest.unpacked(host.read(MANIFEST + PARTIAL))):
        host.rename(MANIFEST + PARTIAL, MANIFEST)
        return manifest
    if host.exists(HEARTBEAT) and is_a_heartbeat(host.read(HEARTBEAT)):
        raise HostTrouble(Hitch.LIST_GONE, MANIFEST)
    return None
