"""Noticing that a player gets a licence that is someone else's."""

from collections.abc import Iterable

from tournaments.identity import licence_key
from tournaments.identity.entries import NewPlayer
from tournaments.models import Festival, Person
from tournaments.selectors.people.known import KnownPeople, profile_of
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.people.details import updates
from tournaments.services.writing import Change
from tournaments.wording.match_words import borrowed_licence


def holders_of_given_licence(known: KnownPeople, typed: NewPlayer, person: Person) -> list[Person]:
    """List those who have the licence that a typed player would write on their known person."""
    is_given = "licence" in updates(typed, profile_of(person), known.spellings(person))
    return known.licence_holders(typed, [person.pk]) if is_given else []


def ask_about_holders(change: Change, typed: NewPlayer, holders: Iterable[Person]) -> None:
    for holder in holders:
        sentence = borrowed_licence(profile_of(typed), holder)
        change.foretell(Consequence(("licence", typed.name, holder.pk), sentence))


def ask_about_edit(change: Change, festival: Festival, person: Person, typed: NewPlayer) -> None:
    """Ask about a licence that is typed over a person's own, or where they had none."""
    if licence_key(typed.licence) not in ("", licence_key(person.licence)):
        known = KnownPeople(change.actor.people_known_to(festival), festival.pk, [typed])
        ask_about_holders(change, typed, known.licence_holders(typed, [person.pk]))
