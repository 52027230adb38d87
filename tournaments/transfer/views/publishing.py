"""Downloads a tournament's results as one web page that needs no other file."""

import re
from base64 import b64encode
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpResponse
from django.template.loader import render_to_string

from tournaments.models import Role, Tournament
from tournaments.selectors.state_cache import state_of
from tournaments.views.desk.hall.printouts import booklet_context
from tournaments.views.downloads import download
from tournaments.views.guards import DeskRequest, tournament_desk
from tournaments.web.view_traits import takes_long

STYLE_SHEETS = ("typeface.css", "base.css", "tables.css", "game.css", "standings.css", "finals.css")


@takes_long
@tournament_desk(Role.SCOREKEEPER)
def web_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    state = state_of(tournament)
    context = booklet_context(state) | {"state": state, "tournament": tournament, "style": _whole_style()}
    page = render_to_string("print/standalone.html", context)
    return download(page, f"{tournament.slug}.html", "text/html; charset=utf-8")


def _whole_style() -> str:
    """The style sheets with the typeface inside them, for a page that must stand alone."""
    style = "".join(_static_file(name).decode() for name in STYLE_SHEETS)
    return re.sub(
        r'url\("(fonts/.+?)"\)',
        lambda found: f'url("data:font/woff2;base64,{b64encode(_static_file(found[1])).decode()}")',
        style,
    )


def _static_file(name: str) -> bytes:
    return Path(str(finders.find(f"jarnac/{name}"))).read_bytes()
