"""The cache of public pages: compression, conditional replies, and its bound on memory."""

import gzip

import pytest
from cachetools import LRUCache
from django.http import HttpResponse

from tournaments.web import page_cache

PAGE = b"Jarnac! " * 1000
ROOM = 30_000


@pytest.fixture
def built():
    return []


@pytest.fixture
def ask(rf, monkeypatch, built):
    monkeypatch.setattr(page_cache, "MOST_BYTES", ROOM)
    monkeypatch.setattr(page_cache, "_pages", LRUCache(ROOM, page_cache._pages.getsizeof))

    def ask(path="/", revision="1", content=PAGE, status=200, **headers):
        def build():
            built.append(path)
            return HttpResponse(content, status=status)

        return page_cache.respond_from_cache(rf.get(path, headers=headers), revision, 0, build)

    return ask


def test_a_page_is_compressed_once_and_only_for_those_who_can_read_that(ask, built):
    first, second = ask(accept_encoding="gzip, deflate"), ask(accept_encoding="gzip, br")
    assert (gzip.decompress(first.content), second.content, len(built)) == (PAGE, first.content, 1)
    assert (first["Content-Encoding"], dict(second.headers)) == ("gzip", dict(first.headers))
    assert (ask().content, ask().has_header("Content-Encoding")) == (PAGE, False)


def test_a_browser_that_has_the_page_gets_no_body_until_the_revision_changes(ask, built):
    etag = ask()["ETag"]
    same = ask(if_none_match=f'"other", {etag}')
    assert (same.status_code, same["ETag"], same["Cache-Control"]) == (304, etag, "private, no-cache")
    assert (ask(revision="2", content=b"new", if_none_match=etag).content, len(built)) == (b"new", 2)


def test_an_error_is_kept_neither_here_nor_by_the_browser(ask):
    assert not ask(status=503).has_header("ETag")
    assert ask().status_code == 200


def test_the_pages_least_read_make_room_and_an_outsize_one_is_sent_without_being_kept(ask, built):
    for path in ("/a", "/b", "/c", "/a", "/d", "/a", "/b"):
        ask(path)
    assert built == ["/a", "/b", "/c", "/d", "/b"]
    assert len(ask("/huge", content=bytes(ROOM)).content) == ROOM
    assert (ask("/a").content, built[-1]) == (PAGE, "/huge")
