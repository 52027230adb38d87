"""A person's own details: what an entry may change in them, and how such a change is undone."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from tournaments.identity import Profile, compare
from tournaments.identity.details import phone_keys
from tournaments.identity.entries import NewPlayer, Takes
from tournaments.identity.likeness import (
    Likeness,
    has_other_accents,
    is_better_name,
    is_better_spelling,
    letters_of,
    likeness,
    respelt,
)
from tournaments.identity.names import PersonName
from tournaments.models import Person
from tournaments.models.log_events import LogEvent
from tournaments.selectors.entrants.entries import PRIVATE_DETAILS
from tournaments.selectors.people.known import profile_of
from tournaments.services.setup.categories import follow_birth_year
from tournaments.services.validation import require_valid_fields
from tournaments.services.writing import Change
from tournaments.text import tidy
from tournaments.wording.match_words import both_versions, difference, other_surname

HIDDEN = ["…", "…"]
CONTACTS = ("email", "phone")
IDENTITY = ("name", "licence", "birth_year")
TAKEN: Mapping[str, Sequence[str]] = {Takes.CONTACTS: CONTACTS, Takes.EVERYTHING: (*IDENTITY, *CONTACTS)}
# How an entry differed from its person, as `Member.differences` stores it: {field: [known, given]}.
# Where the entry filled a blank and was then corrected, the blank is kept as a third item.
Differences = dict[str, list[Any]]


def new_person(organisation_id: int, typed: NewPlayer) -> Person:
    person = Person(organisation_id=organisation_id, club=tidy(typed.club), **private_details(typed))
    person.call(typed.parts)
    person.is_anonymous = typed.is_anonymous
    require_valid_fields(person)
    return person


def private_details(typed: NewPlayer) -> dict[str, object]:
    values = {name: getattr(typed, name) for name in PRIVATE_DETAILS}
    return {name: tidy(value) if isinstance(value, str) else value for name, value in values.items()}


def are_two_names(one: PersonName, other: PersonName) -> bool:
    return likeness(one, other) not in (Likeness.SAME, Likeness.MISSPELT)


def differing(given: Profile, known: Profile) -> list[str]:
    """List the fields in which a record differs from a person. One more phone counts, but not one fewer."""
    fields = compare(given, known).differing
    return [*fields, "phone"] if known.phone and phone_keys(given.phone) > phone_keys(known.phone) else fields


def clashing(given: Profile, known: Profile, spellings: Iterable[Profile] = ()) -> list[str]:
    """List the fields in which a record contradicts both a person and all of their other spellings."""
    found = [differing(given, one) for one in (known, *spellings)]
    return [field for field in found[0] if all(field in fields for fields in found)]


def lacking(given: Profile, known: Profile) -> list[str]:
    """List the private details that a record has and a person has not."""
    return [name for name in PRIVATE_DETAILS if getattr(given, name) and not getattr(known, name)]


def declined(given: Profile, known: Profile, spellings: Sequence[Profile]) -> list[str]:
    """List the lacking details that an earlier answer kept off a person: a spelling of this name has them."""
    alike = [one for one in spellings if compare(given, one).has_near_names]
    return [
        name
        for name in lacking(given, known)
        if any(getattr(one, name) == getattr(given, name) for one in alike)
    ]


def is_club_declined(given: Profile, known: Profile, spellings: Sequence[Profile]) -> bool:
    """Whether a record's other club came with a spelling that an earlier answer kept off a person."""
    if compare(given, known).agrees("club") or not compare(given, known).differing:
        return False
    matches = (compare(given, one) for one in spellings)
    return any(one.agrees("club") and not one.differing for one in matches)


def additions(given: Profile, known: Profile, spellings: Sequence[Profile] = ()) -> dict[str, object]:
    """Give what a record adds to a person without contradiction: a missing detail, accents, a new club."""
    refused = declined(given, known, spellings)
    added = {name: getattr(given, name) for name in lacking(given, known) if name not in refused}
    is_news = not compare(given, known).agrees("club") or is_better_spelling(given.club, known.club)
    if is_news and not is_club_declined(given, known, spellings):
        added["club"] = given.club and respelt(known.club, given.club)
    if is_better_name(given.name, known.name):
        added["name"] = given.name
    return {field: value for field, value in added.items() if value}


