"""Weighing all that two records say of a person. Any one field can be mistyped, so none decides alone."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from tournaments.identity.given_names import is_a_typing_slip
from tournaments.identity.likeness import (
    Likeness,
    Spelling,
    are_named_like_relatives,
    letters_of,
    likeness,
    likeness_of_spellings,
    sound_of,
    spelling_to_compare,
)
from tournaments.identity.names import PersonName
from tournaments.text import fold_name

from . import details
from .details import Agreement

SAME, NEAR, OTHER = Agreement.SAME, Agreement.NEAR, Agreement.OTHER


class Profile(NamedTuple):
    """What one record says of someone. An empty detail is one that it does not give."""

    name: PersonName
    club: str = ""
    licence: str = ""
    birth_year: int | None = None
    email: str = ""
    phone: str = ""


class Sameness(StrEnum):
    SAME = "same"
    DOUBTFUL = "doubtful"
    DIFFERENT = "different"


class Names(StrEnum):
    """How two names compare."""

    SAME = "same"
    MISSPELT = "misspelt"
    # A slip, or a relative: Michel and Michèle.
    ALIKE = "alike"
    GIVEN_NAME_ONLY = "given-name-only"
    SURNAME_ONLY = "surname-only"
    OTHER = "other"


NAME_WEIGHTS = {
    Names.SAME: 6,
    Names.MISSPELT: 3,
    Names.ALIKE: 2,
    Names.GIVEN_NAME_ONLY: -4,
    Names.SURNAME_ONLY: -5,
    Names.OTHER: -8,
}
# Relatives share contacts and a club, and their licences often follow one another. People move.
WEIGHTS: Mapping[str, Mapping[Agreement, float]] = {
    "licence": {SAME: 5, NEAR: -1, OTHER: -4},
    "birth_year": {SAME: 2, NEAR: -2, OTHER: -3},
    "email": {SAME: 2, OTHER: -1},
    "phone": {SAME: 1},
    "club": {SAME: 1, NEAR: 0.5, OTHER: -2},
}
SURE_FROM, LIKELY_FROM, POSSIBLE_FROM = 6, 2, 0
NAMES_BY_LIKENESS = {
    Likeness.SAME: Names.SAME,
    Likeness.MISSPELT: Names.MISSPELT,
    Likeness.UNSURE: Names.ALIKE,
}


@dataclass(frozen=True, slots=True)
class Comparison:
    """How two records compare, field by field, and the verdict that follows.

    `details` holds the fields that both records give. They are the reasons for the verdict.
    """

    names: Names
    details: Mapping[str, Agreement]
    weight: float
    # Whether the given names are said differently, as those of twins are: Maëlle and Gaëlle.
    may_be_siblings: bool = False
    # Whether `names` holds only for a remembered spelling, and not for the person's own name.
    is_by_another_name: bool = False
    # Whether the given names are those of a couple: Michel and Michèle.
    may_be_spouses: bool = False
    # Whether one given name is a common one, and the other only a slip in typing it: Odile and Odlie.
    is_a_typing_slip: bool = False

    @property
    def verdict(self) -> Sameness:
        if self.weight >= SURE_FROM and self._rules_out_a_relative:
            return Sameness.SAME
        has_changed_surname = self.names == Names.GIVEN_NAME_ONLY and self.shares_a_contact
        is_possible = self.weight >= POSSIBLE_FROM or self.agrees("licence") or has_changed_surname
        return Sameness.DOUBTFUL if is_possible else Sameness.DIFFERENT

    @property
    def is_likely(self) -> bool:
        """Whether "the same person" is the answer to have ready."""
        if self.verdict != Sameness.DOUBTFUL:
            return self.verdict == Sameness.SAME
        if self.names == Names.GIVEN_NAME_ONLY:
            return self.agrees("licence") and self.agrees("birth_year")
        is_near = self.has_near_names and self.weight >= LIKELY_FROM
        return is_near and not (self.has_other_identity or self.may_be_relatives)

    @property
    def may_be_relatives(self) -> bool:
        """Whether the given names are those of a couple or of twins, and nothing says that they are one."""
        are_a_couple = self.may_be_spouses and not self.agrees("birth_year")
        are_twins = self.may_be_siblings and not self.is_a_typing_slip
        return (are_a_couple or are_twins) and not self.agrees("licence")

    @property
    def is_a_correction(self) -> bool:
        """Whether a record that replaces another in an entry corrects it, and names no substitute."""
        is_near = self.names in (Names.SAME, Names.MISSPELT)
        return self.verdict == Sameness.SAME or (is_near and self.verdict == Sameness.DOUBTFUL)

    @property
    def is_proven(self) -> bool:
        """Whether the two are one person by more than a name: a licence, or a birth year and a contact."""
        is_identified = self.agrees("licence") or (self.agrees("birth_year") and self.shares_a_contact)
        return self.verdict == Sameness.SAME and is_identified

    @property
    def differing(self) -> list[str]:
        """The person's own fields that the two records give differently. The club is each entry's own."""
        fields = [name for name, agreement in self.details.items() if agreement != SAME and name != "club"]
        return fields if self.names == Names.SAME else ["name", *fields]

    @property
    def has_near_names(self) -> bool:
        return self.names in (Names.SAME, Names.MISSPELT, Names.ALIKE)

    @property
    def has_other_identity(self) -> bool:
        """Whether the licences or the birth years show two people.

        They do if one of the two details is quite different or both are a slip apart, unless either is the
        same.
        """
        found = {self.details.get("licence"), self.details.get("birth_year")}
        return SAME not in found and (OTHER in found or found == {NEAR})

    @property
    def has_a_conflict(self) -> bool:
        return any(self.details.get(name) in (NEAR, OTHER) for name in ("licence", "birth_year"))

    @property
    def shares_a_contact(self) -> bool:
        return self.agrees("email") or self.agrees("phone")

    def agrees(self, detail: str) -> bool:
        return self.details.get(detail) == SAME

    @property
    def _rules_out_a_relative(self) -> bool:
        """Whether the records are close enough to be of one person and not of two relatives.

        A father, a sister or a spouse can share nearly everything, so the weight alone does not settle it.
        """
        licence, year = self.agrees("licence"), self.agrees("birth_year")
        if self.has_a_conflict:
            identity = {self.details.get("licence"), self.details.get("birth_year")}
            return self.names == Names.SAME and identity == {SAME, NEAR}
        match self.names:
            case Names.SAME:
                return True
            case Names.MISSPELT:
                return licence or (year and self.shares_a_contact and not self.may_be_siblings)
            case Names.ALIKE:
                return licence and year
            case Names.GIVEN_NAME_ONLY:
                return licence and year and self.shares_a_contact
        return False


@lru_cache(maxsize=8192)
def compare(one: Profile, other: Profile) -> Comparison:
    names = _compare_names(one.name, other.name)
    compared = {
        "licence": details.compare_licences(one.licence, other.licence),
        "birth_year": details.compare_years(one.birth_year, other.birth_year),
        "email": details.compare_emails(one.email, other.email),
        "phone": details.compare_phones(one.phone, other.phone),
        "club": details.compare_clubs(one.club, other.club),
    }
    given = {name: agreement for name, agreement in compared.items() if agreement != Agreement.UNKNOWN}
    weight = NAME_WEIGHTS[names] + sum(WEIGHTS[name].get(agreement, 0) for name, agreement in given.items())
    may_be_siblings = names == Names.MISSPELT and _sound_of_given(one) != _sound_of_given(other)
    may_be_spouses = names == Names.ALIKE and are_named_like_relatives(one.name, other.name)
    is_a_slip = may_be_siblings and is_a_typing_slip(fold_name(one.name.given), fold_name(other.name.given))
    return Comparison(
        names, given, weight, may_be_siblings, may_be_spouses=may_be_spouses, is_a_typing_slip=is_a_slip
    )


class Traits(NamedTuple):
    """A profile, with what `may_be_one` needs of it worked out."""

    profile: Profile
    spelling: Spelling
    contacts: frozenset[tuple[str, str]]


def traits_of(profile: Profile) -> Traits:
    return Traits(profile, spelling_to_compare(profile.name), frozenset(contact_keys(profile)))


def may_be_one(one: Traits, other: Traits) -> bool:
    """Whether two records are worth comparing: a quick test that rules out most different people.

    Records with unlike names pass only if they share a licence, an e-mail or a phone.
    """
    return likeness_of_spellings(one.spelling, other.spelling) != Likeness.OTHER or (
        not one.contacts.isdisjoint(other.contacts) and bool(shared_details(one.profile, other.profile))
    )


def shared_details(one: Profile, other: Profile) -> list[str]:
    """Name those of the licence, the e-mail and the phone that two records have in common."""
    theirs = contact_keys(other)
    alike = [key[0] for key in contact_keys(one) if key in theirs]
    return [name for name in alike if compare(one, other).agrees(name)]


@lru_cache(maxsize=8192)
def contact_keys(profile: Profile) -> tuple[tuple[str, str], ...]:
    """Give a key for each of the details by which someone is found under another name."""
    keys = (
        ("licence", details.licence_key(profile.licence)[-details.SHORTEST_TAIL :]),
        ("email", details.email_key(profile.email)),
        ("phone", details.phone_key(profile.phone)),
    )
    return tuple(one for one in keys if one[1])


def _sound_of_given(profile: Profile) -> str:
    return sound_of(letters_of(profile.name.given))


def _compare_names(one: PersonName, other: PersonName) -> Names:
    if found := NAMES_BY_LIKENESS.get(likeness(one, other)):
        return found
    if fold_name(one.surname) == fold_name(other.surname):
        return Names.SURNAME_ONLY
    return (
        Names.GIVEN_NAME_ONLY if one.given and fold_name(one.given) == fold_name(other.given) else Names.OTHER
    )
