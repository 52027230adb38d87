"""Photos at the desk: sending a pile, the list of those to confirm, and each image."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from games import photo_messages
from games import photos as reader
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Festival, Job, Photo, PhotoImage, Role, Tournament
from tournaments.photos.forms import ClearingForm
from tournaments.photos.selectors import to_confirm
from tournaments.photos.services import deciding, reading, receiving
from tournaments.photos.views.uploads import problem_of, take_files
from tournaments.selectors.evidence import photos
from tournaments.selectors.setup.festivals import events_now
from tournaments.selectors.state_cache import state_of
from tournaments.services.writing import Actor
from tournaments.views.actions import action, read_input, say_saved
from tournaments.views.desk.layout import render_desk
from tournaments.views.guards import DeskRequest, festival_desk, tournament_desk
from tournaments.web.view_traits import takes_long

PHOTOS_LISTED = 200


@tournament_desk(Role.SCOREKEEPER)
def photos_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    neighbours = tournament.festival.tournaments.exclude(pk=tournament.pk).filter(
        photos__state__in=Photo.TO_CONFIRM
    )
    context = _pile_of(tournament) | {"neighbours": neighbours.annotate(count=Count("photos"))}
    return render_desk(request, tournament, "photos/photos.html", context)


@festival_desk(Role.SCOREKEEPER)
def festival_photos_page(request: DeskRequest, festival: Festival) -> HttpResponse:
    events = events_now(festival)
    piles = [_pile_of(event) for event in events if not event.closed]
    context = {
        "festival": festival,
        "switch_events": events,
        "piles": piles,
        "first": next((pile for pile in piles if pile["rows"]), None),
        "count": sum(pile["progress"][0] for pile in piles),
        "is_reading": any(pile["waiting"] for pile in piles),
        "has_reader": reader.is_available(),
        "come_back_to": request.path,
    }
    return render(request, "photos/festival_photos.html", context)


@takes_long
@festival_desk(Role.SCOREKEEPER)
@action("desk:festival_photos")
def add_festival_photos(request: DeskRequest, festival: Festival) -> HttpResponse | None:
    """Take photos of any event's sheets. One that is being played holds each until its code is read."""
    if not (events := [event for event in events_now(festival) if not event.closed]):
        raise Refusal(RefusalCode.CLOSED, _("This tournament is closed. Reopen it to change anything."))
    holder = min(events, key=lambda event: (not state_of(event).current, event.is_over))
    return take_files(request, partial(_take, request.actor, holder, None))


@tournament_desk(Role.SCOREKEEPER)
def photo_image(request: DeskRequest, tournament: Tournament, photo_id: int) -> HttpResponse:
    stored = get_object_or_404(PhotoImage, photo=get_object_or_404(tournament.photos, pk=photo_id))
    return HttpResponse(bytes(stored.content), "image/jpeg")


@takes_long
@tournament_desk(Role.SCOREKEEPER)
@action("desk:photos")
def add_photos(request: DeskRequest, tournament: Tournament) -> HttpResponse | None:
    return take_files(request, partial(_take, request.actor, tournament, None))


@takes_long
@tournament_desk(Role.SCOREKEEPER)
@action("desk:game")
def add_game_photo(request: DeskRequest, tournament: Tournament, game_id: int) -> HttpResponse | None:
    return take_files(request, partial(_take, request.actor, tournament, game_id))


@tournament_desk(Role.SCOREKEEPER)
@action("desk:photos")
def read_photos_again(request: DeskRequest, tournament: Tournament) -> None:
    reading.read_again(request.actor, tournament)


@tournament_desk()
@action("desk:photos")
def clear_photos(request: DeskRequest, tournament: Tournament) -> None:
    deciding.clear_photos(request.actor, tournament, **read_input(ClearingForm, request))
    say_saved(request)


def _pile_of(tournament: Tournament) -> dict[str, Any]:
    state, own = state_of(tournament), tournament.photos.all()
    queue, waiting = to_confirm(state), own.filter(state=Photo.State.WAITING).count()
    owed = tournament.jobs.filter(kind=Job.PHOTOS, state__in=(Job.State.WAITING, Job.State.RUNNING))
    latest = own.last()
    return {
        "rows": [(photo, photos.game_of(state, photo), problem_of(photo)) for photo in queue[:PHOTOS_LISTED]],
        "latest_problem": problem_of(latest)
        if latest and latest in queue and not latest.is_from_table
        else "",
        "waiting": waiting,
        "progress": (len(queue), len(queue) + waiting),
        "has_stalled": waiting and not owed.exists(),
        "has_reader": reader.is_available(),
        "came_before_reader": any(photo.problem in reader.READER_PROBLEMS for photo in queue),
        "model_fault": any(photo.problem == reader.PhotoProblem.BROKEN_MODEL for photo in queue)
        and photo_messages.describe(reader.PhotoProblem.BROKEN_MODEL),
        "tournament": tournament,
        "total": own.count(),
        "latest": latest,
    }


def _take(
    actor: Actor, tournament: Tournament, game_id: int | None, data: bytes, name: str
) -> tuple[str, bool]:
    # A phone calls every photo by one name, so a second click is told by the image, and not by the form.
    taken = receiving.add_photos(replace(actor, press=None), tournament, data, name=name, game_id=game_id)
    sentences = [_("Photos received: %(count)s.") % {"count": len(taken.photos)}] if taken.photos else []
    sentences += [_("Already here: %(count)s.") % {"count": taken.known}] if taken.known else []
    return " ".join([f"{name} ·", *sentences, *taken.refusals]), not taken.refusals
