"""Taking in a file's pages as photos. Each is made small before the lock is taken."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.utils.translation import gettext as _

from games import photo_messages
from games.photos import READER_PROBLEMS, UnusablePhoto
from games.photos.files import FilePage, page_as_jpeg, pages_of
from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Job, Photo, PhotoImage, Role, Tournament
from tournaments.services import jobs
from tournaments.services.results.game_change import changing_game
from tournaments.services.writing import TABLE, Actor, Change, changing
from tournaments.text import tidy


class Received(NamedTuple):
    """What became of a file's pages.

    `photos` are the new ones, `known` counts those sent before, and `refusals` say why any other was refused.
    """

    photos: list[Photo]
    known: int
    refusals: list[str]


def add_photos(
    actor: Actor, tournament: Tournament, data: bytes, *, name: str = "", game_id: int | None = None
) -> Received:
    """Store each page of a file as a photo, and have it read.

    With no `game_id`, its QR code gives the game.
    """
    actor.require(Role.SCOREKEEPER, tournament.festival_id)
    photos, known, refusals = list[Photo](), 0, []
    for number, pages, jpeg in _pages(data):
        place = _("page %(number)s") % {"number": number} if pages > 1 else ""
        try:
            if isinstance(jpeg, UnusablePhoto):
                raise _refusal(jpeg)
            with _changing(actor, tournament, game_id) as change:
                label = " · ".join(filter(None, (tidy(name)[: limits.NAME - 20], place)))
                photo = _store(
                    change, Photo(tournament=tournament, pairing_id=game_id, file_name=label), jpeg
                )
        except Refusal as refusal:
            if pages == 1 or (refusal.code != RefusalCode.BAD_PHOTO and not photos):
                raise
            refusals.append(f"{place} · {refusal.message}")
            continue
        photos += [photo] if photo else []
        known += not photo
    return Received(photos, known, refusals)


def send_photo(tournament: Tournament, game_id: int, data: bytes) -> None:
    """Take a table's photo of its own sheet. It replaces any of theirs that could not be read."""
    with _refusing_bad_photo():
        jpeg = page_as_jpeg(data)
    with changing_game(TABLE, tournament, game_id, None) as game:
        if not tournament.takes_results_from_tables:
            raise Refusal(
                RefusalCode.PAPER_ONLY, _("This tournament runs on paper. Take the sheet to the desk.")
            )
        own = game.pairing.photos.filter(is_from_table=True)
        if photo := _store(
            game.change, Photo(tournament=tournament, pairing=game.pairing, is_from_table=True), jpeg
        ):
            own.filter(state=Photo.State.UNREAD).exclude(problem__in=READER_PROBLEMS).delete()
            if own.exclude(pk=photo.pk).count() >= limits.PHOTOS_FROM_A_TABLE:
                raise Refusal(
                    RefusalCode.LIMIT, _("Too much has been sent for this game. Take the sheet to the desk.")
                )


@contextmanager
def _changing(actor: Actor, tournament: Tournament, game_id: int | None) -> Iterator[Change]:
    if game_id:
        with changing_game(actor, tournament, game_id) as game:
            yield game.change
    else:
        with changing(actor, tournament, Role.SCOREKEEPER, stays_in_it=True) as change:
            yield change


def _store(change: Change, photo: Photo, jpeg: bytes) -> Photo | None:
    """Save a photo and start its reading, or return None if this very image is already stored."""
    photo.digest = hashlib.sha256(jpeg).hexdigest()
    twins = Photo.objects.filter(tournament__festival=change.festival_id, digest=photo.digest)
    sent_for_another = twins.filter(problem=Photo.OTHER_GAME, pairing__isnull=False)
    if twins.filter(pairing=photo.pairing_id) if photo.pairing_id else twins.exclude(pk__in=sent_for_another):
        return None
    if photo.tournament.photos.count() >= limits.PHOTOS:
        message = _("A tournament holds at most %(limit)s photos. The organiser can clear them.")
        raise Refusal(RefusalCode.LIMIT, message % {"limit": limits.PHOTOS})
    photo.save()
    PhotoImage.objects.create(photo=photo, content=jpeg)
    jobs.start_job(change, Job.PHOTOS)
    change.touch()
    return photo


@contextmanager
def _refusing_bad_photo() -> Iterator[None]:
    try:
        yield
    except UnusablePhoto as error:
        raise _refusal(error) from None


def _pages(data: bytes) -> Iterator[FilePage]:
    with _refusing_bad_photo():
        yield from pages_of(data)


def _refusal(error: UnusablePhoto) -> Refusal:
    return Refusal(RefusalCode.BAD_PHOTO, photo_messages.describe(error.problem))
