"""Finds the names in a table of results that may be misspellings of an entrant, or of another name in it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.identity import Comparison, Profile, Register
from tournaments.identity.matcher import Names
from tournaments.identity.names import PersonName, name_key, split_name
from tournaments.models import Person, Tournament
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.people.known import CANDIDATES_OFFERED, spellings_of
from tournaments.services.people.questions import SOMEONE_ELSE
from tournaments.transfer.spreadsheets.records import NamedEntrant, ResultRow
from tournaments.wording.match_words import reasons

TEAM_JOINER = " & "


def names_key(name: str) -> tuple[str, ...]:
    return tuple(sorted(map(name_key, name.split(TEAM_JOINER))))


@dataclass(eq=False)
class Contender:
    """An entrant, or a name of the file that will be one. `sides` are its names in the file so far."""

    key: str
    name: str
    sides: list[NamedEntrant] = field(default_factory=list)
    number: int | None = None
    was_entered: bool = False


class Resemblance(NamedTuple):
    """A contender whom a name resembles.

    `places` gives, for each player of the name, their place in the contender's line-up and how well they fit.
    """

    contender: Contender
    places: Sequence[tuple[int, Comparison]]
    # By place, the people of an entrant's line-up. A team's own name has none.
    people: Sequence[int]

    @property
    def weakest(self) -> Comparison:
        return min((match for _place, match in self.places), key=lambda match: match.weight)

    @property
    def has_the_same_names(self) -> bool:
        return all(match.names == Names.SAME for _place, match in self.places)


@dataclass(frozen=True)
class NameQuestion:
    """A name that may be a slip. The preview asks about it as it does about a `PersonQuestion`."""

    key: str
    row: int
    name: str
    found: Sequence[Resemblance]
    answer: str = ""

    @property
    def values(self) -> dict[str, object]:
        best = self.found[0]
        return {"typed": self.name, "known": best.contender.name, "reasons": reasons(best.weakest)}

    @property
    def sentence(self) -> str:
        return _("%(typed)s may be %(known)s: %(reasons)s.") % self.values

    @property
    def options(self) -> dict[str, str]:
        return {
            **{one.contender.key: one.contender.name for one in self.found},
            SOMEONE_ELSE: _("Someone new"),
        }


class Contenders:
    """The entrants and newcomers whom an unknown name may mean.

    Two names that have different games in one round are never the same entrant.
    """

    def __init__(self, tournament: Tournament, rows: Sequence[ResultRow]) -> None:
        self._in_rounds = not tournament.is_free_play
        self._spellings = spellings_of(Person.objects.filter(memberships__entrant__tournament=tournament))
        self._register = Register[tuple[int, int]]()
        self._line_ups: list[tuple[Contender, int, Sequence[int]]] = []
        self._opponents: dict[NamedEntrant, dict[int, set[NamedEntrant]]] = defaultdict(dict)
        for row in rows:
            for side in row.sides:
                self._opponents[side].setdefault(row.round, set()).update({*row.sides} - {side})

    def add_entrant(self, entrant: RosterEntrant, sides: Iterable[NamedEntrant]) -> None:
        contender = Contender(
            f"entrant:{entrant.number}", str(entrant), [*sides], entrant.number, was_entered=True
        )
        for first_round in sorted({one.first_round for one in entrant.members}):
            players = entrant.in_round(first_round).players
            profiles = [
                [Profile(PersonName(one.given_name, one.surname), one.club), *self._spellings.get(one.id, ())]
                for one in players
            ]
            self._add(contender, profiles, [one.id for one in players])
        if entrant.team_name:
            self._add(contender, [[Profile(split_name(entrant.team_name))]])

    def add_newcomer(self, contender: Contender, spellings: Sequence[Sequence[Profile]]) -> None:
        """Add a new name of the file.

        `spellings` has, for each of its players, every way they are written.
        """
        self._add(contender, spellings)

    def like(self, sides: Sequence[NamedEntrant], players: Sequence[Profile]) -> list[Resemblance]:
        """List the contenders whose players each resemble one of these `players`, the likeliest first."""
        fits: dict[int, dict[int, tuple[int, Comparison]]] = defaultdict(dict)
        for position, profile in enumerate(players):
            for (line_up, place), _profile, match in self._register.candidates(profile):
                if all(place != used for used, _match in fits[line_up].values()):
                    fits[line_up].setdefault(position, (place, match))
        found: dict[Contender, Resemblance] = {}
        for line_up, places in fits.items():
            contender, size, people = self._line_ups[line_up]
            if size == len(places) == len(players) and not self._are_two(sides, contender.sides):
                found.setdefault(contender, Resemblance(contender, [*places.values()], people))
        return sorted(found.values(), key=lambda one: -one.weakest.weight)[:CANDIDATES_OFFERED]

    def _add(
        self, contender: Contender, spellings: Sequence[Sequence[Profile]], people: Sequence[int] = ()
    ) -> None:
        for place, profiles in enumerate(spellings):
            for profile in profiles:
                self._register.add((len(self._line_ups), place), profile)
        self._line_ups.append((contender, len(spellings), people))

    def _are_two(self, ours: Sequence[NamedEntrant], theirs: Sequence[NamedEntrant]) -> bool:
        return any(self._differ(one, other) for one in ours for other in theirs)

    def _differ(self, one: NamedEntrant, other: NamedEntrant) -> bool:
        if one.number and other.number:
            return one.number != other.number
        ours, theirs = self._opponents[one], self._opponents[other]
        # The same name was told apart already, by its clubs or its rounds.
        if names_key(one.name) == names_key(other.name) or any(other in met for met in ours.values()):
            return True
        # A table with a row for each player has each game twice, perhaps spelt in two ways.
        return self._in_rounds and any(
            _keys(ours[number]) != _keys(theirs[number]) for number in ours.keys() & theirs.keys()
        )


def _keys(sides: Iterable[NamedEntrant]) -> set[tuple[str, ...]]:
    return {names_key(side.name) for side in sides}
