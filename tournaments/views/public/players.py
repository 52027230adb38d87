"""Finding a name, and one entrant's pages."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from games.display import draw_boards
from tournaments.models import Round
from tournaments.selectors.entrants.entries import takes_sign_ups
from tournaments.selectors.entrants.moves import left_for_another
from tournaments.selectors.entrants.own_entries import entries_of, line_up_key
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.finals import knockout
from tournaments.selectors.finals.final_ranking import final_ranking
from tournaments.selectors.hall.next_start import start_for
from tournaments.selectors.ranks import standings
from tournaments.selectors.results import cards, findings
from tournaments.selectors.rounds import free_play
from tournaments.selectors.state import State
from tournaments.views.caching import public_page
from tournaments.views.public.layout import render_public
from tournaments.views.public.name_search import names_context

CHART_WIDTH, CHART_HEIGHT, CHART_MARGIN = 320, 130, 26


@public_page
def find(request: HttpRequest, state: State) -> HttpResponse:
    search = request.GET.get("q", "")
    context = {"search": search, "takes_sign_ups": takes_sign_ups(state.tournament)}
    return render_public(request, state, "public/find.html", names_context(state, search) | context)


@public_page
def who(request: HttpRequest, state: State, number: int) -> HttpResponse:
    """Ask which of an entrant's players holds the phone."""
    if not (entrant := state.entrants.get(number)):
        return _to_the_names(state)
    context = {"entrant": entrant, "entries": entries_of(state, entrant)}
    return render_public(request, state, "public/who.html", context)


@public_page
def my_table(request: HttpRequest, state: State, number: int) -> HttpResponse:
    entrant, polled_for = state.entrants.get(number), request.GET.get("of")
    # A page that stays open must not turn into a substitute's, or into that of the number's next holder.
    if polled_for and not (entrant and polled_for == line_up_key(state.tournament, entrant)):
        return render_public(request, state, "public/entry_changed.html", {})
    return render_table(request, state, number, {})


def render_table(request: HttpRequest, state: State, number: int, extra: dict[str, Any]) -> HttpResponse:
    if not (entrant := state.entrants.get(number)):
        return _to_the_names(state)
    query = {"poll": "1", "of": line_up_key(state.tournament, entrant)}
    poll_link = reverse("my_table", args=[state.tournament.slug, number], query=query)
    has_played = any(one.took_part and not one.was_replaced for one in entries_of(state, entrant))
    own = {"is_own": True, "poll_link": poll_link, "has_played": has_played}
    context = situation(state, entrant) | own | extra
    return render_public(request, state, "public/my_table.html", context)


@public_page
def card(request: HttpRequest, state: State, number: int) -> HttpResponse:
    if not (entrant := state.entrants.get(number)):
        raise Http404
    entrant_rounds = cards.card(state, entrant)
    typed = (
        entrant_round.game
        for entrant_round in entrant_rounds
        if entrant_round.game and entrant_round.game.is_played and entrant_round.game.has_words
    )
    boards = [(game, draw_boards(case, game.names)) for game, case in findings.cases_of(state, typed)]
    context = {"entrant_rounds": entrant_rounds, "typed_games": boards, "chart": rank_chart(state, entrant)}
    return render_public(request, state, "public/card.html", situation(state, entrant) | context)


def _to_the_names(state: State) -> HttpResponse:
    return redirect(reverse("start", args=[state.tournament.slug], query={"q": ""}))


def situation(state: State, entrant: RosterEntrant) -> dict[str, object]:
    """Give the context of `public/situation.html`."""
    round_ = _present_round(state, entrant)
    line = standings.lines_by_number(state).get(entrant.number)
    later_stages = knockout.bracket(state)[len(knockout.stages(state)) :]
    to_come = (match for stage in later_stages for match in stage if entrant in match.entrants)
    return {
        "entrant": entrant,
        "entrant_round": round_ and cards.round_of(state, entrant, round_),
        "is_between_games": state.is_playing_freely and not free_play.game_under_way(state, entrant),
        "is_beside_finals": state.current
        and state.current.is_finals
        and not state.game_of(entrant, state.current),
        "match_to_come": None if entrant.withdrawn else next(to_come, None),
        "line": line if standings.last_counted_round(state) else None,
        "final_place": final_ranking(state).get(entrant.number),
        "has_moved": entrant.withdrawn and entrant.number in left_for_another(state),
        "has_played": entrant.number in state.took_part,
        "start": start_for(state, entrant),
    }


def _present_round(state: State, entrant: RosterEntrant) -> Round | None:
    """Choose the round that an entrant's page shows: the one being played.

    In free play and in the finals, an entrant with no game in it is shown their last.
    """
    if not state.is_playing_freely:
        is_out = state.current and state.current.is_finals and not state.game_of(entrant, state.current)
        played = (one for one in reversed(state.published) if is_out and state.game_of(entrant, one))
        return next(played, state.current)
    own = free_play.games_by_entrant(state).get(entrant)
    return state.round((free_play.game_under_way(state, entrant) or own[-1]).round) if own else None


@dataclass(frozen=True)
class Dot:
    round: int
    rank: int
    x: int
    y: int


def rank_chart(state: State, entrant: RosterEntrant, before: int | None = None) -> list[Dot]:
    """Place the dots of an entrant's rank after each round, or after each that comes `before` one."""
    history = {
        one: table for one, table in standings.rank_history(state).items() if not before or one < before
    }
    ranks = {number: table[entrant.number] for number, table in history.items() if entrant.number in table}
    if len(ranks) < 2:
        return []
    best, worst = min(ranks.values()), max(ranks.values())
    across = (CHART_WIDTH - 2 * CHART_MARGIN) / (len(ranks) - 1)
    down = (CHART_HEIGHT - 2 * CHART_MARGIN - 10) / max(worst - best, 1)
    return [
        Dot(number, rank, round(CHART_MARGIN + index * across), round(CHART_MARGIN + (rank - best) * down))
        for index, (number, rank) in enumerate(sorted(ranks.items()))
    ]
