"""Reads a static copy as a visitor would."""

import io
import posixpath
import re
from html.parser import HTMLParser
from urllib.parse import urlsplit
from zipfile import ZipFile

from publishing.copy import HEARTBEAT, Options, build, pages, site
from tests.pages.desk import words


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.addresses, self.ids, self.names = [], [], set()
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.names.add(tag)
        self.addresses += [value for name, value in attributes if name in ("href", "src", "action")]
        self.ids += [value for name, value in attributes if name == "id"]


class Copy:
    """Every file of a copy, drawn as if the program had just started."""

    def __init__(self, subject, *, is_outline=False, **options):
        site._listed.clear()
        pages._drawn.clear()
        listed = build(subject, Options(**{"language": "en"} | options), is_outline=is_outline)
        self.files = {one.path: one for one in listed}
        assert len(self.files) == len(listed)
        self.bytes = {one.path: one.content() for one in listed}
        self.pages = {path: data.decode() for path, data in self.bytes.items() if path.endswith(".html")}

    def read(self, address):
        """The words of a page's main part, or of the section that its anchor shows."""
        path, _, anchor = address.partition("#")
        html = self.pages[path].partition('<div id="polled"')[2].partition(">")[2]
        if anchor:
            html = html.split(f'<div id="{anchor}" class="one')[1].partition(">")[2]
            html = re.split(r'<div id="[^"]*" class="one|<p class="[^"]*no-section', html)[0]
        return words(html)

    def holding(self, text):
        """The paths of the files in which this text is, even inside a workbook."""
        return sorted(path for path, data in self.bytes.items() if text.encode() in _opened(path, data))

    def changed_since(self, earlier):
        """The files to send or to remove."""
        versions = [{path: one.version for path, one in copy.files.items()} for copy in (self, earlier)]
        return sorted({path for path, _version in versions[0].items() ^ versions[1].items()})

    def broken_links(self):
        """Each link that leads nowhere, leaves the folder, or is not among its file's `links_to`."""
        tags = {path: Tags(html) for path, html in self.pages.items()}
        broken = [(path, to) for path, one in self.files.items() for to in one.links_to - self.files.keys()]
        for path, found in tags.items():
            broken += [(path, f"two #{one}") for one in set(found.ids) if found.ids.count(one) > 1]
            for address in found.addresses:
                parts = urlsplit(address)
                target = posixpath.normpath(posixpath.join(posixpath.dirname(path), parts.path or "."))
                target = target if parts.path else path
                is_known = target in {path, HEARTBEAT, *self.files[path].links_to} and not parts.netloc
                if parts.scheme != "data" and not (
                    is_known and (not parts.fragment or parts.fragment in tags[target].ids)
                ):
                    broken.append((path, address))
        return broken

    def write_to(self, folder):
        for path, data in self.bytes.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)


def _opened(path, data):
    if not path.endswith(".xlsx"):
        return data
    with ZipFile(io.BytesIO(data)) as workbook:
        return b"".join(map(workbook.read, workbook.namelist()))
