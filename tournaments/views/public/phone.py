"""The page that a phone opens to prove that it can reach the site."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from tournaments.web.network import is_this_computer
from tournaments.web.phone_test import note_arrival
from tournaments.web.view_traits import writes_on_get


@writes_on_get
@never_cache
def arrive(request: HttpRequest, test: str) -> HttpResponse:
    if not (is_here := is_this_computer(request)):
        note_arrival(test)
    return render(request, "public/phone.html", {"is_this_computer": is_here})
