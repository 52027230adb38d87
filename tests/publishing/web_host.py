"""A club's web host on loopback: Debian's OpenSSH, vsftpd and nginx, with an account and a small disk.

They run in a mount namespace of their own, so the machine gets no account, and none of its files changes.
"""

import os
import secrets
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from tests.programs import NGINX_MAIN, find, free_port, is_listening, self_signed, wait_for
from tests.publishing.link import Link

USER, USER_ID, PASSWORD = "club", 64_321, "huit lignes, neuf colonnes"
FOLDER, CLUBS_OWN = "www/jeux/open", {"www/index.html": "The club", "www/jeux/open/affiche.pdf": "A poster"}
# Under the ports that the system hands out. Each host has loopback addresses of its own.
SSH_PORT, FTP_PORT, DATA_PORTS = 20_022, 20_021, range(20_100, 20_300)
ISOLATING = """
set -e
mount -t tmpfs -o size={megabytes}m,uid={user_id},mode=755 none home
mount --bind passwd /etc/passwd; mount --bind shadow /etc/shadow
mount -t tmpfs -o mode=755 none /run; mkdir -p /run/sshd /run/vsftpd/empty
echo ready; exec cat
"""


class WebHost:
    def __init__(self, root, holder):
        self.root, self._enter = root, [find("nsenter"), "-t", str(holder.pid), "-m"]
        self.home = Path(f"/proc/{holder.pid}/root{root}/home")
        self.folder, self.port = self.home / FOLDER, free_port()
        self.address = f"http://127.0.0.1:{self.port}/{FOLDER.removeprefix('www/')}/"
        network = f"127.{1 + secrets.randbelow(250)}.{secrets.randbelow(250)}"
        self.link = Link(f"{network}.1", f"{network}.2")
        self.certificate = self_signed(root / "host.pem", f"IP:{self.link.near}")
        self._servers = {}

    def details(self, transport):
        """What the organiser types."""
        port = SSH_PORT if transport == "sftp" else FTP_PORT
        given = {"transport": transport, "server": self.link.near, "port": port, "folder": FOLDER}
        return given | {"user": USER, "password": PASSWORD, "address": self.address, "language": "fr"}

    def url(self, transport):
        port, home = (SSH_PORT, "/~") if transport == "sftp" else (FTP_PORT, "")
        return f"{transport}://{USER}@{self.link.near}:{port}{home}/{FOLDER}"

    def files(self):
        """By path from the account's home, every file's bytes."""
        found = (path for path in self.home.rglob("*") if path.is_file())
        return {path.relative_to(self.home).as_posix(): path.read_bytes() for path in found}

    def fill_the_disk(self):
        with suppress(OSError), (self.home / "filler").open("ab", buffering=0) as file:
            while True:
                file.write(bytes(2**16))

    def free_the_disk(self):
        (self.home / "filler").unlink()

    def set_password(self, password):
        command = find("openssl"), "passwd", "-6", "-stdin"
        hashed = subprocess.run(command, input=password, capture_output=True, text=True, check=True).stdout
        (self.root / "shadow").write_text(f"{USER}:{hashed.strip()}:20000::::::\n")

    def start_ssh(self):
        """Start it with a new key, and return that key's fingerprint."""
        key = self.root / f"key-{secrets.token_hex(4)}"
        subprocess.run([find("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
        config = f"ListenAddress {self.link.far}:{SSH_PORT}\nHostKey {key}\nPidFile none\n"
        (self.root / "sshd.conf").write_text(config + "Subsystem sftp internal-sftp\n")
        self._start("sshd", SSH_PORT, "-D", "-e", "-f", self.root / "sshd.conf")
        return subprocess.check_output([find("ssh-keygen"), "-lf", key], text=True).split()[1]

    def start_ftp(self, **changes):
        """Debian's settings, with writing and TLS turned on. Those of TLS are left as they come."""
        settings = dict(
            line.split("=")
            for line in Path("/etc/vsftpd.conf").read_text().splitlines()
            if line[:1].isalpha()
        )
        settings |= {"listen": "YES", "listen_ipv6": "NO", "listen_address": self.link.far}
        settings |= {"listen_port": FTP_PORT, "pasv_min_port": DATA_PORTS[0], "pasv_max_port": DATA_PORTS[-1]}
        settings |= {"write_enable": "YES", "local_umask": "022", "xferlog_enable": "NO", "ssl_enable": "YES"}
        settings |= {"rsa_cert_file": self.certificate, "rsa_private_key_file": self.root / "host.key"}
        lines = (f"{name}={value}\n" for name, value in (settings | changes).items())
        (self.root / "vsftpd.conf").write_text("".join(lines))
        self._start("vsftpd", FTP_PORT, self.root / "vsftpd.conf")

    def start_web(self):
        site = f"include /etc/nginx/mime.types; server {{ listen 127.0.0.1:{self.port}; expires 1h;"
        (self.root / "site.conf").write_text(f"{site} root {self.root}/home/www; }}")
        (self.root / "nginx.conf").write_text(NGINX_MAIN.format(self.root))
        self._start("nginx", self.port, "-c", self.root / "nginx.conf", "-e", self.root / "error.log")

    def hang_up(self):
        """End the sessions, so that the next file needs the password again."""
        for name in self._servers.keys() - {"nginx"}:
            for session in psutil.Process(self._servers[name].pid).children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    session.kill()

    def stop(self, *names):
        self.hang_up()
        for name in self._servers.keys() & (names or self._servers):
            self._servers[name].terminate()
            self._servers.pop(name).wait()

    def _start(self, name, port, *arguments):
        self.stop(name)
        with (log := self.root / f"{name}.out").open("w") as output:
            command = [*self._enter, find(name), *arguments]
            server = self._servers[name] = subprocess.Popen(command, stdout=output, stderr=output)
        address = "127.0.0.1" if name == "nginx" else self.link.far
        wait_for(lambda: server.poll() is not None or is_listening(port, address))
        assert server.poll() is None, log.read_text()


@contextmanager
def web_host(megabytes=40):
    if not (hasattr(os, "geteuid") and os.geteuid() == 0):
        pytest.skip("only root can run a server that checks an account's password")
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="jarnac-host-")))
        root.chmod(0o755)
        (root / "home").mkdir()
        account = f"{USER}:x:{USER_ID}:{USER_ID}::{root}/home:/bin/sh\n"
        (root / "passwd").write_text(Path("/etc/passwd").read_text() + account)
        (root / "shadow").touch()
        script = ISOLATING.format(megabytes=megabytes, user_id=USER_ID)
        command = [find("unshare"), "-m", "sh", "-c", script]
        holder = subprocess.Popen(command, cwd=root, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        if not stack.enter_context(holder).stdout.readline():
            pytest.skip("this system lets no test mount a disk of its own")
        host = WebHost(root, holder)
        stack.callback(host.stop)
        host.folder.mkdir(parents=True)
        for path, text in CLUBS_OWN.items():
            (host.home / path).write_text(text)
        for path in host.home.rglob("*"):
            os.chown(path, USER_ID, USER_ID)
        host.set_password(PASSWORD)
        host.fingerprint = host.start_ssh()
        host.start_ftp()
        host.start_web()
        stack.enter_context(host.link.carrying([SSH_PORT, FTP_PORT, *DATA_PORTS]))
        yield host
