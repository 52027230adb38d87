"""The festival's own page: every event as it stands, with its next step, and one form for all the totals."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from tournaments.forms.results.totals import TablesTotalsForm
from tournaments.forms.rounds.together import RoundsField
from tournaments.models import Festival, Role
from tournaments.selectors.entrants.elsewhere import at_two_tables
from tournaments.selectors.evidence.photo_evidence import clean_sheets
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.rounds.in_step import InStep, in_step
from tournaments.selectors.rounds.tables import games_at_tables, tables_of
from tournaments.selectors.setup.festivals import TOURNAMENTS_LISTED, events_now, in_play_first, states_now
from tournaments.selectors.setup.progress import NextStep
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.services.rounds.together import EventRound
from tournaments.views.actions import action, refusal_shown_on
from tournaments.views.desk.layout import step_context
from tournaments.views.desk.printed_codes import dead_codes
from tournaments.views.desk.results.totals import save_totals
from tournaments.views.desk.rounds.seating import seating_context
from tournaments.views.guards import DeskRequest, festival_desk
from tournaments.wording import labels

Card = dict[str, Any]
# An event with one of these needs the organiser's eye before it can follow the others.
HOLDING_BACK = "obstacle", "forfeiting", "is_stale", "is_taking_entries"
AT_THE_END = NextStep.GIVE_PRIZES, NextStep.NOTHING, NextStep.PLAY_FREELY


@festival_desk(Role.SCOREKEEPER)
def festival_page(request: DeskRequest, festival: Festival) -> HttpResponse:
    return _render(request, festival, TablesTotalsForm(None))


@festival_desk(Role.SCOREKEEPER)
@action("desk:festival")
def enter_totals(request: DeskRequest, festival: Festival) -> HttpResponse | None:
    form = TablesTotalsForm(request.POST, tables_of(states_now(festival)))
    if form.is_valid():
        with refusal_shown_on(form):
            return save_totals(request, form)
    return _render(request, festival, form)


def _render(request: DeskRequest, festival: Festival, form: TablesTotalsForm) -> HttpResponse:
    events, listed = events_now(festival), in_play_first(festival.tournaments.all())
    is_live = len(events) > 1 or form.is_bound
    if is_live:
        listed = listed.exclude(pk__in=[event.pk for event in events])
    page = Paginator(listed, TOURNAMENTS_LISTED).get_page(request.GET.get("page"))
    context: dict[str, Any] = {"festival": festival, "switch_events": events, "page": page}
    if not is_live:
        return render(request, "desk/setup/festival.html", context)
    context |= _live_context(request, [state_of(event) for event in events])
    context |= {"form": form, "come_back_to": reverse("desk:festival", args=[festival.slug])}
    for event in events:
        if warning := dead_codes(request, event):
            context |= warning | {"tournament": event}
    return render(request, "desk/festival/overview.html", context)


def _live_context(request: DeskRequest, states: Sequence[State]) -> dict[str, Any]:
    tables = tables_of(states)
    reachable = {game for _state, game in tables}
    cards = {state: _card(state, reachable) for state in states}
    free = [state for state, card in cards.items() if not any(map(card.get, HOLDING_BACK))]
    groups = [one for one in in_step(free) if request.is_organiser or one.step == NextStep.ENTER_RESULTS]
    for group in groups:
        for state in group.states:
            cards[state]["is_timed_together"] = group.step == NextStep.ENTER_RESULTS
    return {
        "cards": list(cards.values()),
        "groups": [_group(group) for group in groups],
        "prize_givers": _prize_givers(cards),
        "is_playing": any(state.missing for state in states),
        "tables": tables,
        "double_seats": at_two_tables(states),
    }


def _card(state: State, reachable: set[Game]) -> Card:
    """What the page shows of one event. Its `round` is the draft, which the next step then publishes."""
    games = [game for game in games_at_tables(state) if game in reachable]
    sent = [game for game in games if game.status and not game.is_confirmed]
    return {
        **step_context(state),
        **(seating_context(state, state.draft) if state.draft else {"round": None}),
        "tiles": games if state.missing else [],
        "sent": sent,
        "clean_sheets": [game.id for game in clean_sheets(state)] if state.missing else [],
        "has_clock": bool(state.current and not state.is_playing_freely and state.missing_in(state.current)),
    }


def _prize_givers(cards: dict[State, Card]) -> str:
    """Name the events that have prizes to give, once several do and only a stand is still open."""
    ready = [state.tournament.name for state, card in cards.items() if card["step"] == NextStep.GIVE_PRIZES]
    is_the_end = all(card["step"] in AT_THE_END for card in cards.values())
    return labels.listed(ready) if is_the_end and len(ready) > 1 else ""


def _group(group: InStep) -> dict[str, Any]:
    rounds = [state.round(group.number) for state in group.states]
    is_draft = group.step == NextStep.PUBLISH
    seen = (
        EventRound(state.tournament.slug, group.number, round_.version if round_ and is_draft else None)
        for state, round_ in zip(group.states, rounds, strict=True)
    )
    return {
        "step": group.step,
        "number": group.number,
        "names": labels.listed([state.tournament.name for state in group.states]),
        "rounds": RoundsField.written(seen),
        "is_finals": any(one.is_finals for one in rounds if one),
        "is_running": any(one.clock_ends_at for one in rounds if one),
        "is_stopped": not all(one.clock_ends_at for one in rounds if one),
        "is_paused": any(one.clock_paused_with is not None for one in rounds if one),
    }
