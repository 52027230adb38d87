"""SFTP, to a server whose key was accepted."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import paramiko

from publishing.hosts.base import PATIENCE_SECONDS, Destination, Hitch, Host, HostTrouble, open_socket

# It would log a traceback for each cut, which the desk is told of in words.
logging.getLogger("paramiko").setLevel(logging.CRITICAL)


class AcceptedKeyOnly(paramiko.MissingHostKeyPolicy):
    """Stops before the password is sent, unless the server's key has this fingerprint."""

    def __init__(self, accepted: str) -> None:
        self._accepted = accepted

    def missing_host_key(self, client: paramiko.SSHClient, hostname: str, key: paramiko.PKey) -> None:
        if key.fingerprint != self._accepted:
            hitch = Hitch.CHANGED_KEY if self._accepted else Hitch.NEW_KEY
            raise HostTrouble(hitch, key.fingerprint, key.fingerprint)


class SftpHost(Host):
    def __init__(self, destination: Destination, accepted_key: str, *, as_ssh_does: bool) -> None:
        """With `as_ssh_does`, the user's `known_hosts` counts too, and their keys if there is no password."""
        self._client = paramiko.SSHClient()
        self._client.set_missing_host_key_policy(AcceptedKeyOnly(accepted_key))
        if as_ssh_does and not accepted_key:
            self._client.load_system_host_keys()
        try:
            self._sign_in(destination, with_keys=as_ssh_does and not destination.password)
            self._enter(destination.folder or ".")
        except HostTrouble:
            self.close()
            raise

    def _sign_in(self, destination: Destination, *, with_keys: bool) -> None:
        try:
            self._client.connect(
                *destination.endpoint,
                username=destination.user or None,
                password=destination.password,
                sock=open_socket(destination),
                allow_agent=with_keys,
                look_for_keys=with_keys,
                compress=True,
                timeout=PATIENCE_SECONDS,
                auth_timeout=PATIENCE_SECONDS,
                channel_timeout=PATIENCE_SECONDS,
            )
            transport = self._client.get_transport()
            assert transport
            channel = transport.open_session(timeout=PATIENCE_SECONDS)
            channel.settimeout(PATIENCE_SECONDS)
            channel.invoke_subsystem("sftp")
            self._sftp = paramiko.SFTPClient(channel)
        except paramiko.BadHostKeyException as error:
            raise HostTrouble(Hitch.CHANGED_KEY, error.key.fingerprint, error.key.fingerprint) from error
        except paramiko.AuthenticationException as error:
            # paramiko raises this too for a link that fails while the password is being checked.
            is_cut = "timeout" in str(error) or "transport shut down" in str(error)
            raise HostTrouble(Hitch.CUT if is_cut else Hitch.BAD_PASSWORD) from None
        except (paramiko.SSHException, paramiko.SFTPError, OSError, EOFError) as error:
            is_no_ssh = "banner" in str(error) and not isinstance(
                error.__context__, EOFError | ConnectionError
            )
            raise HostTrouble(Hitch.WRONG_PROTOCOL if is_no_ssh else Hitch.CUT) from error

    def _enter(self, folder: str) -> None:
        if not self.exists(folder):
            self.make_folder(folder)
        with self._explained(folder, Hitch.NO_FOLDER):
            self._sftp.chdir(folder)

    def read(self, path: str) -> bytes:
        with self._explained(path), self._sftp.open(path, "rb", 2**15) as file:
            return file.read()

    def write(self, path: str, content: bytes) -> None:
        # The protocol has no code for a full disk, only one for any failure.
        with self._explained(path, Hitch.FULL), self._sftp.open(path, "wb", 0) as file:
            file.set_pipelined(True)
            file.write(content[:-1])
            # Only a write that is not pipelined reads the answers, and so raises the failure of any.
            file.set_pipelined(False)
            file.write(content[-1:])

    def rename(self, old: str, new: str) -> None:
        with self._explained(new):
            with self._unless_refused():
                self._sftp.posix_rename(old, new)
                return
            with self._unless_refused():
                self._sftp.rename(old, new)
                return
            self._sftp.stat(old)
            self.remove(new)
            self._sftp.rename(old, new)

    def remove(self, path: str) -> None:
        with self._explained(path), suppress(FileNotFoundError):
            self._sftp.remove(path)

    def exists(self, path: str) -> bool:
        with self._explained(path), suppress(FileNotFoundError):
            self._sftp.lstat(path)
            return True
        return False

    def names_in(self, folder: str) -> set[str]:
        with self._explained(folder), suppress(FileNotFoundError):
            return set(self._sftp.listdir(folder or "."))
        return set()

    def make_folder(self, path: str) -> None:
        with self._explained(path), self._unless_refused():
            self._sftp.mkdir(path, 0o755)

    def remove_folder(self, path: str) -> None:
        with self._explained(path), self._unless_refused():
            self._sftp.rmdir(path)

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def _unless_refused(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if self._is_cut(error):
                raise

    @contextmanager
    def _explained(self, path: str, otherwise: Hitch = Hitch.NOT_WRITABLE) -> Iterator[None]:
        try:
            yield
        except (paramiko.SSHException, paramiko.SFTPError, OSError, EOFError) as error:
            if self._is_cut(error):
                raise HostTrouble(Hitch.CUT) from error
            is_denied = otherwise == Hitch.FULL and isinstance(error, PermissionError | FileNotFoundError)
            raise HostTrouble(Hitch.NOT_WRITABLE if is_denied else otherwise, path) from error

    def _is_cut(self, error: Exception) -> bool:
        """Tell a failed link from the server's refusal, since paramiko raises `OSError` for both."""
        transport = self._client.get_transport()
        is_lost = isinstance(error, TimeoutError | ConnectionError | EOFError | paramiko.SSHException)
        return is_lost or self._sftp.sock.closed or not (transport and transport.is_active())
