"""Throwaway PostgreSQL and Redis servers on loopback.

`python -m tests.programs COMMAND…` runs a command with DATABASE_URL set to a fresh PostgreSQL.
"""

import os
import random
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections import deque
from contextlib import contextmanager
from pathlib import Path

import pytest

# As in Debian's nginx.conf, whatever a site does not log itself goes to logs that hold whole addresses.
NGINX_MAIN = """
daemon off; pid {0}/pid; error_log {0}/error.log; events {{}}
http {{
    access_log {0}/access.log;
    client_body_temp_path {0}/body; proxy_temp_path {0}/proxy; fastcgi_temp_path {0}/fastcgi;
    uwsgi_temp_path {0}/uwsgi; scgi_temp_path {0}/scgi;
    include {0}/site.conf;
}}
"""

# Below the ports that a system gives to outgoing connections.
PORTS = range(20000, 32000)
MOST_PORT_LOCKS = 50
_port_locks = deque()


def find(name):
    """A program's path. Without it a test is skipped, except in CI."""
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}")) or [*Path("/usr/sbin").glob(name)]
    if path := shutil.which(name) or (debian and str(debian[-1])):
        return path
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")


def free_port():
    """A port that no other test is given, in any process, even while nothing listens on it.

    The system's own choice may come twice. The same number is held for UDP, as a lock that all can see.
    """
    for port in random.SystemRandom().sample(PORTS, 100):
        lock = socket.socket(type=socket.SOCK_DGRAM)
        try:
            lock.bind(("127.0.0.1", port))
            socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            lock.close()
            continue
        _port_locks.append(lock)
        if len(_port_locks) > MOST_PORT_LOCKS:
            _port_locks.popleft().close()
        return port
    raise OSError("no free port")


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return outcome


def is_listening(port, address="127.0.0.1"):
    with socket.socket() as probe:
        return probe.connect_ex((address, port)) == 0


@contextmanager
def postgresql():
    initdb, pg_ctl, port = find("initdb"), find("pg_ctl"), free_port()
    # PostgreSQL refuses to run as root.
    user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="jarnac-pg-") as folder:
        if user:
            shutil.chown(folder, user)

        def run(*command):
            subprocess.run(
                [*command, "-D", folder], check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL
            )

        run(initdb, "--username=jarnac", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        # A vacuum sees no row of a test's transaction, and would have queries planned for empty tables.
        options = f"-h 127.0.0.1 -p {port} -k '' -c fsync=off -c autovacuum=off"
        run(pg_ctl, "start", "-l", f"{folder}/log", "-o", options)
        try:
            yield f"postgresql://jarnac@127.0.0.1:{port}/postgres"
        finally:
            run(pg_ctl, "stop", "--mode=immediate")


@contextmanager
def redis(port, certificate=None):
    """With a certificate, it speaks TLS alone."""
    command = [find("redis-server"), "--bind", "127.0.0.1", "--save", ""]
    if certificate:
        command += ["--port", "0", "--tls-port", str(port), "--tls-auth-clients", "no"]
        command += ["--tls-cert-file", certificate, "--tls-key-file", certificate.with_suffix(".key")]
    else:
        command += ["--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            wait_for(lambda: is_listening(port))
            yield process
        finally:
            process.kill()


def self_signed(path, name):
    """Make a certificate for a name such as "IP:127.0.0.1" or "DNS:example.org". Its key lies beside it."""
    command = [find("openssl"), "req", "-x509", "-nodes", "-days", "2", "-subj", "/CN=Jarnac tests"]
    command += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-addext", f"subjectAltName={name}"]
    subprocess.run(
        [*command, "-out", path, "-keyout", path.with_suffix(".key")], check=True, capture_output=True
    )
    return path


if __name__ == "__main__":
    with postgresql() as url:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": url})
    sys.exit(status)
