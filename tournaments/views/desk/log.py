from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpResponse, QueryDict
from django.utils.translation import gettext_lazy as _

from tournaments.log_lines import LogReader
from tournaments.models import LogEntry, Role, Tournament
from tournaments.selectors.state import State, state_of
from tournaments.views.contexts import whole_number
from tournaments.views.desk.layout import render_desk
from tournaments.views.guards import DeskRequest, tournament_desk

LINES_PER_PAGE = 100
SUBJECTS = {
    "result": _("Results"),
    "ruling": _("Rulings"),
    "round": _("Rounds"),
    "entry": _("Players"),
    "words": _("Word lists"),
    "hall": _("Hall"),
    "tournament": _("Settings"),
    "staff": _("Staff"),
}


@tournament_desk(Role.SCOREKEEPER)
def log(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    state = state_of(tournament)
    page = Paginator(_filtered(state, request.GET), LINES_PER_PAGE).get_page(request.GET.get("page"))
    reader = LogReader(state)
    context = {
        "page": page,
        "lines": [(entry, reader.author(entry), reader.sentence(entry)) for entry in page],
        "subjects": SUBJECTS,
        "entries": list(state.entries.values()),
    }
    return render_desk(request, tournament, "log", context)


def _filtered(state: State, query: QueryDict) -> QuerySet[LogEntry]:
    here = Q(tournament=state.tournament) | Q(tournament=None)
    entries = LogEntry.objects.filter(here, festival=state.tournament.festival_id).select_related("user")
    if (subject := query.get("subject")) in SUBJECTS:
        entries = entries.filter(code__startswith=f"{subject}.")
    if number := whole_number(query.get("round")):
        entries = entries.filter(values__round=number)
    if entry := state.entries.get(whole_number(query.get("entrant")) or 0):
        player_ids = [player.id for player in entry.players]
        entries = entries.filter(
            Q(values__entrant=entry.id) | Q(values__other=entry.id) | Q(values__players__0__in=player_ids)
        )
    return entries
