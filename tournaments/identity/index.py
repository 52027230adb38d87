"""Finding, among many people, the few whom a record could be of."""

from collections import defaultdict
from collections.abc import Container, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, islice
from typing import Generic, NamedTuple, TypeVar

from tournaments.identity.likeness import SHORTEST_IN_DOUBT, letters_of, sound_of, spelling_to_compare
from tournaments.identity.names import PersonName, name_key

from .details import Agreement, club_key
from .matcher import (
    Comparison,
    Names,
    Profile,
    Sameness,
    Traits,
    compare,
    contact_keys,
    may_be_one,
    traits_of,
)

Who = TypeVar("Who", bound=Hashable)
# The most people compared among those who share one key. Comparing them all would take too long.
MOST_COMPARED = 60
# Each holds about a quarter of the letters of French names.
LETTER_GROUPS = ("egjmt", "afhkos", "bclrvwx", "dinpquyz")
_GROUP_OF = {letter: at for at, group in enumerate(LETTER_GROUPS) for letter in group}


class Candidate(NamedTuple, Generic[Who]):
    """Someone whom a record may be of. `profile` is the one of their spellings that fits it best."""

    who: Who
    profile: Profile
    match: Comparison


class Register(Generic[Who]):
    """An index of people, in which to look up those whom a record could be of.

    A person may be added under several profiles: first their own, then the spellings merged into it.
    """

    def __init__(self, entries: Iterable[tuple[Who, Profile]] = ()) -> None:
        self._entries: list[tuple[Who, Traits]] = []
        self._by_key: dict[Hashable, list[int]] = defaultdict(list)
        self._own: dict[Who, Profile] = {}
        for who, profile in entries:
            self.add(who, profile)

    def add(self, who: Who, profile: Profile) -> None:
        for key in _keys(profile):
            self._by_key[key].append(len(self._entries))
        self._entries.append((who, traits_of(profile)))
        self._own.setdefault(who, profile)

    def candidates(self, profile: Profile, without: Container[Who] = ()) -> list[Candidate[Who]]:
        """Find the people who are, or may be, the person of `profile`, the likeliest first."""
        if not self._by_key:
            return []
        near, entries, traits = list[int](), self._entries, traits_of(profile)
        for key in _keys(profile):
            if sharing := self._by_key.get(key):
                free = (place for place in sharing if entries[place][0] not in without)
                near += islice(free, MOST_COMPARED)
        found = [
            Candidate(who, known.profile, compare(profile, known.profile))
            for who, known in map(entries.__getitem__, dict.fromkeys(near))
            if may_be_one(traits, known)
        ]
        best: dict[Who, Candidate[Who]] = {}
        for one in sorted(found, key=_standing, reverse=True):
            if one.match.verdict != Sameness.DIFFERENT:
                best.setdefault(one.who, one)
        return [self._marked(one, profile) for one in best.values()]

    def _marked(self, found: Candidate[Who], profile: Profile) -> Candidate[Who]:
        """Mark a match whose likeness of names is a spelling's, and is not true of the person's own name."""
        if found.profile is self._own[found.who]:
            return found
        match, own = found.match, compare(profile, self._own[found.who])
        if match.names == Names.SAME != own.names or (match.has_near_names and not own.has_near_names):
            return found._replace(match=replace(match, is_by_another_name=True))
        return found


def is_sure(candidates: Sequence[Candidate[Who]]) -> bool:
    """Whether the first of these candidates is the same person, and none of the others could as well be."""
    if not candidates or candidates[0].match.verdict != Sameness.SAME:
        return False
    best, *others = (one.match for one in candidates)
    if Agreement.SAME not in best.details.values() and any(one.names == Names.SAME for one in others):
        return False
    rivals = [one for one in others if one.verdict == Sameness.SAME]
    return not rivals or (best.weight > rivals[0].weight and not best.has_a_conflict)


def _standing(candidate: Candidate[Who]) -> tuple[float, bool]:
    return candidate.match.weight, candidate.match.verdict == Sameness.SAME


def digits_of(name: PersonName) -> str:
    """Give the numbers in a name. Names with other numbers are never a slip apart."""
    return " ".join(spelling_to_compare(name).numbers)


def slip_keys(name: PersonName) -> list[str]:
    """Give six keys, of which two names that are a slip apart share one, however they are split or ordered.

    A slip changes the letters of at most two of the four groups, so each key is those of two groups.
    """
    groups = [f"{at}:" for at in range(len(LETTER_GROUPS))]
    for letter in sorted(letters_of(str(name))):
        groups[_GROUP_OF.get(letter, ord(letter) % len(groups))] += letter
    digits = digits_of(name)
    return [f"{one} {other} {digits}" for one, other in combinations(groups, 2)]


@lru_cache(maxsize=8192)
def _keys(profile: Profile) -> tuple[Hashable, ...]:
    return tuple(_make_keys(profile))


def _make_keys(profile: Profile) -> Iterator[Hashable]:
    """Yield the keys under which a profile is filed and looked up.

    Any two profiles that the matcher would not call different must share one of these keys, and one of their
    `lookup_keys` too.
    """
    whole = name_key(str(profile.name))
    # The narrower keys find someone among more namesakes than are compared.
    yield from (
        (whole, club_key(profile.club)),
        (whole, profile.birth_year),
        whole,
        letters_of(str(profile.name)),
    )
    yield from contact_keys(profile)
    yield from slip_keys(profile.name)
    # Two names that are near in any other way have the same given name or the same surname. In the part that
    # differs, the start, the end or the middle is still the same.
    digits = digits_of(profile.name)
    given, surname = map(letters_of, profile.name)
    for kept, slipped in ((given, surname), (surname, given)):
        pieces = ["^" + slipped[:1], "^" + sound_of(slipped)[:1], slipped[-1:] + "$"]
        if len(slipped) >= SHORTEST_IN_DOUBT:
            # A slip at the start moves the third and fourth letters by one place at most.
            pieces += slipped[1:3], slipped[2:4], slipped[3:5]
        yield from ((kept, piece, digits) for piece in dict.fromkeys(pieces))
    if profile.birth_year:
        yield surname, profile.birth_year
