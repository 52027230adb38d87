"""The frame of every write: one transaction, the write lock, the role, the log, a new revision."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.consequences import Consequence
from tournaments.errors import NotAllowed, Refusal, RefusalCode
from tournaments.log_events import LogEvent
from tournaments.models import Festival, LogEntry, Person, Role, Tournament
from tournaments.models.festival import new_revision
from tournaments.models.lock import write_lock
from tournaments.selectors.access import festivals_lost_by, festivals_of, may_create_festivals, role_in
from tournaments.selectors.aftermath import Aftermath
from tournaments.selectors.people import people_of
from tournaments.selectors.progress import is_finished_after
from tournaments.selectors.state_cache import share_state
from tournaments.services.asking import Guard, Lookout, Press, watching
from tournaments.services.ceremony_place import keeping_the_ceremonys_place
from tournaments.text import tidy

# Sent with `tournament`, read afresh, and its `aftermath`, at the end of each write and under the lock.
tournament_written = Signal()
# What these tell shows in every tournament of the people whom they name, so each festival logs it.
ABOUT_PEOPLE = (
    LogEvent.ENTRANT_EDITED,
    LogEvent.PEOPLE_MERGED,
    LogEvent.PEOPLE_PARTED,
    LogEvent.PERSON_UNLISTED,
    LogEvent.PERSON_LISTED,
)


@dataclass(frozen=True)
class Actor:
    """Who writes: a user, with the roles that they hold, or a part of the program, with `own_role`."""

    user: User | None
    via: str = "site"
    only_festival: int | None = None
    own_role: Role | None = field(default=None, kw_only=True)
    press: Press | None = field(default=None, kw_only=True, compare=False)
    guard: Guard | None = field(default=None, kw_only=True, compare=False)
    # Gathers what the writes decided by themselves, for whoever can show it.
    remarks: list[str] | None = field(default=None, kw_only=True, compare=False)

    @property
    def lookout(self) -> Lookout | None:
        return self.press or self.guard

    def role(self, festival_id: int) -> Role | None:
        if self.only_festival not in (None, festival_id):
            return None
        return role_in(self.user, festival_id) if self.user else self.own_role

    def require(self, role: Role, festival_id: int) -> None:
        if (self.role(festival_id) or 0) < role:
            raise NotAllowed

    def people_known_to(self, festival: Festival) -> QuerySet[Person]:
        """The people of this festival, and of the others of its organisation that the actor organises."""
        festivals = festivals_of(self.user, Role.ORGANISER) if self.user else Festival.objects.all()
        if self.only_festival:
            festivals = festivals.filter(pk=self.only_festival)
        others = festivals.filter(organisation=festival.organisation_id).values("pk")
        return people_of(Festival.objects.filter(Q(pk=festival.pk) | Q(pk__in=others)))

    @property
    def may_create_festivals(self) -> bool:
        if self.only_festival:
            return False
        return may_create_festivals(self.user) if self.user else self.own_role == Role.ORGANISER


COMMAND = Actor(None, "command", own_role=Role.ORGANISER)
JOB = Actor(None, "job", own_role=Role.REFEREE)
# These have no role: only the services that take what a table or an applicant sends let them in.
TABLE = Actor(None, "table")
APPLICANT = Actor(None, "sign-up")


@dataclass
class Change:
    """A write under way, with the log entries that it will save."""

    actor: Actor
    festival_id: int
    tournament: Tournament | None = None
    log_entries: list[LogEntry] = field(default_factory=list)
    touched: bool = False
    stays_in_tournament: bool = False
    # None for a write that can change no result, place or prize.
    aftermath: Aftermath | None = None
    other_festivals: set[int] = field(default_factory=set)
    # By the id of each person who is shown otherwise, the festivals that show them.
    renamed: dict[int, set[int]] = field(default_factory=dict)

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

    def log_in(self, festival_id: int, event: LogEvent, **values: Any) -> None:
        """Add a line to a festival's own log, which may be another's than the write's."""
        self.log(event, **values)
        self.log_entries[-1].festival_id, self.log_entries[-1].tournament = festival_id, None
        self.other_festivals.add(festival_id)

    def names(self, *numbers: int) -> None:
        """Note that the edit names these entrants, so that what it does to them needs no telling."""
        if self.actor.lookout:
            self.actor.lookout.named.update(numbers)

    def asks_for(self, *facts: object) -> None:
        """Note that consequences whose facts start with these are the edit's purpose, so no guard objects."""
        if self.actor.lookout:
            self.actor.lookout.asked_for.append(facts)

    def foretell(self, consequence: Consequence) -> None:
        """Add a consequence that no comparison of before and after would show."""
        if self.actor.lookout and consequence not in self.actor.lookout.foretold:
            self.actor.lookout.foretold.append(consequence)

    def remark(self, sentence: str) -> None:
        """Say what was decided without asking, once the write has succeeded."""
        if self.actor.remarks is not None and sentence not in self.actor.remarks:
            self.actor.remarks.append(sentence)

    def renames(self, person: Person) -> None:
        """Note a change to how a person is shown: every festival that knows them renews its pages.

        It is refused to someone who was removed from one of those festivals.
        """
        self.require_power_over(person)
        festivals = set(person.festivals.values_list("pk", flat=True))
        self.renamed.setdefault(person.pk, set()).update(festivals)
        self.other_festivals.update(festivals)
        self.touch()

    def why_untouchable(self, person: Person) -> str:
        """Say why the actor may not change this person, if they were removed from one of their festivals."""
        if not (self.lost_festivals and person.festivals.filter(pk__in=self.lost_festivals).exists()):
            return ""
        message = _(
            "%(name)s also belongs to a festival that you no longer organise. Ask one of its organisers."
        )
        return message % {"name": person.name}

    def require_power_over(self, person: Person) -> None:
        if reason := self.why_untouchable(person):
            raise Refusal(RefusalCode.NOT_ALLOWED, reason)

    @cached_property
    def lost_festivals(self) -> set[int]:
        return festivals_lost_by(self.actor.user)

    def was_answered(self, button: str) -> bool:
        """Whether the actor has pressed the button that a consequence offered as its alternative."""
        return bool(self.actor.press and button in self.actor.press.answers)

    def touch(self) -> None:
        """Renew the pages for a change that is nobody's decision, and so has no place in the log."""
        self.touched = True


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
        _save_the_log(change)
        if change.touched:
            _renew_revisions(change)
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
    `NeedsConsent` until they have agreed to its consequences. A write that `stays_in_it` touches no player or
    announcement, which are the festival's, so the other tournaments keep their pages. One that `only_shows`,
    such as a clock or a slide, touches nothing that is counted, so nothing is worked out again.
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
        with (
            watching(actor.lookout, tournament, after) as before,
            keeping_the_ceremonys_place(tournament, before, after, change.foretell)
            if after
            else nullcontext(),
        ):
            yield change
            if before and actor.press and actor.press.keeps_rounds:
                _fix_rounds(change, tournament, before.planned_rounds)
            # Some of what is read afterwards comes from the log.
            _save_the_log(change)
    if before and after and after.tournament and change.touched:
        # The page that follows need not read the tournament again.
        transaction.on_commit(partial(share_state, after.state))


