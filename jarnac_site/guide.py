"""The organiser's guide as the site shows it, and the part of it that explains each desk page."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.http import HttpRequest

PACKAGE = Path(__file__).resolve().parent
# The first is where a wheel puts the guides, the second where a checkout has them.
FOLDERS = PACKAGE / "docs", PACKAGE.parent / "docs"
# A part has the same anchor in both languages.
HEADING = re.compile(r'^### <a id="(.+)"></a>(.+)$', re.MULTILINE)

# A view is explained by the part of its module, or else of the nearest package above it.
PARTS = {
    "jarnac_site.views.account": "install",
    "jarnac_site.views.backups": "backups",
    "jarnac_site.views.staff": "volunteers",
    "publishing": "website",
    "seasons": "seasons",
    "tournaments.photos": "photos",
    "tournaments.stage": "live",
    "tournaments.stage.views.festival_ceremony": "programme",
    "tournaments.stage.views.screens": "end",
    "tournaments.transfer": "end",
    "tournaments.transfer.views.festival_list": "divisions",
    "tournaments.transfer.views.imports": "before",
    "tournaments.transfer.views.tournament_files": "seasons",
    "tournaments.views.desk.entrants": "entries",
    "tournaments.views.desk.entrants.players": "before",
    "tournaments.views.desk.festival": "festival",
    "tournaments.views.desk.festival.door": "money",
    "tournaments.views.desk.festival.hall": "programme",
    "tournaments.views.desk.finals": "finals",
    "tournaments.views.desk.hall": "wifi",
    "tournaments.views.desk.people": "people",
    "tournaments.views.desk.ranks": "end",
    "tournaments.views.desk.results": "trouble",
    "tournaments.views.desk.results.totals": "rounds",
    "tournaments.views.desk.rounds": "rounds",
    "tournaments.views.desk.rounds.free_play": "free-play",
    "tournaments.views.desk.setup": "before",
}


class Guide(NamedTuple):
    """`parts` has each part's anchor and title. `html` is the rest of the guide, under its `title`."""

    title: str
    parts: list[tuple[str, str]]
    html: str


@cache
def guide_in(language: str) -> Guide:
    # Every desk page loads this module, and few need the library.
    from markdown_it import MarkdownIt

    folder = next(one for one in FOLDERS if one.is_dir())
    title, text = (folder / f"guide.{language}.md").read_text(encoding="utf-8").split("\n", 1)
    return Guide(title.removeprefix("# "), HEADING.findall(text), MarkdownIt().enable("table").render(text))


def part_about(module: str) -> str:
    """Give the anchor of the part that explains the views of this module, or "" for the guide's top."""
    while module and module not in PARTS:
        module = module.rpartition(".")[0]
    return PARTS.get(module, "")


def for_templates(request: HttpRequest) -> dict[str, str]:
    found = request.resolver_match
    return {"part_of_the_guide": part_about(found.func.__module__) if found else ""}
