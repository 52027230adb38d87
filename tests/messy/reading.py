"""Reading names and figures off the site's pages and exports, as they stand at one moment."""

import csv
import io
import re
from functools import cached_property

import openpyxl

from tests.pages.desk import words

API = "/api/v1/tournaments/open/"


class Site:
    """Each page is fetched once. `phone` is not signed in."""

    def __init__(self, desk, phone, token):
        self.desk_client, self.phone_client, self.token, self.fetched = desk, phone, token, {}

    def _get(self, client, address, **headers):
        if address not in self.fetched:
            self.fetched[address] = client.get(address, HTTP_ACCEPT_LANGUAGE="en", **headers)
            assert self.fetched[address].status_code == 200, address
        return self.fetched[address]

    def public(self, address):
        return self._get(self.phone_client, address if address[:1] == "/" else f"/t/open/{address}").text

    def desk(self, route, *arguments):
        return self._get(self.desk_client.client, self.desk_client.address(route, *arguments)).text

    def api(self, route):
        reply = self._get(self.phone_client, API + route, HTTP_AUTHORIZATION=f"Bearer {self.token}").json()
        return reply.get("results", reply)

    def csv(self, address):
        """The rows under the header."""
        text = self.public(address).lstrip("\ufeff")
        return list(csv.reader(io.StringIO(text), csv.Sniffer().sniff(text.splitlines()[0], ",;")))[1:]

    def sheet(self, title):
        return list(self._workbook[title].values)[1:] if title in self._workbook else []

    @cached_property
    def _workbook(self):
        return openpyxl.load_workbook(io.BytesIO(self._get(self.phone_client, "/t/open/export.xlsx").content))

    @property
    def press(self):
        text = re.search(r'<textarea id="press".*?>(.*?)</textarea>', self.desk("export"), re.S)[1]
        return [words(line) for line in text.splitlines()]


def figure(text):
    return float(re.match(r"[−+-]?[\d.]*", str(text))[0].replace("−", "-") or 0)


def parts(html, tag, of_class=""):
    """The HTML of each such element, which must not hold another of its tag."""
    classed = rf'[^>]*class="(?:[^"]* )?{of_class}[ "]' if of_class else ""
    return re.findall(rf"<{tag}\b{classed}.*?</{tag}>", html, re.S)


def rows(table):
    """The text of each cell, of each row of a table's body."""
    return [list(map(words, parts(row, "t[dh]"))) for row in parts(table.split("</thead>")[-1], "tr")]


def name_in(cell):
    return cell.split()[0]


def in_order(lines):
    """Lines of (rank, name, figures…) by name, once they are seen to come best first."""
    lines = [(figure(rank), name_in(name), *map(figure, figures)) for rank, name, *figures in lines]
    assert [line[0] for line in lines] == sorted(line[0] for line in lines)
    assert len({line[1] for line in lines}) == len(lines)
    return {name: (rank, *figures) if figures else rank for rank, name, *figures in lines}


def picked(objects, *keys):
    return [[one[key] for key in keys] for one in objects]
