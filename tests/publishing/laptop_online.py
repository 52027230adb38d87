"""A served laptop that publishes to a `web_host`."""

import requests

from tests.pages.desk import words


def go_online(owner, host, transport, subject="festival/open"):
    """Give the details and agree, as the desk's pages would."""
    path = f"/desk/online/{subject}/"
    owner.page(path)
    page = owner.submit(path + "save/", **host.details(transport))
    if transport == "sftp":
        page = owner.submit(path + "test/", fingerprint=host.fingerprint)
    assert "The test passed" in page.text, words(page.text)
    owner.submit(path + "start/")


def online(host, path):
    """A page's words, as the web server gives them now."""
    return words(requests.get(host.address + path, timeout=30).content.decode())
