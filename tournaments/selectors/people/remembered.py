"""Who a phone's choices are today, and which of their entries that phone may see.

A phone keeps the entry whose name was tapped, and not the person. An entry follows its person through a
merge, a parting and a move, and its random uid means nothing on another site or after a restore without it.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from tournaments.identity.likeness import Likeness, likeness
from tournaments.identity.names import PersonName
from tournaments.models import Festival, Member, Person, Seat
from tournaments.text import fold_name

# A phone gets half of the uid. The whole also names the entry in files and in the decisions that outlive
# a restore.
MARK_LENGTH = 16


class NameChoice(NamedTuple):
    """An entry that was tapped on a phone, with the name that it had then."""

    mark: str
    name: PersonName

    @classmethod
    def of(cls, member: Member) -> "NameChoice":
        return cls(member.uid[:MARK_LENGTH], member.person.parts)


@dataclass
class Remembered:
    """Someone whom a phone remembers: the choices that lead to them, the latest first, and those entries."""

    person: Person
    choices: list[NameChoice] = field(default_factory=list)
    chosen: list[Member] = field(default_factory=list)

    @property
    def mark(self) -> str:
        return self.choices[0].mark

    def festivals(self, opened: Collection[str]) -> QuerySet[Festival]:
        """The festivals that this phone may be told of: those listed, and those whose address it has had."""
        own = [member.entrant.tournament.festival_id for member in self.chosen]
        return Festival.objects.filter(Q(listed=True) | Q(pk__in=own) | Q(slug__in=opened))

    def entries(self, opened: Collection[str]) -> QuerySet[Member]:
        """The person's entries that this phone may see.

        Anyone can tap any name. So for someone kept off the seasons' pages, these are only the ones tapped.
        """
        if self.person.is_unlisted:
            entries = Member.objects.filter(pk__in=[member.pk for member in self.chosen])
        else:
            entries = self.person.memberships.filter(entrant__tournament__festival__in=self.festivals(opened))
        # As in `State.participants`, an entry that was cancelled before play is not public.
        was_seated = Exists(Seat.objects.filter(entrant=OuterRef("entrant"), round__published=True))
        shown = entries.filter(Q(entrant__withdrawn=False) | was_seated)
        return shown.select_related("person", "entrant__tournament__festival")


def recall(choices: Sequence[NameChoice], at: Festival | None) -> tuple[list[Remembered], list[NameChoice]]:
    """Find the people whom these choices lead to, in the same order, and the choices of the anonymised.

    A choice that leads nowhere, or now to another name, gives nobody. A rehearsal's stand-ins are remembered
    only `at` that rehearsal, and nobody else is there.
    """
    members = _members_marked(choices)
    people, erased = dict[object, Remembered](), []
    for choice in choices:
        found = [member for member in members if member.uid.startswith(choice.mark)]
        if any(member.person.is_anonymous for member in found):
            erased.append(choice)
        elif len({member.person_id for member in found}) == 1 and _is_still_called(found[0], choice.name):
            if not (found := [member for member in found if _counts_at(member, at)]):
                continue
            person = found[0].person
            # The unlisted are grouped by what pages show, or this would tell that two entries are theirs.
            key = (fold_name(person.name), fold_name(found[0].club)) if person.is_unlisted else person.pk
            remembered = people.setdefault(key, Remembered(person))
            remembered.choices.append(choice)
            remembered.chosen += found
    return list(people.values()), erased


def _members_marked(choices: Sequence[NameChoice]) -> list[Member]:
    marked = Q()
    for choice in choices:
        # A range, since SQLite uses no index for `startswith`.
        marked |= Q(uid__range=(choice.mark, f"{choice.mark}z"))
    members = Member.objects.select_related("person", "merged_from", "entrant__tournament__festival")
    return list(members.filter(marked)) if choices else []


def _is_still_called(member: Member, name: PersonName) -> bool:
    """Whether the entry has this name, but for a slip, or had it before a merge.

    The desk may type someone else's name over a newcomer's, and the entry is then that other person's.
    """
    selves = filter(None, (member.person, member.merged_from))
    return any(likeness(one.parts, name) in (Likeness.SAME, Likeness.MISSPELT) for one in selves)


def _counts_at(member: Member, at: Festival | None) -> bool:
    festival = member.entrant.tournament.festival
    return festival == at or not (festival.is_rehearsal or (at and at.is_rehearsal))
