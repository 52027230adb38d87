from django.http import HttpResponse

from tournaments.models import Role, Tournament
from tournaments.selectors.state_cache import state_of
from tournaments.views import contexts
from tournaments.views.desk.layout import render_desk
from tournaments.views.guards import DeskRequest, tournament_desk


@tournament_desk(Role.SCOREKEEPER)
def standings_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    state = state_of(tournament)
    context = contexts.standings_context(state, request.GET) | contexts.finals_context(state)
    return render_desk(request, tournament, "desk/ranks/standings.html", context)
