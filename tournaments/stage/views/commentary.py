"""The commentator's page: what each side could play or steal. It is for staff."""

import time
from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse

from games.engine import SIDES, End, analyse
from games.engine.findings import other
from games.engine.offers import Offer, offers_in
from games.messages import describe, grown
from tournaments.models import Role, Tournament
from tournaments.selectors.evidence.live import Coverage, on_stage
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.selectors.state_cache import state_of
from tournaments.stage.forms import RacksForm
from tournaments.stage.selectors.shown_game import ShownGame
from tournaments.views.contexts import number_or_none
from tournaments.views.guards import DeskRequest, tournament_desk
from tournaments.web.page_cache import respond_from_cache
from tournaments.web.view_traits import takes_long

OFFERS_SHOWN, MISSED_SHOWN = 8, 5


@takes_long
@tournament_desk(Role.SCOREKEEPER)
def commentary_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    """Show what each side could play or steal, in the stage's front game or the one that `?game=` names.

    The page is cached, so the solver runs once for each move.
    """
    read_at, state = time.monotonic(), state_of(tournament)
    games = on_stage(state)
    wanted = number_or_none(request.GET.get("game"))
    coverage = next((one for one in games if one.game.id == wanted), games[0] if games else None)
    if coverage and "look" in request.GET:
        # The racks count from now, though a move may have arrived while they were being typed.
        query = {
            "game": coverage.game.id,
            "version": coverage.live.version,
            **RacksForm.changed_in(request.GET),
        }
        return redirect(reverse("desk:commentary", args=[tournament.slug], query=query))

    def build() -> HttpResponse:
        context = {"request": request, "tournament": tournament, "live_games": [*map(ShownGame, games)]}
        context |= _commentary(coverage, request.GET) if coverage else {}
        # Without the context processors, since every member of the staff gets the same copy.
        return HttpResponse(render_to_string("stage/live/commentary.html", context))

    revision = repr((tournament.revision, [one.live.version for one in games]))
    return respond_from_cache(request, revision, read_at, build)


def _commentary(coverage: Coverage, query: QueryDict) -> dict[str, Any]:
    book, names, followed = rule_book(coverage.state.tournament), coverage.names, coverage.followed
    form = RacksForm(query, coverage)
    offers = offers_in(followed.supposing(form.racks), book.lexicon)
    sheet = followed.sheet(End.TIME)
    steals = {followed.side: offers.steals, other(followed.side): offers.threats}
    partial = {side for side in SIDES if not (followed.shows_rack(side) or side in form.racks)}
    return {
        "shown": (shown := ShownGame(coverage)),
        "sides": [
            {
                "board": board,
                "field": form[form.FIELDS[side]],
                "is_partial": side in partial,
                "is_other_partial": other(side) in partial,
                "plays": _listed(offers.plays[side]),
                "steals": _listed(steals[side]),
            }
            for side, board in zip(SIDES, shown.typed_boards, strict=True)
        ],
        "doubts": [describe(one, names) for one in coverage.report().findings if not one.is_note],
        "missed": [
            (names[one.side], grown(one.base, one.word))
            for one in analyse(sheet, book.rules, book.lexicon.polite).missed[::-1][:MISSED_SHOWN]
        ],
    }


def _listed(offers: list[Offer]) -> dict[str, Any]:
    best = [(grown(offer.base, offer.word), offer.gain) for offer in offers[:OFFERS_SHOWN]]
    return {"best": best, "more": len(offers) - len(best)}