def answered_before(given: Profile, known: Profile, fields: Iterable[str]) -> list[str]:
    sentence = _("Not applied, since it was answered before: %(change)s")
    return [sentence % {"change": one} for one in both_versions(known, given, fields)]


def left_out(typed: NewPlayer, known: Profile, spellings: Sequence[Profile]) -> list[str]:
    """Word the differences between a row and its person that are neither applied nor asked about."""
    given = profile_of(typed)
    fields, clashes = differing(given, known), clashing(given, known, spellings)
    answered = [*(field for field in fields if field not in clashes), *declined(given, known, spellings)]
    said = answered_before(given, known, answered)
    if "name" in fields or is_better_name(given.name, known.name):
        return said
    sentence = _("Not applied, so correct it on the person’s page: %(change)s")
    # Where a row does not keep the surname apart, its split is only a guess.
    if typed.surname and letters_of(given.name.surname) != letters_of(known.name.surname):
        said.append(sentence % {"change": other_surname(known.name, given.name)})
    elif has_other_accents(str(given.name), str(known.name)):
        said.append(sentence % {"change": difference("name", known.name, given.name)})
    return said


def updates(typed: NewPlayer, known: Profile, spellings: Sequence[Profile]) -> dict[str, object]:
    """Give the details that a typed player writes on their known person, by the answer that they carry."""
    given = profile_of(typed)
    clashes = clashing(given, known, spellings)
    if clashes and typed.takes == Takes.NOTHING:
        return {}
    replaced = {name: getattr(given, name) for name in clashes if name in TAKEN.get(typed.takes, ())}
    return additions(given, known, () if typed.takes else spellings) | replaced


def moved_club(typed: NewPlayer, known: Profile, spellings: Sequence[Profile]) -> list[str]:
    """Word the change, if any, that a typed player makes to the club with which their person is suggested."""
    club = updates(typed, known, spellings).get("club")
    is_moved = club and known.club and not compare(profile_of(typed), known).agrees("club")
    label = _("Usual club")
    return [f"{label} · {known.club} → {club}"] if is_moved else []


def differences(given: Profile, known: Profile, fields: Iterable[str]) -> Differences:
    both = {field: [getattr(known, field), getattr(given, field)] for field in fields}
    return {field: values for field, values in both.items() if values[0] != values[1]}


def shared(given: Profile, known: Profile, spellings: Sequence[Profile]) -> Differences:
    """Record what an entry has in common with a person who goes by two names, and so may be a couple.

    If the two are parted, both keep them. A licence is one person's, so it stays with the first.
    """
    if all(compare(one, known).has_near_names for one in (given, *spellings)):
        return {}
    values = {field: getattr(given, field) for field in ("birth_year", *CONTACTS)}
    return {field: [one, one] for field, one in values.items() if one and one == getattr(known, field)}


def confirm(person: Person, given: Profile, known: Profile, spellings: Sequence[Profile]) -> None:
    """Make the details that a person gives under their own name theirs for good.

    An entry under another name may have filled them in first, and would otherwise take them when it leaves.
    """
    if all(compare(one, known).has_near_names for one in spellings):
        return
    match = compare(given, known)
    if not (match.has_near_names and (agreed := [*filter(match.agrees, ("licence", *CONTACTS))])):
        return
    for entry in person.memberships.filter(differences__has_key="name").exclude(merged_from=None):
        applied = still_applied(person, entry.differences)
        filled = [field for field in agreed if field in applied and not applied[field][0]]
        if filled and are_two_names(read_differences(entry.differences)["name"][1], given.name):
            # As `shared` would have recorded it, had the person come first.
            entry.differences |= {field: [applied[field][1]] * 2 for field in filled}
            if "licence" in filled:
                del entry.differences["licence"]
            entry.save(update_fields=["differences"])


