"""The page that a phone opens to prove that it can reach the site."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from tournaments.network import is_loopback, own_addresses
from tournaments.phone_test import note_arrival
from tournaments.throttle import client_address


@never_cache
def arrive(request: HttpRequest, test: str) -> HttpResponse:
    visitor = client_address(request)
    is_this_computer = not settings.JARNAC_URL and (is_loopback(visitor) or visitor in own_addresses())
    if not is_this_computer:
        note_arrival(test)
    return render(request, "public/phone.html", {"is_this_computer": is_this_computer})
