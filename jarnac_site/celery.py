"""The Celery application, for a site that has REDIS_URL."""

import os

from celery import Celery

from jarnac_site.environment import redis_url

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "jarnac_site.settings")

SWEEP_SECONDS = 5

app = Celery("jarnac", broker=redis_url(), include=["tournaments.tasks"])
app.conf.update(
    # With a result backend, retries or no timeouts, a silent Redis holds a sender for over a minute.
    task_ignore_result=True,
    task_publish_retry=False,
    broker_transport_options={"socket_timeout": 1, "socket_connect_timeout": 1},
    # A worker waits for Redis as long as it takes.
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    worker_enable_remote_control=False,
    worker_cancel_long_running_tasks_on_connection_loss=False,
    # The sweep finds the jobs whose message or worker was lost. It keeps no state, so any number may run.
    beat_scheduler="celery.beat:Scheduler",
    beat_schedule={
        "sweep": {
            "task": "tournaments.run_waiting",
            "schedule": SWEEP_SECONDS,
            "options": {"expires": 2 * SWEEP_SECONDS},
        }
    },
)
app.set_default()
