"""The server's front, with lanes that only echo: what it does with a request before any thread has it."""

import asyncio
from contextlib import suppress
from pathlib import Path

import pytest
from django.urls import reverse
from django.views.decorators.cache import never_cache

from jarnac_site import accounts
from jarnac_site.serving import bodies, front
from jarnac_site.serving.calls import Reply
from jarnac_site.serving.lanes import LaneFull, LaneName
from tournaments.views.guards import signed_in
from tournaments.web.view_traits import Trait, takes_long, traits_of, writes_on_get

STAFF = {"Cookie": "sessionid=any"}
AS_TYPED = {"HX-Request": "true"}
KILOBYTE = bytes(1024)


@pytest.fixture(autouse=True)
def _own_folder_and_little_patience(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(bodies, "SILENCE_SECONDS", 0.2)


class EchoLane:
    def __init__(self, name):
        self.name, self.calls = name, []

    async def reply_to(self, call):
        self.calls.append(call)
        with call.open_body() as body:
            return Reply(200, [("Lane", self.name.name)], body.read())


class Site:
    def __init__(self):
        self.lanes = {name: EchoLane(name) for name in LaneName}
        self.front = front.Front(self.lanes)

    async def asking(self, method, path, headers=None, parts=(), ends=True, pause=0):
        sent = []
        messages = [{"type": "http.request", "body": part, "more_body": True} for part in parts]
        messages += [{"type": "http.request"}] * ends

        async def receive():
            await asyncio.sleep(pause if messages else 60)
            return messages.pop(0)

        async def send(message):
            sent.append(message)

        named = {"Host": "127.0.0.1", "Accept-Language": "en", **(headers or {})}
        scope = {
            **{"method": method, "path": path, "query_string": b"", "http_version": "1.1", "scheme": "http"},
            **{"server": ("127.0.0.1", 80), "client": ("127.0.0.1", 1)},
            "headers": [(name.lower().encode(), str(value).encode()) for name, value in named.items()],
        }
        await self.front(scope, receive, send)
        start, body = sent
        return Reply(start["status"], dict(start["headers"]), body["body"])

    def ask(self, *arguments, **options):
        return asyncio.run(self.asking(*arguments, **options))

    @property
    def calls(self):
        return [call for lane in self.lanes.values() for call in lane.calls]


@pytest.fixture
def site():
    return Site()


@pytest.mark.parametrize(
    ("method", "path", "headers", "lane"),
    [
        ("POST", "/desk/t/open/rounds/1/totals/", STAFF, "STAFF_WRITES"),
        ("PUT", "/api/v1/tournaments/open/games/1/result/", {"Authorization": "Bearer x"}, "STAFF_WRITES"),
        ("GET", "/desk/t/open/rounds/1/", STAFF, "STAFF_PAGES"),
        ("GET", "/static/jarnac/desk.css", STAFF, "STAFF_PAGES"),
        ("POST", "/r/code/", {}, "TABLES"),
        ("POST", "/r/code/", AS_TYPED, "PHONES"),
        ("POST", reverse("desk:preview_sheet", args=["open", 1]), STAFF | AS_TYPED, "STAFF_PAGES"),
        ("POST", reverse("desk:preview_strike", args=["open", 1]), STAFF | AS_TYPED, "STAFF_PAGES"),
        ("POST", "/r/", AS_TYPED, "TABLES"),
        ("POST", "/desk/t/open/rounds/1/totals/", {}, "TABLES"),
        ("GET", "/link/secret/", {}, "TABLES"),
        ("GET", "/phone/test/", {}, "TABLES"),
        ("GET", "/desk/t/open/rounds/1/", {}, "PHONES"),
        ("GET", "/t/open/screen/", STAFF, "PHONES"),
        ("GET", "/nowhere/é", {}, "PHONES"),
        ("GET", "/t/open/export.xlsx", STAFF, "LONG_PAGES"),
        ("GET", "/api/v1/tournaments/open/export.xlsx", {"Authorization": "Bearer x"}, "CHORES"),
        ("GET", "/t/open/games/1/", {}, "LONG_PAGES"),
        ("POST", "/api/v1/recheck/", {}, "TABLES"),
        ("GET", "/s/club/events/", {}, "LONG_PAGES"),
        ("GET", "/api/v1/schema/", {}, "LONG_PAGES"),
        ("POST", "/r/code/photo/", {}, "UPLOADS"),
        ("POST", "/rescue/forged/", {}, "UPLOADS"),
        ("PUT", "/api/v1/seasons/club/starting-ratings/", {"Authorization": "Bearer x"}, "CHORES"),
        ("POST", "/desk/t/open/referee/words/upload/", STAFF, "CHORES"),
        ("POST", "/desk/backups/restore/", STAFF, "CHORES"),
        ("POST", "/desk/t/open/settings/logo/", STAFF, "CHORES"),
        ("GET", "/desk/t/open/hall/print/round/", {}, "LONG_PAGES"),
    ],
)
def test_each_request_takes_its_lane(site, method, path, headers, lane):
    assert site.ask(method, path, headers).headers[b"Lane"] == lane.encode()


def test_a_rescue_takes_the_staffs_lane_though_nobody_can_sign_in(site):
    assert site.ask("POST", accounts.rescue_link()).headers[b"Lane"] == b"CHORES"


def test_a_views_traits_show_through_the_decorators_around_it():
    view = signed_in(takes_long(never_cache(writes_on_get(lambda request: None))))
    assert traits_of(view) == {Trait.TAKES_LONG, Trait.WRITES_ON_GET}


@pytest.mark.parametrize("kilobytes", [1, 300])
def test_a_chunked_body_arrives_whole_with_its_length_and_leaves_no_file(site, tmp_path, kilobytes):
    reply = site.ask("POST", "/r/", {"Transfer-Encoding": "chunked"}, [KILOBYTE] * kilobytes)
    (call,) = site.calls
    assert (reply.body, call.environ["CONTENT_LENGTH"]) == (KILOBYTE * kilobytes, str(1024 * kilobytes))
    assert isinstance(call.body, Path) == (kilobytes == 300)
    assert list(tmp_path.glob("scratch/*")) == []


@pytest.mark.parametrize(
    "sending",
    [
        {"parts": [KILOBYTE] * 200, "ends": False},
        {"parts": [b"x"] * 999, "pause": 0.05},
        {"parts": [b"short"]},
    ],
    ids=["silent", "trickling", "gone"],
)
def test_a_body_that_does_not_come_is_given_up_and_reaches_no_thread(site, tmp_path, sending):
    reply = site.ask("POST", "/r/", {"Content-Length": 10**6}, **sending)
    assert (reply.status, b"nothing was changed" in reply.body, site.calls) == (408, True, [])
    assert list(tmp_path.glob("scratch/*")) == []


def test_a_slow_but_steady_upload_may_outlast_the_silence(site):
    assert site.ask("POST", "/r/", {"Content-Length": 10240}, [KILOBYTE] * 10, pause=0.04).status == 200


def test_only_a_backup_may_pass_the_usual_limit(site, settings):
    settings.JARNAC_MOST_REQUEST_BYTES = 2048
    for path, headers, status in (
        ("/r/", {"Content-Length": 3072}, 413),
        ("/r/", {"Transfer-Encoding": "chunked"}, 413),
        ("/desk/backups/restore/", {"Content-Length": 3072}, 413),
        ("/rescue/forged/", {"Content-Length": 3072}, 413),
        ("/desk/backups/restore/", {"Content-Length": 3072, **STAFF}, 200),
        (accounts.rescue_link(), {"Content-Length": 3072}, 200),
    ):
        assert site.ask("POST", path, headers, [KILOBYTE] * 3).status == status, path


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/r/code/", {}, 413),
        ("/r/code/", AS_TYPED, 413),
        ("/t/open/sign-up/", {}, 413),
        ("/api/v1/recheck/", {}, 413),
        ("/r/code/photo/", {}, 200),
        (reverse("desk:save_sheet", args=["open", 1]), STAFF, 200),
    ],
)
def test_a_visitors_form_is_refused_unread_past_a_megabyte_but_not_a_photo(site, path, headers, status):
    for framing in ({"Content-Length": 1025 * 1024}, {"Transfer-Encoding": "chunked"}):
        assert site.ask("POST", path, headers | framing, [KILOBYTE * 1025]).status == status
    assert bool(site.calls) == (status == 200)


