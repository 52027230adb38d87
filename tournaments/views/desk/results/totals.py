"""Taking a table's totals, from a round's page, a stand's or the festival's."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.forms.results.totals import TotalsForm
from tournaments.models import Tournament
from tournaments.selectors.entrants.elsewhere import at_two_tables
from tournaments.selectors.rounds.tables import EventGame, tables_of
from tournaments.selectors.setup.festivals import events_with
from tournaments.selectors.state_cache import latest_state, state_of
from tournaments.services.results import recording
from tournaments.views.desk.layout import say_result
from tournaments.views.guards import DeskRequest


def save_totals(
    request: DeskRequest, form: TotalsForm, here: Tournament | None = None
) -> HttpResponse | None:
    """Record a valid form's result and read it back, with its event's name unless that is the page's own.

    Other totals than a confirmed result's lead to the game's page, which asks for a reason.
    """
    state, game = form.chosen
    event, forfeit = state.tournament, form.cleaned_data["forfeit"]
    is_the_same = (
        game.kind == forfeit if forfeit else (*form.totals.values(),) == (game.first_score, game.second_score)
    )
    if game.is_confirmed and not is_the_same:
        messages.warning(
            request, _("This table already has a result. To replace it, give a reason and save.")
        )
        return redirect(
            reverse("desk:game", args=[event.slug, game.id], query={} if forfeit else form.totals)
        )
    # A write reads its tournament again in place, and the state's own is shared with other requests.
    written = here if here and here == event else Tournament.objects.get(pk=event.pk)
    recording.enter_result(
        request.actor, written, game.id, form.claim(), version=form.cleaned_data["version"]
    )
    saved = latest_state(written)
    say_result(request, saved, saved.games_by_id[game.id], game, with_event=event != here)
    return None


def other_tables(tournament: Tournament, events: Sequence[Tournament] = ()) -> list[EventGame]:
    """List the games of the festival's other events, whose totals this tournament's desk takes too."""
    return tables_of(state_of(one) for one in events or events_with(tournament) if one != tournament)


def hall_context(tournament: Tournament) -> dict[str, Any]:
    """What a page that takes totals must know of the festival's other events."""
    events = events_with(tournament)
    return {
        "switch_events": events,
        "other_tables": other_tables(tournament, events),
        "double_seats": at_two_tables(map(state_of, events)) if len(events) > 1 else [],
    }
