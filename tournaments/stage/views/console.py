"""The volunteer's page, on which a game is typed as it is played."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.engine import SIDES
from games.engine.entries import entry_of
from games.engine.following import follow
from games.engine.meanings import StepMeaning, meanings_of
from games.engine.moves import has_draws
from games.engine.steps import write_step
from games.live_words import describe_step, objections_to, what_comes_next
from games.messages import Names
from tournaments.errors import Refusal
from tournaments.models import Role, Tournament
from tournaments.selectors.evidence.live import Coverage, coverage_of
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.selectors.state_cache import state_of
from tournaments.stage.forms import CorrectionForm, LiveVersionForm, MoveForm
from tournaments.stage.selectors.shown_game import ShownGame
from tournaments.stage.services import moves
from tournaments.stage.services.staging import not_followed
from tournaments.stage.views.staging import render_live
from tournaments.views.actions import action, read_input
from tournaments.views.guards import DeskRequest, tournament_desk

EARLIER_STEPS_SHOWN = 5
CORRECTIONS_SHOWN = 3


class OfferedMove(NamedTuple):
    """A button that records one meaning of an entry. `number` is its key."""

    number: int
    choice: str
    sentence: str
    objections: list[str]


@tournament_desk(Role.SCOREKEEPER)
def live_game_page(request: DeskRequest, tournament: Tournament, game_id: int) -> HttpResponse:
    return _render(request, tournament, game_id)


@tournament_desk(Role.SCOREKEEPER)
@action("desk:live_game")
def enter_move(request: DeskRequest, tournament: Tournament, game_id: int) -> HttpResponse | None:
    given = read_input(MoveForm, request)
    try:
        moves.enter_move(request.actor, tournament, game_id, **given)
    except Refusal as refusal:
        return _render(request, tournament, game_id, refusal, given)
    return None


@tournament_desk(Role.SCOREKEEPER)
@action("desk:live_game")
def correct_move(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    moves.correct_move(request.actor, tournament, game_id, **read_input(CorrectionForm, request))


@tournament_desk(Role.SCOREKEEPER)
@action("desk:live_game")
def undo_move(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    moves.undo_move(request.actor, tournament, game_id, **read_input(LiveVersionForm, request))


@tournament_desk(Role.SCOREKEEPER)
@action("desk:live_game")
def swap_names(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    moves.swap_names(request.actor, tournament, game_id, **read_input(LiveVersionForm, request))


def back_to_the_list(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    """Go back to the list of games, with a warning that this one is not being followed.

    It may never have been, or its round may have been repaired or unpublished.
    """
    messages.warning(request, not_followed().message)
    return redirect("desk:live_games", tournament.slug)


def _render(
    request: DeskRequest,
    tournament: Tournament,
    game_id: int,
    refusal: Refusal | None = None,
    given: dict[str, Any] | None = None,
) -> HttpResponse:
    if not (coverage := coverage_of(state_of(tournament), game_id)):
        return back_to_the_list(request, tournament)
    followed, names = coverage.followed, coverage.names
    context = {
        "coverage": coverage,
        "shown": ShownGame(coverage),
        "version": coverage.live.version,
        "prompt": what_comes_next(followed, names, is_ended=coverage.is_recorded),
        "lacks_draws": has_draws(followed.moves) and not followed.has_every_draw,
        "earlier": [describe_step(step, names) for step in coverage.steps[-2::-1][:EARLIER_STEPS_SHOWN]],
        "refusal": refusal,
        "typed": given["text"] if given else "",
    }
    if given and isinstance(refusal, moves.NeedsChoice):
        offered, likely = _offered(refusal.meanings.all, names), len(refusal.meanings.likely)
        # The answer must fail if the game has moved on since the question was worked out.
        context |= {"likely": offered[:likely], "unlikely": offered[likely:], "version": given["version"]}
    elif coverage.steps:
        context |= _last_step(coverage)
    return render_live(request, tournament, "stage/live/console.html", context)


def _last_step(coverage: Coverage) -> dict[str, Any]:
    book, names = rule_book(coverage.state.tournament), coverage.names
    *earlier, last = coverage.steps
    before = follow(earlier, book.rules)
    meanings = meanings_of(before, entry_of(last), book.lexicon).all
    warnings = [said for one in meanings if one.step == last for said in objections_to(one, names)]
    for side in SIDES:
        if before.shows_rack(side) and not coverage.followed.shows_rack(side):
            warnings.append(
                _("A draw is missing, so the rack of %(name)s is no longer known.") % {"name": names[side]}
            )
    others = [one for one in meanings if one.step != last and not (one.breaks_a_rule or one.is_far_fetched)]
    return {
        "last": describe_step(last, names),
        "warnings": warnings,
        "corrections": _offered(others[:CORRECTIONS_SHOWN], names),
    }


def _offered(meanings: Iterable[StepMeaning], names: Names) -> list[OfferedMove]:
    return [
        OfferedMove(number, write_step(one.step), describe_step(one.step, names), objections_to(one, names))
        for number, one in enumerate(meanings, 1)
    ]
