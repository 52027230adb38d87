"""Downloads a tournament's results as one web page that needs no other file."""

from django.http import HttpResponse
from django.template.loader import render_to_string

from tournaments.models import Role, Tournament
from tournaments.selectors.state_cache import state_of
from tournaments.views.desk.hall.printouts import booklet_context
from tournaments.views.downloads import download
from tournaments.views.guards import DeskRequest, tournament_desk
from tournaments.web.inline_styles import whole_style
from tournaments.web.view_traits import takes_long

STYLE_SHEETS = ("typeface.css", "base.css", "tables.css", "game.css", "standings.css", "finals.css")


@takes_long
@tournament_desk(Role.SCOREKEEPER)
def web_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    state = state_of(tournament)
    own = {"state": state, "tournament": tournament, "style": whole_style(*STYLE_SHEETS)}
    page = render_to_string("print/standalone.html", booklet_context(state) | own)
    return download(page, f"{tournament.slug}.html", "text/html; charset=utf-8")
