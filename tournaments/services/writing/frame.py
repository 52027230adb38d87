"""The frame of every write: one transaction, the write lock, the role, the log, a new revision."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial

from django.db import transaction
from django.dispatch import Signal
from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Festival, Role, Tournament
from tournaments.models.lock import write_lock
from tournaments.models.log_events import LogEvent
from tournaments.selectors.aftermath import Aftermath
from tournaments.selectors.setup.progress import is_finished_after
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import share_state
from tournaments.services.consequences.asking import watching
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.writing.actors import Actor
from tournaments.services.writing.change import Change
from tournaments.services.writing.log import save_the_log
from tournaments.services.writing.revisions import renew_revisions

# Sent with `tournament`, read afresh, and its `aftermath`, at the end of each write and under the lock.
tournament_written = Signal()
# A feature that must see a tournament both before and after each write adds a context manager here. It is
# given the tournament, its state before if that was read, its aftermath, and `Change.foretell`.
WATCHERS: list[
    Callable[
        [Tournament, State | None, Aftermath, Callable[[Consequence], None]], AbstractContextManager[None]
    ]
] = []


@contextmanager
def locked(festival_id: int) -> Iterator[None]:
    """Hold the write lock, and refuse a festival that was deleted while we waited for it."""
    with write_lock():
        if not Festival.objects.filter(pk=festival_id).exists():
            raise Refusal(RefusalCode.NOT_FOUND, _("This festival no longer exists."))
        yield


@contextmanager
def changing_festival(actor: Actor, festival_id: int, role: Role | None = Role.ORGANISER) -> Iterator[Change]:
    """Open a write: take the lock, check the role, and at the end save the log and renew the revisions.

    `role` is None only where the caller holds a secret in its place: a table's code, or an invitation.
    """
    with locked(festival_id), _remarks_undone_with_it(actor):
        if role:
            actor.require(role, festival_id)
        if actor.press:
            actor.press.claim()
        change = Change(actor, festival_id)
        yield change
        while actor.guard and actor.guard.remarks:
            change.remark(actor.guard.remarks.pop(0))
        save_the_log(change)
        if change.touched:
            renew_revisions(change)
            if change.aftermath:
                note_what_follows(change.aftermath)


@contextmanager
def changing(
    actor: Actor,
    tournament: Tournament,
    role: Role | None = Role.ORGANISER,
    *,
    even_closed: bool = False,
    stays_in_it: bool = False,
    only_shows: bool = False,
) -> Iterator[Change]:
    """Open a write to a tournament, which is read again under the lock.

    Any other row read before may be out of date. If the actor can be asked, the write is rolled back with
    `NeedsConsent` until they have agreed to its consequences.

    `stays_in_it` promises that the write touches nothing shared by the festival, such as a person or an
    announcement, so the other tournaments keep their cached pages. `only_shows` promises that it changes no
    result, place or prize, as with a clock or a slide, so nothing is worked out again.
    """
    with changing_festival(actor, tournament.festival_id, role) as change:
        try:
            tournament.refresh_from_db()
        except Tournament.DoesNotExist:
            raise Refusal(RefusalCode.NOT_FOUND, _("This tournament no longer exists.")) from None
        if tournament.closed and not even_closed:
            raise Refusal(RefusalCode.CLOSED, _("This tournament is closed. Reopen it to change anything."))
        change.tournament, change.stays_in_tournament = tournament, stays_in_it
        after = change.aftermath = None if only_shows else Aftermath(tournament.pk)
        with watching(actor.lookout, tournament, after) as before, ExitStack() as watchers:
            if after:
                for watcher in WATCHERS:
                    watchers.enter_context(watcher(tournament, before, after, change.foretell))
            yield change
            if before and before.published and actor.press and actor.press.keeps_rounds:
                _fix_rounds(change, tournament, before.planned_rounds)
            # Some of what is read afterwards comes from the log.
            save_the_log(change)
    if before and after and after.tournament and change.touched:
        # The page that follows need not read the tournament again.
        transaction.on_commit(partial(share_state, after.state))


@contextmanager
def _remarks_undone_with_it(actor: Actor) -> Iterator[None]:
    count = len(actor.remarks or ())
    try:
        yield
    except Exception:
        del (actor.remarks or [])[count:]
        raise


def note_what_follows(aftermath: Aftermath) -> None:
    """Store what a festival's or a season's pages must know without reading the whole tournament."""
    if not (tournament := aftermath.tournament):
        return
    if (is_over := is_finished_after(aftermath)) != tournament.is_over:
        tournament.is_over = is_over
        Tournament.objects.filter(pk=tournament.pk).update(is_over=is_over)
    tournament_written.send(Tournament, tournament=tournament, aftermath=aftermath)


def _fix_rounds(change: Change, tournament: Tournament, count: int) -> None:
    if Tournament.objects.filter(pk=tournament.pk, planned_rounds=None).update(planned_rounds=count):
        change.log(LogEvent.TOURNAMENT_CHANGED, changes={"planned_rounds": [None, count]})
