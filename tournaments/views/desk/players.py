from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments import limits
from tournaments.models import Role, SitOut, Tournament
from tournaments.selectors import field, progress
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.services.entrants import attendance, entering, merging, privacy
from tournaments.services.setup import tournament_settings
from tournaments.views.desk.layout import act, back, posted, posted_number, posted_numbers, render_desk
from tournaments.views.desk.player_forms import EntrantForm
from tournaments.views.guards import DeskRequest, submit, tournament_desk, written


@tournament_desk(Role.SCOREKEEPER)
def players(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    form = EntrantForm(posted(request, "add"), places=1)
    if _entered(request, tournament, form):
        return redirect(request.path)
    state = state_of(tournament)
    context = {
        "form": form,
        "entrants": list(state.entrants.values()),
        "checked_in": sum(entrant.checked_in for entrant in state.active),
        "round_robin_would_suit": progress.round_robin_would_suit(state),
    }
    return render_desk(request, tournament, "players", context)


@tournament_desk()
def new_team(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    form = EntrantForm(posted(request, "add"), places=2)
    if _entered(request, tournament, form):
        return redirect(request.path)
    return render_desk(request, tournament, "new_team", {"form": form})


def _entered(request: DeskRequest, tournament: Tournament, form: EntrantForm) -> bool:
    if not (
        entered := written(
            form, lambda: entering.enter_entrant(request.actor, tournament, form.new_entrant())
        )
    ):
        return False
    entrant = State(tournament).entrants[entered.number]
    messages.success(request, _("Entered: %(players)s.") % {"players": entrant})
    if entrant.has_namesake:
        messages.warning(request, _("Another entrant has this name. If it is the same person, remove one."))
    return True


@tournament_desk(Role.SCOREKEEPER)
@require_POST
def change(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    actor = request.actor
    writes = {
        "check-in": lambda: attendance.check_in(actor, tournament, posted_numbers(request, "number")),
        "check-out": lambda: attendance.check_in(actor, tournament, posted_numbers(request, "number"), False),
        "check-in-all": lambda: attendance.check_in(
            actor, tournament, [e.number for e in state_of(tournament).active]
        ),
        "drop-absent": lambda: attendance.withdraw_those_not_checked_in(actor, tournament),
        "round-robin": lambda: tournament_settings.change_settings(
            actor, tournament, format="round-robin", planned_rounds=None
        ),
    }
    act(request, writes)
    return back(request, "desk:players", tournament.slug)


@tournament_desk()
def entrant(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    state, row = state_of(tournament), tournament.entrants.filter(number=number).first()
    if not row or not (entrant := state.entrants.get(number)):
        raise Http404
    actor = request.actor
    form = EntrantForm(posted(request, "save"), min(len(entrant.players) + 1, limits.TEAM_SIZE), row)

    def save() -> None:
        entering.edit_entrant(actor, tournament, number, form.new_entrant(), form.cleaned_data["fixed_table"])

    def sit_out(kind: str | None) -> None:
        attendance.sit_out(actor, tournament, number, posted_number(request, "round"), kind)

    writes = {
        "withdraw": lambda: attendance.set_withdrawn(actor, tournament, number),
        "return": lambda: attendance.set_withdrawn(actor, tournament, number, False),
        "excuse": lambda: sit_out(SitOut.Kind.EXCUSED),
        "bye": lambda: sit_out(SitOut.Kind.BYE),
        "play": lambda: sit_out(None),
        "keep-apart": lambda: attendance.keep_apart(
            actor, tournament, number, posted_number(request, "other")
        ),
        "may-meet": lambda: attendance.keep_apart(
            actor, tournament, number, posted_number(request, "other"), False
        ),
        "merge": lambda: merging.merge(actor, tournament, number, posted_number(request, "other")),
        "anonymise": lambda: privacy.anonymise(actor, tournament.festival, posted_number(request, "player")),
        "remove": lambda: entering.remove_entrant(actor, tournament, number),
    }
    if submit(form, save) or act(request, writes):
        messages.success(request, _("Saved."))
        return (
            redirect("desk:players", tournament.slug) if posted(request, "remove") else redirect(request.path)
        )
    apart = {other for pair in field.avoided_pairs(state) if number in pair for other in pair} - {number}
    context = {
        "entrant": entrant,
        "form": form,
        "sit_outs": row.sit_outs.filter(round_number__gt=len(state.published)),
        "coming_rounds": range(len(state.published) + 1, state.planned_rounds + 1),
        "others": [other for other in state.entrants.values() if other is not entrant],
        "apart": [state.entrants[other] for other in sorted(apart)],
        "has_played": any(state.game_of(entrant, round_) for round_ in state.published),
    }
    return render_desk(request, tournament, "entrant", context)
