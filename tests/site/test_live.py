"""What the server and the backups do for a game that is followed live."""

import asyncio

import pytest

from jarnac_site.serving import shared_polls
from jarnac_site.serving.calls import Call, Reply
from jarnac_site.serving.lanes import LaneName
from jarnac_site.serving.routing import lane_for
from jarnac_site.storage.backup import write_backup
from jarnac_site.storage.restore import restore
from tests.day import Day
from tests.live_day import LiveDay

POLL = {"REQUEST_METHOD": "GET", "PATH_INFO": "/t/open/stage/", "QUERY_STRING": "poll=1"}


class CountingLane:
    def __init__(self):
        self.cookies = []

    async def reply_to(self, call):
        self.cookies.append(call.environ.get("HTTP_COOKIE"))
        return Reply(200, [], str(len(self.cookies)).encode())


def test_polls_share_a_reply_for_a_moment_and_only_if_they_ask_the_same(monkeypatch):
    polls, lane = shared_polls.SharedPolls(), CountingLane()

    async def ask(*variants):
        replies = await asyncio.gather(*(polls.reply_to(lane, Call(POLL | one)) for one in variants))
        return [int(reply.body) for reply in replies]

    monkeypatch.setattr(shared_polls, "SHARED_SECONDS", 60)
    monkeypatch.setattr(polls, "_since", -60)
    same = [{}, {"HTTP_COOKIE": "sessionid=secret", "HTTP_USER_AGENT": "Phone"}]
    others = [
        {"HTTP_COOKIE": "sessionid=secret; django_language=en"},
        {"HTTP_IF_NONE_MATCH": 'W/"1"'},
        {"HTTP_ACCEPT_LANGUAGE": "en"},
        {"QUERY_STRING": "game=2&poll=1"},
    ]
    assert asyncio.run(ask(*same, *others)) == [1, 1, 2, 3, 4, 5]
    assert lane.cookies[:2] == [None, "django_language=en"]
    monkeypatch.setattr(shared_polls, "SHARED_SECONDS", -1)
    assert asyncio.run(ask({})) == [6]


def test_only_the_stages_polls_are_shared():
    others = [{"QUERY_STRING": ""}, {"PATH_INFO": "/t/open/standings/"}, {"REQUEST_METHOD": "POST"}]
    assert [shared_polls.is_shared_poll(POLL | one) for one in ({}, *others)] == [True, *[False] * 3]


@pytest.mark.parametrize(
    "path", ["/desk/t/open/live/commentary/", "/api/v1/tournaments/open/games/1/live/offers/"]
)
def test_the_solver_runs_apart_from_the_desk(path):
    assert lane_for(POLL | {"PATH_INFO": path, "HTTP_COOKIE": "sessionid=x"}) == LaneName.CHORES


@pytest.mark.django_db(transaction=True)
def test_a_restore_brings_back_the_moves_and_the_stage(client, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    day = Day(2)
    followed = LiveDay(day, day.open_round()[0]).type("OIE")
    write_backup(tmp_path / "saved")
    followed.type("VOIE")
    assert "VOIE" in client.get("/t/open/stage/").text
    restore(tmp_path / "saved", overwrite=True)
    # The same version again, with another move: the page that was kept for it must not come back.
    followed.type("SOIE")
    assert (followed.words, "SOIE" in client.get("/t/open/stage/").text) == ([["SOIE"], []], True)
