"""Correcting a person, and merging two."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from django.dispatch import Signal
from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.identity.entries import NewPlayer
from tournaments.models import Festival, Person
from tournaments.models.log_events import LogEvent
from tournaments.selectors.entrants.entries import PRIVATE_DETAILS
from tournaments.selectors.people.known import tournaments_with_both
from tournaments.services.people import licences
from tournaments.services.people.details import (
    private_details,
    update_person,
)
from tournaments.services.setup.categories import follow_birth_year
from tournaments.services.writing import Actor, Change, changing_festival
from tournaments.text import tidy

TAKEN_FROM_A_DOUBLE = ("club", "is_unlisted", *PRIVATE_DETAILS)
# Sent with the `change`, before `double` is merged into `kept`.
people_merging = Signal()


@contextmanager
def changing_person(actor: Actor, festival: Festival, person_id: int) -> Iterator[tuple[Change, Person]]:
    with changing_festival(actor, festival.pk) as change:
        yield change, _find(actor, festival, person_id)


def edit_person(actor: Actor, festival: Festival, person_id: int, typed: NewPlayer) -> None:
    with changing_person(actor, festival, person_id) as (change, person):
        require_not_anonymous(person)
        typed = replace(typed, licence=licences.edited(change, festival, person, typed))
        update_person(
            change, person, {"name": typed.parts, "club": tidy(typed.club), **private_details(typed)}
        )
        if actor.lookout:
            actor.lookout.weigh(actor.lookout.foretold)


def set_unlisted(actor: Actor, festival: Festival, person_id: int, unlisted: bool) -> None:
    """Keep someone off the seasons' public pages, or list them again."""
    with changing_person(actor, festival, person_id) as (change, person):
        person.is_unlisted = unlisted
        person.save(update_fields=["is_unlisted"])
        change.renames(person)
        change.log(LogEvent.PERSON_UNLISTED if unlisted else LogEvent.PERSON_LISTED, players=[person.pk])


def merge_people(actor: Actor, festival: Festival, kept_id: int, double_id: int) -> None:
    with changing_person(actor, festival, kept_id) as (change, kept):
        double = _find(actor, festival, double_id)
        if kept == double:
            raise Refusal(RefusalCode.INVALID, _("Choose two different people."))
        if kept.is_anonymous != double.is_anonymous:
            require_not_anonymous(kept, double)
        if shared := tournaments_with_both(kept, double).first():
            message = _(
                "Both are entered in “%(tournament)s”. If they are one, open that entry from this page, "
                "and merge the two entrants under “Advanced”."
            )
            raise Refusal(RefusalCode.BOTH_PLAYED, message % {"tournament": shared})
        change.log(LogEvent.PEOPLE_MERGED, **absorb(change, kept, double))


def absorb(change: Change, kept: Person, double: Person) -> dict[str, Any]:
    """Merge `double` into `kept`, who takes over its entries and any details that they lack.

    The double's row stays, so that its spelling is known and the two can be parted again.
    Return the values for the log's line, which tell whose details and other spellings were whose.
    """
    merge = {
        "players": [double.pk, kept.pk],
        "own_details": [detail for detail in TAKEN_FROM_A_DOUBLE if getattr(kept, detail)],
        "doubles": list(double.doubles.values_list("pk", flat=True)),
    }
    people_merging.send(Person, change=change, kept=kept, double=double)
    double.memberships.filter(merged_from=None).update(merged_from=double)
    double.memberships.update(person=kept)
    double.doubles.update(merged_into=kept)
    kept.festivals.add(*double.festivals.all())
    kept.different_from.remove(double)
    kept.different_from.add(*double.different_from.exclude(pk=kept.pk))
    # The kept person's own details were never replaced, so they have nothing to put back.
    lacking = {detail for detail in PRIVATE_DETAILS if not getattr(kept, detail)}
    taken = ({field: stored[field] for field in stored if field in lacking} for stored in double.replacements)
    kept.replacements += filter(None, taken)
    for detail in TAKEN_FROM_A_DOUBLE:
        setattr(kept, detail, getattr(kept, detail) or getattr(double, detail))
    kept.save()
    double.merged_into = kept
    double.save()
    change.renames(kept)
    follow_birth_year(change, kept)
    return merge


def keep_people_apart(actor: Actor, festival: Festival, person_id: int, other_id: int) -> None:
    """Remember that two people who look alike are two."""
    with changing_person(actor, festival, person_id) as (change, person):
        person.different_from.add(*{_find(actor, festival, other_id)} - {person})
        change.touch()


def require_not_anonymous(*people: Person) -> None:
    if any(person.is_anonymous for person in people):
        raise Refusal(RefusalCode.INVALID, _("Someone who was anonymised stays so."))


def _find(actor: Actor, festival: Festival, person_id: int) -> Person:
    if person := actor.people_known_to(festival).filter(pk=person_id).first():
        return person
    raise Refusal(RefusalCode.NOT_FOUND, _("There is no such player."))
