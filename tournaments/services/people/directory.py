"""Correcting a person, merging two, and parting them again."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.identity.entries import NewPlayer
from tournaments.identity.names import name_key
from tournaments.models import Festival, LogEntry, Member, Person, Role
from tournaments.models.log_events import LogEvent
from tournaments.selectors.entrants.entries import PRIVATE_DETAILS
from tournaments.selectors.people.known import USES_OF_PEOPLE, count_uses, tournaments_with_both
from tournaments.services.people.details import (
    CONTACTS,
    Differences,
    are_two_names,
    before_the_entry,
    private_details,
    put_back,
    read_differences,
    still_applied,
    update_person,
    without_the_step,
)
from tournaments.services.people.leaving import forget_unused_spellings
from tournaments.services.setup.categories import follow_birth_year
from tournaments.services.writing import Actor, Change, changing_festival
from tournaments.text import tidy

TAKEN_FROM_A_DOUBLE = ("club", "is_unlisted", *PRIVATE_DETAILS)
# Sent with the `change`, before `double` is merged into `kept`.
people_merging = Signal()
# Sent with the two `people` who have just been parted.
people_parted = Signal()


@contextmanager
def changing_person(actor: Actor, festival: Festival, person_id: int) -> Iterator[tuple[Change, Person]]:
    with changing_festival(actor, festival.pk) as change:
        yield change, _find(actor, festival, person_id)


def edit_person(actor: Actor, festival: Festival, person_id: int, typed: NewPlayer) -> None:
    with changing_person(actor, festival, person_id) as (change, person):
        require_not_anonymous(person)
        update_person(
            change, person, {"name": typed.parts, "club": tidy(typed.club), **private_details(typed)}
        )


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
        own = [detail for detail in TAKEN_FROM_A_DOUBLE if getattr(kept, detail)]
        absorb(change, kept, double)
        change.log(LogEvent.PEOPLE_MERGED, players=[double.pk, kept.pk], own_details=own)


def absorb(change: Change, kept: Person, double: Person) -> None:
    """Merge `double` into `kept`, who takes over its entries and any details that they lack.

    The double's row stays, so that its spelling is known and the two can be parted again.
    """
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


def keep_people_apart(actor: Actor, festival: Festival, person_id: int, other_id: int) -> None:
    """Remember that two people who look alike are two."""
    with changing_person(actor, festival, person_id) as (change, person):
        person.different_from.add(*{_find(actor, festival, other_id)} - {person})
        change.touch()


def part_person(
    actor: Actor, festival: Festival, person_id: int, member_id: int, *, must_move: bool = False
) -> Person:
    """Make two people of one, at one of their entries, and return the one to show next.

    The other person is the double from whom the entry was merged, if there is one, or else a new person.
    If a later entry was taken for this one's player, that later entry is the one to move, since it records
    whose details are whose. With `must_move`, it is this entry that leaves the person's id in any case.
    """
    with changing_person(actor, festival, person_id) as (change, person):
        require_not_anonymous(person)
        member = person.memberships.filter(pk=member_id).select_related("entrant__tournament").first()
        if not member or count_uses(person) < 2:
            raise Refusal(RefusalCode.NOT_FOUND, _("This entry is no longer one of several of this person."))
        actor.require(Role.ORGANISER, member.entrant.tournament.festival_id)
        change.renames(person)
        newcomer, is_the_first = None, False
        has_the_old_name = not must_move and _has_the_former_name(person, member)
        other: Person | None
        if listed := None if must_move else _renaming_by_ratings(person, member):
            other = listed[0]
            moved = person.memberships.filter(
                ~Q(entrant__tournament__in=_entered_before_the_renaming(person)),
                ~Q(pk__in=_other_names(person)),
                Q(merged_from=None) | Q(merged_from__name=other.name),
            )
            _give_back(person, other, was_absorbed=False)
        elif other := None if has_the_old_name else member.merged_from or _only_other_self(person, member):
            moved = person.memberships.filter(merged_from=other)
            _give_back(person, other, was_absorbed=moved.filter(differences={}).exists())
        else:
            newcomer = None if must_move else _newcomer_since(person, member)
            moved = _entries_that_leave_with(person, leaver := newcomer or member)
            other = Person(organisation_id=person.organisation_id, club=leaver.club)
            other.call(person.parts)
            other.save()
            is_the_first = not (must_move or newcomer or person.memberships.filter(pk__lt=member.pk).exists())
        moved = _with_those_of_the_same_name(person, moved)
        held_back: dict[str, object] = {}
        for entry in moved.order_by("-pk"):
            _move_details(change, entry, person, other, is_new=has_the_old_name or not member.merged_from)
            held_back |= _skip_in_later_changes(entry, person, person.memberships.exclude(pk__in=moved))
        update_person(
            change, person, {name: one for name, one in held_back.items() if not getattr(person, name)}
        )
        if listed:
            put_back(change, person, listed[1])
        _move_spellings(person, other, moved)
        if is_the_first:
            _move_first_details(change, person, other, person.memberships.exclude(pk__in=moved))
        moved.update(person=other, merged_from=None, differences={})
        other.different_from.add(person)
        for one in (person, other):
            _forget_festivals_left(one)
            follow_birth_year(change, one)
        people_parted.send(Person, people=(person, other))
        change.renamed[other.pk] = change.renamed[person.pk]
        change.log(LogEvent.PEOPLE_PARTED, players=[other.pk])
        return person if newcomer else other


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
            if holder := _holder_of_renaming(person, stored):
                # The rating stays the person's, but that name must not lead to them any more.
                for rows in USES_OF_PEOPLE:
                    rows().filter(person=holder).update(person=person)
                forget_unused_spellings([holder.pk])
            put_back(change, person, stored)
            person.save(update_fields=["replacements"])


def require_not_anonymous(*people: Person) -> None:
    if any(person.is_anonymous for person in people):
        raise Refusal(RefusalCode.INVALID, _("Someone who was anonymised stays so."))


def _only_other_self(person: Person, member: Member) -> Person | None:
    """Find the double from whom all the person's other entries came, if there is one.

    Parting `member` from those entries then only undoes that merge.
    """
    sources = set(person.memberships.exclude(pk=member.pk).values_list("merged_from", flat=True))
    if not sources:
        # There is no other entry, so the double is one that was only on a list of ratings.
        sources = {double.pk for double in person.doubles.all() if count_uses(double)}
    return person.doubles.filter(pk=sources.pop() or 0).first() if len(sources) == 1 else None


def _has_the_former_name(person: Person, member: Member) -> bool:
    """Whether an entry came under the name that the person had until another entry renamed them."""
    name = _other_names(person).get(member.pk)
    renamings = (
        entry for entry in person.memberships.filter(merged_from=None) if _has_renamed(entry, person)
    )
    return any(name_key(str(read_differences(one.differences)["name"][0])) == name for one in renamings)


def _newcomer_since(person: Person, member: Member) -> Member | None:
    """Find the entry that `member` is to be told from: one that renamed them since, or the only later one."""
    entries = person.memberships.filter(merged_from=None).order_by("-pk")
    renaming = next((entry for entry in entries if _has_renamed(entry, person)), None)
    if renaming and member not in _entries_that_leave_with(person, renaming):
        return renaming
    if renaming == member:
        return None
    return entries.filter(pk__gt=member.pk).first() if count_uses(person) == 2 else None


def _entries_that_leave_with(person: Person, member: Member) -> QuerySet[Member]:
    """Select the person's entries in this tournament, and any made since under a name that it gave them."""
    leaving = Q(entrant__tournament=member.entrant.tournament_id)
    if _has_renamed(member, person):
        since = Q(pk__gt=member.pk, merged_from=None) & ~Q(pk__in=_other_names(person))
        leaving |= since & ~Q(entrant__tournament__in=_entered_before_the_renaming(person))
    return person.memberships.filter(leaving)


