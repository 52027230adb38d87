"""Ordering, leading and ending the festival's prize-giving."""

from collections.abc import Sequence
from copy import copy

from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Festival
from tournaments.models.log_events import LogEvent
from tournaments.selectors.state import State
from tournaments.services.consequences.foretold import of_event, photos_left_beside
from tournaments.services.writing import Actor, Change, changing_festival
from tournaments.stage.selectors.ceremony import ceremony_slides
from tournaments.stage.selectors.festival_ceremony import left_out, running_order
from tournaments.stage.services import screens
from tournaments.stage.services.staging import clear_finished_games


def set_order(actor: Actor, festival: Festival, slugs: Sequence[str]) -> None:
    """Choose the events of the prize-giving and their order. Once it is on, only what is to come can move."""
    with changing_festival(actor, festival.pk) as change:
        order = running_order(festival)
        known = {state.tournament.slug: state for state in (*order.events, *left_out(festival, order))}
        if not slugs or len(known.keys() & slugs) != len(slugs):
            message = _("Name at least one event, and each only once, among: %(slugs)s.")
            raise Refusal(RefusalCode.INVALID, message % {"slugs": ", ".join(known)})
        chosen = [known.pop(slug) for slug in slugs]
        if chosen[: len(order.reached)] != order.reached:
            raise Refusal(RefusalCode.INVALID, _("An event that the hall has already seen keeps its place."))
        if order.is_on:
            _bring_in(change, [state for state in chosen if state not in order.events])
        for turn, state in enumerate(chosen, 1):
            screens.store(change, state.tournament, ceremony_turn=turn, skips_festival_ceremony=False)
        for state in known.values():
            screens.store(
                change, state.tournament, skips_festival_ceremony=True, is_in_festival_ceremony=False
            )


def show_step(actor: Actor, festival: Festival, step: int, seen: int | None = None) -> None:
    """Begin the prize-giving, or move it to this slide, counted from 0 through all its events.

    `seen` is the slide that the caller believes to be on show, or -1 for none.
    """
    with changing_festival(actor, festival.pk) as change:
        order = running_order(festival)
        screens.require_a_step(len(order.slides), order.step, seen)
        events = [state for state in order.events if ceremony_slides(state)]
        if not order.is_on:
            screens.end_finished_ceremonies(change)
            _bring_in(change, events)
            change.log(LogEvent.HALL_CEREMONY_BEGAN)
        current, own_step = order.slides[max(0, min(step, len(order.slides) - 1))]
        given = events[: events.index(current)]
        steps = {state: len(ceremony_slides(state)) - 1 for state in given} | {current: own_step}
        moved = [one for one in events if not order.is_on or one.tournament.ceremony_step != steps.get(one)]
        for state in moved:
            screens.store(change, state.tournament, ceremony_step=steps.get(state))
        if order.is_on and len(moved) == 1:
            # The other events keep their states, so a key press does not work all their prizes out again.
            change.tournament, change.stays_in_tournament = copy(moved[0].tournament), True


def end(actor: Actor, festival: Festival) -> None:
    with changing_festival(actor, festival.pk) as change:
        for event in festival.tournaments.filter(is_in_festival_ceremony=True):
            screens.store(change, event, **screens.NO_CEREMONY)


def _bring_in(change: Change, events: Sequence[State]) -> None:
    """Have events wait for their turn, once the organiser has agreed to whatever is still open in them."""
    if lookout := change.actor.lookout:
        own = [one for state in events for one in of_event(state.tournament, screens.still_open(state))]
        lookout.require_consent([*own, *photos_left_beside([state.tournament for state in events])])
    for state in events:
        screens.store(change, state.tournament, is_in_festival_ceremony=True, ceremony_step=None)
        screens.release_projectors(change, state.tournament)
        clear_finished_games(state.tournament)
