"""The list of entrants: entering them, and acting on several at once."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.forms.entrants.entries import MeansForm, TickedForm
from tournaments.forms.entrants.players import NewPlayersForm
from tournaments.identity.entries import NewEntrant
from tournaments.models import Application, Role, Tournament
from tournaments.selectors.entrants import door, entries
from tournaments.selectors.entrants.entries import EntryAccount
from tournaments.selectors.setup import progress
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import latest_state, state_of
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.entrants import applications, attendance, editing, entering, fees
from tournaments.services.setup import tournament_settings
from tournaments.services.writing import Change, changing
from tournaments.text import fold_name, tidy
from tournaments.views.actions import action, read_input, refusal_shown_on, say_saved
from tournaments.views.desk.entrants.applicants import applicants_context
from tournaments.views.desk.layout import render_desk
from tournaments.views.guards import DeskRequest, tournament_desk

# A shorter list is taken in at a glance, and needs no searching, sorting or ticking.
SHORT_LIST = 12
OPTIONAL_COLUMNS = ("club", "category", "rating")
# The order of surnames breaks every tie.
ORDERS: dict[str, Callable[[EntryAccount], Any]] = {
    "name": lambda one: 0,
    "number": lambda one: one.entrant.number,
    "club": lambda one: (not one.entrant.club, fold_name(one.entrant.club)),
    "category": lambda one: (not one.entrant.category, fold_name(one.entrant.category)),
    "rating": lambda one: -(one.entrant.rating or 0),
    "fee": lambda one: -one.owed,
    "here": lambda one: (one.entrant.withdrawn, one.entrant.checked_in),
}


@tournament_desk(Role.SCOREKEEPER)
def players_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return _render_players(request, tournament, NewPlayersForm(None, 1, request.actor, tournament))


@tournament_desk(Role.SCOREKEEPER)
def known_names(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    """Answer with the known people whose names hold the letters typed so far."""
    suggestions = request.actor.suggestions_for(tournament)
    return JsonResponse({"names": suggestions.matching(tidy(request.GET.get("q", ""))[: limits.NAME])})


@tournament_desk()
def new_team_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return render_desk(
        request,
        tournament,
        "desk/entrants/new_team.html",
        {"form": NewPlayersForm(None, 2, request.actor, tournament)},
    )


@tournament_desk()
@action("desk:players")
def enter_player(request: DeskRequest, tournament: Tournament) -> HttpResponse | None:
    form = NewPlayersForm(request.POST, 1, request.actor, tournament)
    if form.is_valid():
        with refusal_shown_on(form):
            if not (number := _enter(request, tournament, form)) or "is_here" not in request.POST:
                return None
            # The page then shows what they owe, with its button.
            query = request.GET.dict() | {"came": str(number)}
            return redirect(reverse("desk:players", args=[tournament.slug], query=query))
    return _render_players(request, tournament, form)


@tournament_desk()
@action("desk:new_team")
def enter_team(request: DeskRequest, tournament: Tournament) -> HttpResponse | None:
    form = NewPlayersForm(request.POST, 2, request.actor, tournament)
    if form.is_valid():
        with refusal_shown_on(form):
            _enter(request, tournament, form)
            return None
    return render_desk(request, tournament, "desk/entrants/new_team.html", {"form": form})


@tournament_desk()
@action("desk:players")
def make_round_robin(request: DeskRequest, tournament: Tournament) -> None:
    tournament_settings.change_settings(
        request.actor, tournament, format=Tournament.Format.ROUND_ROBIN, planned_rounds=None
    )


@tournament_desk(Role.SCOREKEEPER)
@action("desk:players")
def check_in_ticked(request: DeskRequest, tournament: Tournament) -> None:
    attendance.check_in(request.actor, tournament, _ticked(request, tournament))
    say_saved(request)


@tournament_desk(Role.SCOREKEEPER)
@action("desk:players")
def mark_ticked_paid(request: DeskRequest, tournament: Tournament) -> None:
    fees.set_paid(request.actor, tournament, _ticked(request, tournament), **read_input(MeansForm, request))
    say_saved(request)


@tournament_desk()
@action("desk:players")
def categorise_ticked(request: DeskRequest, tournament: Tournament) -> None:
    category = read_input(TickedForm, request)["category"]
    editing.set_category(request.actor, tournament, _ticked(request, tournament), category)
    say_saved(request)


@tournament_desk()
@action("desk:players")
def withdraw_ticked(request: DeskRequest, tournament: Tournament) -> None:
    with changing(request.actor, tournament) as change:
        numbers = _ticked_and_told(request, change, _("These will be withdrawn: %(names)s."))
        attendance.withdraw_many(change, tournament, numbers, forfeits="forfeits" in request.POST)
    say_saved(request)


@tournament_desk()
@action("desk:players")
def remove_ticked(request: DeskRequest, tournament: Tournament) -> None:
    with changing(request.actor, tournament) as change:
        numbers = _ticked_and_told(request, change, _("These will be removed for good: %(names)s."))
        entering.remove_entrants(change, tournament, list(tournament.entrants.filter(number__in=numbers)))
    say_saved(request)


def _ticked(request: DeskRequest, tournament: Tournament) -> list[int]:
    """Give the numbers of the ticked entrants, passing over any removed meanwhile. Refuse if none is left."""
    ticked = tournament.entrants.filter(pk__in=read_input(TickedForm, request)["ticked"])
    if not (numbers := list(ticked.values_list("number", flat=True))):
        raise Refusal(RefusalCode.INVALID, _("Tick some names first."))
    return numbers


def _ticked_and_told(request: DeskRequest, change: Change, sentence: str) -> list[int]:
    """Give the ticked entrants' numbers, and have the write name them and ask first.

    A search may have hidden some of those who are ticked.
    """
    assert change.tournament
    numbers, entrants = sorted(_ticked(request, change.tournament)), state_of(change.tournament).entrants
    names = ", ".join(str(entrants[number]) for number in numbers)
    change.foretell(Consequence(("ticked", numbers), sentence % {"names": names}))
    return numbers


def _enter(request: DeskRequest, tournament: Tournament, form: NewPlayersForm) -> int | None:
    """Enter the form's entrant and return their number, or put them on the waiting list and return None."""
    with changing(request.actor, tournament):
        entered = applications.enter_or_queue(request.actor, tournament, new := form.new_entrant())
        if "is_here" in request.POST and not isinstance(entered, Application):
            attendance.check_in(request.actor, tournament, [entered.number])
    if isinstance(entered, Application):
        messages.warning(request, applications.why_queued(tournament, new))
        return None
    entrant = latest_state(tournament).entrants[entered.number]
    messages.success(request, _("Entered: %(players)s.") % {"players": entrant})
    return entered.number


