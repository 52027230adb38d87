"""The desk without a browser: actions posted by their routes' names, for the tournament "open"."""

import re
from html import unescape

from django.urls import reverse


def alerts(page):
    return [words(alert) for alert in re.findall(r'role="alert"\s*>(.*?)</', page.text, re.S)]


def words(html):
    """The text that a reader sees, on one line."""
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


class PostingDesk:
    def __init__(self, client):
        self.client = client

    def address(self, route, *arguments):
        return reverse(f"desk:{route}", args=["open", *arguments])

    def open(self, route, *arguments, **query):
        return self.client.get(self.address(route, *arguments), query)

    def post(self, route, /, *arguments, **fields):
        return self.client.post(self.address(route, *arguments), fields, follow=True)

    def press(self, route, /, *arguments, **fields):
        """Post, and return the page that follows, which must show no refusal."""
        page = self.post(route, *arguments, **fields)
        assert (page.status_code, alerts(page)) == (200, []), route
        return page
