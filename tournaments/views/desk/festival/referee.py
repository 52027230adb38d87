"""One referee's queue for all the festival's events."""

from collections import defaultdict
from collections.abc import Sequence

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from tournaments.models import Festival, Role, Tournament
from tournaments.selectors.evidence import photos, stakes
from tournaments.selectors.results import findings
from tournaments.selectors.rounds.tables import EventGame
from tournaments.selectors.setup.festivals import events_now
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.views.desk.results import referee
from tournaments.views.desk.results.case_files import case_files
from tournaments.views.guards import DeskRequest, festival_desk
from tournaments.wording import labels


@festival_desk(Role.SCOREKEEPER)
def queue_page(request: DeskRequest, festival: Festival) -> HttpResponse:
    events = events_now(festival)
    states = [state_of(event) for event in events if not event.closed]
    queue = [EventGame(state, game) for state in states for game in findings.queue(state)]
    queue.sort(key=lambda one: (-(one.game.stake or 0), one.game.id))
    page = Paginator(queue, referee.SHEETS_PER_PAGE).get_page(request.GET.get("page"))
    cases = {
        case.game: case
        for state in states
        if (games := [one.game for one in page if one.state is state])
        for case in case_files(state, games)
    }
    context = {
        "festival": festival,
        "switch_events": events,
        "page": page,
        "cases": [(state.tournament, cases[game]) for state, game in page if game in cases],
        "photos": photos.of_games(cases),
        "to_type": [(state.tournament, games) for state in states if (games := stakes.sheets_in_turn(state))],
        "judges": _judges(states),
        "links_shown": f":{referee.LINKS_SHOWN}",
    }
    return render(request, "desk/festival/referee.html", context)


def _judges(states: Sequence[State]) -> list[tuple[Tournament, str]]:
    """Give an event for each set of rules and word lists, with the names of all those that use it."""
    alike = defaultdict(list)
    for state in states:
        book = rule_book(state.tournament)
        alike[book.rules, book.lexicon].append(state.tournament)
    return [(events[0], labels.listed([one.name for one in events])) for events in alike.values()]
