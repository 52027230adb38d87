"""Add each decision to the record, through signals, after its commit and before the user is answered.

A write that is rolled back records nothing. If a kill or a full disk keeps a decision from the record, it is
still in the database, where `catch_up` finds it.
"""

from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Model, QuerySet
from django.db.models.signals import post_save, pre_delete, pre_save

from jarnac_site.storage import decisions
from jarnac_site.storage.decisions import (
    accounts,
    festivals,
    former_entries,
    leftovers,
    people,
    photos,
    roles,
    sign_ups,
    tokens,
)
from jarnac_site.storage.decisions.marks import last_line_mark
from jarnac_site.storage.decisions.record import Decision, append, record_lock
from tournaments.identity.entries import NewPlayer
from tournaments.models import (
    ApiToken,
    Application,
    Festival,
    Invitation,
    Leftover,
    Person,
    Photo,
    Staff,
    Tournament,
)
from tournaments.services.entrants.applications import application_cancelled, applications_answered
from tournaments.services.people.directory import people_merging
from tournaments.services.people.erasing_texts import leftover_settled
from tournaments.services.people.parting import people_parted
from tournaments.services.people.privacy import applicant_erased
from tournaments.services.setup.tournaments import deleting_tournament

DELETIONS: dict[type[Model], Callable[[Any], Decision]] = {
    ApiToken: tokens.revocation,
    Invitation: tokens.revocation,
    Photo: photos.deletion,
    Staff: lambda post: roles.change(post, roles.NO_ROLE),
    User: accounts.closing_of,
}
# When one of these fields is saved, `catch_up` is run on the subject.
SAVES: dict[type[Model], tuple[ModuleType, set[str]]] = {
    Festival: (festivals, {"listed"}),
    User: (accounts, {"password", "is_active"}),
}


def watch() -> None:
    for model in DELETIONS:
        pre_delete.connect(_on_deleting, model)
    for model in SAVES:
        post_save.connect(_on_saved, model)
    pre_delete.connect(_on_deleting_photo, Photo)
    post_save.connect(_on_application_saved, Application)
    post_save.connect(_on_role_saved, Staff)
    pre_save.connect(_on_saving_person, Person)
    applications_answered.connect(_on_applications_answered)
    application_cancelled.connect(_notice_sign_ups)
    applicant_erased.connect(_on_applicant_erased)
    people_merging.connect(_on_merging)
    people_parted.connect(_on_parted)
    leftover_settled.connect(_on_leftover_settled)
    deleting_tournament.connect(_on_deleting_tournament)


def _on_deleting(sender: type[Model], instance: Model, origin: Any, **_signal: Any) -> None:
    # Only a direct deletion is a decision. Rows deleted with their tournament or festival must come back with
    # it.
    if (origin.model if isinstance(origin, QuerySet) else type(origin)) is sender:
        # One list for all the rows of a deletion, so that clearing a thousand photos writes the disk once.
        if not hasattr(origin, "decisions_made"):
            origin.decisions_made = []
            _record_on_commit(origin.decisions_made)
        origin.decisions_made.append(DELETIONS[sender](instance))


def _on_deleting_photo(instance: Photo, origin: Any, **_signal: Any) -> None:
    if origin is instance and instance.state == Photo.State.KEPT and instance.pairing_id:
        _on_commit(lambda: _record(photos.line_of(instance)))


def _on_applications_answered(people: dict[Application, list[int]], status: str, **_signal: Any) -> None:
    # Wait for the commit: the log has the lines that entered these people only once the write is over.
    _on_commit(lambda: _record(sign_ups.answers(people, status)))


def _on_applicant_erased(application: Application, partners: Iterable[NewPlayer], **_signal: Any) -> None:
    _record_on_commit([sign_ups.thinning(application, partners)])


def _on_merging(kept: Person, double: Person, **_signal: Any) -> None:
    if kept.is_unlisted != double.is_unlisted:
        _record_listing(double if kept.is_unlisted else kept, is_unlisted=True)


def _on_parted(people: tuple[Person, Person], **_signal: Any) -> None:
    kept, parted = people
    if kept.is_unlisted != parted.is_unlisted:
        _record_listing(parted, is_unlisted=parted.is_unlisted)


def _record_listing(person: Person, *, is_unlisted: bool) -> None:
    decision = people.listing(person, is_unlisted=is_unlisted)
    # Read the namesakes after the commit: until then, the two who are being merged still count as namesakes.
    _on_commit(lambda: _record([people.sparing_namesakes(decision)]))


def _on_saved(
    sender: type[Model], created: bool, update_fields: Iterable[str] | None, **_signal: Any
) -> None:
    subject, fields = SAVES[sender]
    is_new_festival = created and sender is Festival
    if not is_new_festival and fields.intersection(update_fields or fields):
        _on_commit(lambda: decisions.catch_up(subject))


def _on_application_saved(instance: Application, **_signal: Any) -> None:
    # Hundreds may be accepted at once, and `applications_answered` tells of them together.
    if instance.digest and instance.status != Application.Status.ENTERED:
        _notice_sign_ups()


def _notice_sign_ups(**_signal: Any) -> None:
    _on_commit(lambda: decisions.catch_up(sign_ups))


def _on_role_saved(instance: Staff, **_signal: Any) -> None:
    _record_on_commit([roles.change(instance, instance.role)])


def _on_saving_person(instance: Person, update_fields: Iterable[str] | None, **_signal: Any) -> None:
    if not instance.pk or set(people.WATCHED).isdisjoint(update_fields or people.WATCHED):
        return
    for before in Person.objects.filter(pk=instance.pk).values(*people.WATCHED):
        if all(getattr(instance, field) == value for field, value in before.items()):
            continue
        if (made := people.made_by_saving(instance, before)) or people.is_on_record(instance):
            _record_with_their_lines(made, instance.pk)


def _on_leftover_settled(leftover: Leftover, erases: bool, **_signal: Any) -> None:
    _record_on_commit([leftovers.choice(leftover, erases=erases)])


def _on_deleting_tournament(tournament: Tournament, **_signal: Any) -> None:
    _record_on_commit(former_entries.lost_with(tournament))


def _record_with_their_lines(made: list[Decision], person_id: int) -> None:
    last_line = last_line_mark()
    _on_commit(lambda: _record(people.with_their_lines(made, person_id, after=last_line)))


def _record_on_commit(made: list[Decision]) -> None:
    _on_commit(lambda: _record(made))


def _record(made: list[Decision]) -> None:
    with record_lock():
        append(made)


def _on_commit(act: Callable[[], None]) -> None:
    if not decisions.is_applying_again.get():
        # The write is committed by then, so `robust` logs a failure here in place of reporting a failed
        # write.
        transaction.on_commit(act, robust=True)
