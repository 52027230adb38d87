"""Read the few variables that configure the site, and refuse a wrong one by its name."""

import os
import secrets
import sys
import zoneinfo
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import dj_database_url
import platformdirs
import tzlocal
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from games.whole_files import write_whole
from jarnac_site import windows_folder
from jarnac_site.sqlite_connection import Connection

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"
# How long a write waits for another: several times the largest import, on a slow laptop.
LOCK_SECONDS = 180


def data_folder() -> Path:
    named: str | Path | None = os.environ.get("JARNAC_DATA_DIR")
    if not named:
        named = windows_folder.chosen_folder(_usual_folder()) if sys.platform == "win32" else _usual_folder()
    folder = Path(named).expanduser().resolve()
    # The commands that need the folder report a failure; `recheck` does without it.
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def other_data_folders(in_use: Path) -> list[Path]:
    return windows_folder.other_sites(_usual_folder(), in_use) if sys.platform == "win32" else []


def _usual_folder() -> Path:
    return Path(platformdirs.user_data_dir("jarnac-festival", False))


@cache
def stored_secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    # An existing key is read with no lock, since the disk may have turned read-only.
    with suppress(FileNotFoundError):
        if stored := path.read_text(encoding="ascii").strip():
            return stored
    with FileLock(folder / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            write_whole(secrets.token_urlsafe(50).encode(), path, private=True)
        return path.read_text(encoding="ascii").strip()


def database(folder: Path) -> dict[str, Any]:
    chosen: dict[str, Any] = {"ENGINE": SQLITE, "NAME": str(folder / "jarnac.sqlite3")}
    if url := os.environ.get("DATABASE_URL"):
        try:
            chosen = dict(dj_database_url.parse(url))
        except ValueError:
            chosen = {}
    if chosen.get("ENGINE") not in (SQLITE, POSTGRESQL):
        raise ImproperlyConfigured("DATABASE_URL must look like postgresql://user:password@host/name.")
    chosen["CONN_MAX_AGE"] = None
    if chosen["ENGINE"] == SQLITE:
        # Without fullfsync, macOS acknowledges a write that the disk has not yet made.
        pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
        pragmas += "; PRAGMA temp_store=MEMORY"  # So that a full disk can still be read.
        pragmas += "; PRAGMA wal_autocheckpoint=0"  # storage/checkpoints.py makes them safely.
        options = {"init_command": pragmas, "transaction_mode": "IMMEDIATE", "timeout": LOCK_SECONDS}
        return chosen | {"OPTIONS": options | {"factory": Connection}}
    if not find_spec("psycopg"):
        raise ImproperlyConfigured('DATABASE_URL needs the postgres extra: pip install ".[postgres]".')
    options = {"connect_timeout": 3} | chosen.get("OPTIONS", {})
    return chosen | {"CONN_HEALTH_CHECKS": True, "OPTIONS": options}


def redis_url() -> str:
    url = os.environ.get("REDIS_URL", "")
    if url and not url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0.")
    return _checking_the_certificate(url) if url.startswith("rediss://") else url


def redis_cache(url: str) -> dict[str, Any]:
    return {
        "BACKEND": "django.core.cache.backends.redis.RedisCache",
        "LOCATION": [url],  # A string would be split at each comma, which a password may hold.
        "KEY_PREFIX": "jarnac",
        "OPTIONS": {"socket_timeout": 1, "socket_connect_timeout": 1},
    }


def _checking_the_certificate(url: str) -> str:
    """Add the options with which redis-py and Celery check the server. By default, Celery does not."""
    address, _mark, query = url.partition("?")
    options = dict(parse_qsl(query))
    # Only Celery reads the spelling CERT_REQUIRED.
    options["ssl_cert_reqs"] = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    if options["ssl_cert_reqs"] != "none":
        options.setdefault("ssl_check_hostname", "true")
    return f"{address}?{urlencode(options)}"


def site_url() -> str:
    url = os.environ.get("JARNAC_URL", "").rstrip("/").lower()
    with suppress(ValueError):
        parts = urlsplit(url)
        if not url or (parts.hostname and url in (f"http://{parts.netloc}", f"https://{parts.netloc}")):
            return url
    raise ImproperlyConfigured("JARNAC_URL must look like https://jarnac.example.org, with no path.")


def proxies(default: int) -> int:
    count = os.environ.get("JARNAC_PROXIES") or str(default)
    if not count.isdecimal():
        raise ImproperlyConfigured("JARNAC_PROXIES must be the number of proxies in front of the site.")
    return int(count)


def time_zone() -> str:
    """Return JARNAC_TIME_ZONE, or else the computer's zone. A guess would print wrong times for rounds."""
    try:
        # A bare container names no zone and has none: its clock is then on UTC, as tzlocal warns.
        name = os.environ.get("JARNAC_TIME_ZONE") or tzlocal.get_localzone_name() or tzlocal.get_localzone()
        return zoneinfo.ZoneInfo(str(name)).key
    except (LookupError, ValueError, OSError) as error:
        message = "The time zone is unknown. Set JARNAC_TIME_ZONE to a name such as Europe/Paris."
        raise ImproperlyConfigured(message) from error
