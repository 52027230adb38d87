"""Lanes and their processes, alone and in the real server. A stopped process stands for one that is busy."""

import asyncio
import logging
import os
import signal
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import psutil
import pytest
import requests

from jarnac_site.serving import helper_process, lanes
from jarnac_site.serving.calls import Call
from jarnac_site.serving.helper_process import HelperLost, HelperPool, HelperProcess
from tests.laptop import Laptop
from tests.programs import wait_for
from tests.stalling import begin_upload, stalled_uploads
from tournaments.web.page_cache import ARRIVED_AT

pytestmark = pytest.mark.drill


def test_a_process_that_dies_or_overruns_is_replaced_and_its_log_comes_back(caplog):
    with closing(HelperProcess(yields_the_processor=True)) as helper:
        first = helper.call(60, os.getpid)
        assert psutil.Process(first).nice() > psutil.Process().nice()
        helper.call(60, logging.warning, "From %s", "afar")
        assert (caplog.messages, helper.call(60, os.getpid)) == (["From afar"], first)
        for fate in ((0.1, time.sleep, 60), (60, os._exit, 1)):
            with pytest.raises(HelperLost):
                helper.call(*fate)
        assert not psutil.pid_exists(first)
    with pytest.raises(HelperLost):
        helper.call(60, os.getpid)


def test_a_call_goes_to_a_new_process_if_the_old_one_dies_before_it_begins():
    with closing(HelperProcess()) as helper:
        first = psutil.Process(helper.call(60, os.getpid))
        first.suspend()
        threading.Timer(0.3, first.kill).start()
        assert helper.call(60, os.getpid) != first.pid


def test_calls_in_turn_share_a_process_and_only_one_stays_after_calls_at_once(monkeypatch):
    monkeypatch.setattr(helper_process, "REST_SECONDS", 0.1)
    with closing(HelperPool()) as pool, ThreadPoolExecutor(1) as other:
        first = psutil.Process(pool.call(60, os.getpid))
        with stopped([first]):
            stuck = other.submit(pool.call, 60, os.getpid)
            wait_for(lambda: not pool._free)
            second = psutil.Process(pool.call(60, os.getpid))
        assert stuck.result() == first.pid != second.pid
        wait_for(lambda: not second.is_running())
        assert pool.call(60, os.getpid) == first.pid
        monkeypatch.setattr(helper_process, "MOST_MEMORY_AT_REST", 1)
        wait_for(lambda: not first.is_running())
    with pytest.raises(HelperLost):
        pool.call(60, os.getpid)


def test_a_lane_turns_away_what_it_has_no_room_for_or_has_kept_too_long(monkeypatch):
    may_end = threading.Event()
    monkeypatch.setattr(lanes, "reply_to", lambda _call: may_end.wait(60))

    async def fates():
        with closing(lanes.Lane(1, most_waiting=3, most_seconds_waiting=100)) as lane:
            calls = [Call({ARRIVED_AT: time.monotonic() - age}) for age in (0, 101, 0, 0)]
            replies = asyncio.gather(*map(lane.reply_to, calls), return_exceptions=True)
            await asyncio.sleep(0.01)
            may_end.set()
            return [type(reply).__name__ for reply in await replies]

    assert asyncio.run(fates()) == ["bool", "LaneFull", "bool", "LaneFull"]


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    laptop = Laptop(tmp_path_factory.mktemp("hall")).with_a_round(20)
    laptop.desk = laptop.api(laptop.token())
    with laptop.serving() as laptop.server:
        laptop.unplayed = laptop.desk.games()
        laptop.owner = laptop.signed_in()
        yield laptop


def helpers(server):
    found = []
    for child in psutil.Process(server.pid).children():
        # One that was killed, or has rested long enough, may go as it is looked at.
        with suppress(psutil.NoSuchProcess):
            if "spawn_main" in " ".join(child.cmdline()):
                found.append(child)
    return found


@contextmanager
def stopped(processes):
    for process in processes:
        process.suspend()
    try:
        yield
    finally:
        for process in processes:
            process.resume()


def visit(hall, path):
    return requests.get(hall.address + path, timeout=90)


def assert_the_desk_works(hall):
    table = hall.unplayed.pop()["table"]
    page = hall.owner.submit("/desk/t/open/rounds/1/totals/", table=table, first_score=312, second_score=287)
    assert f"Table {table} · " in page.text


def test_the_desk_and_the_phones_need_no_other_process(hall):
    before = helpers(hall.server)
    assert_the_desk_works(hall)
    assert all(visit(hall, f"/t/open/{page}").ok for page in ("", "me/1/", "standings/", "stage/?poll=1"))
    assert set(helpers(hall.server)) <= set(before)


def test_the_log_file_gets_the_lines_of_the_server_and_of_its_helpers(hall):
    assert requests.post(f"{hall.address}/r/", {"code": "WRONG"}, timeout=60).ok
    assert visit(hall, "/t/open/games/987654/").status_code == 404
    log = (hall.folder / "jarnac.log").read_text()
    assert ("POST /r/ 200" in log, "Not Found: /t/open/games/987654/" in log) == (True, True)


def test_a_hundred_stalled_uploads_hold_up_nobody(hall):
    with stalled_uploads(hall.port, 100):
        assert_the_desk_works(hall)
        assert "No game has this code" in hall.owner.submit("/r/", code="WRONG").text
        assert visit(hall, "/t/open/standings/").ok
    wait_for(lambda: not list(hall.folder.glob("scratch/*")))


