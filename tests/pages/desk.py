"""The desk without a browser: actions posted by their routes' names, for the tournament "open"."""

import re
from html import unescape
from html.parser import HTMLParser

from django.urls import reverse


def alerts(page):
    return [words(alert) for alert in re.findall(r'role="alert"\s*>(.*?)</', page.text, re.S)]


def asked(page):
    """What the page says that an edit would do, if it is the one that asks first."""
    is_asking = page.context and "consequences" in page.context
    return [one.sentence for one in page.context["consequences"]] if is_asking else []


def words(html):
    """The text that a reader sees, on one line."""
    inline = re.sub(r'<wbr>|<span class="nowrap">([\d–]+)</span>', r"\1", html)
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", inline)).split())


class DrawnForms(HTMLParser):
    """What a browser would post from each button of a page: its address, its words and its fields."""

    def __init__(self, page):
        super().__init__()
        self.buttons, self.address, self.fields, self.open = [], "", [], None
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, is_ticked = given.get("name"), "checked" in given
        if tag == "form":
            self.address, self.fields = given.get("action", ""), []
        elif tag == "input" and name and given.get("type") in ("checkbox", "radio"):
            self.fields += [[name, given.get("value", "on")]] if is_ticked else []
        elif tag == "input" and name and given.get("type") != "file":
            self.fields.append([name, given.get("value") or ""])
        elif tag in ("select", "textarea"):
            self.fields.append([name, None if tag == "select" else ""])
            self.open = self.fields[-1] if tag == "textarea" else None
        elif tag == "option" and ("selected" in given or self.fields[-1][1] is None):
            self.fields[-1][1] = given.get("value", "")
        elif tag == "button":
            own = [[name, given.get("value", "")]] if name else []
            self.open = [given.get("formaction", self.address), "", self.fields, own]
            self.buttons.append(self.open)

    def handle_data(self, data):
        if self.open:
            self.open[1] += data

    def handle_endtag(self, tag):
        if tag in ("textarea", "button"):
            self.open = None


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
        assert (page.status_code, alerts(page), asked(page)) == (200, [], []), route
        return page

    def agree(self, page):
        """Go on from a page that asks first."""
        assert asked(page)
        return self.click(page, "Yes, go on")

    def click(self, page, label, /, **typed):
        """Press a page's first button with these words, as a browser would, and return the next page."""
        buttons = DrawnForms(page).buttons
        found = [button for button in buttons if label in words(button[1])]
        assert found, (label, [words(button[1]) for button in buttons])
        address, _words, fields, own = found[0]
        data = {}
        for name, value in [*fields, *own]:
            data.setdefault(name, []).append(value)
        return self.client.post(address or page.request["PATH_INFO"], data | typed, follow=True)
