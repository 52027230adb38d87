"""The festival's own page."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from tournaments.models import Festival, Role
from tournaments.selectors.setup.festivals import TOURNAMENTS_LISTED, in_play_first
from tournaments.views.guards import DeskRequest, festival_desk


@festival_desk(Role.SCOREKEEPER)
def festival_page(request: DeskRequest, festival: Festival) -> HttpResponse:
    pages = Paginator(in_play_first(festival.tournaments.all()), TOURNAMENTS_LISTED)
    context = {"festival": festival, "page": pages.get_page(request.GET.get("page"))}
    return render(request, "desk/setup/festival.html", context)