def with_correction(stored: Differences, correction: Differences) -> Differences:
    """Add what a correction of an entry changes to what the entry had changed before."""
    merged = dict(stored)
    for field, (before, after) in correction.items():
        first, given, *blank = stored.get(field, (before, after))
        if field != "name" and given not in (before, after):
            # It was changed elsewhere since, and that is the value to go back to.
            first, blank = before, []
        merged[field] = [first, after, *blank] if first or not before else [before, after, first]
    return merged


def before_the_entry(stored: Differences) -> Differences:
    """Rewrite differences so that each starts from the value that the person had without this entry."""
    return {field: [blank[0] if blank else known, given] for field, (known, given, *blank) in stored.items()}


def without_the_step(stored: Differences, step: Differences, *, is_later: bool) -> Differences:
    """Rewrite differences that start from a value that `step` brought, to start from the value before it.

    Unless they are known to be later, those that lead up to `step` are left alone.
    """
    rewritten = {}
    for field, (known, given, *blank) in stored.items():
        before, brought = step.get(field, (known, known))
        if known == brought != before and (is_later or given != before):
            if given == before:
                continue
            known = before
        rewritten[field] = [known, given, *blank]
    return rewritten


def update_person(change: Change, person: Person, details: Mapping[str, object]) -> None:
    """Save changes to a person's details, and log them.

    `name` is given as a `PersonName`. Private values are hidden in the log, which more people can read.
    """
    changes: dict[str, list[str]] = {}
    for field, value in details.items():
        if isinstance(value, PersonName):
            if value != person.parts:
                changes["name"] = [person.name, str(value)]
                person.call(value)
                change.renames(person)
        elif value != getattr(person, field):
            setattr(person, field, value)
            changes[field] = HIDDEN
    if changes.keys() & PRIVATE_DETAILS:
        change.require_power_over(person)
    if changes:
        require_valid_fields(person)
        person.save()
        change.touch()
    if "birth_year" in changes:
        follow_birth_year(change, person)
    # The club that counts is the member's, and a name that is only split anew reads the same.
    changes.pop("club", None)
    if logged := {field: both for field, both in changes.items() if both is HIDDEN or both[0] != both[1]}:
        change.log(LogEvent.ENTRANT_EDITED, players=[person.pk], changes=logged)
    if "name" in logged:
        person.memberships.update(predates_a_renaming=True)


def read_differences(stored: Differences) -> dict[str, tuple[Any, Any]]:
    return {
        field: (PersonName(*known), PersonName(*given)) if field == "name" else (known, given)
        for field, (known, given, *_blank) in stored.items()
    }


def still_applied(person: Person, stored: Differences) -> dict[str, tuple[Any, Any]]:
    """Select the differences that an entry wrote over the person, and that nothing has changed since."""
    now = profile_of(person)
    changes = read_differences(stored).items()
    return {field: both for field, both in changes if getattr(now, field) == both[1] != both[0]}


def put_back(change: Change, person: Person, stored: Differences) -> None:
    """Undo the differences that are still applied to a person."""
    update_person(
        change, person, {field: known for field, (known, _given) in still_applied(person, stored).items()}
    )


def overwritten(person: Person, stored: Differences) -> dict[str, tuple[Any, Any]]:
    """Select the differences, still applied, that replaced a value and did not only fill a blank."""
    applied = still_applied(person, stored)
    return {field: both for field, both in applied.items() if both[0] and field != "club"}


def keep_replacement(person: Person, stored: Differences) -> None:
    """Store on the person the values that a row replaced, when no entry is there to hold them."""
    now, values = profile_of(person), read_differences(stored)
    # A later row may have replaced it in turn. Once that is put back, this can be too.
    if any(
        known and known != getattr(now, field) for field, (known, _given) in values.items() if field != "club"
    ):
        person.replacements.append(stored)
        person.save(update_fields=["replacements"])


def remember_spelling(person: Person, spelling: Profile) -> Person:
    """Keep another way of writing someone as a merged double, so that it is recognised from now on."""
    details = {"club": spelling.club, **{name: getattr(spelling, name) for name in PRIVATE_DETAILS}}
    names = {"name": str(spelling.name), "given_name": spelling.name.given, "surname": spelling.name.surname}
    same = person.doubles.filter(**names, **details)
    return same.first() or person.doubles.create(organisation_id=person.organisation_id, **names, **details)
