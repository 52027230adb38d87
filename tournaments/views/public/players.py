"""Finding a name, and one entrant's pages."""

from dataclasses import dataclass

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.display import draw_boards
from tournaments.selectors import findings, progress, seats, standings
from tournaments.selectors.roster import Entry
from tournaments.selectors.state import State
from tournaments.views.caching import public_page
from tournaments.views.contexts import whole_number
from tournaments.views.public.layout import render_public

REMEMBERED_SECONDS = 30 * 24 * 3600
CHART_WIDTH, CHART_HEIGHT, CHART_MARGIN = 320, 130, 26


@require_safe
def start(request: HttpRequest, slug: str) -> HttpResponse:
    if not request.GET and (number := whole_number(request.COOKIES.get("me"))):
        return redirect("my_table", slug, number)
    return find(request, slug)


@public_page
def find(request: HttpRequest, state: State) -> HttpResponse:
    search = request.GET.get("q", "")
    entries = [entry for entry in state.participants if entry.matches(search)]
    return render_public(request, state, "find", {"entries": entries, "search": search})


@never_cache
@require_safe
def remember(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    response = redirect("my_table", slug, number)
    response.set_cookie(
        "me",
        str(number),
        REMEMBERED_SECONDS,
        path=f"/t/{slug}/",
        secure=settings.SESSION_COOKIE_SECURE,
        samesite="Lax",
    )
    return response


@public_page
def my_table(request: HttpRequest, state: State, number: int) -> HttpResponse:
    if not (entry := state.entries.get(number)):
        return redirect(f"/t/{state.tournament.slug}/?q=")
    return render_public(request, state, "my_table", _situation(state, entry))


@public_page
def card(request: HttpRequest, state: State, number: int) -> HttpResponse:
    if not (entry := state.entries.get(number)):
        raise Http404
    places = seats.card(state, entry)
    typed = (place.game for place in places if place.game and place.game.is_played and place.game.has_words)
    boards = [
        (game, draw_boards(sheet.report, game.names, rulings=list(sheet.rulings.all())))
        for game, sheet in findings.sheets_of(typed)
    ]
    context = {"places": places, "typed_games": boards, "chart": _rank_chart(state, entry)}
    return render_public(request, state, "card", _situation(state, entry) | context)


def _situation(state: State, entry: Entry) -> dict[str, object]:
    line = standings.lines_by_number(state).get(entry.number)
    return {
        "entry": entry,
        "place": state.current and seats.place_in(state, entry, state.current),
        "line": line if standings.last_counted_round(state) else None,
        "next_start": progress.start_times(state).get(len(state.published) + 1),
    }


@dataclass(frozen=True)
class Dot:
    round: int
    rank: int
    x: int
    y: int


def _rank_chart(state: State, entry: Entry) -> list[Dot]:
    history = standings.rank_history(state)
    ranks = {number: table[entry.number] for number, table in history.items() if entry.number in table}
    if len(ranks) < 2:
        return []
    best, worst = min(ranks.values()), max(ranks.values())
    across = (CHART_WIDTH - 2 * CHART_MARGIN) / (len(ranks) - 1)
    down = (CHART_HEIGHT - 2 * CHART_MARGIN - 10) / max(worst - best, 1)
    return [
        Dot(number, rank, round(CHART_MARGIN + index * across), round(CHART_MARGIN + (rank - best) * down))
        for index, (number, rank) in enumerate(sorted(ranks.items()))
    ]
