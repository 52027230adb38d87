"""The people whom a festival's organiser may see, and which of them a typed name means."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations, islice

from django.db.models import QuerySet

from tournaments.likeness import Likeness, likeness
from tournaments.models import Festival, Member, Person, Role, Staff, Tournament
from tournaments.names import PersonName, name_key
from tournaments.selectors.entries import PRIVATE_DETAILS
from tournaments.spreadsheets.records import NewPlayer
from tournaments.text import fold_name

# Within one given name or one surname. Past that, comparing every two would take too long.
MOST_COMPARED = 60


def people_of(festivals: QuerySet[Festival]) -> QuerySet[Person]:
    known = Person.festivals.through.objects.filter(festival__in=festivals).values("person")
    return Person.objects.filter(pk__in=known, merged_into=None)


def tournaments_with_both(one: Person, other: Person) -> QuerySet[Tournament]:
    """While there is one, merging the two would have someone entered there twice."""
    return Tournament.objects.filter(entrants__members__person=one).filter(entrants__members__person=other)


def by_surname(people: Iterable[Person]) -> list[Person]:
    return sorted(people, key=lambda one: (fold_name(one.surname), fold_name(one.given_name), one.pk))


def licence_key(licence: str) -> str:
    return "".join(filter(str.isalnum, licence.casefold())).lstrip("0")


def contradicts(one: Person | NewPlayer, other: Person | NewPlayer) -> bool:
    """Whether two licences or two birth years show them to be two people."""
    pairs = (licence_key(one.licence), licence_key(other.licence)), (one.birth_year, other.birth_year)
    return any(ours and theirs and ours != theirs for ours, theirs in pairs)


def shares_licence(one: Person | NewPlayer, other: Person | NewPlayer) -> bool:
    return bool(key := licence_key(one.licence)) and key == licence_key(other.licence)


def shares_a_name(one: PersonName, other: PersonName) -> bool:
    return bool({*name_key(str(one)).split()} & {*name_key(str(other)).split()})


@dataclass(frozen=True)
class Recognition:
    person: Person
    is_sure: bool


class KnownPeople:
    """An index of people, each under their own name and under those of their merged doubles."""

    def __init__(self, people: QuerySet[Person], for_festival: int | None = None) -> None:
        self._seen_by_others = _seen_by_other_organisers(people, for_festival) if for_festival else set()
        self.by_id = {person.pk: person for person in people.filter(is_anonymous=False)}
        doubles = Person.objects.filter(merged_into__in=people, is_anonymous=False)
        self._merged_into = {double.pk: double.merged_into_id for double in doubles}
        # The others were entered and removed, most often by a slip, and must not raise doubts.
        self._in_use = set(Member.objects.filter(person__in=people).values_list("person", flat=True))
        self._spellings: dict[str, list[Person]] = defaultdict(list)
        for spelling in (*self.by_id.values(), *doubles):
            for key in _keys(spelling):
                self._spellings[key].append(spelling)

    def recognise(self, typed: NewPlayer, taken: Collection[int] = ()) -> Recognition | None:
        """Find who is meant, leaving out those who are `taken`."""
        if typed.person_id:
            # Someone who was picked for the waiting list may have been merged since.
            person = self.by_id.get(self._merged_into.get(typed.person_id) or typed.person_id)
            return Recognition(person, is_sure=True) if person and person.pk not in taken else None
        licence, name, *parts = (
            (one for one in self._spellings.get(key, ()) if self._person(one).pk not in taken)
            for key in _keys(typed)
        )
        for spelling in licence if licence_key(typed.licence) else ():
            # Under another name altogether, it is more likely a slip in the number.
            return Recognition(self._person(spelling), shares_a_name(spelling.parts, typed.parts))
        namesakes = [one for one in name if not contradicts(self._person(one), typed)]
        in_use = [one for one in namesakes if self._is_in_use(one)]
        found = [self._among_namesakes(some, typed) for some in (in_use, namesakes) if some]
        if sure := next((one for one in found if one.is_sure), None):
            return sure
        if in_use:
            return found[0]
        alike = (one for some in parts for one in islice(some, MOST_COMPARED))
        for spelling in filter(self._is_in_use, alike):
            person = self._person(spelling)
            if likeness(spelling.parts, typed.parts) != Likeness.OTHER and not contradicts(person, typed):
                return Recognition(person, is_sure=False)
        return None

    def possible_doubles(self) -> Iterator[tuple[Person, Person]]:
        """Pairs who may be one person, unless they were said to differ or met in a tournament."""
        pairs = {
            (one, other)
            for key, some in self._spellings.items()
            if key != "licence "
            for one, other in combinations([one for one in some if not one.merged_into_id][:MOST_COMPARED], 2)
            if shares_licence(one, other)
            or (likeness(one.parts, other.parts) != Likeness.OTHER and not contradicts(one, other))
        }
        ids = {person.pk for pair in pairs for person in pair}
        apart, entered = set(), defaultdict[int, set[int]](set)
        rows = Person.objects.filter(pk__in=ids).values_list(
            "pk", "different_from", "memberships__entrant__tournament"
        )
        for pk, different, tournament in rows:
            apart.add((pk, different))
            entered[pk] |= {tournament} - {None}
        for one, other in sorted(pairs, key=lambda pair: (fold_name(pair[0].surname), pair[1].pk)):
            is_in_use = entered[one.pk] and entered[other.pk]
            if is_in_use and (one.pk, other.pk) not in apart and not entered[one.pk] & entered[other.pk]:
                yield one, other

    def _is_in_use(self, spelling: Person) -> bool:
        return self._person(spelling).pk in self._in_use

    def _person(self, spelling: Person) -> Person:
        return self.by_id.get(spelling.merged_into_id or spelling.pk, spelling)

    def _among_namesakes(self, namesakes: list[Person], typed: NewPlayer) -> Recognition:
        merits: dict[Person, tuple[bool, int]] = {}
        for spelling in namesakes:
            person = self._person(spelling)
            merits[person] = max(merits.get(person, (False, 0)), _merit(spelling, typed))
        best, *rest = sorted(merits, key=lambda person: merits[person], reverse=True)
        is_clear, agreeing = merits[best]
        is_only = not rest or (agreeing > merits[rest[0]][1])
        return Recognition(best, is_clear and is_only and not self._would_disclose(typed, best))

    def _would_disclose(self, typed: NewPlayer, person: Person) -> bool:
        """Whether, on the strength of a name, private details would reach another festival's organisers."""
        is_proven = typed.email and fold_name(typed.email) == fold_name(person.email)
        is_news = any(
            getattr(typed, name) not in ("", None, getattr(person, name)) for name in PRIVATE_DETAILS
        )
        return person.pk in self._seen_by_others and is_news and not is_proven


def _seen_by_other_organisers(people: QuerySet[Person], festival_id: int) -> set[int]:
    organisers = Staff.objects.filter(role=Role.ORGANISER, user__is_superuser=False)
    others = organisers.exclude(user__in=organisers.filter(festival=festival_id).values("user"))
    return set(people.filter(festivals__in=others.values("festival")).values_list("pk", flat=True))


def _merit(known: Person, typed: NewPlayer) -> tuple[bool, int]:
    """Whether nothing is against it, and how much is for it. An e-mail outweighs a new club."""
    club, email = (
        fold_name(ours) == fold_name(theirs) if ours and theirs else None
        for ours, theirs in ((known.club, typed.club), (known.email, typed.email))
    )
    agreeing = sum(map(bool, (club, email, known.birth_year and typed.birth_year)))
    return bool(agreeing) or (club is None and email is None), agreeing


def _keys(one: Person | NewPlayer) -> list[str]:
    given, surname = map(fold_name, one.parts)
    whole = name_key(one.name)
    return [f"licence {licence_key(one.licence)}", f"name {whole}", f"surname {surname}", f"given {given}"]
