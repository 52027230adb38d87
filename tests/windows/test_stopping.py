from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
import requests

from tests.laptop import SiteSession
from tests.programs import wait_for

pytestmark = pytest.mark.windows


def keep_correcting(desk, game, acknowledged):
    with suppress(requests.RequestException):
        for score in range(1, 1000):
            reply = desk.score(game, score, 0, version=game["version"], reason="Test")
            assert reply.status_code == 200, reply.text
            acknowledged[game["id"]], game = score, reply.json()


def test_a_kill_loses_no_acknowledged_result_and_leaves_nothing_in_the_way(laptop):
    acknowledged = {}
    with ThreadPoolExecutor(4) as pool, laptop.serving() as window:
        assert SiteSession(laptop.address).page("/t/open/export/players.csv").ok
        assert laptop.has_a_helper()
        desks = [
            pool.submit(keep_correcting, laptop.desk, game, acknowledged) for game in laptop.desk.games()
        ]
        wait_for(lambda: len(acknowledged) == 4 and sum(acknowledged.values()) > 20)
        laptop.kill_the_server()
        window.wait(10)
        wait_for(lambda: not laptop.processes(), 10)
    for desk in desks:
        desk.result()
    with laptop.serving():
        stored = {game["id"]: game["first_score"] for game in laptop.desk.games()}
    # One more may have been stored and not yet acknowledged.
    assert {stored[game] - score for game, score in acknowledged.items()} <= {0, 1}
