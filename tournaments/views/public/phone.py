"""The page that a phone opens to prove that it can reach the site."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from tournaments.network import is_loopback, own_addresses
from tournaments.throttle import client_address, is_throttled, note_try

# Counted as a try, since those counts are what all the web processes share.
REMEMBERED_SECONDS = 120


@never_cache
def arrive(request: HttpRequest, test: str) -> HttpResponse:
    visitor = client_address(request)
    is_this_computer = not settings.JARNAC_URL and (is_loopback(visitor) or visitor in own_addresses())
    if not is_this_computer:
        note_try(f"phone:{test}", REMEMBERED_SECONDS)
    return render(request, "public/phone.html", {"is_this_computer": is_this_computer})


def has_got_through(test: str) -> bool:
    return is_throttled(f"phone:{test}", 1, REMEMBERED_SECONDS)
