"""Logs that tell what happened, and never hold a table's code or a link that lets someone in."""

import logging
import re
from logging.handlers import RotatingFileHandler
from pathlib import Path

from django.http import HttpRequest

# The paths that end in a secret. Their slashes may be escaped, as in a `next` parameter.
SECRET_PATH = re.compile(r"((?:/|%2F)(?:r|link|join|rescue|sign-up)(?:/|%2F))(?!<)[^\s'\"]+", re.IGNORECASE)
ROUTE_PART = re.compile(r"<(?:\w+:)?(\w+)>")


def loggable_path(request: HttpRequest) -> str:
    """Return a request's path with its secrets left out, such as "/r/<code>/".

    Only slugs and numbers are kept. A path that matches no route is hidden, as it may be a mistyped code.
    """
    match = getattr(request, "resolver_match", None)
    if match is None:
        return "(no such page)"

    def fill(part: re.Match[str]) -> str:
        value = match.kwargs.get(part[1])
        return str(value) if part[1] == "slug" or isinstance(value, int) else f"<{part[1]}>"

    return "/" + ROUTE_PART.sub(fill, match.route)


class WithoutPaths(logging.Filter):
    """Replaces the path in Django's line about a failed request with its `loggable_path`."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest) and isinstance(record.args, tuple) and record.args:
            record.args = (*record.args[:-1], loggable_path(request))
        if getattr(record, "status_code", 500) < 500:
            record.exc_info = None
        return True


class WithoutSecrets(logging.Formatter):
    """Cuts the secret from any path in a log line, such as one in a referrer or a traceback."""

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return SECRET_PATH.sub(r"\1...", super().format(record))


def log_to_file(path: Path) -> None:
    """Send the log to a file. The console keeps only errors, so that its QR code stays in view."""
    root = logging.getLogger()
    for console in root.handlers:
        console.setLevel(logging.ERROR)
    handler = RotatingFileHandler(path, maxBytes=2**21, backupCount=2, encoding="utf-8", delay=True)
    handler.setFormatter(WithoutSecrets())
    root.addHandler(handler)
    # A full disk is reported by the request that meets it, not by each line that cannot be logged.
    logging.raiseExceptions = False


LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"without_paths": {"()": WithoutPaths}},
    "formatters": {"without_secrets": {"()": WithoutSecrets}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "without_secrets"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"filters": ["without_paths"]},
        "django.security.csrf": {"filters": ["without_paths"]},
        "django.security.DisallowedHost": {"filters": ["without_paths"]},
        "jarnac_site": {"level": "INFO"},
        "tournaments": {"level": "INFO"},
    },
}
