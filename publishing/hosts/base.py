"""What every kind of host has in common: its details, what it can do, and how it can fail."""

import socket
import ssl
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache

import certifi

# How long a silent host is waited for, at each step.
PATIENCE_SECONDS = 20
PARTIAL = ".jarnac-part"


class Transport(StrEnum):
    SFTP = "sftp"
    FTPS = "ftps"
    FTP = "ftp"
    FOLDER = "folder"


@dataclass(frozen=True)
class Destination:
    """Where a copy goes. On a server, a `folder` with no leading `/` starts from where the user signs in."""

    transport: Transport
    folder: str
    server: str = ""
    port: int | None = None
    user: str = ""
    password: str = field(default="", repr=False)

    @property
    def endpoint(self) -> tuple[str, int]:
        return self.server, self.port or (22 if self.transport == Transport.SFTP else 21)

    @property
    def place(self) -> tuple[str, str, str]:
        """What decides where the files are. A folder is found from its user's home."""
        return self.server, self.user, self.folder


class Hitch(StrEnum):
    """Why a copy is not being sent. The API gives these codes."""

    UNKNOWN_NAME = "unknown-name"
    UNREACHABLE = "unreachable"
    CUT = "cut"
    CROWDED = "crowded"
    WRONG_PROTOCOL = "wrong-protocol"
    NO_ENCRYPTION = "no-encryption"
    BAD_CERTIFICATE = "bad-certificate"
    NEW_KEY = "new-key"
    CHANGED_KEY = "changed-key"
    BAD_PASSWORD = "bad-password"
    NO_FOLDER = "no-folder"
    NOT_WRITABLE = "not-writable"
    FULL = "full"
    FOREIGN_FILE = "foreign-file"
    LIST_GONE = "list-gone"
    SITE_GONE = "site-gone"
    OTHER_SITE = "other-site"
    ADDRESS_UNREACHABLE = "address-unreachable"
    ADDRESS_FORBIDDEN = "address-forbidden"
    ADDRESS_ELSEWHERE = "address-elsewhere"
    INTERNAL = "internal"


# Files can be sent in spite of these, so only a test meets them.
ABOUT_THE_ADDRESS = Hitch.ADDRESS_UNREACHABLE, Hitch.ADDRESS_FORBIDDEN, Hitch.ADDRESS_ELSEWHERE
# Someone has decided what the folder holds, so only the organiser may decide otherwise.
SOMEONES_CHOICE = Hitch.SITE_GONE, Hitch.OTHER_SITE


class HostTrouble(Exception):
    """`detail` is what the hitch's sentence names. `proof` is what must be accepted to go on all the same."""

    def __init__(self, hitch: Hitch, detail: str = "", proof: str = "") -> None:
        super().__init__(hitch.value, detail)
        self.hitch, self.detail, self.proof = hitch, detail[:200], proof


class Host(ABC):
    """One connection. Paths start from the destination's folder, and each method raises `HostTrouble`."""

    @abstractmethod
    def read(self, path: str) -> bytes: ...

    @abstractmethod
    def write(self, path: str, content: bytes) -> None: ...

    @abstractmethod
    def rename(self, old: str, new: str) -> None:
        """Rename a file, even over another. A host that will not do that has the other removed first."""

    @abstractmethod
    def remove(self, path: str) -> None:
        """Remove a file, if it is there."""

    @abstractmethod
    def exists(self, path: str) -> bool: ...

    @abstractmethod
    def names_in(self, folder: str) -> set[str]:
        """List a folder, which gives nothing if it is not there."""

    @abstractmethod
    def make_folder(self, path: str) -> None:
        """Make a folder if it can be. Writing in it tells whether it is there."""

    @abstractmethod
    def remove_folder(self, path: str) -> None:
        """Remove a folder if it is empty."""

    @abstractmethod
    def close(self) -> None: ...

    def put(self, path: str, content: bytes) -> None:
        """Write a file under another name and rename it, so that no reader gets half of it."""
        try:
            self.write(path + PARTIAL, content)
        except HostTrouble as trouble:
            if trouble.hitch == Hitch.FULL:
                self.remove(path + PARTIAL)
            raise
        self.rename(path + PARTIAL, path)


def open_socket(destination: Destination) -> socket.socket:
    try:
        opened = socket.create_connection(destination.endpoint, PATIENCE_SECONDS)
    except (socket.gaierror, UnicodeError) as error:
        raise HostTrouble(Hitch.UNKNOWN_NAME, destination.server) from error
    except OSError as error:
        raise HostTrouble(Hitch.UNREACHABLE, "{}:{}".format(*destination.endpoint)) from error
    opened.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return opened


@cache
def checking_certificates() -> ssl.SSLContext:
    """Trust the system's authorities, and Mozilla's, since the download for Macs cannot find the system's."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context
