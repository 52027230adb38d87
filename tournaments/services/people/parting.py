"""Undoing a wrong answer about who someone is: parting a person in two, or putting back what was replaced."""

from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Festival, LogEntry, Member, Person, Role
from tournaments.models.log_events import LISTS_OF_PEOPLE, LogEvent, people_in
from tournaments.selectors.entrants.entries import PRIVATE_DETAILS
from tournaments.selectors.people.known import USES_OF_PEOPLE, count_uses
from tournaments.services.people.details import (
    CONTACTS,
    are_two_names,
    before_the_entry,
    put_back,
    read_differences,
    update_person,
    without_the_step,
)
from tournaments.services.people.directory import changing_person, require_not_anonymous
from tournaments.services.people.leavers import Leavers, holder_of_renaming, leavers_at, logged_merge
from tournaments.services.people.leaving import forget_unused_spellings
from tournaments.services.setup.categories import follow_birth_year
from tournaments.services.writing import Actor, Change

# Sent with the two `people` who have just been parted.
people_parted = Signal()


def part_person(
    actor: Actor, festival: Festival, person_id: int, member_id: int, *, must_move: bool = False
) -> Person:
    """Make two people of one, at one of their entries, and return the one to show next.

    `leavers_at` chooses the entries that leave. Each takes what its `differences` say that it brought.
    """
    with changing_person(actor, festival, person_id) as (change, person):
        require_not_anonymous(person)
        member = person.memberships.filter(pk=member_id).select_related("entrant__tournament").first()
        if not member or count_uses(person) < 2:
            raise Refusal(RefusalCode.NOT_FOUND, _("This entry is no longer one of several of this person."))
        actor.require(Role.ORGANISER, member.entrant.tournament.festival_id)
        change.renames(person)
        leavers = leavers_at(person, member, must_move=must_move)
        if other := leavers.double:
            _give_back(person, other, was_absorbed=leavers.was_absorbed)
        else:
            other = Person(organisation_id=person.organisation_id, club=leavers.club)
            other.call(person.parts)
            other.save()
        _hand_over(change, person, other, leavers)
        other.different_from.add(person)
        for one in (person, other):
            _forget_festivals_left(one)
            follow_birth_year(change, one)
        people_parted.send(Person, people=(person, other))
        change.renamed[other.pk] = change.renamed[person.pk]
        change.log(LogEvent.PEOPLE_PARTED, players=[other.pk])
        return person if leavers.spares_the_chosen else other


def undo_entry(actor: Actor, festival: Festival, person_id: int, member_id: int) -> None:
    """Give a person back the name and details that one entry, or its correction by a list, wrote over."""
    with changing_person(actor, festival, person_id) as (change, person):
        require_not_anonymous(person)
        for member in person.memberships.filter(pk=member_id).select_related("entrant__tournament"):
            actor.require(Role.ORGANISER, member.entrant.tournament.festival_id)
            replaced = {
                field: both for field, both in member.differences.items() if both[0] and field != "club"
            }
            put_back(change, person, replaced)
            # The entry's first value is in force again, and still leaves with the entry.
            for field, (first, _given, *blank) in replaced.items():
                if blank:
                    member.differences[field] = [*blank, first]
            member.save(update_fields=["differences"])


def undo_replacement(actor: Actor, festival: Festival, person_id: int, place: int) -> None:
    """Undo what a list of ratings, or an entry since removed, changed in a person.

    `place` is the change's index in `Person.replacements`.
    """
    with changing_person(actor, festival, person_id) as (change, person):
        require_not_anonymous(person)
        if place < len(person.replacements):
            # The others keep their places, so a second click undoes nothing more.
            stored, person.replacements[place] = person.replacements[place], {}
            if holder := holder_of_renaming(person, stored):
                # The rating stays the person's, but that name must not lead to them any more.
                for rows in USES_OF_PEOPLE:
                    rows().filter(person=holder).update(person=person)
                forget_unused_spellings([holder.pk])
            put_back(change, person, stored)
            person.save(update_fields=["replacements"])


def _hand_over(change: Change, person: Person, other: Person, leavers: Leavers) -> None:
    """Give `other` the entries that leave, with their details and spellings, the latest first."""
    moved, staying = (
        Member.objects.filter(pk__in=leavers.entries),
        person.memberships.exclude(pk__in=leavers.entries),
    )
    held_back: dict[str, object] = {}
    for entry in moved.order_by("-pk"):
        _move_details(change, entry, person, other, is_new=leavers.takes_its_name)
        held_back |= _skip_in_later_changes(entry, person, staying)
    update_person(change, person, {name: one for name, one in held_back.items() if not getattr(person, name)})
    if leavers.rating_row:
        put_back(change, person, leavers.rating_row)
    _move_spellings(person, other, moved)
    if leavers.has_the_first:
        _move_first_details(change, person, other, staying)
    _move_log_lines(person, other, moved, staying)
    _move_stand_ins(person, other, moved, staying)
    moved.update(person=other, merged_from=None, differences={}, predates_a_renaming=False)


def _move_stand_ins(
    person: Person, other: Person, moved: QuerySet[Member], staying: QuerySet[Member]
) -> None:
    """Give `other` the stand-ins that bear their name, in rehearsals of festivals that `person` leaves."""
    festival = "entrant__tournament__festival"
    left = Festival.objects.filter(pk__in=moved.values(festival)).exclude(pk__in=staying.values(festival))
    person.stand_ins.filter(festivals__rehearsal_of__in=left, name=other.name).update(stand_in_for=other)


