"""The frame of every write: one transaction, the festival's lock, the role, the log, a new revision."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.consequences import Consequence
from tournaments.errors import NotAllowed, Refusal, RefusalCode
from tournaments.log_events import LogEvent
from tournaments.models import Festival, LogEntry, Role, Tournament
from tournaments.models.festival import new_revision
from tournaments.selectors.access import may_create_festivals, role_in
from tournaments.services.asking import Press, watching
from tournaments.text import tidy


@dataclass(frozen=True)
class Actor:
    """Who writes: a user, with the roles that they hold, or a part of the program, with `own_role`."""

    user: User | None
    via: str = "site"
    only_festival: int | None = None
    own_role: Role | None = field(default=None, kw_only=True)
    press: Press | None = field(default=None, kw_only=True, compare=False)

    def role(self, festival_id: int) -> Role | None:
        if self.only_festival not in (None, festival_id):
            return None
        return role_in(self.user, festival_id) if self.user else self.own_role

    def require(self, role: Role, festival_id: int) -> None:
        if (self.role(festival_id) or 0) < role:
            raise NotAllowed

    @property
    def may_create_festivals(self) -> bool:
        if self.only_festival:
            return False
        return may_create_festivals(self.user) if self.user else self.own_role == Role.ORGANISER


COMMAND = Actor(None, "command", own_role=Role.ORGANISER)
JOB = Actor(None, "job", own_role=Role.REFEREE)
# It has no role: only the services that take what a table sends let it in.
TABLE = Actor(None, "table")


@dataclass
class Change:
    """A write under way, with the log entries that it will save."""

    actor: Actor
    festival_id: int
    revision: str
    tournament: Tournament | None = None
    log_entries: list[LogEntry] = field(default_factory=list)
    touched: bool = False

    def log(self, event: LogEvent, reason: str = "", **values: Any) -> None:
        self.log_entries.append(
            LogEntry(
                festival_id=self.festival_id,
                tournament=self.tournament,
                user=self.actor.user,
                via=self.actor.via,
                code=event.value,
                values=values,
                reason=tidy(reason)[: limits.TEXT],
            )
        )

    def names(self, *numbers: int) -> None:
        """Note that the edit names these entrants, so that what it does to them needs no telling."""
        if self.actor.press:
            self.actor.press.named.update(numbers)

    def foretell(self, consequence: Consequence) -> None:
        """Add a consequence that no comparison of before and after would show."""
        if self.actor.press:
            self.actor.press.foretold.append(consequence)

    def touch(self) -> None:
        """Renew the pages for a change that is nobody's decision, and so has no place in the log."""
        self.touched = True


@contextmanager
def locked(festival_id: int) -> Iterator[str]:
    """Hold a festival's lock in a transaction, and yield its revision."""
    with transaction.atomic():
        # SQLite ignores this; there the transaction itself holds the only write lock.
        festival = Festival.objects.filter(pk=festival_id).select_for_update()
        if not (revision := festival.values_list("revision", flat=True).first()):
            raise Refusal(RefusalCode.NOT_FOUND, _("This festival no longer exists."))
        yield revision


@contextmanager
def changing_festival(actor: Actor, festival_id: int, role: Role | None = Role.ORGANISER) -> Iterator[Change]:
    """Open a write: lock the festival, check the role, and at the end save the log and renew the revision.

    `role` is None only where the caller holds a secret in its place: a table's code, or an invitation.
    """
    with locked(festival_id) as revision:
        if role:
            actor.require(role, festival_id)
        if actor.press:
            actor.press.claim()
        change = Change(actor, festival_id, revision)
        yield change
        if change.log_entries or change.touched:
            LogEntry.objects.bulk_create(change.log_entries)
            Festival.objects.filter(pk=festival_id).update(revision=new_revision())


@contextmanager
def changing(
    actor: Actor, tournament: Tournament, role: Role | None = Role.ORGANISER, *, even_closed: bool = False
) -> Iterator[Change]:
    """Open a write to a tournament, which is read again under the lock.

    Any other row read before may be out of date. If the actor can be asked, the write is rolled back with
    `NeedsConsent` until they have agreed to its consequences.
    """
    with changing_festival(actor, tournament.festival_id, role) as change:
        try:
            tournament.refresh_from_db()
        except Tournament.DoesNotExist:
            raise Refusal(RefusalCode.NOT_FOUND, _("This tournament no longer exists.")) from None
        if tournament.closed and not even_closed:
            raise Refusal(RefusalCode.CLOSED, _("This tournament is closed. Reopen it to change anything."))
        change.tournament = tournament
        with watching(actor.press, tournament, change.revision) as before:
            yield change
            if before and actor.press and actor.press.keeps_rounds:
                _fix_rounds(change, tournament, before.planned_rounds)


def _fix_rounds(change: Change, tournament: Tournament, count: int) -> None:
    if Tournament.objects.filter(pk=tournament.pk, planned_rounds=None).update(planned_rounds=count):
        change.log(LogEvent.TOURNAMENT_CHANGED, changes={"planned_rounds": [None, count]})
