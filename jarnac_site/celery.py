"""The Celery application. Every process of a site that has REDIS_URL loads it, to send jobs or run them."""

import os
from typing import Any

from celery import Celery, bootsteps, signals
from django.core.exceptions import ImproperlyConfigured

from jarnac_site.environment import redis_url
from tournaments.runtime.shared_redis import send_task

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "jarnac_site.settings")

SWEEP_SECONDS = 5


class Sweep(bootsteps.StartStopStep):  # type: ignore[misc]
    """Has a worker look for the jobs whose message or worker was lost.

    It looks whenever it connects to Redis, then every few seconds. Any number of workers may do so.
    """

    def start(self, consumer: Any) -> None:
        self._sweep()
        self._timer = consumer.timer.call_repeatedly(SWEEP_SECONDS, self._sweep)

    def stop(self, consumer: Any) -> None:
        if timer := getattr(self, "_timer", None):
            timer.cancel()

    def _sweep(self) -> None:
        from tournaments.services.jobs import TASK_NAME  # It needs the models.

        send_task(TASK_NAME, expires=2 * SWEEP_SECONDS)


@signals.worker_ready.connect  # type: ignore[untyped-decorator]
def _forgive_interruptions(**_details: Any) -> None:
    from django.db import connections

    from tournaments.photos.services.reading import forgive_interruptions  # It needs the models.

    forgive_interruptions()
    connections.close_all()


if not redis_url():
    # Celery would wait for ever for a RabbitMQ on this computer.
    raise ImproperlyConfigured("A worker needs REDIS_URL. Without it, the server runs the jobs itself.")

app = Celery("jarnac", broker=redis_url(), include=["tournaments.tasks"])
app.conf.update(
    # With a result backend, retries or no timeouts, a silent Redis holds a sender for over a minute.
    task_ignore_result=True,
    task_publish_retry=False,
    # With `ack_emulation`, one acknowledgement that timed out would stop a worker. `Sweep` finds lost jobs.
    broker_transport_options={"socket_timeout": 1, "socket_connect_timeout": 1, "ack_emulation": False},
    # A worker waits for Redis as long as it takes.
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    # Together, these keep a busy worker from holding a message that an idle one could take.
    task_acks_late=True,
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    worker_enable_remote_control=False,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    # Nothing is scheduled. This keeps a worker that is started with `--beat` from writing a schedule file.
    beat_scheduler="celery.beat:Scheduler",
)
app.steps["consumer"].add(Sweep)
app.set_default()