def _other_names(person: Person) -> dict[int, str]:
    """By entry, the name under which it came, where that was not the person's name nor a slip in it."""
    entries = person.memberships.filter(differences__has_key="name")
    names = {entry.pk: read_differences(entry.differences)["name"] for entry in entries}
    return {pk: name_key(str(both[1])) for pk, both in names.items() if are_two_names(*both)}


def _with_those_of_the_same_name(person: Person, moved: QuerySet[Member]) -> QuerySet[Member]:
    """Add to the entries that leave any that came under the same other name, by whichever way."""
    leaving, names = set(moved.values_list("pk", flat=True)), _other_names(person)
    theirs = {names[pk] for pk in leaving & names.keys()}
    alike = [pk for pk in names.keys() - leaving if names[pk] in theirs]
    # A double with a festival was merged by hand, and is parted on its own.
    for entry in person.memberships.filter(pk__in=alike, merged_from__festivals=None):
        leaving.update(_entries_that_leave_with(person, entry).values_list("pk", flat=True))
    return Member.objects.filter(pk__in=leaving)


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


def _entered_before_the_renaming(person: Person) -> set[int]:
    """List the tournaments that had the person before their last renaming.

    The order of the entries does not tell, since a list may rename an entry long after it was made.
    """
    lines = LogEntry.objects.filter(
        # A list of ratings logs its renaming in the festival.
        Q(tournament__in=person.memberships.values("entrant__tournament"))
        | Q(tournament=None, festival__in=person.festivals.all()),
        code__in=(LogEvent.ENTRANT_ENTERED, LogEvent.ENTRANT_EDITED),
    )
    theirs = [line for line in lines.order_by("pk") if person.pk in line.values["players"]]
    renamed = max((line.pk for line in theirs if "name" in line.values.get("changes", ())), default=0)
    return {line.tournament_id for line in theirs if line.tournament_id and line.pk < renamed}


def _has_renamed(entry: Member, person: Person) -> bool:
    """Whether the person still bears a name that this entry gave them, and that was no mere correction."""
    names = still_applied(person, entry.differences).get("name")
    return names is not None and are_two_names(*names)


def _renaming_by_ratings(person: Person, member: Member) -> tuple[Person, Differences] | None:
    """Find a row of ratings that renamed the person after `member` was entered.

    Return the spelling that holds its rating, and what it changed.
    """
    for stored in () if member.merged_from else reversed(person.replacements):
        holder = _holder_of_renaming(person, stored)
        if holder and member.entrant.tournament_id in _entered_before_the_renaming(person):
            return holder, stored
    return None


def _holder_of_renaming(person: Person, stored: Differences) -> Person | None:
    """Find the spelling that holds a row's rating, if the person still bears the name that this row gave."""
    names = still_applied(person, stored).get("name")
    if not (names and are_two_names(*names)):
        return None
    return next(filter(count_uses, person.doubles.filter(name=person.name, festivals=None)), None)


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
    spelling gave no details.
    """
    merges = LogEntry.objects.filter(code=LogEvent.PEOPLE_MERGED, values__players=[double.pk, kept.pk])
    merge = merges.order_by("pk").last()
    own = merge.values.get("own_details") if merge else None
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


def _find(actor: Actor, festival: Festival, person_id: int) -> Person:
    if person := actor.people_known_to(festival).filter(pk=person_id).first():
        return person
    raise Refusal(RefusalCode.NOT_FOUND, _("There is no such player."))
