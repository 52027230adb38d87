"""The festival's one door: find anyone, take what they owe in all their events, and check them in."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.forms.entrants.entries import ArrivalForm, SearchForm
from tournaments.models import Festival, Role
from tournaments.selectors.entrants import door, entries
from tournaments.selectors.entrants.festival_entries import (
    Attendee,
    Entry,
    EntryStanding,
    entries_of,
    received_by_means,
    visitors,
)
from tournaments.selectors.setup.festivals import states_now
from tournaments.services.entrants import arrivals
from tournaments.views.actions import action, read_input
from tournaments.views.guards import DeskRequest, festival_desk
from tournaments.web.view_traits import takes_long
from tournaments.wording import labels, money


@festival_desk(Role.SCOREKEEPER)
def door_page(request: DeskRequest, festival: Festival) -> HttpResponse:
    context, search = _everyone(festival), request.GET.get("q", "")
    texts = [(one, door.desk_text(one)) for one in context["visitors"]]
    rows = [(one, text, door.has_every_word(text, search)) for one, text in texts]
    expected = [one for one in context["visitors"] if one.of_today]
    context |= {
        "rows": rows,
        "search": search,
        "is_a_miss": not any(is_match for *_row, is_match in rows),
        "came": next((one for one in context["visitors"] if one.key == request.GET.get("who")), None),
        "expected": len(expected),
        "checked_in": sum(one.is_here for one in expected),
    }
    return render(request, "desk/festival/door.html", context)


@festival_desk(Role.SCOREKEEPER)
@action("desk:door")
def find_at_the_door(request: DeskRequest, festival: Festival) -> HttpResponse:
    """Check in the one person whom these letters find, and show them. If they find several, list those."""
    search = read_input(SearchForm, request)["q"]
    found = door.best_fits(visitors(entries_of(states_now(festival))), search)
    if len(found) != 1:
        if found:
            messages.warning(request, _("Nobody was checked in. Choose below, or type more letters."))
        return redirect(reverse("desk:door", args=[festival.slug], query={"q": search}))
    if (visitor := found[0]).of_today:
        _say_here(request, arrivals.welcome(request.actor, festival, int(visitor.key), checked_in=True))
    return redirect(reverse("desk:door", args=[festival.slug], query={"who": visitor.key}))


@festival_desk(Role.SCOREKEEPER)
@action("desk:door")
def welcome(request: DeskRequest, festival: Festival, person_id: int) -> None:
    given = read_input(ArrivalForm, request)
    visitor = arrivals.welcome(request.actor, festival, person_id, checked_in=True, **given)
    if given["means"]:
        values = {
            "name": visitor.name,
            "amount": money.amount(given["amount"] or visitor.owed, festival.currency),
            "means": money.means_name(given["means"]),
        }
        messages.success(request, _("%(name)s has paid %(amount)s (%(means)s).") % values)
    if visitor.of_today and not visitor.is_here:
        _say_here(request, visitor)


@takes_long
@festival_desk(Role.SCOREKEEPER)
def door_list_page(request: DeskRequest, festival: Festival) -> HttpResponse:
    context, counted, rows = _everyone(festival), dict[Entry, Attendee](), []
    for visitor in context["visitors"]:
        if not (held := [one for one in visitor.entries if one.standing != EntryStanding.WITHDRAWN]):
            continue
        # A team's fee is on the line of its first player in the list, so that the column adds up.
        owed = sum(one.account.owed for one in held if one not in counted)
        rows.append(
            (visitor, owed, [(one, counted[one]) for one in held if one in counted and one.account.owed])
        )
        counted |= {one: visitor for one in held if one not in counted}
    return render(
        request, "desk/festival/door_list.html", context | {"rows": rows, "title": _("Check-in list")}
    )


def _everyone(festival: Festival) -> dict[str, Any]:
    found = entries_of(states_now(festival))
    takings = entries.takings(one.account for one in found)
    by_means = sorted(received_by_means(found).items(), key=lambda pair: -pair[1])
    return {
        "festival": festival,
        "currency": festival.currency,
        "visitors": visitors(found),
        "takings": takings if takings.due or takings.received else None,
        "by_means": [(money.means_name(means) or _("Means not given"), total) for means, total in by_means],
    }


def _say_here(request: DeskRequest, visitor: Attendee) -> None:
    values = {"name": visitor.name, "events": labels.listed([one.tournament for one in visitor.of_today])}
    messages.success(request, _("%(name)s checked in: %(events)s.") % values)
