"""Adding an event to a season from the file that another laptop wrote."""

from django.http import HttpResponse
from django.urls import reverse

from seasons.models import Season
from seasons.services import events
from seasons.views.desk import season_desk
from tournaments.transfer.views.tournament_files import (
    FileDestination,
    preview_upload,
    render_upload,
    save_upload,
)
from tournaments.views.actions import action
from tournaments.views.guards import DeskRequest
from tournaments.web.view_traits import takes_long


@season_desk
def event_file_page(request: DeskRequest, season: Season) -> HttpResponse:
    return render_upload(request, _destination(season))


@takes_long
@season_desk
@action("desk:event_file")
def preview_event_file(request: DeskRequest, season: Season) -> HttpResponse:
    return preview_upload(request, _destination(season))


@takes_long
@season_desk
@action("desk:event_file")
def save_event_file(request: DeskRequest, season: Season) -> HttpResponse:
    return save_upload(request, _destination(season))


def _destination(season: Season) -> FileDestination:
    page, preview, save, done = (
        reverse(f"desk:{name}", args=[season.slug])
        for name in ("event_file", "preview_event_file", "save_event_file", "season")
    )
    return FileDestination(
        *(page, preview, save, done, season.name),
        organisation=season.festival.organisation,
        then=lambda actor, tournament: events.join(actor, season, tournament),
    )
