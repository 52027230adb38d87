"""A tournament's public pages: its pairings, standings, cross-table, records and rules."""

from django.http import Http404, HttpRequest, HttpResponse

from tournaments.models import Round
from tournaments.selectors.hall import timetable
from tournaments.selectors.hall.next_start import start_for_the_hall
from tournaments.selectors.results import cards
from tournaments.selectors.rounds import free_play
from tournaments.selectors.state import State
from tournaments.views import contexts
from tournaments.views.caching import public_page
from tournaments.views.public.layout import render_public
from tournaments.views.public.rule_sections import game_sentences, rule_sections
from tournaments.web.view_traits import takes_long
from tournaments.wording.notes import slot_name

LATEST_GAMES = 30


@public_page
def pairings(request: HttpRequest, state: State) -> HttpResponse:
    try:
        return _render_pairings(request, state, contexts.asked_round(state, request.GET))
    except Http404:
        # The round may have been taken back since the page was opened, and a poll must replace it.
        response = _render_pairings(request, state, state.current, is_round_gone=True)
        response.status_code = 200 if "poll" in request.GET else 404
        return response


def _render_pairings(
    request: HttpRequest, state: State, round_: Round | None, *, is_round_gone: bool = False
) -> HttpResponse:
    if state.tournament.is_free_play and (not round_ or round_.is_free):
        return render_public(request, state, "public/free_play.html", free_play_context(state))
    context: dict[str, object] = {
        "round": round_,
        "is_round_gone": is_round_gone,
        "starts_at": timetable.start_of(state, round_.number if round_ else 1),
    }
    if round_ and request.GET.get("by") == "name":
        context["entrant_rounds"] = cards.round_by_name(state, round_)
    elif round_:
        context |= {"games": state.games_in(round_)}
    return render_public(request, state, "public/pairings.html", context)


@public_page
def standings(request: HttpRequest, state: State) -> HttpResponse:
    context = contexts.standings_context(state, request.GET) | contexts.finals_context(state)
    return render_public(request, state, "public/standings.html", context)


@takes_long
@public_page
def cross_table(request: HttpRequest, state: State) -> HttpResponse:
    return render_public(request, state, "public/cross_table.html", contexts.cross_table_context(state))


@public_page
def more(request: HttpRequest, state: State) -> HttpResponse:
    return render_public(request, state, "public/more.html", {})


@public_page
def records(request: HttpRequest, state: State) -> HttpResponse:
    return render_public(request, state, "public/records.html", contexts.records_context(state))


@public_page
def rules(request: HttpRequest, state: State) -> HttpResponse:
    times = timetable.start_times(state)
    context = {
        "sentences": game_sentences(state.tournament),
        "sections": rule_sections(state),
        "times": [
            (slot_name(state, one), times[one.number])
            for one in timetable.slots(state)
            if one.number in times
        ],
    }
    return render_public(request, state, "public/rules.html", context)


def free_play_context(state: State) -> dict[str, object]:
    return {
        "playing": free_play.at_the_tables(state),
        "waiting": free_play.waiting(state),
        "latest": free_play.games_over(state)[::-1][:LATEST_GAMES],
        "starts_at": start.time if (start := start_for_the_hall(state)) else None,
    }
