"""What the whole festival shows, prints and sends: its programme, badges, prizes, e-mails and press text."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.models import Festival, Role
from tournaments.selectors.entrants.emails import mailing_list
from tournaments.selectors.hall.programme import in_order_of_prizes, programme
from tournaments.selectors.setup.festivals import events_now, states_now
from tournaments.selectors.state_cache import state_of
from tournaments.views.contexts import prizes_context
from tournaments.views.desk.hall.cut_outs import badges_context, table_numbers_context
from tournaments.views.desk.printed_codes import note_poster
from tournaments.views.guards import DeskRequest, festival_desk
from tournaments.web.network import players_url
from tournaments.web.view_traits import takes_long
from tournaments.wording.press import festival_press_text
from tournaments.wording.programme import where_and_when

# A template of `print/`, and the values that it needs.
Leaves = list[tuple[str, dict[str, Any]]]


@festival_desk(Role.SCOREKEEPER)
def hall_page(request: DeskRequest, festival: Festival) -> HttpResponse:
    states = states_now(festival)
    context = {
        "festival": festival,
        "lines": programme(states),
        "press": festival_press_text(festival, states),
    }
    return render(request, "desk/festival/hall.html", context)


@festival_desk()
def emails_page(request: DeskRequest, festival: Festival) -> HttpResponse:
    events = events_now(festival)
    context = {"festival": festival, "events": events, "emails": mailing_list(events)}
    return render(request, "desk/festival/emails.html", context)


@festival_desk(Role.SCOREKEEPER)
def poster_page(request: DeskRequest, festival: Festival) -> HttpResponse:
    events = events_now(festival)
    states = [state_of(event) for event in events]
    for event in events:
        note_poster(request, event, festival)
    leaves: Leaves = [
        (
            "print/poster.html",
            {"address": players_url(request, reverse("festival", args=[festival.slug]), festival)},
        ),
        (
            "print/programme.html",
            {"lines": programme(states, is_for_paper=True), "where_and_when": where_and_when(states)},
        ),
    ]
    return _print(request, festival, _("Poster and programme"), leaves)


@festival_desk(Role.SCOREKEEPER)
def table_numbers_page(request: DeskRequest, festival: Festival) -> HttpResponse:
    values = table_numbers_context(states_now(festival))
    return _print(request, festival, _("Table numbers"), [("print/table_numbers.html", values)])


@takes_long
@festival_desk(Role.SCOREKEEPER)
def badges_page(request: DeskRequest, festival: Festival) -> HttpResponse:
    values = badges_context(festival.name, states_now(festival))
    return _print(request, festival, _("Name badges"), [("print/badges.html", values)])


@takes_long
@festival_desk(Role.SCOREKEEPER)
def prizes_page(request: DeskRequest, festival: Festival) -> HttpResponse:
    return _print(request, festival, _("Prize list"), _of_each_event(festival, "print/prizes.html"))


@takes_long
@festival_desk(Role.SCOREKEEPER)
def certificates_page(request: DeskRequest, festival: Festival) -> HttpResponse:
    return _print(request, festival, _("Certificates"), _of_each_event(festival, "print/certificates.html"))


def _of_each_event(festival: Festival, template: str) -> Leaves:
    """Repeat a printout for each event that has prizes to give, in the order of the prize-giving."""
    each = (
        {"state": state, "tournament": state.tournament, **prizes_context(state)}
        for state in in_order_of_prizes(states_now(festival))
        if state.published
    )
    return [(template, values) for values in each if values["awards"]]


def _print(request: DeskRequest, festival: Festival, title: str, leaves: Leaves) -> HttpResponse:
    context = {"festival": festival, "title": title, "leaves": leaves}
    return render(request, "print/festival_hall.html", context)
