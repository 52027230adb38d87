"""Turns the links of a laptop's page into relative ones, and takes out those that the copy cannot follow.

Patterns are enough to find the tags: the templates are ours, and escape all that users type.
"""

import posixpath
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from html import escape, unescape
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, urlsplit

from django.urls import resolve

ANCHOR = re.compile(r'<a ([^>]*?)href="([^"]*)"([^>]*)>(.*?)</a>')
EMPTIED = re.compile(r"<(li|p)> *</\1>")
# A link to one of these is a name or a score, which still says something where it leads nowhere.
READ_WITHOUT_A_LINK = frozenset({"card", "game", "standings", "start"})


class LaptopLink(NamedTuple):
    """Where a link leads on the laptop."""

    route: str
    arguments: Mapping[str, Any]
    query: Mapping[str, str]
    fragment: str


class Place(NamedTuple):
    """Where a link leads in the copy. `attributes` are added to its tag."""

    path: str
    suffix: str = ""
    attributes: str = ""


Locate = Callable[[LaptopLink], Place | None]


@lru_cache(maxsize=8192)
def read_link(href: str) -> LaptopLink:
    address = urlsplit(unescape(href))
    found = resolve(address.path)
    query = dict(parse_qsl(address.query, keep_blank_values=True))
    return LaptopLink(found.view_name, found.kwargs, query, address.fragment)


def with_whole_paths(html: str, path: str) -> str:
    """Put the page's path on the laptop before each link that is only a query, such as `?round=2`."""
    return html.replace('href="?', f'href="{escape(path)}?')


def relative(target: str, page: str) -> str:
    return _from_folder(target, posixpath.dirname(page))


def relink(html: str, page: str, locate: Locate) -> tuple[str, set[str]]:
    """Rewrite the links of the file at `page`, and list the files that they lead to."""
    targets = set[str]()

    def rewrite(anchor: re.Match[str]) -> str:
        before, href, after, text = anchor.groups()
        if not href.startswith("/"):
            return anchor[0]
        link = read_link(href)
        if place := locate(link):
            targets.add(place.path)
            address = relative(place.path, page) + place.suffix
            return f'<a {before}href="{address}"{after.rstrip()}{place.attributes}>{text}</a>'
        is_read = link.route in READ_WITHOUT_A_LINK and not link.query and not link.fragment
        return f'<span class="unlinked">{text}</span>' if is_read else ""

    return EMPTIED.sub("", ANCHOR.sub(rewrite, html)), targets


@lru_cache(maxsize=4096)
def _from_folder(target: str, folder: str) -> str:
    return posixpath.relpath(f"/{target}", f"/{folder}")
