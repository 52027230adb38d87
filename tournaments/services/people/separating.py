"""Giving a former organiser's own festivals their own people, so that they share none with the club."""

from collections.abc import Mapping, Sequence
from copy import copy

from django.contrib.auth.models import User
from django.db.models import Q
from django.dispatch import Signal

from tournaments.models import Application, Festival, LogEntry, Member, Organisation, Person, Role, Staff
from tournaments.models.log_events import LISTS_OF_PEOPLE, LogEvent
from tournaments.selectors.setup.access import festivals_lost_by, festivals_of
from tournaments.services.writing import COMMAND, Actor, Change, changing_festival

# Sent with the ids of the `festivals` that left, and with `stand_ins`: each new id, by the old one.
people_separated = Signal()


def separate_festivals_of(change: Change, user: User, *, joint: Sequence[int] = ()) -> None:
    """Move the user's own festivals to a new organisation, if they share people with the changed one.

    Someone who is known on both sides becomes two: the club keeps the person, and the festivals that leave
    get a stand-in, with the details of today. Anonymising the person still reaches the stand-in.
    The `joint` festivals, which they run with another of the club's organisers, leave as well.
    """
    lost = Festival.objects.get(pk=change.festival_id)
    leaving = [*_own_festivals(user, lost), *joint]
    if user.is_superuser or not Festival.objects.filter(pk__in=leaving, people__festivals=lost).exists():
        return
    organisation = Organisation.objects.create()
    Festival.objects.filter(pk__in=leaving).update(organisation=organisation)
    theirs = Person.objects.filter(festivals__in=leaving, merged_into=None).values("pk")
    shared = Person.objects.filter(pk__in=theirs, festivals__organisation=lost.organisation_id).values("pk")
    stand_ins: dict[int, int] = {}
    for people in (Q(pk__in=shared), Q(merged_into__in=shared)):
        for person in list(Person.objects.filter(people)):
            stand_ins[person.pk] = _stand_in(person, organisation, stand_ins).pk
    _hand_over(leaving, stand_ins)
    Person.objects.filter(Q(pk__in=theirs) | Q(merged_into__in=theirs)).update(organisation=organisation)
    people_separated.send(Festival, festivals=leaving, stand_ins=stand_ins)
    for festival_id in leaving:
        change.log_in(festival_id, LogEvent.STAFF_PEOPLE_SEPARATED, name=user.username)


def separate_every_former_organiser(replayed_by: Actor | None = None) -> None:
    """Separate the festivals of every former organiser who still shares people with a club.

    They were removed by an earlier release, or by a restore that replayed the removal as `replayed_by`.
    """
    for user in User.objects.filter(is_superuser=False, posts__role=Role.ORGANISER).distinct():
        for festival_id in festivals_lost_by(user):
            with changing_festival(COMMAND, festival_id) as change:
                lost = Festival.objects.get(pk=festival_id)
                separate_festivals_of(change, user, joint=_joint_without_consent(user, lost, replayed_by))


def joint_festivals(user: User, lost: Festival) -> list[int]:
    """List the festivals that the user runs with another of the club's organisers.

    The list is empty unless one of them shares people with `lost`, the festival that the user has lost.
    """
    theirs = festivals_of(user, Role.ORGANISER).filter(organisation=lost.organisation_id)
    joint = theirs.exclude(pk__in=_own_festivals(user, lost)).order_by("pk")
    if user.is_superuser or not joint.filter(people__festivals=lost).exists():
        return []
    return list(joint.values_list("pk", flat=True))


def _joint_without_consent(user: User, lost: Festival, replayed_by: Actor | None) -> list[int]:
    """List the joint festivals in which nobody is known to have chosen to keep the user.

    Earlier releases did not ask, and logged no `former_role`. A restore cannot ask. To make them an organiser
    somewhere after the removal is a choice.
    """
    codes = LogEvent.STAFF_GIVEN_ROLE, LogEvent.STAFF_DISMISSED
    lines = LogEntry.objects.filter(code__in=codes, values__name=user.username).order_by("pk")
    appointments = lines.filter(values__role=Role.ORGANISER.value)
    appointed = appointments.filter(festival=lost).last()
    removal = lines.filter(festival=lost, pk__gt=appointed.pk if appointed else 0).first()
    if not removal or (
        "former_role" in removal.values and not (replayed_by and removal.via == replayed_by.via)
    ):
        return []
    chosen = set(appointments.filter(pk__gt=removal.pk).values_list("festival", flat=True))
    return [pk for pk in joint_festivals(user, lost) if pk not in chosen]


def _own_festivals(user: User, lost: Festival) -> list[int]:
    """List the user's festivals in the club, except those shared with an organiser of its other festivals."""
    club = Festival.objects.filter(organisation=lost.organisation_id)
    own = club.filter(pk__in=festivals_of(user, Role.ORGANISER))
    organisers = Staff.objects.filter(role=Role.ORGANISER)
    of_the_club = organisers.filter(festival__in=club.exclude(pk__in=own)).values("user")
    run_together = organisers.filter(user__in=of_the_club).values("festival")
    return list(own.exclude(pk__in=run_together).values_list("pk", flat=True))


def _stand_in(person: Person, organisation: Organisation, stand_ins: Mapping[int, int]) -> Person:
    stand_in = copy(person)
    stand_in.pk, stand_in.organisation, stand_in.stand_in_for_id = None, organisation, person.pk
    stand_in.merged_into_id = stand_ins.get(person.merged_into_id or 0)
    stand_in.replacements = []
    stand_in.save(force_insert=True)
    return stand_in


def _hand_over(festivals: list[int], stand_ins: Mapping[int, int]) -> None:
    """Make all that these festivals hold name the stand-ins, in place of the people."""
    members = Member.objects.filter(entrant__tournament__festival__in=festivals)
    known = Person.festivals.through.objects.filter(festival__in=festivals)
    applications = Application.objects.filter(tournament__festival__in=festivals)
    rehearsing = Person.objects.filter(festivals__rehearsal_of__in=festivals)
    for rows, link in (
        (members, "person"),
        (members, "merged_from"),
        (known, "person"),
        (rehearsing, "stand_in_for"),
    ):
        for old in stand_ins.keys() & set(rows.values_list(link, flat=True)):
            rows.filter(**{link: old}).update(**{link: stand_ins[old]})
    for member in members.filter(filed__has_key="spellings"):
        member.filed["spellings"] = [stand_ins.get(pk, pk) for pk in member.filed["spellings"]]
        member.save(update_fields=["filed"])
    for person in Person.objects.filter(pk__in=stand_ins).exclude(different_from=None):
        others = person.different_from.filter(Q(pk__in=stand_ins) | Q(festivals__in=festivals))
        Person.objects.get(pk=stand_ins[person.pk]).different_from.add(
            *{stand_ins.get(other.pk, other.pk) for other in others}
        )
    for application in applications.filter(status__in=Application.OPEN):
        for player in application.details["players"]:
            player["person_id"] = stand_ins.get(player.get("person_id"), player.get("person_id"))
        application.save(update_fields=["details"])
    log = list(LogEntry.objects.filter(festival__in=festivals, values__has_any_keys=LISTS_OF_PEOPLE))
    for entry in log:
        for name in entry.values.keys() & LISTS_OF_PEOPLE:
            entry.values[name] = [stand_ins.get(pk, pk) for pk in entry.values[name]]
    LogEntry.objects.bulk_update(log, ["values"], batch_size=200)
