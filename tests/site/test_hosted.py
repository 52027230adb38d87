"""PostgreSQL, Redis, two processes for the phones and a Celery worker, all real."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest
import requests
from redis import Redis

from jarnac_site.hosted_backups import BACKUP_LOCK
from jarnac_site.storage.kept_backups import KEPT, backups_in
from tests.day import WITH_A_VERB
from tests.hosting import UNSWEPT_WORKER, WORKER, hosted, job_states
from tests.laptop import Api, Laptop
from tests.programs import redis, wait_for
from tournaments.services.jobs import SILENCE

pytestmark = pytest.mark.drill
TWO_COPIES_IN_A_SEASON = """
from seasons.services import events
from tournaments.models import Tournament
from tournaments.services.rounds import lifecycle
from tournaments.services.setup.copies import copy_festival
from tournaments.services.writing import COMMAND

first = Tournament.objects.get()
season = events.start_season(COMMAND, first, "Tour")
for name in ("Spring", "Autumn"):
    copy = copy_festival(COMMAND, first.festival, name, with_players=True).tournaments.get()
    events.join(COMMAND, season, copy)
    lifecycle.publish(COMMAND, copy, lifecycle.pair_round(COMMAND, copy).number)
"""


@pytest.fixture
def host(tmp_path):
    with hosted(tmp_path) as host:
        yield host


def test_the_server_wakes_the_worker_through_redis_even_after_a_restart_of_redis(host):
    api = host.with_a_round(4).api(host.token())

    def recheck(game, rules):
        assert api.call("PUT", f"games/{game['id']}/result/", sheet=WITH_A_VERB).ok
        assert api.call("PATCH", "", rules=rules).ok
        wait_for(lambda: set(job_states(host)) == {"done"}, 30)

    with redis(host.redis_port) as broker, host.serving() as server, host.started(*UNSWEPT_WORKER):
        first, second = api.games()
        recheck(first, "standard")
        broker.kill()
        broker.wait()
        with redis(host.redis_port):
            recheck(second, "festival")
    assert job_states(host) == ["done", "done"]
    assert "Redis" not in server.log.read_text()


def test_a_job_whose_message_is_lost_is_taken_up_by_a_worker_that_is_already_running(host):
    api = host.with_a_round(4).api(host.token())
    with redis(host.redis_port), host.serving():
        assert api.call("PUT", f"games/{api.games()[0]['id']}/result/", sheet=WITH_A_VERB).ok
        assert api.call("PATCH", "", rules="standard").ok
        with Redis("127.0.0.1", host.redis_port) as broker:
            wait_for(lambda: broker.llen("celery") == 1, 10)
            broker.flushall()
        with host.started(*WORKER) as worker:
            wait_for(lambda: job_states(host) == ["done"], 30)
            host.database.execute("UPDATE tournaments_job SET state = 'waiting'")
            wait_for(lambda: job_states(host) == ["done"], 30)
            assert "Redis does not answer" not in worker.log.read_text()


def test_a_worker_goes_on_after_a_job_that_ended_while_redis_was_silent(host):
    api = host.with_a_round(4).api(host.token())
    with redis(host.redis_port) as broker, host.serving():
        assert api.call("PUT", f"games/{api.games()[0]['id']}/result/", sheet=WITH_A_VERB).ok
        assert api.call("PATCH", "", rules="standard").ok
        with psycopg.connect(host.variables["DATABASE_URL"]) as holder:
            holder.execute("SELECT 1 FROM tournaments_festival FOR UPDATE")
            with host.started(*WORKER):
                wait_for(lambda: job_states(host) == ["running"])
                broker.send_signal(signal.SIGSTOP)
                try:
                    holder.rollback()
                    wait_for(lambda: job_states(host) == ["done"])
                    time.sleep(4)  # Longer than the worker waits for Redis.
                finally:
                    broker.send_signal(signal.SIGCONT)
                host.database.execute("UPDATE tournaments_job SET state = 'waiting'")
                wait_for(lambda: job_states(host) == ["done"], 30)


def test_a_worker_with_no_redis_url_is_refused(tmp_path):
    done = Laptop(tmp_path).attempt("shell", "--command", "import jarnac_site.celery")
    assert "A worker needs REDIS_URL" in done.stderr


def test_results_go_in_whatever_redis_does_and_jobs_finish_when_it_returns(host):
    api = host.with_a_round(6).api(host.token())

    def carry_on(game, rules, health):
        assert api.call("PUT", f"games/{game['id']}/result/", sheet=WITH_A_VERB).ok
        assert api.call("PATCH", "", rules=rules).ok
        assert requests.get(f"{host.address}/t/open/standings/", timeout=30).ok
        assert requests.post(f"{host.address}/r/", {"code": "WRONG"}, timeout=30).ok
        assert requests.get(f"{host.address}/healthz", timeout=30).json() == {
            "database": "ok",
            "redis": health,
        }

    def queue_after_the_job():
        wait_for(lambda: set(job_states(host)) == {"done"}, 120)
        return api.call("GET", "queue/").json()["count"]

    with host.serving("serve", "--workers", "2"), host.started(*WORKER):
        refused, silent, _spare = api.games()
        carry_on(refused, "standard", "down")
        assert job_states(host) == ["waiting"]
        with redis(host.redis_port) as broker:
            assert queue_after_the_job() == 0
            broker.send_signal(signal.SIGSTOP)
            try:
                carry_on(silent, "festival", "down")
            finally:
                broker.send_signal(signal.SIGCONT)
            assert queue_after_the_job() == 2


def test_a_change_of_list_sends_a_ruling_back_and_the_worker_rechecks_the_rest(host):
    api = host.with_a_round(4).api(host.token())
    upload = (
        "from tournaments.models import Tournament; from tournaments.services.writing import COMMAND;"
        "from tournaments.services.setup.word_lists import upload_list;"
        "upload_list(COMMAND, Tournament.objects.get(), 'club.txt', b'ZORG', replaces=False)"
    )

    def queue():
        return {game["id"]: game["first_score"] for game in api.call("GET", "queue/").json()["results"]}

    with redis(host.redis_port), host.serving():
        struck, queried = (game["id"] for game in api.games())
        for game in (struck, queried):
            sheet = "end: time\nboard A: ZORG, MER\nboard B: BUTS"
            assert api.call("PUT", f"games/{game}/result/", sheet=sheet).ok
        assert api.call("POST", f"games/{struck}/rule/", kind="strike", side="A", word="ZORG").ok
        assert queue() == {queried: 25}
        host.run("shell", "--command", upload)
        assert queue() == {struck: 9, queried: 25}
        with host.started(*WORKER, "--beat"):  # As earlier manuals had it.
            wait_for(lambda: job_states(host) == ["done"], 120)
        assert queue() == {struck: 9}
        (outcome,) = host.database.execute("SELECT outcome FROM tournaments_job").fetchone()
        assert {one["game"]: one["outdated"] for one in outcome["changes"]} == {struck: True, queried: False}
        api.headers["Prefer"] = "accept-consequences"  # The review drops the ruling.
        assert api.call("POST", f"games/{struck}/review/").json()["first_score"] == 25
        assert queue() == {}


def test_the_job_of_a_killed_worker_is_finished_by_the_next(host):
    rows = "".join(f"1,A{n},B{n},300,250\n" for n in range(900))
    (host.folder / "results.csv").write_text(f"round,first,second,first_score,second_score\n{rows}")
    host.run("create", "open")
    host.run("import_results", "open", "results.csv", "--add-players")
    with redis(host.redis_port), host.serving():
        assert host.api(host.token()).call("PATCH", "", rules="standard").ok
        # Holding the festival's row keeps the job under way for as long as the test needs.
        with psycopg.connect(host.variables["DATABASE_URL"]) as holder:
            holder.execute("SELECT 1 FROM tournaments_festival FOR UPDATE")
            with host.started(*WORKER) as worker:
                wait_for(lambda: job_states(host) == ["running"])
                os.killpg(worker.pid, signal.SIGKILL)
        assert job_states(host) == ["running"]
        # Rather than wait for the job's silence to grow long enough.
        host.database.execute("UPDATE tournaments_job SET heartbeat_at = heartbeat_at - %s", [SILENCE])
        with host.started(*WORKER):
            wait_for(lambda: job_states(host) == ["done"], 120)


def test_a_backup_moves_everything_from_a_laptop_to_the_host_and_back(host, tmp_path):
    laptop, other = Laptop(tmp_path / "laptop").with_a_round(5), Laptop(tmp_path / "other")
    laptop.run("backup", tmp_path / "up")
    host.run("restore", tmp_path / "up")
    host.run("create", "made-on-the-host")
    host.run("backup", tmp_path / "down")
    other.run("restore", tmp_path / "down")
    assert other.table("open", "pairings") == laptop.table("open", "pairings")
    assert other.table("made-on-the-host", "players") == []


def who_backs_up(host):
    query = (
        "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND (classid::int8 << 32 | objid::int8) = %s"
    )
    return host.database.execute(query, [BACKUP_LOCK]).fetchone()


def test_one_server_of_two_makes_and_prunes_the_backups_and_the_other_takes_over(host, tmp_path):
    def kept(occasion):
        return backups_in(host.folder / "backups", occasion)

    def is_another_asking():
        asking = "SELECT 1 FROM pg_stat_activity WHERE query ~ 'try_advisory' AND pid NOT IN (%s, %s)"
        return host.database.execute(asking, [*in_charge, host.database.info.backend_pid]).fetchone()

    api = host.with_a_round(4).api(host.token())
    (host.folder / "backups").mkdir()
    for serial in range(1, KEPT["round"] + 1):
        (host.folder / f"backups/jarnac-2026-03-14-15h09m26-n{serial}-round.sqlite3").touch()
    other = Laptop(tmp_path / "other")
    other.variables = host.variables
    with ExitStack() as first:
        first.enter_context(host.serving("serve", "--workers", "2"))
        in_charge = wait_for(lambda: who_backs_up(host))
        with other.serving():
            wait_for(is_another_asking)
            for game in (games := api.games()):
                assert api.score(game, 300, 200).ok
            wait_for(lambda: kept("round")[0].serial > KEPT["round"], 30)
            first.close()
            wait_for(lambda: who_backs_up(host) not in (None, in_charge))
            assert other.api(host.token()).call("PATCH", "", name="Renamed").ok
    assert [one.serial for one in kept("round")] == list(range(KEPT["round"] + 1, 1, -1))
    (on_stopping,) = kept("timed")
    assert on_stopping.last_tournament() == "Renamed"
    laptop = Laptop(tmp_path / "laptop")
    laptop.run("restore", kept("round")[0].path)
    assert [row["first_score"] for row in laptop.table("open", "results")] == ["300"] * len(games)


def test_a_backup_that_fails_shows_at_the_desk(host):
    api = host.with_a_round(2).api(host.token())
    (host.folder / "backups").touch()
    with host.serving():
        owner = host.signed_in()
        wait_for(lambda: who_backs_up(host))
        assert "A backup is also made after each round" in owner.page("/desk/backups/").text
        assert api.score(api.games()[0], 300, 200).ok
        wait_for(lambda: "The last backup failed" in owner.page("/desk/t/open/rounds/1/").text, 30)


def test_desks_of_festivals_that_share_people_and_a_season_lose_no_write(host, tmp_path):
    slugs, size = ("open", "spring", "autumn"), 24
    host.with_a_round(size).run("shell", "--command", TWO_COPIES_IN_A_SEASON)
    tokens = {slug: host.token(slug) for slug in slugs}
    people = [pk for (pk,) in host.database.execute("SELECT id FROM tournaments_player ORDER BY id")]
    assert len(people) == size
    other = Laptop(tmp_path / "other")
    other.variables = host.variables

    def desk(server, slug):
        return Api(f"{server.address}/api/v1/tournaments/{slug}/", tokens[slug])

    def enter_results(slug):
        return [
            desk(host, slug).call("PUT", f"games/{game['id']}/result/", sheet=WITH_A_VERB)
            for game in desk(host, slug).games()
        ]

    def edit_people(slug):
        api, replies = desk(other, slug), []
        for turn, person in enumerate(people[slugs.index(slug) :: len(slugs)]):
            replies.append(api.call("PUT", f"people/{person}/unlisted/"))
            replies.append(api.call("POST", f"people/{person}/anonymise/"))
            replies.append(api.call("PATCH", "", rules=("standard", "festival")[turn % 2]))
        return replies

    def edit_the_season():
        api = Api(f"{other.address}/api/v1/seasons/tour/", tokens["open"])
        return [api.call("PATCH", "", name=f"Tour {turn}") for turn in range(20)]

    with (
        redis(host.redis_port),
        host.serving(),
        other.serving(),
        host.started(*WORKER),
        ThreadPoolExecutor(7) as desks,
    ):
        work = [desks.submit(write, slug) for slug in slugs for write in (enter_results, edit_people)]
        replies = [reply for one in (*work, desks.submit(edit_the_season)) for reply in one.result()]
        assert [reply.text for reply in replies if not reply.ok] == []
        wait_for(lambda: set(job_states(host)) == {"done"})
    stored = host.database.execute(
        "SELECT (SELECT count(*) FROM tournaments_result WHERE live), (SELECT name FROM seasons_season),"
        " (SELECT count(*) FROM tournaments_player WHERE is_anonymous AND is_unlisted)"
    )
    assert stored.fetchone() == (len(slugs) * size // 2, "Tour 19", size)


def test_the_count_of_connections_stays_flat(host):
    def backends():
        others = "SELECT pid FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid != %s"
        return {pid for (pid,) in host.database.execute(others, [host.database.info.backend_pid])}

    def visit(game):
        assert api.call("GET", f"games/{game['id']}/").ok
        assert api.call("DELETE", f"games/{game['id']}/result/").ok
        assert requests.get(f"{host.address}/t/open/standings/", timeout=60).ok

    api = host.with_a_round(40).api(host.token())
    with host.serving(), ThreadPoolExecutor(20) as visitors:
        list(visitors.map(visit, api.games() * 2))
        wait_for(lambda: who_backs_up(host))
        first = backends()
        list(visitors.map(visit, api.games() * 2))
        assert (backends(), len(first)) == (first, 6)
