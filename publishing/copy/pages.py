"""Turns a page of the laptop into a file of the copy."""

import inspect
import re
import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from html import unescape
from typing import Any, NamedTuple
from urllib.parse import urlencode

from cachetools import LRUCache
from django.conf import settings
from django.http import HttpRequest, HttpResponse, QueryDict
from django.template.loader import render_to_string
from django.urls import resolve, reverse
from django.utils import timezone, translation
from django.utils.safestring import SafeString

from publishing.copy import assets
from publishing.copy.files import INDEX, CopiedFile, Drawing, Options, Urgency, digest
from publishing.copy.heartbeat import HEARTBEAT, slot_of
from publishing.copy.links import Locate, relative, relink, with_whole_paths

MOST_BYTES_KEPT = 8 * 2**20
BLOCKS = "html|head|body|header|main|nav|section|div|h[1-3]|p|[uod]l|li|d[td]|figure|table|t[rdh]|thead|tbody"
SPACE = re.compile(r"[ \t\r\n]+")
SPACE_BESIDE_A_BLOCK = re.compile(rf" ?(</?(?:{BLOCKS})\b[^>]*>) ?")
ASSET = re.compile(r'<(?:link|script) [^>]*?"(/static/jarnac/([^"]+))"[^>]*>(?:</script>)?')
# What only the laptop could answer, and the QR code of its address.
OF_THE_LAPTOP = re.compile(
    r' data-(?:poll|every|also|time-from)="[^"<>]*"(?=[^<]*>)|<svg class="qr".*?</svg>'
)
SEARCH_FORM = re.compile(r'<form (class="row search"[^>]*)>(.*?)<button>.*?</form>')
PARTS = re.compile(
    r"(?P<head>.*?<title>(?P<title>.*?)</title>.*?)</head>"
    r'(?P<top>.*?)<p id="frozen".*?</p>(?P<main>.*)</main>'
)

_drawn: LRUCache[tuple[str, str], Drawing] = LRUCache(MOST_BYTES_KEPT, getsizeof=lambda one: len(one.content))
_keeping = threading.Lock()


class Page(NamedTuple):
    """A page, or a part of one, as the laptop draws it for `request`."""

    request: HttpRequest
    html: str

    def section(self, anchor: str) -> tuple[str, SafeString]:
        """Make it one section of `online/sections.html`, with no ids, which its neighbours would repeat."""
        html = _tidied(self)
        inner = found["main"] if (found := PARTS.match(html)) else html
        return anchor, SafeString(re.sub(r' id="[^"<>]*"(?=[^<]*>)', "", inner))


def request_for(route: str, *arguments: object, **query: object) -> HttpRequest:
    """Make the request of a visitor about whom nothing is known."""
    request = HttpRequest()
    request.method, request.path = "GET", reverse(route, args=arguments)
    request.GET = QueryDict(urlencode(query))
    request.resolver_match = resolve(request.path)
    return request


def from_view(view: Callable[..., HttpResponse], request: HttpRequest, *arguments: object) -> Page:
    """Call a public view past its cache, with the state or book from which the whole copy is drawn."""
    return Page(request, inspect.unwrap(view)(request, *arguments).text)


def from_template(template: str, request: HttpRequest, context: Mapping[str, Any]) -> Page:
    return Page(request, render_to_string(template, {"request": request, "has_links": True, **context}))


@dataclass(frozen=True)
class Copier:
    """Makes the files of one tournament, festival or season. `basis` holds whatever all of them depend on."""

    options: Options
    locate: Locate
    description: str
    basis: object

    def now(self, path: str, urgency: Urgency, page: Page) -> CopiedFile:
        """Make a file whose version is that of its bytes."""
        return CopiedFile.drawn(path, urgency, self._dressed(path, page))

    def later(self, path: str, urgency: Urgency, shows: object, page: Callable[[], Page]) -> CopiedFile:
        """Make a file that is drawn only when asked for. `shows` must change whenever the page would."""
        return self.download(path, urgency, shows, lambda: self._dressed(path, page()))

    def download(self, path: str, urgency: Urgency, shows: object, make: Callable[[], Drawing]) -> CopiedFile:
        program = settings.JARNAC_VERSION, settings.TIME_ZONE, assets.assets_version()
        version = digest(program, self.options, self.description, self.basis, shows)

        def draw() -> Drawing:
            with _keeping:
                drawing = _drawn.get((path, version))
            if drawing is None:
                with translation.override(self.options.language), timezone.override(settings.TIME_ZONE):
                    drawing = make()
                if len(drawing.content) <= MOST_BYTES_KEPT:
                    with _keeping:
                        _drawn[path, version] = drawing
            return drawing

        return CopiedFile(path, urgency, version, draw)

    def _dressed(self, path: str, page: Page) -> Drawing:
        parts = PARTS.match(OF_THE_LAPTOP.sub("", _tidied(page)))
        assert parts, "Every public page extends base.html."
        address = self.options.address and self.options.address.rstrip("/") + "/"
        context = {
            "title": unescape(parts["title"]).strip(),
            "description": self.description,
            "options": self.options,
            "address": address and address + path.removesuffix(INDEX),
            "picture": address and address + assets.asset(assets.PREVIEW).path,
            "heartbeat": relative(HEARTBEAT, path),
            "index": relative(INDEX, path),
            "slot": slot_of(path),
        }
        head, status = (
            _tidy(render_to_string(f"online/{name}.html", context)) for name in ("head", "status")
        )
        # A static host cannot search, so the box shows only once a script can narrow the list.
        main = SEARCH_FORM.sub(r"<div \1 hidden>\2</div>", _with_a_region(parts["main"]))
        html = f"{parts['head']}{head}</head>{parts['top']}{status}{main}</main></body></html>\n"
        html, targets = relink(
            html.replace('"refresh" content="2"', '"refresh" content="15"'), path, self.locate
        )
        html, needs = _with_assets(html, path)
        return Drawing(html.encode(), frozenset({INDEX, *targets, *needs}) - {path})


def in_files(items: Iterable[Any], path_of: Callable[[Any], str]) -> dict[str, list[Any]]:
    """Group the items by the file that holds each."""
    files: dict[str, list[Any]] = {}
    for item in items:
        files.setdefault(path_of(item), []).append(item)
    return files


def _tidy(html: str) -> str:
    return SPACE_BESIDE_A_BLOCK.sub(r"\1", SPACE.sub(" ", html).replace(" >", ">")).strip(" ")


def _tidied(page: Page) -> str:
    return with_whole_paths(_tidy(page.html), page.request.path)


def _with_a_region(main: str) -> str:
    """Mark the part that an update replaces, if the laptop's page has none. A search box stays outside it."""
    if '<div id="polled"' in main:
        return main
    still, script, rest = main.rpartition("</script>")
    return f'{still}{script}<div id="polled">{rest}</div>'


def _with_assets(html: str, path: str) -> tuple[str, set[str]]:
    needs = set[str]()

    def rewrite(tag: re.Match[str]) -> str:
        file = assets.asset(assets.holder_of(tag[2]))
        if file.path in needs:
            return ""
        needs.add(file.path)
        # The query makes a browser drop what it kept from an earlier release.
        return tag[0].replace(tag[1], f"{relative(file.path, path)}?{file.version[:6]}")

    return ASSET.sub(rewrite, html), needs
