"""Who may have a licence that another known person holds.

Nobody gets one unless the desk is asked and agrees, or the same write gives the holder another. A way in that
cannot ask leaves the licence out, and says whose it is.
"""

import hashlib
from collections.abc import Collection, Hashable, Mapping
from dataclasses import replace
from typing import NamedTuple, TypeVar

from django.utils.translation import gettext as _

from tournaments.identity import Agreement, licence_key
from tournaments.identity.details import compare_licences
from tournaments.identity.entries import NewPlayer
from tournaments.models import Festival, Person
from tournaments.selectors.people.known import KnownPeople, profile_of
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.people.details import updates
from tournaments.services.writing import Change
from tournaments.wording.match_words import difference

Key = TypeVar("Key", bound=Hashable)


class Grant(NamedTuple):
    """A player's licence, which a write would put in place of their `former` one.

    `own` holds the ids under which the player is known, and is empty for someone new.
    """

    player: NewPlayer
    own: Collection[int | None] = ()
    former: str = ""

    @property
    def changes_it(self) -> bool:
        licence = self.player.licence
        return bool(licence_key(licence)) and compare_licences(licence, self.former) != Agreement.SAME


class Held(NamedTuple):
    """A grant of a licence that stays with its `holder`."""

    grant: Grant
    holder: Person

    @property
    def not_applied(self) -> str:
        sentence = _("Not applied, since it is the licence of %(holder)s: %(change)s")
        change = difference("licence", self.grant.former, profile_of(self.grant.player).licence)
        return sentence % {"holder": self.holder.name, "change": change}

    @property
    def remark(self) -> str:
        return f"{self.grant.player.parts} · {self.not_applied}"


def grant_to(known: KnownPeople, typed: NewPlayer, person: Person | None) -> Grant:
    """Tell what entering a player does to the licence of their known person, or of a new one."""
    if not person:
        return Grant(typed)
    is_written = "licence" in updates(typed, profile_of(person), known.spellings(person))
    return Grant(typed if is_written else replace(typed, licence=""), [person.pk], person.licence)


def held_by_others(known: KnownPeople, grants: Mapping[Key, Grant]) -> dict[Key, Held]:
    """Select those of one write's grants whose licence would still be someone else's after it."""
    changes = {key: grant for key, grant in grants.items() if grant.changes_it}
    holders = {key: known.licence_holders(grant.player, grant.own) for key, grant in changes.items()}
    held = taken = _taken_first(known, changes)
    while True:
        # Someone who is refused a licence keeps their own, which another grant may have counted on.
        giving_up = {pk for key, grant in changes.items() if key not in held for pk in grant.own}
        found = taken | {
            key: Held(changes[key], one)
            for key, people in holders.items()
            for one in reversed(people)
            if one.pk not in giving_up
        }
        if len(found) == len(held):
            return found
        held = found


def _taken_first(known: KnownPeople, changes: Mapping[Key, Grant]) -> dict[Key, Held]:
    """Select the grants of a licence that the same write gives to someone before. Known people come first."""
    firsts, held = dict[str, Person](), dict[Key, Held]()
    for key, grant in sorted(changes.items(), key=lambda pair: not any(pair[1].own)):
        person = next((known.picked(pk) for pk in grant.own if pk), None) or Person(
            name=str(grant.player.parts)
        )
        first = firsts.setdefault(licence_key(grant.player.licence), person)
        if first is not person and first.pk not in grant.own:
            held[key] = Held(grant, first)
    return held


def is_given_anyway(change: Change, held: Held, *, asks: bool = True) -> bool:
    """Have the desk asked to agree to a licence that is someone else's, or say that it is left out."""
    given = profile_of(held.grant.player)
    digest = hashlib.sha256(f"{given.name} {held.holder.pk}".encode(errors="replace")).hexdigest()[:12]
    button = f"answer_no_licence_{digest}"
    if not (asks and change.actor.press) or change.was_answered(button):
        change.remark(held.remark)
        return False
    values = {"name": given.name, "licence": given.licence, "holder": held.holder.name}
    sentence = _("%(name)s is given licence %(licence)s, which is that of %(holder)s.")
    alternative = button, _("Go on, but without the licence of %(holder)s") % values
    change.foretell(Consequence(("licence", digest), sentence % values, alternative))
    return True


def edited(change: Change, festival: Festival, person: Person, typed: NewPlayer) -> str:
    """Give the licence that a person has once a page's details are typed over their own."""
    if (grant := Grant(typed, [person.pk], person.licence)).changes_it:
        known = KnownPeople(change.actor.people_known_to(festival), festival.pk, [typed])
        if (held := held_by_others(known, {0: grant})) and not is_given_anyway(change, held[0]):
            return person.licence
    return typed.licence
