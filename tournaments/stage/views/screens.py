"""Choosing what the projectors show, and leading the ceremony."""

from typing import Any

from django.http import HttpResponse

from tournaments.forms.hall import CeremonyStepForm, ProjectorForm
from tournaments.models import Role, Tournament
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.stage.selectors.ceremony import CeremonySlide, ceremony_slides, ceremony_step
from tournaments.stage.selectors.highlights import finest_words
from tournaments.stage.services import screens
from tournaments.views.actions import action, read_input, say_saved
from tournaments.views.contexts import prizes_context
from tournaments.views.desk.layout import render_desk
from tournaments.views.guards import DeskRequest, tournament_desk


@tournament_desk(Role.SCOREKEEPER)
@action("desk:hall")
def choose_subject(request: DeskRequest, tournament: Tournament) -> None:
    screens.choose_subject(request.actor, tournament, **read_input(ProjectorForm, request))
    say_saved(request)


@tournament_desk(Role.SCOREKEEPER)
def ceremony_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    state = state_of(tournament)
    context = script_context(state) | controls_context(ceremony_slides(state), ceremony_step(state))
    return render_desk(request, tournament, "stage/desk/ceremony.html", context)


@tournament_desk()
@action("desk:ceremony")
def show_ceremony_step(request: DeskRequest, tournament: Tournament) -> HttpResponse | None:
    screens.show_ceremony_step(request.actor, tournament, **read_input(CeremonyStepForm, request))
    # The stage's space bar wants no page back.
    return HttpResponse(status=204) if "from_stage" in request.POST else None


@tournament_desk()
@action("desk:ceremony")
def end_ceremony(request: DeskRequest, tournament: Tournament) -> None:
    screens.end_ceremony(request.actor, tournament)


def script_context(state: State) -> dict[str, Any]:
    """What `stage/desk/script.html` needs: one event's slides, for whoever reads them out."""
    shared = {"state": state, "tournament": state.tournament}
    return shared | {
        "slides": ceremony_slides(state),
        "finest_words": finest_words(state),
        **prizes_context(state),
    }


def controls_context(slides: list[CeremonySlide], shown: int | None) -> dict[str, Any]:
    """What `stage/desk/controls.html` needs."""
    coming = slides[shown + 1] if shown is not None and slides[shown + 1 :] else None
    return {"has_slides": bool(slides), "shown": shown, "coming": coming}
