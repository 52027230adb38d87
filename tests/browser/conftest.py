import pytest
from django.contrib.staticfiles import handlers
from django.db import connections
from django.test import Client
from django.views.decorators.cache import cache_control
from playwright.sync_api import expect

from tests.browser.chromium import LAPTOP, PHONE, chromium
from tests.browser.desk import Desk

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    # Playwright keeps an event loop in this thread, though nothing here is asynchronous.
    with pytest.MonkeyPatch.context() as patch, chromium() as browser:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield browser


@pytest.fixture
def window(browser):
    """Opens a fresh window each time. The test fails on a script's error, or a call to another host."""
    faults = []

    def open_window(size=LAPTOP, **options):
        page = browser.new_context(viewport=size, **{"locale": "fr-FR", **options}).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        page.on(
            "request",
            lambda sent: (
                sent.url.startswith(("http://127.0.0.1", "data:", "file:")) or faults.append(sent.url)
            ),
        )
        page.on("response", lambda reply: reply.status >= 500 and faults.append(reply.url))
        page.on("dialog", lambda dialog: dialog.accept())
        return page

    yield open_window
    for context in browser.contexts:
        context.close()
    assert not faults


@pytest.fixture
def visitor(live_server, transactional_db, window, monkeypatch):
    """Opens windows on a site that shares the test's database, so that `Day` can set the scene."""
    # Or every page would fetch its static files again.
    monkeypatch.setattr(handlers, "serve", cache_control(max_age=600)(handlers.serve))

    def open_window(user=None, size=LAPTOP, **options):
        page = window(size, base_url=live_server.url, **options)
        if user:
            client = Client()
            client.force_login(user)
            cookie = {"name": "sessionid", "value": client.cookies["sessionid"].value}
            page.context.add_cookies([cookie | {"url": live_server.url}])
        return Desk(page)

    yield open_window
    connections.close_all()


@pytest.fixture
def at_desk(visitor, django_user_model):
    return visitor(django_user_model.objects.create_superuser("owner"))


@pytest.fixture
def phone(visitor):
    return visitor(size=PHONE)
