"""The typeface comes with the program, so that a page measures the same on every machine."""

import pytest

from tests.day import Day

pytestmark = pytest.mark.browser


def fonts_drawing(page, selector):
    """The fonts that Chromium really used for an element's text, and whether each was shipped."""
    page.evaluate("document.fonts.ready")
    tools = page.context.new_cdp_session(page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    node = tools.send("DOM.querySelector", {"nodeId": root, "selector": selector})
    return {font["isCustomFont"] for font in tools.send("CSS.getPlatformFontsForNode", node)["fonts"]}


def test_names_are_drawn_in_the_shipped_typeface(at_desk):
    Day(2, name="Œuvre de Łukasz, Ștefan et Nguyễn").play()
    page = at_desk.page
    page.goto("/t/open/")
    assert fonts_drawing(page, ".brand") == {True}
    widths = """["1111", "8080"].map((text) => {
      const span = document.body.appendChild(document.createElement("span"));
      span.textContent = text;
      return Math.round(span.getBoundingClientRect().width);
    })"""
    assert len(set(page.evaluate(widths))) == 1


def test_a_phone_fetches_the_typeface_once(client):
    reply = client.get("/static/jarnac/fonts/ibm-plex-sans-2.0.0/IBMPlexSans-Regular-Latin1.woff2")
    assert (reply["Content-Type"], "immutable" in reply["Cache-Control"]) == ("font/woff2", True)