def has_teams(state: State) -> bool:
    is_for_pairs = state.tournament.sign_up == Tournament.SignUp.PAIRS
    return is_for_pairs or any(len(entrant.players) > 1 for entrant in state.entrants.values())


def _is_played_today(tournament: Tournament) -> bool:
    first = tournament.date
    return bool(first and first <= timezone.localdate() <= (tournament.last_date or first))


def _is_sought(applicant: NewEntrant, search: str) -> bool:
    return door.has_every_word(fold_name(f"{applicant.name} {applicant.players[0].club}"), search)


def _render_players(request: DeskRequest, tournament: Tournament, form: NewPlayersForm) -> HttpResponse:
    state = state_of(tournament)
    accounts = list(entries.entry_accounts(state).values())
    search, order = request.GET.get("q", ""), request.GET.get("sort", "")
    order = order if order in ORDERS else "name"
    is_new_morning = entries.is_a_new_morning(tournament)
    checked_in = 0 if is_new_morning else sum(entrant.checked_in for entrant in state.active)
    is_long = len(accounts) > SHORT_LIST or bool(search)
    is_adding = "add" in request.GET or form.is_bound
    is_door_open = checked_in or "q" in request.GET or state.rounds or _is_played_today(tournament)
    texts = [(one, door.desk_text(one.entrant)) for one in sorted(accounts, key=ORDERS[order])]
    rows = [(one, text, door.has_every_word(text, search)) for one, text in texts]
    applying = applicants_context(state, tournament)
    applicants = [*applying["pending"], *applying["waiting"]]
    takings = entries.takings([*accounts, *(one.account for one in applicants)])
    not_sought = {one.id for one in applicants if not _is_sought(one.entrant, search)}
    sorted_as = "" if order == "name" else f"?sort={order}"
    context = {
        "form": form,
        "rows": rows,
        "is_a_miss": not any(is_match for *_row, is_match in rows) and len(not_sought) == len(applicants),
        "elsewhere": search and not door.meant_by(state, search) and door.found_elsewhere(tournament, search),
        "currency": tournament.festival.currency,
        "just_paid": next(
            (one for one in accounts if str(one.entrant.number) == request.GET.get("paid")), None
        ),
        "not_sought": not_sought,
        "is_too_late_to_enter": door.is_too_late_to_enter(state),
        "sorted_as": sorted_as,
        "paid_address": reverse("desk:players", args=[tournament.slug], query={"sort": order, "paid": ""}),
        "list_address": reverse("desk:players", args=[tournament.slug]) + sorted_as,
        # At the door, typed letters must find a player, and not enter a new one.
        "is_at_the_door": is_long and not (request.is_organiser and is_adding) and bool(is_door_open),
        "has_teams": has_teams(state),
        "columns": {name: any(getattr(one.entrant, name) for one in accounts) for name in OPTIONAL_COLUMNS},
        "search": search,
        "came": next((one for one in accounts if str(one.entrant.number) == request.GET.get("came")), None),
        "order": order,
        "is_long": is_long,
        "takings": takings if takings.due or takings.received else None,
        "is_new_morning": is_new_morning,
        "checked_in": checked_in,
        "round_robin_would_suit": progress.round_robin_would_suit(state),
    }
    return render_desk(request, tournament, "desk/entrants/players.html", context | applying)
