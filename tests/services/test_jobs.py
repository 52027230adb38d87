import pytest
from django.utils import timezone

from tests.day import Day
from tournaments.models import Job
from tournaments.services import jobs
from tournaments.services.rounds import lifecycle
from tournaments.services.writing import changing

pytestmark = pytest.mark.django_db


def start(day, kind):
    with changing(day.actor, day.fresh) as change:
        return jobs.start_job(change, kind)


def fates():
    return list(Job.objects.order_by("id").values_list("state", "outcome"))


def test_a_job_that_crashes_or_is_refused_fails_alone(monkeypatch):
    day = Day()
    runners = {
        "crashes": lambda job, progress: 1 / 0,
        "is-refused": lambda job, progress: day.do(lifecycle.pair_round),
        "works": lambda job, progress: job.outcome.update(found=1),
    }
    monkeypatch.setattr(jobs, "_runners", runners)
    for kind in (*runners, "works"):
        start(day, kind)
    assert jobs.run_waiting() == 3
    assert fates() == [
        ("failed", {"error": "crashed"}),
        ("failed", {"error": "too-few"}),
        ("done", {"found": 1}),
    ]


@pytest.mark.parametrize(
    ("lost", "state"), [(jobs.MOST_ATTEMPTS - 1, "done"), (jobs.MOST_ATTEMPTS, "failed")]
)
def test_a_silent_job_is_taken_up_again_but_not_for_ever(monkeypatch, lost, state):
    monkeypatch.setattr(jobs, "_runners", {"works": lambda job, progress: progress(1, 1)})
    start(Day(), "works")
    Job.objects.update(state="running", attempts=lost, heartbeat_at=timezone.now())
    assert jobs.run_waiting() == 0
    Job.objects.update(heartbeat_at=timezone.now() - jobs.SILENCE)
    assert (jobs.run_waiting(), Job.objects.get().state) == (1, state)
