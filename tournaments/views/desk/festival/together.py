"""Pairing, publishing, timing and printing the divisions that are in step, with one press."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from tournaments.forms.rounds.together import ClocksForm, TogetherForm
from tournaments.models import Festival, Role
from tournaments.selectors.state_cache import state_of
from tournaments.services.rounds import together
from tournaments.views.actions import action, read_input
from tournaments.views.desk.hall.printouts import printout_context
from tournaments.views.guards import DeskRequest, festival_desk
from tournaments.web.view_traits import takes_long


@festival_desk()
@action("desk:festival")
def pair_together(request: DeskRequest, festival: Festival) -> None:
    together.pair_together(request.actor, festival, **read_input(TogetherForm, request))


@festival_desk()
@action("desk:festival")
def publish_together(request: DeskRequest, festival: Festival) -> None:
    together.publish_together(request.actor, festival, **read_input(TogetherForm, request))


@festival_desk(Role.SCOREKEEPER)
@action("desk:festival")
def time_together(request: DeskRequest, festival: Festival) -> None:
    together.time_together(request.actor, festival, **read_input(ClocksForm, request))


@takes_long
@festival_desk(Role.SCOREKEEPER)
def rounds_printout_page(request: DeskRequest, festival: Festival) -> HttpResponse:
    """Print everything for a published round of each event, one event after the other."""
    if not (form := TogetherForm(request.GET)).is_valid():
        return redirect("desk:festival", festival.slug)
    events = festival.tournaments.in_bulk(
        [one.slug for one in form.cleaned_data["rounds"]], field_name="slug"
    )
    printouts = []
    for seen in dict.fromkeys(form.cleaned_data["rounds"]):
        state = state_of(events[seen.slug]) if seen.slug in events else None
        if not (state and (round_ := state.round(seen.number)) and round_.published):
            raise Http404
        printouts.append(printout_context(request, state, "round", round_))
    context = {"festival": festival, "printouts": printouts, "title": printouts[0]["title"]}
    return render(request, "desk/festival/rounds_printout.html", context)
