"""Photos at the desk: sending a pile, the list of those to confirm, and each image."""

from dataclasses import replace
from functools import partial

from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from games import photo_messages
from games import photos as reader
from tournaments.models import Job, Photo, PhotoImage, Role, Tournament
from tournaments.photos.forms import ClearingForm
from tournaments.photos.selectors import to_confirm
from tournaments.photos.services import deciding, reading, receiving
from tournaments.photos.views.uploads import problem_of, take_files
from tournaments.selectors.evidence import photos
from tournaments.selectors.state_cache import state_of
from tournaments.services.writing import Actor
from tournaments.views.actions import action, read_input, say_saved
from tournaments.views.desk.layout import render_desk
from tournaments.views.guards import DeskRequest, tournament_desk
from tournaments.web.view_traits import takes_long

PHOTOS_LISTED = 200


@tournament_desk(Role.SCOREKEEPER)
def photos_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    state, own = state_of(tournament), tournament.photos.all()
    queue, waiting = to_confirm(state), own.filter(state=Photo.State.WAITING).count()
    owed = tournament.jobs.filter(kind=Job.PHOTOS, state__in=(Job.State.WAITING, Job.State.RUNNING))
    neighbours = tournament.festival.tournaments.exclude(pk=tournament.pk).filter(
        photos__state__in=Photo.TO_CONFIRM
    )
    latest = own.last()
    context = {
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
        "neighbours": neighbours.annotate(count=Count("photos")),
        "total": own.count(),
        "latest": latest,
    }
    return render_desk(request, tournament, "photos/photos.html", context)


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


def _take(
    actor: Actor, tournament: Tournament, game_id: int | None, data: bytes, name: str
) -> tuple[str, bool]:
    # A phone calls every photo by one name, so a second click is told by the image, and not by the form.
    taken = receiving.add_photos(replace(actor, press=None), tournament, data, name=name, game_id=game_id)
    sentences = [_("Photos received: %(count)s.") % {"count": len(taken.photos)}] if taken.photos else []
    sentences += [_("Already here: %(count)s.") % {"count": taken.known}] if taken.known else []
    return " ".join([f"{name} ·", *sentences, *taken.refusals]), not taken.refusals
