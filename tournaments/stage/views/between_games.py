"""What the stage shows when no game is followed live: the bracket, the ceremony, the podium."""

from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string

from games.display import draw_boards
from tournaments.selectors.finals.drawn_bracket import bracket_in_large
from tournaments.selectors.ranks.podium import podium
from tournaments.selectors.ranks.records import Record
from tournaments.selectors.results.findings import cases_of
from tournaments.selectors.setup import progress
from tournaments.selectors.state import State
from tournaments.stage.selectors import ceremony
from tournaments.stage.selectors.highlights import finest_words
from tournaments.views.caching import public_page


def between_games_context(state: State) -> dict[str, Any]:
    step = ceremony.ceremony_step(state)
    return {"brackets": bracket_in_large(state)} if step is None else slide_context(state, step)


def last_ceremony_step(state: State) -> int | None:
    if state.tournament.is_in_festival_ceremony:
        return None
    return len(ceremony.ceremony_slides(state)) - 1 if ceremony.can_be_shown(state) else None


@public_page
def ceremony_slide(request: HttpRequest, state: State, step: int) -> HttpResponse:
    """Render one slide of the ceremony, which the stage fetches when the space bar is pressed.

    It is public, so that a screen that is not signed in can hold the ceremony too.
    """
    if not ceremony.can_be_shown(state) or step >= len(ceremony.ceremony_slides(state)):
        raise Http404
    context = {"state": state, "tournament": state.tournament} | slide_context(state, step)
    return HttpResponse(render_to_string("stage/ceremony/slide.html", context))


def slide_context(state: State, step: int) -> dict[str, Any]:
    slide = ceremony.ceremony_slides(state)[step]
    return {
        "step": step,
        "slide": slide,
        "podium": podium(state),
        "finest_words": partial(finest_words, state),
        "is_provisional": not progress.is_finished(state),
        **(_game_context(state, slide.best_game) if slide.best_game else {}),
    }


def _game_context(state: State, best: Record) -> dict[str, Any]:
    side = best.game.entrants.index(best.entrant)
    typed = cases_of(state, [best.game] if best.game.has_words else [])
    boards = [board for game, case in typed for board in draw_boards(case, game.names)]
    return {
        "board": boards[side] if boards else None,
        "opponent": best.game.entrants[1 - side].in_round(best.game.round),
    }
