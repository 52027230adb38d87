"""The product as a user runs it: real commands and the real server, on a data folder of their own."""

import csv
import io
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import requests

from tests.programs import free_port, wait_for

ROOT = Path(__file__).resolve().parent.parent
FROM_SOURCE = sys.executable, ROOT / "manage.py"


class Laptop:
    def __init__(self, folder, program=FROM_SOURCE, **variables):
        self.folder, self.program, self.port = Path(folder), program, free_port()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.address = f"http://127.0.0.1:{self.port}"
        # Without cached bytecode, each of some hundred commands would compile the program again.
        unset = ("DJANGO_", "JARNAC_", "DATABASE_URL", "REDIS_URL", "PYTHONDONTWRITEBYTECODE")
        self.variables = {name: value for name, value in os.environ.items() if not name.startswith(unset)}
        if model := os.environ.get("JARNAC_PHOTO_MODEL_DIR"):
            self.variables["JARNAC_PHOTO_MODEL_DIR"] = model
        self.variables |= {"JARNAC_DATA_DIR": str(folder), "LANGUAGE": "en", **variables}

    def attempt(self, *arguments, **options):
        command = [*self.program, *map(str, arguments)]
        return subprocess.run(
            command,
            env=self.variables,
            cwd=self.folder,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
            **options,
        )

    def run(self, *arguments):
        done = self.attempt(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def refusal(self, *arguments, **options):
        done = self.attempt(*arguments, **options)
        assert done.returncode, done.stdout
        assert "Traceback" not in done.stderr, done.stderr
        return done.stderr

    def table(self, slug, key):
        return list(csv.DictReader(io.StringIO(self.run("export", slug, key))))

    def with_a_tournament(self, slug="open"):
        self.run("create", slug)
        return self

    def with_a_round(self, size, slug="open"):
        (self.folder / "list.csv").write_text("name\n" + "".join(f"Player {n}\n" for n in range(1, size + 1)))
        self.with_a_tournament(slug)
        self.run("import_players", slug, "list.csv")
        self.run("pair", slug, "--publish")
        return self

    def token(self, festival="open"):
        code = (
            "from django.contrib.auth.models import User; from tournaments.models import Festival;"
            "from tournaments.services import writing; from tournaments.services.setup import staff;"
            "user = User.objects.get_or_create(username='script', is_superuser=True)[0];"
            f"print(staff.create_token(writing.Actor(user), Festival.objects.get(slug='{festival}'), 'test'))"
        )
        return self.run("shell", "-v0", "-c", code).strip()

    @contextmanager
    def started(self, *command):
        log = self.folder / f"{Path(str(command[-1])).name}.out"
        with log.open("w") as output:
            process = subprocess.Popen(
                command,
                env=self.variables,
                cwd=self.folder,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        process.log = log
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(15)
            except subprocess.TimeoutExpired:
                process.kill()

    @contextmanager
    def serving(self, command="serve", *options):
        place = "--host", "127.0.0.1", "--port", str(self.port), *options, "--no-browser"
        with self.started(*self.program, command, *place) as server:
            wait_for(lambda: server.poll() is not None or self.answers(), 120)
            assert server.poll() is None, server.log.read_text()
            server.link = next(iter(re.findall(r"http\S+/link/\S+", server.log.read_text())), None)
            yield server

    def answers(self):
        """An open port is not enough: the server tries it for an instant before it starts."""
        try:
            requests.get(f"{self.address}/healthz", timeout=60)
        except requests.ConnectionError:
            return False
        return True

    def signed_in(self):
        """A browser's session for the owner, whom `token` creates."""
        return SiteSession(self.address, self.run("signin_link").strip().partition("/link/")[2])

    def api(self, token):
        return Api(f"{self.address}/api/v1/tournaments/open/", token)


class SiteSession(requests.Session):
    def __init__(self, address, link=None):
        super().__init__()
        self.address, self.headers["Accept-Language"] = address, "en"
        if link:
            assert self.page(f"/link/{link}").url.endswith("/desk/")

    def page(self, path):
        return self.get(self.address + path, timeout=120)

    def submit(self, path, files=None, follows=True, **fields):
        fields["csrfmiddlewaretoken"] = self.cookies["csrftoken"]
        return self.post(self.address + path, fields, files=files, allow_redirects=follows, timeout=300)


class Api:
    def __init__(self, root, token):
        self.root, self.headers = root, {"Authorization": f"Bearer {token}"}

    def call(self, method, path, **body):
        return requests.request(method, self.root + path, json=body or None, headers=self.headers, timeout=30)

    def games(self, number=1):
        return self.call("GET", f"rounds/{number}/games/?page_size=2000").json()["results"]

    def score(self, game, first, second, **more):
        return self.call("PUT", f"games/{game['id']}/result/", first_score=first, second_score=second, **more)