def renew_every_revision(database: str) -> None:
    """Outdate every page that was built from a database's rows."""
    for model in (Festival, Tournament):
        rows = model.objects.using(database)
        with transaction.atomic(database):  # noqa: TID251  A copy that nobody else has open.
            for pk in list(rows.values_list("pk", flat=True)):
                rows.filter(pk=pk).update(revision=new_revision())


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


def _save_the_log(change: Change) -> None:
    if change.log_entries:
        _log_where_people_are_shown(change)
        LogEntry.objects.bulk_create(change.log_entries)
        change.log_entries, change.touched = [], True


def _log_where_people_are_shown(change: Change) -> None:
    """Repeat each line about a renamed person in their other festivals. Of an edit, only the name is told."""
    for entry in [one for one in change.log_entries if change.renamed and one.code in ABOUT_PEOPLE]:
        values = dict(entry.values)
        if entry.code == LogEvent.ENTRANT_EDITED:
            if "name" not in values["changes"]:
                continue
            values["changes"] = {"name": values["changes"]["name"]}
        festivals = {festival for pk in values["players"] for festival in change.renamed.get(pk, ())}
        for festival_id in sorted(festivals - {change.festival_id}):
            change.log_in(festival_id, LogEvent(entry.code), **values)


def _renew_revisions(change: Change) -> None:
    revision, festivals = new_revision(), {change.festival_id, *change.other_festivals}
    tournaments = Tournament.objects.filter(festival__in=festivals)
    Festival.objects.filter(pk__in=festivals).update(revision=revision)
    if change.tournament:
        change.tournament.revision = revision
        if change.aftermath and change.aftermath.tournament:
            change.aftermath.tournament.revision = revision
        if change.stays_in_tournament:
            tournaments = tournaments.filter(pk=change.tournament.pk)
    tournaments.update(revision=revision)


def _fix_rounds(change: Change, tournament: Tournament, count: int) -> None:
    if Tournament.objects.filter(pk=tournament.pk, planned_rounds=None).update(planned_rounds=count):
        change.log(LogEvent.TOURNAMENT_CHANGED, changes={"planned_rounds": [None, count]})