def test_the_desk_and_the_phones_work_while_every_long_page_is_stuck(hall):
    paths = ["/t/open/export.xlsx", f"/t/open/games/{hall.unplayed[0]['id']}/", "/t/open/cross-table/"]
    assert all(visit(hall, path).ok for path in paths)
    with ThreadPoolExecutor(60) as visitors:
        with stopped(helpers(hall.server)):
            asked = [visitors.submit(visit, hall, path) for path in paths * 20]
            assert_the_desk_works(hall)
            assert visit(hall, "/t/open/standings/").ok
            assert not any(one.done() for one in asked)
        assert all(one.result().ok for one in asked)


def assert_it_outlives_its_process(laptop, server, path):
    assert visit(laptop, path).ok
    killed = helpers(server)
    assert killed
    for helper in killed:
        helper.kill()
        wait_for(lambda helper=helper: not is_alive(helper))
    assert visit(laptop, path).ok


def test_pages_come_back_after_their_process_is_killed(hall):
    assert_it_outlives_its_process(hall, hall.server, "/t/open/cross-table/")


def test_workers_build_the_public_pages_and_the_desk_works_while_they_are_stuck(tmp_path):
    laptop = Laptop(tmp_path).with_a_round(4)
    desk = laptop.api(laptop.token())
    with laptop.serving("serve", "--workers", "2") as server, ThreadPoolExecutor(1) as visitor:
        assert_it_outlives_its_process(laptop, server, "/t/open/standings/")
        with stopped(helpers(server)):
            asked = visitor.submit(visit, laptop, "/t/open/standings/")
            assert (desk.score(desk.games()[0], 300, 250).ok, asked.done()) == (True, False)
        assert asked.result().ok


def test_writes_that_wait_for_the_lock_succeed_and_hold_up_no_page(hall):
    games = [hall.unplayed.pop() for _ in range(5)]
    with (
        closing(sqlite3.connect(hall.folder / "jarnac.sqlite3")) as importing,
        ThreadPoolExecutor(5) as desks,
    ):
        importing.execute("BEGIN IMMEDIATE")
        writes = [desks.submit(hall.desk.score, game, 300, 250) for game in games]
        time.sleep(0.3)
        assert (hall.owner.page("/desk/t/open/rounds/1/").ok, visit(hall, "/t/open/pairings/").ok) == (
            True,
            True,
        )
        assert not any(write.done() for write in writes)
        importing.rollback()
        assert all(write.result().ok for write in writes)


def test_a_sheet_is_checked_as_it_is_typed_while_results_wait_for_the_lock(hall):
    sender, typist = hall.unplayed.pop(), hall.unplayed[0]
    totals = {"first_score": 312, "second_score": 287}
    with (
        closing(sqlite3.connect(hall.folder / "jarnac.sqlite3")) as importing,
        ThreadPoolExecutor(1) as table,
    ):
        codes = dict(importing.execute("SELECT id, link_code FROM tournaments_pairing"))
        sent_to, typed_at = (f"{hall.address}/r/{codes[game['id']]}/" for game in (sender, typist))
        importing.execute("BEGIN IMMEDIATE")
        try:
            sent = table.submit(requests.post, sent_to, totals | {"action": "send"}, timeout=60)
            time.sleep(0.3)
            typed = totals | {"action": "check"}
            shown = requests.post(typed_at, typed, headers={"HX-Request": "true"}, timeout=20)
            assert ("312" in shown.text, sent.done()) == (True, False)
        finally:
            importing.rollback()
        assert sent.result().url.endswith("?sent")


def test_a_chunked_request_has_its_body(hall):
    parts = iter([b'{"sheet": "end: time\\n', b'board A: MER\\nboard B: BUTS"}'])
    headers = {"Content-Type": "application/json"}
    reply = requests.post(f"{hall.address}/api/v1/recheck/", parts, headers=headers, timeout=60)
    assert reply.json()["scores"] == {"A": 9, "B": 16}


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_an_accented_cookie_loses_no_session(hall, encoding):
    cookies = f"ville=Angoulême; sessionid={hall.owner.cookies['sessionid']}".encode(encoding)
    reply = requests.get(
        f"{hall.address}/desk/", headers={"Cookie": cookies}, allow_redirects=False, timeout=60
    )
    assert reply.status_code == 200


def test_an_outsize_upload_is_refused_in_words_whether_or_not_it_is_sent(hall):
    with begin_upload(hall.port, 30 * 2**20, b"") as phone:
        assert phone.recv(100).startswith(b"HTTP/1.1 413")
    for path, said in (("/r/code/photo/", "At most 25 MB"), ("/r/", "At most 1 MB")):
        assert said in hall.owner.post(hall.address + path, bytes(30 * 2**20), timeout=60).text


@pytest.mark.parametrize("ending", ["SIGINT", "SIGHUP", "SIGKILL"])
def test_no_process_outlives_ctrl_c_a_closed_window_or_a_kill(tmp_path, ending):
    laptop = Laptop(tmp_path)
    with laptop.serving() as server, stalled_uploads(laptop.port, 2):
        assert visit(laptop, "/api/v1/schema/").ok
        family = psutil.Process(server.pid).children(recursive=True)
        (os.kill if ending == "SIGKILL" else os.killpg)(server.pid, getattr(signal, ending))
        assert server.wait(30) == (-signal.SIGKILL if ending == "SIGKILL" else 0)
        wait_for(lambda: not any(map(is_alive, family)))
    assert (bool(family), "Traceback" in server.log.read_text()) == (True, False)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
