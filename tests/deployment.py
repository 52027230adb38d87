"""Runs compose.yaml with no Docker engine, and deploy/nginx.conf with Debian's nginx.

Compose itself reads the file. Each service's command then runs with the environment that it would have, once
its folders, hosts and ports have been replaced by ours.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from graphlib import TopologicalSorter
from pathlib import Path

import psycopg
from psycopg import sql

from tests.laptop import FROM_SOURCE, ROOT, Laptop
from tests.programs import NGINX_MAIN, find, free_port, is_listening, postgresql, redis, self_signed, wait_for

PROGRAMS = {"jarnac": FROM_SOURCE, "celery": (sys.executable, "-m", "celery"), "python": (sys.executable,)}


def compose_config(folder, **settings):
    """Return what `docker-compose config` makes of compose.yaml, beside a `.env` of these settings."""
    folder.mkdir(exist_ok=True)
    shutil.copy(ROOT / "compose.yaml", folder)
    (folder / ".env").write_text("".join(f"{name}='{value}'\n" for name, value in settings.items()))
    command = find("docker-compose"), "config", "--format", "json"
    return subprocess.run(command, cwd=folder, env={"HOME": str(folder)}, capture_output=True, text=True)


class Compose:
    def __init__(self, folder, **settings):
        config = compose_config(folder, **settings)
        assert (config.returncode, config.stderr) == (0, "")
        self.folder, self.services = folder, json.loads(config.stdout)["services"]
        self.port, self.redis_port, self.logs = free_port(), free_port(), []

    @contextmanager
    def with_its_images(self):
        """Start PostgreSQL and Redis, the first with the user and password that its image would be given."""
        given = self.services["database"]["environment"]
        with postgresql() as url, redis(self.redis_port), psycopg.connect(url, autocommit=True) as setup:
            user, password = sql.Identifier(given["POSTGRES_USER"]), given["POSTGRES_PASSWORD"]
            setup.execute(sql.SQL("ALTER ROLE {} PASSWORD {}").format(user, password))
            setup.execute(sql.SQL("CREATE DATABASE {}").format(user))
            with psycopg.connect(url, dbname=given["POSTGRES_USER"], autocommit=True) as self.database:
                (rules,) = setup.execute("SHOW hba_file").fetchone()
                Path(rules).write_text("host all all 127.0.0.1/32 scram-sha-256")
                setup.execute("SELECT pg_reload_conf()")
                yield self

    @contextmanager
    def up(self):
        """Start our services in Compose's order, each once the last has ended or is healthy."""
        needs = {name: service.get("depends_on", {}) for name, service in self.services.items()}
        ours = [name for name in TopologicalSorter(needs).static_order() if "build" in self.services[name]]
        with ExitStack() as running:
            for name in ours:
                running.enter_context(self._started(name))
            yield

    def container(self, name):
        """A service's folder and environment, in which to run a command as `docker compose exec` would."""
        service = self.services[name]
        mounts = {mount["target"]: self.folder / mount["source"] for mount in service["volumes"]}
        given = {
            key: str(mounts.get(value) or self._here(value)) for key, value in service["environment"].items()
        }
        container = Laptop(self.folder / name, PYTHONPATH=str(ROOT), **given)
        container.port = self.port
        return container

    @contextmanager
    def _started(self, name):
        service, container = self.services[name], self.container(name)
        with container.started(*self._command(service["command"])) as process:
            self.logs.append(process.log)

            def is_healthy():
                assert process.poll() is None, process.log.read_text()
                check = self._command(service["healthcheck"]["test"][1:])
                return is_listening(self.port) and subprocess.run(check, capture_output=True).returncode == 0

            if service["restart"] == "no":
                assert process.wait(120) == 0, process.log.read_text()
            elif "healthcheck" in service:
                wait_for(is_healthy, 120)
            yield
            # Docker would start it again, and again.
            assert service["restart"] == "no" or process.poll() is None, process.log.read_text()

    def _command(self, words):
        return [*PROGRAMS[words[0]], *map(self._here, words[1:])]

    def _here(self, text):
        text = re.sub(r"\b8000\b", str(self.port), text.replace("0.0.0.0", "127.0.0.1"))
        text = text.replace("//redis:6379/", f"//127.0.0.1:{self.redis_port}/")
        return text.replace("@database/", f"@127.0.0.1:{self.database.info.port}/")


class Nginx:
    def __init__(self, folder):
        folder.mkdir()
        self.folder, self.port, self.plain_port = folder, free_port(), free_port()
        self.address = f"https://127.0.0.1:{self.port}"
        self.certificate = self_signed(folder / "site.pem", "IP:127.0.0.1")

    @contextmanager
    def in_front_of(self, site_port):
        text = (ROOT / "deploy/nginx.conf").read_text()
        for shipped, ours in {
            "127.0.0.1:8000": f"127.0.0.1:{site_port}",
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "[::]:80": f"127.0.0.2:{self.plain_port}",
            "[::]:443": f"127.0.0.2:{self.port}",
            "/etc/letsencrypt/live/jarnac.example.org/fullchain.pem": self.certificate,
            "/etc/letsencrypt/live/jarnac.example.org/privkey.pem": self.certificate.with_suffix(".key"),
            "jarnac.example.org": "127.0.0.1",
            "/var/log/nginx": self.folder,
        }.items():
            assert shipped in text
            text = text.replace(shipped, str(ours))
        (self.folder / "site.conf").write_text(text)
        # Started by root, its workers would be another user's, who cannot enter a test's folder.
        user = "user root;" if os.geteuid() == 0 else ""
        (main := self.folder / "nginx.conf").write_text(user + NGINX_MAIN.format(self.folder))
        with subprocess.Popen([find("nginx"), "-c", main, "-e", self.folder / "error.log"]) as process:
            try:
                wait_for(lambda: process.poll() is not None or is_listening(self.port))
                assert process.poll() is None, self.logs()
                yield
            finally:
                process.terminate()

    def logs(self):
        return "".join(path.read_text() for path in self.folder.glob("*.log"))
