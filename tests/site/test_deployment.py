"""The site as docs/hosting.md has it set up: the commands of compose.yaml, behind deploy/nginx.conf."""

import csv
import io
import random
import re
import sqlite3
from contextlib import closing, contextmanager

import pytest
import requests
from PIL import Image

from jarnac_site.storage.kept_backups import backups_in
from tests.deployment import Compose, Nginx, compose_config
from tests.hosting import job_states
from tests.laptop import ROOT, SiteSession
from tests.programs import wait_for
from tests.released.old_sites import FIRST, call, load

pytestmark = pytest.mark.drill
NEEDED = {"JARNAC_URL": "https://jarnac.example.org", "POSTGRES_PASSWORD": "a/b#c@d:e%f ?"}
ACCOUNT = {"username": "odile", "password1": "huit lignes pleines", "password2": "huit lignes pleines"}


@contextmanager
def deployed(folder, **settings):
    nginx = Nginx(folder / "nginx")
    compose = Compose(folder / "site", **NEEDED | {"JARNAC_URL": nginx.address} | settings)
    with compose.with_its_images(), nginx.in_front_of(compose.port):
        yield compose, nginx


def browser_for(nginx):
    browser = SiteSession(nginx.address)
    browser.trust_env, browser.verify, browser.headers["Origin"] = False, nginx.certificate, nginx.address
    return browser


def scanned_pdf():
    """Four pages of noise, which nothing can compress."""
    size, noise, file = (1750, 2450), random.Random(1), io.BytesIO()
    first, *others = (Image.frombytes("L", size, noise.randbytes(size[0] * size[1])) for _page in range(4))
    first.save(file, "PDF", save_all=True, append_images=others, resolution=200, quality=98)
    return file.getvalue()


def padded(backup, path):
    """Make a backup larger than any other request may be."""
    path.write_bytes(backup)
    with closing(sqlite3.connect(path)) as database:
        database.executescript("CREATE TABLE pad AS SELECT zeroblob(30000000); DROP TABLE pad")
    return path.read_bytes()


def test_a_new_site_takes_its_first_account_a_large_pdf_and_a_restore_and_logs_no_secret(tmp_path):
    with deployed(tmp_path) as (compose, nginx):
        web, owner, phone = compose.container("web"), browser_for(nginx), browser_for(nginx)
        with compose.up():
            assert "jarnac signin_link" in (web.folder / "--no-browser.out").read_text()
            link = web.run("signin_link").strip().removeprefix(nginx.address)
            assert owner.page(link).ok
            assert owner.submit(link, **ACCOUNT).url.startswith(f"{nginx.address}/desk/")
            assert "jarnac signin_link" in phone.page(link).text

            web.with_a_round(4)
            pdf = scanned_pdf()
            assert 20e6 < len(pdf) < 24e6
            assert owner.submit("/desk/t/open/referee/photos/add/", {"photos": ("pile.pdf", pdf)}).ok
            assert compose.database.execute("SELECT count(*) FROM tournaments_photo").fetchone() == (4,)
            wait_for(lambda: set(job_states(compose)) == {"done"}, 120)
            refused = owner.submit("/desk/t/open/referee/photos/add/", {"photos": ("pile.pdf", pdf * 2)})
            assert (refused.status_code, "25 MB" in refused.text.replace("\xa0", " ")) == (413, True)

            backup = padded(owner.submit("/desk/backups/download/").content, tmp_path / "backup")
            web.run("create", "later")
            restored = owner.submit("/desk/backups/restore/", {"file": backup}, overwrite="on")
            assert "The backup is restored" in restored.text
            assert [phone.page(f"/t/{slug}/").status_code for slug in ("open", "later")] == [200, 404]

            typed, scanned = compose.database.execute(
                "SELECT typed_code, link_code FROM tournaments_pairing"
            ).fetchone()
            invitation = re.search(r"/join/[\w-]+", owner.submit("/desk/f/open/staff/invite/", role=10).text)[
                0
            ]
            secrets = [typed, scanned, link.split("/")[2], invitation.split("/")[2], "my-own-sign-up"]
            paths = [link, f"/r/{scanned}/", f"{invitation}/", "/t/open/sign-up/my-own-sign-up/"]
            paths += [f"/r/?code={typed}", f"/{typed}", f"/signin/?next=/r/{scanned}/", "/static/absent.css"]
            phone.headers["Referer"] = f"{nginx.address}/r/{scanned}/"
            statuses = [phone.page(path).status_code for path in paths]
            assert statuses == [404, 200, 200, 404, 200, 404, 200, 404]
            posts = [phone.post(nginx.address + path, timeout=30) for path in paths[:2]]
            assert [reply.status_code for reply in posts] == [403, 200]
        # With the site stopped, nginx has errors of its own to log.
        assert {phone.page(path).status_code for path in paths} == {502}
        plain = requests.get(f"http://127.0.0.1:{nginx.plain_port}{link}", allow_redirects=False, timeout=30)
        assert plain.headers["Location"] == f"https://127.0.0.1{link}"
    logs = nginx.logs() + "".join(path.read_text() for path in compose.logs)
    for line in ("GET /r 200", "GET /link 502", "GET /link 308", "POST /link/<secret>/ 302", "is done"):
        assert line in logs
    assert [secret for secret in [*secrets, "Redis does not answer"] if secret in logs] == []


