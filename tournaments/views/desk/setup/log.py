from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpResponse, QueryDict
from django.utils.translation import gettext_lazy as _

from tournaments.models import LogEntry, Role, Tournament
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.views.contexts import number_or_none
from tournaments.views.desk.layout import render_desk
from tournaments.views.guards import DeskRequest, tournament_desk
from tournaments.wording.log_lines import LogReader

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
def log_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    state = state_of(tournament)
    page = Paginator(_filtered(state, request.GET), LINES_PER_PAGE).get_page(request.GET.get("page"))
    reader = LogReader(state)
    context = {
        "page": page,
        "lines": [(one, reader.author(one), reader.sentence(one)) for one in page],
        "subjects": SUBJECTS,
        "entrants": list(state.entrants.values()),
    }
    return render_desk(request, tournament, "desk/setup/log.html", context)


def _filtered(state: State, query: QueryDict) -> QuerySet[LogEntry]:
    here = Q(tournament=state.tournament) | Q(tournament=None)
    log_entries = LogEntry.objects.filter(here, festival=state.tournament.festival_id).select_related("user")
    if (subject := query.get("subject")) in SUBJECTS:
        log_entries = log_entries.filter(code__startswith=f"{subject}.")
    if number := number_or_none(query.get("round")):
        log_entries = log_entries.filter(values__round=number)
    if entrant := state.entrants.get(number_or_none(query.get("entrant")) or 0):
        player_ids = [player.id for player in entrant.members]
        log_entries = log_entries.filter(
            Q(values__entrant=entrant.id) | Q(values__other=entrant.id) | Q(values__players__0__in=player_ids)
        )
    return log_entries
