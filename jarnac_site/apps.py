from typing import Any

from django.apps import AppConfig
from django.conf import settings


class SiteConfig(AppConfig):
    name = "jarnac_site"

    def ready(self) -> None:
        from jarnac_site.storage.decisions.watching import watch
        from tournaments.management.base import database_needed

        watch()
        database_needed.connect(_make_database_ready)
        if settings.REDIS_URL:
            import jarnac_site.celery  # noqa: F401  Jobs are sent with its settings.


def _make_database_ready(*, only_reads: bool = False, **_signal: Any) -> None:
    from jarnac_site.storage.upgrade import make_readable, make_ready

    (make_readable if only_reads else make_ready)()
