"""Anonymising at the desk: what it says afterwards, and the list of what may remain."""

from collections.abc import Callable

from django.contrib import messages
from django.db.models import QuerySet
from django.dispatch import Signal
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.models import Festival, Leftover, Role, Tournament
from tournaments.selectors.evidence.photos import count_awaited_in
from tournaments.selectors.people.leftovers import ShownLeftover, leftovers_around, shown
from tournaments.selectors.setup.access import festivals_of
from tournaments.services.people import erasing_texts
from tournaments.services.writing import locked
from tournaments.views.actions import action
from tournaments.views.guards import DeskRequest, festival_desk

# Sent with the `request` and the `festival`, so that publishing can tell of the pages that it cannot reach.
name_erased = Signal()


@festival_desk()
def leftovers_page(request: DeskRequest, festival: Festival) -> HttpResponse:
    own = leftovers_for(request, festival)
    elsewhere = len(shown(leftovers_around(festival).exclude(pk__in=_decidable(request, festival))))
    context = {"festival": festival, "leftovers": own, "elsewhere": elsewhere}
    return render(request, "desk/people/leftovers.html", context)


@festival_desk()
@action("desk:leftovers")
def erase_leftover(request: DeskRequest, festival: Festival, leftover_id: int) -> HttpResponse:
    return _settle(request, festival, leftover_id, erases=True)


@festival_desk()
@action("desk:leftovers")
def keep_leftover(request: DeskRequest, festival: Festival, leftover_id: int) -> HttpResponse:
    return _settle(request, festival, leftover_id, erases=False)


def leftovers_for(request: DeskRequest, festival: Festival) -> list[ShownLeftover]:
    return shown(_decidable(request, festival))


def erase_and_tell(
    request: DeskRequest, festival: Festival, erase: Callable[[], None]
) -> HttpResponse | None:
    """Anonymise by calling `erase`, and tell the organiser what it did.

    It redirects to the list of leftovers if there are new ones, or if an address changed.
    """
    with locked(festival.pk):
        awaited, addresses = count_awaited_in(festival.organisation_id), _addresses(request)
        noted = set(leftovers_around(festival).values_list("pk", flat=True))
        erase()
        lost = awaited - count_awaited_in(festival.organisation_id)
        has_doubts = leftovers_around(festival).exclude(pk__in=noted).exists()
    if lost > 0:
        sentence = _(
            "Photos erased before they were confirmed: %(count)s. Take those sheets again, or type them."
        )
        messages.warning(request, sentence % {"count": lost})
    has_moved = _tell_new_addresses(request, addresses)
    done = (
        _("The name is erased, except perhaps in what is listed here.")
        if has_doubts
        else _("The name is erased.")
    )
    earlier = _("Backups, files and printouts made before still have it.")
    messages.success(request, f"{done} {earlier}")
    name_erased.send(Festival, request=request, festival=festival)
    slug = Festival.objects.get(pk=festival.pk).slug
    return redirect("desk:leftovers", slug) if has_doubts or has_moved or slug != festival.slug else None


def _settle(request: DeskRequest, festival: Festival, leftover_id: int, *, erases: bool) -> HttpResponse:
    addresses = _addresses(request)
    for leftover in _decidable(request, festival).filter(pk=leftover_id):
        erasing_texts.settle_leftover(request.actor, leftover.festival, leftover_id, erases=erases)
    _tell_new_addresses(request, addresses)
    return redirect("desk:leftovers", Festival.objects.get(pk=festival.pk).slug)


def _decidable(request: DeskRequest, festival: Festival) -> QuerySet[Leftover]:
    return leftovers_around(festival).filter(festival__in=festivals_of(request.user, Role.ORGANISER))


def _addresses(request: DeskRequest) -> dict[int, str]:
    return dict(Tournament.objects.filter(festival__in=festivals_of(request.user)).values_list("pk", "slug"))


def _tell_new_addresses(request: DeskRequest, before: dict[int, str]) -> bool:
    moved = [slug for pk, slug in _addresses(request).items() if before.get(pk, slug) != slug]
    for slug in moved:
        sentence = _(
            "The name was in a tournament’s address, which now ends in “%(slug)s”. Give out its links again."
        )
        messages.warning(request, sentence % {"slug": slug})
    return bool(moved)
