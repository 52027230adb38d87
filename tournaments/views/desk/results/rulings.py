"""The referee's actions on one game."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from games.lexicon import as_tiles
from games.models import Ruling
from tournaments.forms.fields import VersionForm
from tournaments.forms.results.desk import DecisionForm, RulingForm, SlipForm
from tournaments.models import Role, Tournament
from tournaments.selectors.state_cache import latest_state, state_of
from tournaments.services.results import recording, rulings
from tournaments.views.actions import action, read_input
from tournaments.views.desk.results.case_files import case_files
from tournaments.views.guards import DeskRequest, tournament_desk
from tournaments.web.view_traits import checks_typing
from tournaments.wording import labels


@tournament_desk(Role.REFEREE)
@action("desk:referee")
def strike_word(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    _rule(request, tournament, game_id, Ruling.Kind.STRIKE)


@tournament_desk(Role.REFEREE)
@action("desk:referee")
def strike_steal(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    _rule(request, tournament, game_id, Ruling.Kind.STRIKE, was_steal=True)


@tournament_desk(Role.REFEREE)
@action("desk:referee")
def strike_own_word(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    _rule(request, tournament, game_id, Ruling.Kind.STRIKE, was_steal=False)


@tournament_desk(Role.REFEREE)
@action("desk:referee")
def accept_word(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    _rule(request, tournament, game_id, Ruling.Kind.ACCEPT)


@tournament_desk(Role.REFEREE)
@action("desk:referee")
def cancel_move(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    _rule(request, tournament, game_id, Ruling.Kind.CANCEL_MOVE)


@tournament_desk(Role.REFEREE)
@action("desk:referee")
def allow_move(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    _rule(request, tournament, game_id, Ruling.Kind.ALLOW_MOVE)


@tournament_desk(Role.REFEREE)
@action("desk:referee")
def take_recomputed(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    _rule(request, tournament, game_id, Ruling.Kind.TAKE_RECOMPUTED)


@tournament_desk(Role.REFEREE)
@action("desk:referee")
def keep_signed(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    _rule(request, tournament, game_id, Ruling.Kind.KEEP_SIGNED)


@tournament_desk(Role.REFEREE)
@action("desk:referee")
def accept_everywhere(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    given = read_input(RulingForm, request)
    named = {name: given[name] for name in ("side", "word", "reason", "version", "seen")}
    rulings.accept_query_everywhere(request.actor, tournament, game_id, **named)
    _say(request, tournament, game_id, _("The ruling is recorded."))


@tournament_desk(Role.REFEREE)
@action("desk:referee")
def update_rulings(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    rulings.review_rulings(request.actor, tournament, game_id, **read_input(DecisionForm, request))
    _say(request, tournament, game_id, _("The ruling is recorded."))


@tournament_desk(Role.REFEREE)
@action("desk:referee")
def keep_rulings(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    rulings.review_rulings(request.actor, tournament, game_id, keep=True, **read_input(DecisionForm, request))
    _say(request, tournament, game_id, _("The ruling is recorded."))


@tournament_desk(Role.REFEREE)
@action("desk:referee")
def remove_ruling(request: DeskRequest, tournament: Tournament, game_id: int, ruling_id: int) -> None:
    rulings.remove_ruling(request.actor, tournament, game_id, ruling_id, **read_input(VersionForm, request))
    _say(request, tournament, game_id, _("The ruling is removed."))


@tournament_desk(Role.SCOREKEEPER)
@action("desk:referee")
def respell_word(request: DeskRequest, tournament: Tournament, game_id: int, spelling: str) -> None:
    recording.respell_word(
        request.actor, tournament, game_id, spelling=spelling, **read_input(SlipForm, request)
    )
    _say(request, tournament, game_id, _("The word is corrected."))


@checks_typing
@tournament_desk(Role.REFEREE)
@action("desk:referee")
def preview_strike(request: DeskRequest, tournament: Tournament, game_id: int) -> HttpResponse:
    """Draw a word's buttons again, with the scores that the previous word being typed gives."""
    given, state = read_input(RulingForm, request), state_of(tournament)
    for file in case_files(state, filter(None, [state.games_by_id.get(game_id)])):
        for query in file.case.queries:
            if (query.side, query.word) == (given["side"], given["word"]):
                question = file.question_on(query, as_tiles(given["previous_word"]).strip())
                return render(request, "desk/choices.html", {"question": question})
    return HttpResponse(status=204)


def _rule(
    request: DeskRequest, tournament: Tournament, game_id: int, kind: Ruling.Kind, **details: Any
) -> None:
    rulings.make_ruling(
        request.actor, tournament, game_id, kind, **read_input(RulingForm, request), **details
    )
    _say(request, tournament, game_id, _("The ruling is recorded."))


def _say(request: DeskRequest, tournament: Tournament, game_id: int, done: str) -> None:
    game = latest_state(tournament).games_by_id.get(game_id)
    messages.success(request, f"{done} {labels.result_sentence(game)}." if game else done)
