"""The job that reads photos. It computes outside the lock, and writes nothing but the photo."""

import logging
from contextlib import suppress

from django.db import Error
from django.db.models import F, Q

from games.photos import READER_PROBLEMS, PhotoProblem, SheetReading, UnusablePhoto, read_sheet_photo
from tournaments.models import Job, Pairing, Photo, PhotoImage, Role, Tournament
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.services import jobs
from tournaments.services.writing import JOB, Actor, changing

logger = logging.getLogger(__name__)

# A photo on which the reader's process dies so often is left to a person, and can be read again.
MOST_ATTEMPTS = 3


def read_again(actor: Actor, tournament: Tournament) -> None:
    """Read again the photos that a failed job left, or that came before the reader was installed."""
    with changing(actor, tournament, Role.SCOREKEEPER, stays_in_it=True) as change:
        without_reader = tournament.photos.filter(state=Photo.State.UNREAD, problem__in=READER_PROBLEMS)
        without_reader.update(state=Photo.State.WAITING, problem="", attempts=0)
        jobs.start_job(change, Job.PHOTOS)
        change.touch()


def forgive_interruptions() -> None:
    """Reset the count of attempts on readings that were cut short. A server or a worker calls it at start.

    A photo that crashes the reader kills only the job's process. If the server itself stopped, no photo is to
    blame.
    """
    with suppress(Error):  # A database that is down or damaged must not keep the server from starting.
        if (cut_short := Photo.objects.filter(state=Photo.State.WAITING, attempts__gt=0)).exists():
            cut_short.update(attempts=0)
        if (lost := Job.objects.filter(kind=Job.PHOTOS, state=Job.State.RUNNING, attempts__gt=1)).exists():
            lost.update(attempts=1)


@jobs.runner(Job.PHOTOS)
def _run(job: Job, progress: jobs.ReportProgress) -> None:
    waiting = list(job.tournament.photos.filter(state=Photo.State.WAITING))
    for done, photo in enumerate(waiting):
        progress(done, len(waiting))
        if image := PhotoImage.objects.filter(photo=photo).first():
            Photo.objects.filter(pk=photo.pk).update(attempts=F("attempts") + 1)
            _save(job, photo.pk, _read(job.tournament, photo, bytes(image.content)))
    progress(len(waiting), len(waiting))


def _read(tournament: Tournament, photo: Photo, jpeg: bytes) -> SheetReading | UnusablePhoto:
    if photo.attempts >= MOST_ATTEMPTS:
        return UnusablePhoto(PhotoProblem.READER_FAILED)
    lexicon = rule_book(tournament).lexicon
    try:
        reading = read_sheet_photo(jpeg, lexicon)
        # Only the reading gives the code, which may name an event that has other words.
        game = _game_of_code(reading.code, tournament) if reading.code else None
        own = rule_book(game.round.tournament).lexicon if game else lexicon
        return reading if own is lexicon else read_sheet_photo(jpeg, own)
    except UnusablePhoto as problem:
        return problem
    except Exception:
        logger.exception("Photo %d could not be read", photo.pk)
        return UnusablePhoto(PhotoProblem.READER_FAILED)


def _save(job: Job, photo_id: int, outcome: SheetReading | UnusablePhoto) -> None:
    with jobs.job_step(job) as change:
        if not (photo := Photo.objects.filter(pk=photo_id, state=Photo.State.WAITING).first()):
            return
        if isinstance(outcome, SheetReading):
            photo.state, photo.stored_reading = Photo.State.READ, outcome.to_json()
            PhotoImage.objects.filter(photo=photo).update(content=outcome.picture)
        else:
            photo.state, photo.problem = Photo.State.UNREAD, outcome.problem
        if outcome.code:
            _follow_code(photo, outcome.code)
        photo.save()
        change.touch()
        if photo.tournament_id != job.tournament_id:
            # It is now evidence in the other tournament, whose pages and open matters must learn of it.
            with changing(JOB, photo.tournament, Role.REFEREE, stays_in_it=True) as other:
                other.touch()


def _follow_code(photo: Photo, code: str) -> None:
    """Give a photo to the game that its QR code names, which may be in another of the festival's tournaments.

    An unknown code, or that of another game than the photo was sent for, is noted as a problem.
    """
    photo.code, game = code, _game_of_code(code, photo.tournament)
    if game and photo.pairing_id in (None, game.pk):
        photo.pairing, photo.tournament_id = game, game.round.tournament_id
    else:
        photo.state, photo.problem = Photo.State.UNREAD, Photo.OTHER_GAME


def _game_of_code(code: str, holder: Tournament) -> Pairing | None:
    """Find a code's game in the photo's own tournament, or in one of the festival's that is not closed."""
    events = Tournament.objects.filter(Q(closed=False) | Q(pk=holder.pk), festival=holder.festival_id)
    games = Pairing.objects.filter(round__tournament__in=events, round__published=True)
    return games.filter(link_code=code).select_related("round__tournament").first()