def test_visitors_uploads_fill_only_their_own_room_and_give_it_back(monkeypatch):
    monkeypatch.setattr(front, "ROOM_FOR_VISITORS", 300 * 1024)
    monkeypatch.setattr(bodies, "SILENCE_SECONDS", 60)
    site, large, whole = Site(), [KILOBYTE * 200], {"Content-Length": 200 * 1024}

    async def statuses():
        stalled = asyncio.create_task(
            site.asking("POST", "/r/", {"Content-Length": 10**6}, large, ends=False)
        )
        await asyncio.sleep(0.05)
        replies = [
            await site.asking("POST", "/r/", whole, large),
            await site.asking("POST", "/r/", {"Content-Length": 1024}, [KILOBYTE]),
            await site.asking("POST", "/desk/", whole | STAFF, large),
        ]
        stalled.cancel()
        with suppress(asyncio.CancelledError):
            await stalled
        return [reply.status for reply in (*replies, await site.asking("POST", "/r/", whole, large))]

    assert asyncio.run(statuses()) == [503, 200, 200, 200]


def test_a_full_lane_asks_for_patience_in_the_visitors_language(site):
    async def full(_call):
        raise LaneFull

    site.lanes[LaneName.LONG_PAGES].reply_to = full
    page = site.ask("GET", "/t/open/export.xlsx", {"Accept-Language": "fr"})
    assert (page.status, page.headers[b"Refresh"], "Réessayez" in page.body.decode()) == (503, b"10", True)
    assert b'"code": "busy"' in site.ask("GET", "/api/v1/tournaments/open/export.xlsx").body


def test_a_refusal_follows_the_chosen_language_and_links_back_to_its_page(site):
    page = site.ask("POST", "/t/é/", {"Cookie": "a=b; django_language=fr", "Content-Length": 2**30})
    assert (page.status, b'lang="fr"' in page.body[:80], b"next=/t/%25C3%25A9/" in page.body) == (
        413,
        True,
        True,
    )


def test_a_header_cannot_pass_for_a_proxys_by_its_underscores(site):
    site.ask("GET", "/", {"X_Forwarded_For": "192.0.2.1", "X-Forwarded-Proto": "https"})
    assert [name for name in site.calls[0].environ if "FORWARDED" in name] == ["HTTP_X_FORWARDED_PROTO"]
