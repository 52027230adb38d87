"""The clock of the latest round. Only its end is stored or, while it is paused, the time left."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.core.cache import cache
from django.db.models import F
from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Role, Round, Tournament
from tournaments.models.lock import write_lock
from tournaments.models.log_events import LogEvent
from tournaments.runtime import system_clock
from tournaments.services.writing import JOB, Actor, changing

EXTRA_MINUTES = 5
SMALLEST_JUMP = timedelta(seconds=2)


def start_clock(actor: Actor, tournament: Tournament) -> None:
    """Start the clock, or resume it."""
    with _changing_clock(actor, tournament, LogEvent.HALL_CLOCK_STARTED) as round_:
        if not round_.clock_ends_at:
            round_.clock_ends_at = system_clock.now() + _left_while_stopped(tournament, round_)
            round_.clock_paused_with = None


def pause_clock(actor: Actor, tournament: Tournament) -> None:
    with _changing_clock(actor, tournament, LogEvent.HALL_CLOCK_PAUSED) as round_:
        if round_.clock_ends_at:
            round_.clock_paused_with = max(round_.clock_ends_at - system_clock.now(), timedelta())
            round_.clock_ends_at = None


def extend_clock(actor: Actor, tournament: Tournament) -> None:
    extra = timedelta(minutes=EXTRA_MINUTES)
    with _changing_clock(actor, tournament, LogEvent.HALL_CLOCK_EXTENDED, minutes=EXTRA_MINUTES) as round_:
        if round_.clock_ends_at:
            round_.clock_ends_at = max(round_.clock_ends_at, system_clock.now()) + extra
        else:
            round_.clock_paused_with = _left_while_stopped(tournament, round_) + extra


def reset_clock(actor: Actor, tournament: Tournament) -> None:
    with _changing_clock(actor, tournament, LogEvent.HALL_CLOCK_RESET) as round_:
        round_.clock_ends_at = round_.clock_paused_with = None


def follow_the_computers_clock() -> None:
    """If the laptop's clock was set, move the end of each round by as much, so that its time left stays."""
    if abs(jump := system_clock.jump()) < SMALLEST_JUMP:
        return
    moved = timedelta()
    try:
        with write_lock():
            # Include clocks that have run out, if the new time would start them again.
            rounds = Round.objects.filter(clock_ends_at__gt=system_clock.now() + min(jump, timedelta()))
            for tournament in Tournament.objects.filter(pk__in=rounds.values("tournament")):
                with changing(
                    JOB, tournament, Role.SCOREKEEPER, even_closed=True, stays_in_it=True, only_shows=True
                ) as change:
                    rounds.filter(tournament=tournament).update(clock_ends_at=F("clock_ends_at") + jump)
                    change.touch()
            # Under the lock, so that no clock is started between the two moves.
            system_clock.move_by(moved := jump)
    except BaseException:
        system_clock.move_by(-moved)
        raise
    cache.clear()  # Its entries expire by the computer's clock, so a minute's throttle could last hours.


@contextmanager
def _changing_clock(actor: Actor, tournament: Tournament, event: LogEvent, **values: int) -> Iterator[Round]:
    """Yield the latest round, then save its clock and log the event if the clock was changed."""
    with changing(actor, tournament, Role.SCOREKEEPER, stays_in_it=True, only_shows=True) as change:
        if not (round_ := tournament.rounds.filter(published=True).exclude(method=Round.Method.FREE).last()):
            raise Refusal(RefusalCode.NO_ROUND, _("The clock needs a published round."))
        before = round_.clock_ends_at, round_.clock_paused_with
        yield round_
        if before != (round_.clock_ends_at, round_.clock_paused_with):
            round_.save(update_fields=["clock_ends_at", "clock_paused_with"])
            change.log(event, "", round=round_.number, **values)


def _left_while_stopped(tournament: Tournament, round_: Round) -> timedelta:
    paused_with = round_.clock_paused_with
    return timedelta(minutes=tournament.round_minutes) if paused_with is None else paused_with
