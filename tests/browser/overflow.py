"""Finds text that is cut, off the page, spilling out of its box, over other text, or broken inside a word.

A line may break after a hyphen. A table in a `.scroll` may be wider than a screen, but not than paper.
Only what is on show is measured: open a `<details>`, or bring up a slide, first.
"""

from pathlib import Path

MEASURE = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
A4_ON_ITS_SIDE = {"width": 1123, "height": 794}
# A4 less the margins of each named page in print.css and scoresheet.css. One printout may mix them.
CUT_TO_PAPER = """
const widths = { wide: "277mm", certificate: "277mm", readable: "297mm" };
for (const leaf of document.querySelectorAll(".leaf"))
  leaf.style.width = widths[getComputedStyle(leaf).page] || "186mm";
"""


def overflows_of(page) -> list[str]:
    """The faults of the page on show, at its present size."""
    return page.evaluate(MEASURE)


def overflows_on_paper(page) -> list[str]:
    """The faults of the printout on show, with each leaf as wide as on paper. It widens the window."""
    page.set_viewport_size(A4_ON_ITS_SIDE)
    page.emulate_media(media="print")
    page.evaluate(f"() => {{{CUT_TO_PAPER}}}")
    try:
        return overflows_of(page)
    finally:
        page.emulate_media(media="screen")