def _move_log_lines(
    person: Person, other: Person, moved: QuerySet[Member], staying: QuerySet[Member]
) -> None:
    """Make the logs of the entries that leave name `other`, in the divisions that they had left too.

    A line shows the present name of the person whose id it holds, and a restore knows them by it.
    """
    departures = LogEntry.objects.filter(
        code=LogEvent.ENTRANT_MOVED_OUT, festival__in=moved.values("entrant__tournament__festival")
    )
    theirs = {one.tournament_id for one in departures if person.pk in people_in(one.values)}
    theirs |= {*moved.values_list("entrant__tournament", flat=True)}
    theirs -= {*staying.values_list("entrant__tournament", flat=True)}
    for line in LogEntry.objects.filter(tournament__in=theirs, values__has_any_keys=LISTS_OF_PEOPLE):
        # A line that names both, as that of their merge does, already tells them apart.
        if person.pk in (named := people_in(line.values)) and other.pk not in named:
            for key in line.values.keys() & LISTS_OF_PEOPLE:
                line.values[key] = [other.pk if pk == person.pk else pk for pk in line.values[key]]
            line.save(update_fields=["values"])


def _move_spellings(person: Person, other: Person, moved: QuerySet[Member]) -> None:
    """Hand to `other` the spellings of their name, and those that only the moved entries used.

    These then lead to `other`, who also gets any rating that a list gave under them.
    """
    staying = person.memberships.exclude(pk__in=moved).exclude(merged_from=None)
    theirs = Q(pk__in=moved.values("merged_from"))
    if are_two_names(person.parts, other.parts):
        theirs |= Q(name=other.name)
    spellings = person.doubles.filter(theirs, festivals=None)
    for spelling in spellings.exclude(pk__in=staying.values("merged_from")):
        spelling.merged_into = other
        spelling.save()


def _move_details(change: Change, entry: Member, person: Person, other: Person, *, is_new: bool) -> None:
    """Give `other` the details that an entry brought, and give `person` their own back."""
    for field, (_known, given) in read_differences(entry.differences).items():
        if field == "name":
            other.call(given if is_new else other.parts)
        elif not getattr(other, field):
            setattr(other, field, given)
    other.save()
    put_back(change, person, before_the_entry(entry.differences))


def _skip_in_later_changes(entry: Member, person: Person, staying: QuerySet[Member]) -> dict[str, object]:
    """Rewrite what was recorded after an entry that leaves, as if that entry had never been the person's.

    Otherwise "Put it back" would show the other person's details, and hand them to this one. Return the
    details that later entries gave, and that would have filled a blank.
    """
    brought, held_back = before_the_entry(entry.differences), dict[str, object]()
    for later in staying.order_by("-pk"):
        stored = without_the_step(later.differences, brought, is_later=later.pk > entry.pk)
        if stored != later.differences:
            Member.objects.filter(pk=later.pk).update(differences=stored)
            # An entry under another name may be a third person's.
            for field in () if "name" in stored else stored.keys() & PRIVATE_DETAILS:
                if later.differences[field][0] and not stored[field][0]:
                    held_back[field] = stored[field][1]
    person.replacements = [without_the_step(one, brought, is_later=False) for one in person.replacements]
    person.save(update_fields=["replacements"])
    return held_back


def _move_first_details(change: Change, person: Person, other: Person, staying: QuerySet[Member]) -> None:
    """Give `other` the details with which the person's first entry began, and `person` those of the rest.

    That entry records no differences, so its details are those that no later entry brought.
    """
    # A list of ratings stays with the person, and may be where the licence and the birth year came from.
    is_rated = count_uses(person) > person.memberships.count()
    entries = list(staying.select_related("merged_from").order_by("pk"))
    later = [before_the_entry(entry.differences) for entry in entries]
    absorbed = [entry.merged_from for entry in entries if entry.merged_from and not entry.differences]
    left: dict[str, object] = {}
    for field in CONTACTS if is_rated else PRIVATE_DETAILS:
        changes, now = [stored[field] for stored in later if field in stored], getattr(person, field)
        first = changes[0][0] if changes else now
        if not first or any(getattr(double, field) == first for double in absorbed):
            continue
        setattr(other, field, getattr(other, field) or first)
        blank = None if field == "birth_year" else ""
        if now == first:
            # An entry under another name may be a third person's, so its value is not taken up.
            given = [stored[field][1] for stored in later if field in stored and "name" not in stored]
            left[field] = given[-1] if given else blank
        # Or "Put it back" would hand it to the wrong person again.
        for entry in entries:
            if (both := entry.differences.get(field)) and both[0] == first:
                both[0] = blank
    other.save()
    Member.objects.bulk_update(entries, ["differences"])
    update_person(change, person, left)


def _give_back(kept: Person, double: Person, *, was_absorbed: bool) -> None:
    """Undo a merge, and clear from `kept` the details that it took from the double.

    A detail that both had already stays, since a couple may share a phone. A double that is only a remembered
    spelling gave no details. The double's own doubles go back with it, and so do their entries.
    """
    merge = logged_merge(double.pk, kept)
    kept.doubles.filter(pk__in=merge.get("doubles", ())).update(merged_into=double)
    kept.memberships.filter(merged_from__merged_into=double).update(person=double)
    own = merge.get("own_details")
    taken = (
        {"club", *PRIVATE_DETAILS} - {*own} if own is not None else PRIVATE_DETAILS if was_absorbed else ()
    )
    for detail in taken:
        if getattr(kept, detail) == getattr(double, detail):
            setattr(kept, detail, Person._meta.get_field(detail).get_default())  # type: ignore[union-attr]
    # The double first, or a restore would take the details that `kept` loses for erased from both.
    double.merged_into = None
    double.save()
    kept.save()


def _forget_festivals_left(person: Person) -> None:
    entries = Member.objects.filter(person=person).values_list("entrant__tournament__festival", flat=True)
    if festivals := set(entries):
        person.festivals.set(festivals)
