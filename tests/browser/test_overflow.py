"""The checker of overflows finds each kind, and nothing in what is sound."""

import pytest

from tests.browser.chromium import PHONE
from tests.browser.overflow import overflows_of, overflows_on_paper

pytestmark = pytest.mark.browser
WIDE_TABLE = (
    '<div class="leaf"><div class="scroll" style="overflow-x: auto">'
    '<p style="width: 900px; text-align: right">Écart</p></div></div>'
)
FAULTY = {
    '<p style="width: 40px; overflow: hidden">Angoulême</p>': "cut",
    '<p style="width: 40px; overflow: hidden; text-overflow: ellipsis">Angoulême</p>': "cut",
    '<p style="width: 60px; height: 20px; overflow: hidden">Une longue annonce</p>': "cut",
    '<p style="width: 40px; overflow: auto">Angoulême</p>': "cut",
    '<input style="width: 40px" placeholder="Quelques lettres">': "cut",
    '<select style="width: 60px"><option>Toutes rondes</option></select>': "cut",
    '<p style="margin-left: 330px; width: 200px">Angoulême</p>': "off the page",
    '<body style="overflow: hidden"><p style="margin-top: 800px">Niort</p>': "off the page",
    '<p style="width: 40px">Angoulême</p>': "spills",
    '<p style="width: 60px; height: 20px">Une longue annonce</p>': "spills",
    '<p>12:00</p><p style="position: fixed; top: 0">Connexion perdue</p>': "over",
    '<p style="width: 40px; overflow-wrap: anywhere">Angoulême</p>': "broken",
    '<p style="width: 12px; word-break: break-all">122</p>': "broken",
    '<p style="width: 45px">312–287</p>': "broken",
    '<p style="width: 900px; height: 9px"></p>': "the page scrolls sideways",
}
SOUND = [
    '<p style="width: 100px; line-height: 1">Jean-Christophe de Saint-Exupéry</p>',
    '<p hidden style="width: 9px">Angoulême</p><details><p style="width: 9px">Angoulême</p></details>',
    '<p style="position: absolute; width: 1px; overflow: hidden; clip: rect(0 0 0 0)">Victoires</p>',
    WIDE_TABLE,
]


def test_each_kind_of_overflow_is_found_and_nothing_else(window):
    page = window(PHONE)

    def faults(html, measure=overflows_of):
        page.set_content(f"<!DOCTYPE html>{html}")
        return measure(page)

    for html, kind in FAULTY.items():
        assert [fault.startswith(kind) for fault in faults(html)] == [True], (html, faults(html))
    assert [fault for html in SOUND for fault in faults(html)] == []
    assert faults(WIDE_TABLE, overflows_on_paper) == ["cut: “Écart” in div.scroll"]
