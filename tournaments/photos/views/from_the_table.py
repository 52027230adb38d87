"""A photo sent from the table. The slip's code is the only credential, and no cookie is used."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from tournaments.photos.services import receiving
from tournaments.photos.views.uploads import take_files
from tournaments.views.sending import OPEN_TO_TABLES
from tournaments.web.view_traits import takes_long


@takes_long
@csrf_exempt
@never_cache
def send_photo(request: HttpRequest, code: str) -> HttpResponse:
    pairing = OPEN_TO_TABLES.select_related("round__tournament").filter(link_code=code).first()

    def take(data: bytes, _name: str) -> tuple[str, bool]:
        if not pairing:
            return gettext("No game has this code. Check it, or ask at the desk."), False
        receiving.send_photo(pairing.round.tournament, pairing.pk, data)
        return gettext("The photo was sent."), True

    return (request.method == "POST" and take_files(request, take)) or redirect("send_result", code)
