"""The standings as plain HTML, to paste into an article of a club's website."""

import re

from django.http import HttpResponse, QueryDict
from django.template.loader import render_to_string
from django.utils.html import strip_spaces_between_tags

from tournaments.models import Role, Tournament
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.views.contexts import standings_context
from tournaments.views.desk.layout import render_desk
from tournaments.views.guards import DeskRequest, tournament_desk


@tournament_desk(Role.SCOREKEEPER)
def standings_block_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    context = {"pasted": standings_block(state_of(tournament))}
    return render_desk(request, tournament, "transfer/standings_block.html", context)


def standings_block(state: State) -> str:
    """Write the final places and the standings in the few tags that WordPress lets any author use."""
    tournament = state.tournament
    context = {"state": state, "tournament": tournament} | standings_context(state, QueryDict())
    context["is_by_win_rate"] = tournament.is_free_play and tournament.ranks_by_win_rate
    html = render_to_string("transfer/pasted_standings.html", context)
    # WordPress turns a line's end into a <br>, and runs a name in square brackets as a shortcode.
    on_one_line = re.sub(r"[ \n]+", " ", html).strip()
    return strip_spaces_between_tags(on_one_line).replace("[", "&#91;").replace("]", "&#93;")
