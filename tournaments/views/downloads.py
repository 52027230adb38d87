from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header

from tournaments.models import Logo
from tournaments.selectors.state import State
from tournaments.views.caching import public_page


def download(content: bytes | str, name: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, name) or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


@public_page
def logo(request: HttpRequest, state: State) -> HttpResponse:
    stored = get_object_or_404(Logo, tournament=state.tournament)
    return HttpResponse(bytes(stored.content), stored.content_type)
