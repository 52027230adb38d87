"""Celery's side of the jobs. A module that declares a runner must be imported here."""

from celery import shared_task

from tournaments.photos.services import reading  # noqa: F401
from tournaments.services import jobs
from tournaments.services.results import rechecks  # noqa: F401


@shared_task(name=jobs.TASK_NAME)  # type: ignore[untyped-decorator]
def run_waiting() -> None:
    jobs.run_waiting()
