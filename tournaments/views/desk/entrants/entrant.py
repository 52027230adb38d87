"""One entrant at the desk: their details, their rounds off, and leaving."""

from functools import partial

from django.contrib import messages
from django.forms import BaseForm
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.forms.entrants.entries import PaymentForm
from tournaments.forms.entrants.players import (
    DestinationForm,
    EntrantForm,
    OtherEntrantForm,
    SitOutForm,
    SubstituteForm,
    WithdrawalForm,
)
from tournaments.identity.payments import NOTHING
from tournaments.models import SitOut, Tournament
from tournaments.selectors.entrants import entries
from tournaments.selectors.entrants.moves import destinations, moved_to
from tournaments.selectors.rounds import field
from tournaments.selectors.state_cache import state_of
from tournaments.services.entrants import attendance, editing, entering, fees, merging, moving
from tournaments.services.people import privacy
from tournaments.services.writing import locked
from tournaments.views.actions import action, read_input, refusal_shown_on, say_saved
from tournaments.views.desk.entrants.players import has_teams
from tournaments.views.desk.layout import render_desk
from tournaments.views.desk.people.erasing import erase_and_tell
from tournaments.views.guards import DeskRequest, tournament_desk


@tournament_desk()
def entrant_page(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    return _render_entrant(request, tournament, number)


@tournament_desk()
@action("desk:entrant")
def edit_entrant(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse | None:
    with locked(tournament.festival_id):
        form = EntrantForm(request.POST, entering.find_entrant(tournament, number))
        form.require_the_same_players()
        if form.is_valid():
            with refusal_shown_on(form):
                editing.edit_entrant(request.actor, tournament, number, form.new_entrant(), **form.details())
                say_saved(request)
                return None
    return _render_entrant(request, tournament, number, form=form)


@tournament_desk()
@action("desk:entrant")
def substitute(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse | None:
    row = entering.find_entrant(tournament, number)
    form = SubstituteForm(request.POST, request.actor, row, entering.next_round_number(tournament))
    if form.is_valid():
        with refusal_shown_on(form):
            (typed,), given = form.new_entrant().players, form.cleaned_data
            editing.substitute(request.actor, tournament, number, given["leaver"], typed, given["from_round"])
            say_saved(request)
            return None
    return _render_entrant(request, tournament, number, substituting=form)


@tournament_desk()
@action("desk:entrant")
def add_payment(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse | None:
    if (form := PaymentForm(request.POST)).is_valid():
        with refusal_shown_on(form):
            amount, means, day = (form.cleaned_data[name] for name in ("amount", "means", "date"))
            fees.add_payment(request.actor, tournament, number, amount or NOTHING, means, day)
            say_saved(request)
            return None
    return _render_entrant(request, tournament, number, paying=form)


@tournament_desk()
@action("desk:entrant")
def withdraw(request: DeskRequest, tournament: Tournament, number: int) -> None:
    attendance.set_withdrawn(request.actor, tournament, number, **read_input(WithdrawalForm, request))
    say_saved(request)


@tournament_desk()
@action("desk:entrant")
def move(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    given = read_input(DestinationForm, request)
    target = moving.find_destination(tournament, given["to"])
    entrant = moving.move_entrant(request.actor, tournament, number, target, forfeits=given["forfeits"])
    message = _("Moved to “%(tournament)s”, as number %(number)s.")
    messages.success(request, message % {"tournament": target, "number": entrant.number})
    return redirect("desk:entrant", target.slug, entrant.number)


@tournament_desk()
@action("desk:entrant")
def bring_back(request: DeskRequest, tournament: Tournament, number: int) -> None:
    attendance.set_withdrawn(request.actor, tournament, number, withdrawn=False)
    say_saved(request)


@tournament_desk()
@action("desk:entrant")
def excuse(request: DeskRequest, tournament: Tournament, number: int) -> None:
    round_number = read_input(SitOutForm, request)["round"]
    attendance.sit_out(request.actor, tournament, number, round_number, SitOut.Kind.EXCUSED)
    say_saved(request)


@tournament_desk()
@action("desk:entrant")
def promise_bye(request: DeskRequest, tournament: Tournament, number: int) -> None:
    round_number = read_input(SitOutForm, request)["round"]
    attendance.sit_out(request.actor, tournament, number, round_number, SitOut.Kind.BYE)
    say_saved(request)


@tournament_desk()
@action("desk:entrant")
def cancel_sit_out(request: DeskRequest, tournament: Tournament, number: int) -> None:
    round_number = read_input(SitOutForm, request)["round"]
    attendance.sit_out(request.actor, tournament, number, round_number, kind=None)
    say_saved(request)


@tournament_desk()
@action("desk:entrant")
def keep_apart(request: DeskRequest, tournament: Tournament, number: int) -> None:
    other = read_input(OtherEntrantForm, request)["other"]
    attendance.keep_apart(request.actor, tournament, number, other)
    say_saved(request)


@tournament_desk()
@action("desk:entrant")
def let_meet(request: DeskRequest, tournament: Tournament, number: int) -> None:
    other = read_input(OtherEntrantForm, request)["other"]
    attendance.keep_apart(request.actor, tournament, number, other, apart=False)
    say_saved(request)


@tournament_desk()
@action("desk:entrant")
def merge(request: DeskRequest, tournament: Tournament, number: int) -> None:
    other = read_input(OtherEntrantForm, request)["other"]
    merging.merge(request.actor, tournament, number, other)
    say_saved(request)


@tournament_desk()
@action("desk:entrant")
def anonymise(
    request: DeskRequest, tournament: Tournament, number: int, player_id: int
) -> HttpResponse | None:
    festival = tournament.festival
    return erase_and_tell(request, festival, partial(privacy.anonymise, request.actor, festival, player_id))


@tournament_desk()
@action("desk:entrant")
def remove_entrant(request: DeskRequest, tournament: Tournament, number: int) -> HttpResponse:
    entering.remove_entrant(request.actor, tournament, number)
    say_saved(request)
    return redirect("desk:players", tournament.slug)


def _render_entrant(
    request: DeskRequest, tournament: Tournament, number: int, **sent_forms: BaseForm
) -> HttpResponse:
    row, state = tournament.entrants.filter(number=number).first(), state_of(tournament)
    if not (row and (entrant := state.entrants.get(number))):
        # No number is retired once the last entrant has gone.
        if state.entrants and number > tournament.retired_number:
            raise Http404
        message = _("Entrant number %(number)s is no longer in this tournament. The log says why.")
        messages.warning(request, message % {"number": number})
        return redirect("desk:players", tournament.slug)
    apart = {other for pair in field.avoided_pairs(state) if number in pair for other in pair} - {number}
    account = entries.entry_accounts(state)[number]
    context = {
        "entrant": entrant,
        "account": account,
        "currency": tournament.festival.currency,
        "paying": PaymentForm(initial={"amount": account.owed or None, "date": timezone.localdate()}),
        "form": EntrantForm(None, row),
        "substituting": SubstituteForm(None, request.actor, row, len(state.published) + 1),
        "sit_outs": row.sit_outs.filter(round_number__gt=len(state.published)),
        "coming_rounds": range(len(state.published) + 1, state.planned_rounds + 1),
        "others": [other for other in state.entrants.values() if other is not entrant],
        "apart": [state.entrants[other] for other in sorted(apart)],
        "shows_team": has_teams(state) or "team" in request.GET or "surname1" in request.POST,
        "new_entry": moved_to(tournament, {one.id for one in entrant.players}) if entrant.withdrawn else None,
        "destinations": destinations(tournament),
        "was_seated": any(state.game_of(entrant, round_) for round_ in state.published),
    }
    return render_desk(request, tournament, "desk/entrants/entrant.html", context | sent_forms)
