"""The people whom a festival's organiser may see, and which of them a typed player is."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, reduce
from operator import or_
from typing import Any

from django.db.models import Q, QuerySet

from tournaments.identity import Candidate, Comparison, Profile, Register, Sameness, compare, licence_key
from tournaments.identity.entries import NewPlayer
from tournaments.identity.index import is_sure
from tournaments.identity.likeness import slips_between
from tournaments.identity.lookup import lookup_keys
from tournaments.identity.matcher import Names
from tournaments.identity.names import PersonName
from tournaments.models import Festival, Member, Person, Role, Staff, Tournament
from tournaments.selectors.entrants.entries import PRIVATE_DETAILS
from tournaments.text import fold_name, tidy

CANDIDATES_OFFERED = 4
# With more keys than this, it is quicker to read everyone's keys than to search for each.
MOST_KEYS_IN_A_QUERY = 40
# Each function gives rows whose `person` is thereby in use. Other apps add theirs, such as a list of ratings.
USES_OF_PEOPLE: list[Callable[[], QuerySet[Any]]] = [Member.objects.all]


def people_of(festivals: QuerySet[Festival]) -> QuerySet[Person]:
    known = Person.festivals.through.objects.filter(festival__in=festivals).values("person")
    return Person.objects.filter(pk__in=known, merged_into=None)


def with_words(people: QuerySet[Person], words: Iterable[str]) -> QuerySet[Person]:
    """Keep the people whose name may hold each of these folded words, whole or as part of another."""
    return people.filter(Q(*(Q(folded_name__contains=word) for word in words)) | Q(folded_name=""))


def with_a_key(people: QuerySet[Person], keys: Iterable[str]) -> QuerySet[Person]:
    """Keep the people who may have one of these few `lookup_keys`."""
    return people.filter(reduce(or_, (Q(lookup_keys__contains=key) for key in keys), Q(lookup_keys="")))


def _holders_of(people: QuerySet[Person], keys: Set[str]) -> set[int]:
    """Find the ids of those of these people who may have one of these `lookup_keys`, or whose double may."""
    if not keys:
        return set()
    rows: QuerySet[Person] = Person.objects.filter(Q(pk__in=people) | Q(merged_into__in=people))
    if len(keys) <= MOST_KEYS_IN_A_QUERY:
        rows = with_a_key(rows, keys)
    return {
        merged_into or pk
        for pk, merged_into, own in rows.values_list("pk", "merged_into", "lookup_keys")
        if not (own and keys.isdisjoint(own.split()))
    }


def tournaments_with_both(one: Person, other: Person) -> QuerySet[Tournament]:
    """Find the tournaments that both people entered. Merging them would enter someone twice there."""
    return Tournament.objects.filter(entrants__members__person=one).filter(entrants__members__person=other)


def count_uses(person: Person) -> int:
    """Count the entries and ratings of a person and their doubles.

    One can be parted only if there are two.
    """
    theirs = [person.pk, *person.doubles.values_list("pk", flat=True)]
    return sum(rows().filter(person__in=theirs).count() for rows in USES_OF_PEOPLE)


def by_surname(people: Iterable[Person]) -> list[Person]:
    return sorted(people, key=lambda one: (fold_name(one.surname), fold_name(one.given_name), one.pk))


def nearest_first(people: Iterable[Person], person: Person) -> list[Person]:
    """Sort people by how like `person` they are: those who could be them first, then by nearness of name."""
    own = profile_of(person)

    def distance(other: Person) -> tuple[bool, int]:
        is_another = compare(own, profile_of(other)).verdict == Sameness.DIFFERENT
        return is_another, slips_between(person.parts, other.parts)

    return sorted(by_surname(people), key=distance)


def profile_of(one: Person | NewPlayer) -> Profile:
    return _tidied(one.parts, one.club, one.licence, one.birth_year, one.email, one.phone)


@lru_cache(maxsize=8192)
def _tidied(name: PersonName, club: str, licence: str, year: int | None, email: str, phone: str) -> Profile:
    return Profile(
        name, tidy(club), tidy(licence) if licence_key(licence) else "", year, tidy(email), tidy(phone)
    )


def _evidence(typed: NewPlayer) -> Profile:
    """Give all that may tell who a player is, whether or not it is to be stored."""
    email, phone = typed.unstored_contacts
    return profile_of(replace(typed, email=email, phone=phone) if email or phone else typed)


def spelling_of(double: Person, person: Person) -> Profile:
    """Give a merged double's profile, filled in with the person's own details where it has none."""
    both = zip(profile_of(double), profile_of(person), strict=True)
    return Profile._make(ours or theirs for ours, theirs in both)


def spellings_of(people: QuerySet[Person]) -> dict[int, list[Profile]]:
    """By person, the other ways in which they are known to have been written."""
    found = defaultdict(list)
    for double in Person.objects.filter(merged_into__in=people, is_anonymous=False).select_related(
        "merged_into"
    ):
        assert double.merged_into
        found[double.merged_into.pk].append(spelling_of(double, double.merged_into))
    return found


@dataclass(frozen=True)
class Recognition:
    """The known person whom a typed player most likely is.

    `spelling` is the merged double that the player fits best, if any. `others` are the people whom they could
    also be.
    """

    person: Person
    match: Comparison
    is_sure: bool
    spelling: Person | None = None
    others: Sequence["Recognition"] = ()


def _without_lenders(found: list[Candidate[int]]) -> list[Candidate[int]]:
    """Leave out the holders of a record's licence who have another name or birth year, if it fits another.

    Someone who came with that licence before was not given it, and must be found again. To prevail over a
    holder who has their name, or whom the record surely fits, they must have been told apart.
    """
    lenders = [one for one in found if one.match.agrees("licence") and _other_identity(one.match)]
    rest = [one for one in found if one not in lenders]
    if not (lenders and is_sure(rest)) or rest[0].profile.licence:
        return found
    if not is_sure(found) and all(one.match.names != Names.SAME for one in lenders):
        return rest
    match = rest[0].match
    fits_better = not _other_identity(match) and all(
        one.match.names != Names.SAME or match.agrees("birth_year") for one in lenders
    )
    apart = Person.objects.filter(pk__in=[one.who for one in lenders], different_from=rest[0].who)
    return rest if fits_better and apart.count() == len(lenders) else found


def _other_identity(match: Comparison) -> bool:
    return match.names != Names.SAME or match.has_a_conflict


class KnownPeople:
    """An index of people, each under their own details and under those of their merged doubles.

    Given the `expected` players, it reads only the people whom they could be, and reads the rest only if it
    is asked about someone else. Its answers are the same either way. `by_id` holds the people read so far.
    """

    def __init__(
        self,
        people: QuerySet[Person],
        for_festival: int | None = None,
        expected: Iterable[NewPlayer] | None = None,
    ) -> None:
        self._everyone, self._for_festival = people, for_festival
        self.by_id: dict[int, Person] = {}
        self._keys, self._ids = set[str](), set[int]()
        for typed in expected or ():
            self._ids.update(filter(None, (typed.person_id, *typed.differs_from)))
            # A person who was picked may get a licence, whose other holders must then be found.
            if typed.licence or not typed.person_id:
                self._keys.update(lookup_keys(_evidence(typed)))
        if expected is None:
            self._read(people)
        else:
            kept = Person.objects.filter(pk__in=self._ids).values("merged_into")
            self._read(people.filter(Q(pk__in=self._ids | _holders_of(people, self._keys)) | Q(pk__in=kept)))

    def recognise(self, typed: NewPlayer, taken: Collection[int] = ()) -> Recognition | None:
        """Find the known person whom a typed player is or may be, leaving out the ids in `taken`."""
        if typed.person_id:
            person = self.picked(typed.person_id)
            is_free = person and person.pk not in taken
            return (
                Recognition(person, compare(profile_of(typed), profile_of(person)), True)
                if person and is_free
                else None
            )
        profile = _evidence(typed)
        if self._is_partial and not lookup_keys(profile) <= self._keys:
            self._read(self._everyone)
        everyone = self._register.candidates(profile, taken)
        # People who are not in use were entered and removed, most often by a slip, and must not raise doubts.
        found = [one for one in everyone if one.who in self._in_use]
        if not is_sure(found) and is_sure(everyone):
            found = everyone[:1]
        if not found:
            return None
        found = _without_lenders(found)
        best, *others = map(self._recognition, found[:CANDIDATES_OFFERED])
        return replace(best, is_sure=is_sure(found) and not self._would_disclose(typed, best), others=others)

    def recognise_all(
        self, players: Sequence[NewPlayer], taken: Collection[int] = ()
    ) -> list[Recognition | None]:
        """Recognise the players of one list. Nobody is taken for someone whom another of them surely is."""
        found, claimed = [self.recognise(typed, taken) for typed in players], dict[int, int]()
        sure = {place: one for place, one in enumerate(found) if one and one.is_sure}
        for place in sorted(
            sure, key=lambda place: (not players[place].person_id, -sure[place].match.weight)
        ):
            first = claimed.setdefault(sure[place].person.pk, place)
            if (
                first != place
                and not players[first].person_id
                and sure[first].match.weight == sure[place].match.weight
            ):
                found[first] = replace(sure[first], is_sure=False)
        gone = {*taken, *claimed}
        for place, one in enumerate(found):
            if (
                one
                and claimed.get(one.person.pk) != place
                and any(each.person.pk in gone for each in (one, *one.others))
            ):
                found[place] = again = self.recognise(players[place], gone)
                gone |= {again.person.pk} if again and again.is_sure else set()
        return found

    def licence_holders(self, typed: NewPlayer, but: Collection[int | None] = ()) -> list[Person]:
        """List those of the people read so far whose own licence is the typed one, but for these ids."""
        profile = profile_of(typed)
        found = (self.by_id[one.who] for one in self._register.candidates(profile) if one.who in self._in_use)
        return [
            one for one in found if one.pk not in but and compare(profile, profile_of(one)).agrees("licence")
        ]

    def picked(self, person_id: int) -> Person | None:
        """Return the person with this id or, if they were merged after being picked, the one kept."""
        self._read_if_unexpected(person_id)
        double = self._doubles.get(person_id)
        return self.by_id.get((double and double.merged_into_id) or person_id)

    def is_in_use(self, person: Person) -> bool:
        self._read_if_unexpected(person.pk)
        return person.pk in self._in_use

    def spellings(self, person: Person) -> list[Profile]:
        self._read_if_unexpected(person.pk)
        return [spelling_of(double, person) for double in self._doubles_by_person.get(person.pk, ())]

    def possible_doubles(self) -> Iterator[tuple[Person, Person]]:
        """Yield the pairs who may be one person, except those said to differ or entered in one tournament."""
        pairs = {
            (self.by_id[min(pk, found.who)], self.by_id[max(pk, found.who)])
            for pk in self._in_use
            for found in self._register.candidates(profile_of(self.by_id[pk]), (pk,))
            if found.who in self._in_use
        }
        apart, entered = set(), defaultdict[int, set[int]](set)
        rows = Person.objects.filter(pk__in={person.pk for pair in pairs for person in pair}).values_list(
            "pk", "different_from", "memberships__entrant__tournament"
        )
        for pk, different, tournament in rows:
            apart.add((pk, different))
            entered[pk] |= {tournament} - {None}
        for one, other in sorted(
            pairs, key=lambda pair: (fold_name(pair[0].surname), pair[0].pk, pair[1].pk)
        ):
            if (one.pk, other.pk) not in apart and not entered[one.pk] & entered[other.pk]:
                yield one, other

    def _read_if_unexpected(self, person_id: int) -> None:
        if self._is_partial and not any(person_id in read for read in (self.by_id, self._ids, self._doubles)):
            self._read(self._everyone)

    def _read(self, people: QuerySet[Person]) -> None:
        self._is_partial = people is not self._everyone
        named = people.filter(is_anonymous=False).order_by("pk")
        self.by_id = {person.pk: self.by_id.get(person.pk, person) for person in named}
        self._people = Person.objects.filter(pk__in=list(self.by_id)) if self._is_partial else named
        doubles = Person.objects.filter(merged_into__in=self._people, is_anonymous=False).order_by("pk")
        self._doubles = {double.pk: double for double in doubles}
        for outdated in ("_register", "_doubles_by_person", "_in_use", "_seen_by_others"):
            vars(self).pop(outdated, None)

    @cached_property
    def _register(self) -> Register[int]:
        return Register(
            (pk, profile)
            for pk, one in self.by_id.items()
            for profile in (profile_of(one), *self.spellings(one))
        )

    @cached_property
    def _doubles_by_person(self) -> dict[int | None, list[Person]]:
        found = defaultdict(list)
        for double in self._doubles.values():
            found[double.merged_into_id].append(double)
        return found

    @cached_property
    def _in_use(self) -> set[int]:
        """The ids of the people who have an entry or a rating.

        A row that still names a merged double, as a rating does, counts for the person who was kept.
        """
        doubles = Person.objects.filter(merged_into__in=self._people)
        theirs = Q(person__in=self._people) | Q(person__in=doubles)
        uses = (
            rows().filter(theirs).order_by().values_list("person", flat=True).distinct()
            for rows in USES_OF_PEOPLE
        )
        kept = {pk: double.merged_into_id or pk for pk, double in self._doubles.items()}
        return {kept.get(pk, pk) for pk in set[int]().union(*uses)} & self.by_id.keys()

    @cached_property
    def _seen_by_others(self) -> set[int]:
        if not self._for_festival:
            return set()
        organisers = Staff.objects.filter(role=Role.ORGANISER, user__is_superuser=False)
        others = organisers.exclude(user__in=organisers.filter(festival=self._for_festival).values("user"))
        return set(self._people.filter(festivals__in=others.values("festival")).values_list("pk", flat=True))

    def _recognition(self, candidate: Candidate[int]) -> Recognition:
        person = self.by_id[candidate.who]
        doubles: Iterable[Person] = (
            () if candidate.profile == profile_of(person) else self._doubles_by_person[person.pk]
        )
        spelling = next((one for one in doubles if spelling_of(one, person) == candidate.profile), None)
        return Recognition(person, candidate.match, candidate.match.verdict == Sameness.SAME, spelling)

    def _would_disclose(self, typed: NewPlayer, found: Recognition) -> bool:
        """Whether, on the strength of a name, private details would reach another festival's organisers."""
        is_proven = found.match.agrees("email") or found.match.agrees("licence")
        is_news = any(getattr(typed, name) and not found.match.agrees(name) for name in PRIVATE_DETAILS)
        return is_news and not is_proven and found.person.pk in self._seen_by_others
