from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.rule_book import RuleBook
from tests.day import WITH_A_VERB, Day
from tournaments.models import Job, Tournament
from tournaments.services import jobs
from tournaments.services.results import rechecks
from tournaments.services.rounds import lifecycle
from tournaments.services.setup import word_lists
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


def test_a_job_killed_before_the_clock_was_set_back_is_taken_up(monkeypatch):
    monkeypatch.setattr(jobs, "_runners", {"works": lambda job, progress: None})
    start(day := Day(), "works")
    Job.objects.update(state="running", attempts=1, heartbeat_at=timezone.now() + timedelta(hours=1))
    start(day, "works")
    assert (jobs.run_waiting(), fates()) == (2, [("done", {})] * 2)


def with_sheets(count):
    day = Day(2 * count)
    for game in day.open_round():
        day.type_sheet(game, WITH_A_VERB)
    return day


def test_a_recheck_checks_no_sheet_under_the_lock_and_writes_only_what_changes(monkeypatch):
    day, depths, check = with_sheets(3), [], RuleBook.check
    monkeypatch.setattr(
        RuleBook, "check", lambda *given: depths.append(len(connection.atomic_blocks)) or check(*given)
    )
    day.change(rules="standard")
    assert depths == [len(connection.atomic_blocks)] * 3
    assert [game.open_findings for game in day.tables()] == [0] * 3
    day.do(rechecks.recheck_again)
    with CaptureQueriesContext(connection) as queries:
        jobs.run_waiting()
    assert sum(query["sql"].startswith('UPDATE "tournaments_festival"') for query in queries) == 1


@pytest.mark.parametrize("meanwhile", ["rules", "sheet"])
def test_what_changes_while_a_sheet_is_being_rechecked_is_not_overwritten(monkeypatch, meanwhile):
    day, step = with_sheets(1), jobs.job_step

    def interrupted(job):
        monkeypatch.setattr(jobs, "job_step", step)
        if meanwhile == "rules":
            Tournament.objects.update(rules="festival")
        else:
            day.retype(day.tables()[0], WITH_A_VERB.replace("MER", "MRE"))
        return step(job)

    monkeypatch.setattr(jobs, "job_step", interrupted)
    day.change(rules="standard")
    assert day.tables()[0].open_findings == 1


def test_a_word_on_many_sheets_is_rechecked_at_once_on_a_few_and_by_the_job_on_the_rest(monkeypatch):
    monkeypatch.setattr(rechecks, "SHEETS_AT_ONCE", 2)
    day = with_sheets(5)
    day.do(word_lists.accept_words, ["JOUERA"])
    assert sum(game.open_findings for game in day.tables()) == 3
    jobs.run_waiting()
    assert sum(game.open_findings for game in day.tables()) == 0
    assert len(Job.objects.get().outcome["changes"]) == 5
