"""FTP, with TLS unless the organiser chose to do without."""

import ftplib
import posixpath
import re
import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from publishing.hosts.base import (
    PATIENCE_SECONDS,
    Destination,
    Hitch,
    Host,
    HostTrouble,
    Transport,
    checking_certificates,
    open_socket,
)

REFUSED = ftplib.error_perm, ftplib.error_temp
# vsftpd answers 451 when it cannot write, and the others 452 or 552.
NO_ROOM = "451", "452", "552"
LINK_FAILED = "421", "425", "426"
# ProFTPD says so with a wrong password's code. After a cut, it still counts the connections that were lost.
CROWDED = re.compile(
    r"(maximum number of|too many) (allowed |connected )?(clients|connections|hosts|users)", re.I
)
BLOCK = 2**14


class ResumingFtp(ftplib.FTP_TLS):
    """Resumes the control connection's TLS session for each transfer, as vsftpd and ProFTPD require."""

    def ntransfercmd(self, cmd: str, rest: int | str | None = None) -> tuple[socket.socket, int | None]:
        data, size = ftplib.FTP.ntransfercmd(self, cmd, rest)
        data.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if isinstance(self.sock, ssl.SSLSocket):
            data = self.context.wrap_socket(data, server_hostname=self.host, session=self.sock.session)
        return data, size


class FtpHost(Host):
    def __init__(self, destination: Destination) -> None:
        self._ftp = ftp = ResumingFtp(context=checking_certificates(), timeout=PATIENCE_SECONDS)
        ftp.host, ftp.sock = destination.server, open_socket(destination)
        ftp.af, ftp.file = ftp.sock.family, ftp.sock.makefile("r", encoding=ftp.encoding, errors="replace")
        try:
            with _explained(destination.folder):
                self._sign_in(destination)
                self._enter(destination.folder)
        except HostTrouble:
            self.close()
            raise

    def _sign_in(self, destination: Destination) -> None:
        # ftplib would take "SSH-2.0" for the first line of a greeting, and wait for the rest.
        if self._ftp.sock and self._ftp.sock.recv(1, socket.MSG_PEEK) not in b"12345":
            raise HostTrouble(Hitch.WRONG_PROTOCOL)
        self._ftp.getresp()
        is_encrypted = destination.transport == Transport.FTPS
        if is_encrypted:
            try:
                self._ftp.auth()
            except ssl.SSLCertVerificationError as error:
                raise HostTrouble(Hitch.BAD_CERTIFICATE, error.verify_message) from error
            except ftplib.error_perm as error:
                raise HostTrouble(Hitch.NO_ENCRYPTION) from error
            self._ftp.file.reconfigure(errors="replace")  # type: ignore[union-attr]
        try:
            self._ftp.login(destination.user, destination.password, secure=False)
        except (ftplib.error_perm, ValueError) as error:
            # The server's own words are left out, since they could repeat the password.
            if CROWDED.search(str(error)):
                raise HostTrouble(Hitch.CROWDED) from None
            wants_tls = not is_encrypted and any(word in str(error) for word in ("encrypt", "TLS", "SSL"))
            raise HostTrouble(Hitch.WRONG_PROTOCOL if wants_tls else Hitch.BAD_PASSWORD) from None
        if is_encrypted:
            self._ftp.prot_p()
        self._ftp.voidcmd("TYPE I")

    def _enter(self, folder: str) -> None:
        try:
            self._ftp.cwd(folder)
        except ftplib.error_perm:
            self.make_folder(folder)
            try:
                self._ftp.cwd(folder)
            except ftplib.error_perm as error:
                raise HostTrouble(Hitch.NO_FOLDER, folder) from error

    def read(self, path: str) -> bytes:
        with _explained(path):
            return self._fetch(f"RETR {path}")

    def write(self, path: str, content: bytes) -> None:
        # `storbinary` would spend a round trip on the type of each file.
        with _explained(path):
            data = self._ftp.transfercmd(f"STOR {path}")
            try:
                with data:
                    for start in range(0, len(content), BLOCK):
                        data.sendall(content[start : start + BLOCK])
                    if isinstance(data, ssl.SSLSocket):
                        data.unwrap()
            except (ConnectionError, ssl.SSLError):
                # A server whose disk is full hangs up, and then says why.
                self._ftp.voidresp()
                raise
            self._ftp.voidresp()

    def rename(self, old: str, new: str) -> None:
        with _explained(new):
            try:
                self._ftp.rename(old, new)
            except ftplib.error_perm:
                if not self.exists(old):
                    raise
                self.remove(new)
                self._ftp.rename(old, new)

    def remove(self, path: str) -> None:
        with _explained(path):
            try:
                self._ftp.delete(path)
            except ftplib.error_perm:
                if self.exists(path):
                    raise

    def exists(self, path: str) -> bool:
        with _explained(path):
            try:
                self._ftp.size(path)
            except ftplib.error_perm as error:
                if str(error).startswith("550"):
                    return False
                folder, name = posixpath.split(path)
                return name in self.names_in(folder)
            return True

    def names_in(self, folder: str) -> set[str]:
        with _explained(folder):
            try:
                listing = self._fetch(f"NLST {folder}".strip())
            except REFUSED as error:
                # Servers answer so for a folder that is missing, and some for one that is empty.
                if str(error).startswith(("450", "550")):
                    return set()
                raise
        return {posixpath.basename(line) for line in listing.decode(errors="replace").splitlines()}

    def make_folder(self, path: str) -> None:
        with _explained(path), suppress(ftplib.error_perm):
            self._ftp.mkd(path)

    def remove_folder(self, path: str) -> None:
        with _explained(path), suppress(ftplib.error_perm):
            self._ftp.rmd(path)

    def close(self) -> None:
        with suppress(OSError):
            self._ftp.close()

    def _fetch(self, command: str) -> bytes:
        with self._ftp.transfercmd(command) as data:
            content = b"".join(iter(lambda: data.recv(BLOCK), b""))
            if isinstance(data, ssl.SSLSocket):
                # Some servers hang up first. Their reply tells whether all was sent.
                with suppress(OSError):
                    data.unwrap()
        self._ftp.voidresp()
        return content


@contextmanager
def _explained(path: str) -> Iterator[None]:
    try:
        yield
    except REFUSED as error:
        if CROWDED.search(str(error)):
            raise HostTrouble(Hitch.CROWDED) from error
        code = str(error)[:3]
        hitch = Hitch.FULL if code in NO_ROOM else Hitch.CUT if code in LINK_FAILED else Hitch.NOT_WRITABLE
        raise HostTrouble(hitch, path) from error
    except (OSError, EOFError, ftplib.Error) as error:
        raise HostTrouble(Hitch.CUT) from error