def test_a_released_site_is_backed_up_and_upgraded_and_its_env_file_is_obeyed(tmp_path):
    (second := tmp_path / "second").mkdir()
    settings = {"JARNAC_BACKUP_DIR": second, "JARNAC_SECRET_KEY": "k" * 50, "JARNAC_PROXIES": 2}
    with deployed(tmp_path, **settings) as (compose, nginx):
        call(web := compose.container("web"), load, FIRST.name)
        with compose.up():
            phone = browser_for(nginx)
            stored = list(csv.DictReader((FIRST / "standings.csv").read_text(encoding="utf-8").splitlines()))
            assert [{key: row[key] for key in stored[0]} for row in web.table("demo", "standings")] == stored
            assert phone.page("/t/demo/standings/").ok

            def guess_from(address):
                sent = {"data": {"code": "WRONG"}, "headers": {"X-Forwarded-For": address}, "timeout": 30}
                return phone.post(f"{nginx.address}/r/", **sent).status_code

            # With a second proxy in front of nginx, each visitor still has a throttle of their own.
            assert 429 in [guess_from("192.0.2.1") for _guess in range(31)]
            assert guess_from("192.0.2.2") == 200
        with compose.up():
            assert phone.page("/healthz").json() == {"database": "ok", "redis": "ok"}
        web.variables["PGPASSWORD"] = "another"
        assert "password authentication failed" in web.refusal("signin_link")
    data = compose.folder / "data"
    assert [len(backups_in(folder, "upgrade")) for folder in (data / "backups", second)] == [1, 1]
    assert not (data / "secret-key").exists()


def test_every_documented_setting_reaches_every_container(tmp_path):
    manual = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    given = {name: f"/given/{name}" for name in re.findall(r"^\| `([A-Z_]+)` \|", manual, re.MULTILINE)}
    assert len(given) >= 9
    services = Compose(tmp_path, **NEEDED | given).services
    for service in (services["upgrade"], services["web"], services["worker"]):
        mounts = {mount["target"]: mount["source"] for mount in service["volumes"]}
        seen = {name: mounts.get(value, value) for name, value in service["environment"].items()}
        assert {name: seen.get(name) for name in given} == given


@pytest.mark.parametrize("missing", NEEDED)
def test_compose_names_a_setting_that_it_cannot_do_without(tmp_path, missing):
    config = compose_config(tmp_path, **{name: NEEDED[name] for name in NEEDED if name != missing})
    assert (config.returncode, f"Set {missing} in .env" in config.stderr) == (1, True)
