"""Results that outlast the laptop."""

from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import HttpResponse
from django.template.loader import render_to_string

from tournaments.exports import tables
from tournaments.exports.press import press_text
from tournaments.models import Role, Tournament
from tournaments.selectors.state_cache import state_of
from tournaments.views.desk.layout import render_desk
from tournaments.views.desk.printouts import booklet_context
from tournaments.views.downloads import download
from tournaments.views.guards import DeskRequest, tournament_desk

STYLE_SHEETS = ("jarnac/base.css", "jarnac/game.css")


@tournament_desk(Role.SCOREKEEPER)
def export_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    state = state_of(tournament)
    context = {
        "tables": [(key, tables.TITLES[key]) for key in tables.keys_for(state)],
        "press": press_text(state) if state.published else "",
    }
    return render_desk(request, tournament, "export", context)


@tournament_desk(Role.SCOREKEEPER)
def web_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    state = state_of(tournament)
    style = "".join(Path(str(finders.find(name))).read_text(encoding="utf-8") for name in STYLE_SHEETS)
    context = booklet_context(state) | {"state": state, "tournament": tournament, "style": style}
    page = render_to_string("print/standalone.html", context)
    return download(page, f"{tournament.slug}.html", "text/html; charset=utf-8")
