"""The frame of every write: one transaction, the festival's lock, the role, the log, a new revision."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.errors import NotAllowed, Refusal, RefusalCode
from tournaments.log_events import LogEvent
from tournaments.models import Festival, LogEntry, Role, Tournament
from tournaments.models.festival import new_revision
from tournaments.selectors.access import role_in
from tournaments.text import tidy


@dataclass(frozen=True)
class Actor:
    """Who writes. With no user it is the program itself, which its caller has already let in."""

    user: User | None
    via: str = "site"
    only_festival: int | None = None

    def role(self, festival_id: int) -> Role | None:
        if self.only_festival not in (None, festival_id):
            return None
        return Role.ORGANISER if self.user is None else role_in(self.user, festival_id)

    def require(self, role: Role, festival_id: int) -> None:
        if (self.role(festival_id) or 0) < role:
            raise NotAllowed


COMMAND = Actor(None, "command")
JOB = Actor(None, "job")
TABLE = Actor(None, "table")


@dataclass
class Change:
    actor: Actor
    festival_id: int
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

    def touch(self) -> None:
        """Renew the pages for a change that is nobody's decision, and so has no place in the log."""
        self.touched = True


@contextmanager
def changing_festival(actor: Actor, festival_id: int, role: Role = Role.ORGANISER) -> Iterator[Change]:
    with transaction.atomic():
        # SQLite ignores this; there the transaction itself holds the only write lock.
        festival = Festival.objects.filter(pk=festival_id)
        if not festival.select_for_update().values_list("pk"):
            raise Refusal(RefusalCode.NOT_FOUND, _("This festival no longer exists."))
        actor.require(role, festival_id)
        change = Change(actor, festival_id)
        yield change
        if change.log_entries or change.touched:
            LogEntry.objects.bulk_create(change.log_entries)
            festival.update(revision=new_revision())


@contextmanager
def changing(
    actor: Actor, tournament: Tournament, role: Role = Role.ORGANISER, *, even_closed: bool = False
) -> Iterator[Change]:
    """Rows read before this was entered may be out of date; only `tournament` is read again here."""
    with changing_festival(actor, tournament.festival_id, role) as change:
        try:
            tournament.refresh_from_db()
        except Tournament.DoesNotExist:
            raise Refusal(RefusalCode.NOT_FOUND, _("This tournament no longer exists.")) from None
        if tournament.closed and not even_closed:
            raise Refusal(RefusalCode.CLOSED, _("This tournament is closed. Reopen it to change anything."))
        change.tournament = tournament
        yield change
