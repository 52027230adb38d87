"""A tournament's entrants, named so that no two can be confused."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from tournaments.models import Entrant, Tournament
from tournaments.selectors.batches import Batch, rows_of
from tournaments.text import fold_name

ENTRANT_COLUMNS = ("id", "number", "team_name", "checked_in", "withdrawn", "first_round", "fixed_table")
NOT_A_LETTER = re.compile(r"\W")
PLAYER_COLUMNS = {
    "id": "members__person_id",
    **{name: f"members__person__{name}" for name in ("name", "given_name", "surname")},
    **{
        name: f"members__{name}"
        for name in ("club", "category", "rating", "place", "first_round", "last_round")
    },
}


class PublicPlayer(NamedTuple):
    """The public details of one of an entrant's players.

    Private ones are left out, so no page can show them.
    """

    id: int
    name: str
    given_name: str
    surname: str
    club: str
    category: str
    rating: int | None
    place: int
    first_round: int
    last_round: int | None

    def plays_in(self, round_number: int) -> bool:
        return self.first_round <= round_number <= (self.last_round or round_number)


@dataclass(slots=True, eq=False, kw_only=True)
class RosterEntrant:
    """A player or a team in one tournament, with nothing private. The plain cores know it by its number.

    `members` holds everyone who has played for it, and `players` those who play now. Its club, category and
    rating are those with which it began, so a substitute moves no standings.
    """

    id: int
    number: int
    team_name: str
    checked_in: bool
    withdrawn: bool
    first_round: int
    fixed_table: int | None
    members: Sequence[PublicPlayer]
    players: Sequence[PublicPlayer] = ()
    name: str = ""
    club: str = ""
    category: str = ""
    rating: int | None = None
    folded_name: str = ""
    has_namesake: bool = False
    has_namesake_in_club: bool = False

    def __post_init__(self) -> None:
        self.members = _with_inherited_clubs(self.members)
        self.players = self.players or [one for one in self.members if one.last_round is None]
        self.name = self.team_name or self.player_names
        self.folded_name = fold_name(self.name)
        starters = [one for one in self.members if one.first_round == 1]
        self.club = " / ".join(_distinct(player.club for player in starters if player.club))
        categories = _distinct(player.category for player in starters)
        self.category = categories[0] if len(categories) == 1 else ""
        ratings = [player.rating for player in starters if player.rating is not None]
        self.rating = round(sum(ratings) / len(ratings)) if ratings else None

    def __str__(self) -> str:
        return self._told_apart(self.name)

    @property
    def surname_first(self) -> str:
        """The name for a list in the order of `sort_name`, such as "Marchais, Odile"."""
        names = (", ".join(filter(None, (one.surname, one.given_name))) for one in self.players)
        return self._told_apart(self.team_name or " & ".join(names))

    def _told_apart(self, name: str) -> str:
        if not self.has_namesake:
            return name
        if self.club and not self.has_namesake_in_club:
            return f"{name} ({self.club})"
        return _("%(name)s (no. %(number)s)") % {"name": name, "number": self.number}

    def in_round(self, number: int) -> "RosterEntrant":
        """Return the entrant under the names of those who played in that round.

        The result may be a copy, so use it for display and never for comparing.
        """
        if len(self.members) == len(self.players) and all(one.plays_in(number) for one in self.players):
            return self
        return replace(self, players=[one for one in self.members if one.plays_in(number)])

    @property
    def substitutions(self) -> list[tuple[PublicPlayer, PublicPlayer]]:
        """Who left, and who took their place."""
        return [(old, new) for old, new in pairwise(self.members) if old.place == new.place]

    @property
    def player_names(self) -> str:
        return " & ".join(player.name for player in self.players)

    @property
    def sort_name(self) -> tuple[str, str]:
        return fold_name(self.team_name or self.players[0].surname), self.folded_name

    @property
    def search_text(self) -> str:
        """The words by which a search finds the entrant.

        Each surname is also run together, so that "legoff" finds Le Goff.
        """
        names = (f"{one.name} {NOT_A_LETTER.sub('', one.surname)}" for one in self.members)
        return " ".join(dict.fromkeys(fold_name(" ".join([self.team_name, *names])).split()))

    def matches(self, search: str) -> bool:
        words = fold_name(search).split()
        return not words or all(map(self.search_text.__contains__, words))


def roster(tournament: Tournament, batch: Batch | None = None) -> dict[int, RosterEntrant]:
    """Read the entrants, by number and in the order of their surnames."""
    details: dict[int, dict[str, Any]] = {}
    for values in rows_of(_member_rows, tournament.pk, batch):
        row = dict(zip((*ENTRANT_COLUMNS, *PLAYER_COLUMNS.values()), values, strict=True))
        player = PublicPlayer(**{name: row.pop(column) for name, column in PLAYER_COLUMNS.items()})
        details.setdefault(row["id"], {**row, "members": []})["members"].append(player)
    entrants = [RosterEntrant(**fields) for fields in details.values()]
    _mark_namesakes(entrants)
    return {one.number: one for one in sorted(entrants, key=lambda one: (one.sort_name, one.number))}


def _member_rows(ids: Collection[int]) -> Iterator[tuple[int, tuple[Any, ...]]]:
    rows = Entrant.objects.filter(tournament__in=ids, members__isnull=False)
    in_order = rows.order_by("members__place", "members__first_round")
    for row in in_order.values_list("tournament", *ENTRANT_COLUMNS, *PLAYER_COLUMNS.values()):
        yield row[0], row[1:]


def _with_inherited_clubs(members: Sequence[PublicPlayer]) -> Sequence[PublicPlayer]:
    """Show a substitute with the club and category of the place that they took, as the entrant is shown."""
    if len(members) == 1:
        return members
    starters = {one.place: one for one in reversed(members)}
    return [
        one._replace(club=starters[one.place].club, category=starters[one.place].category) for one in members
    ]


def _mark_namesakes(entrants: Sequence[RosterEntrant]) -> None:
    names = Counter(entrant.folded_name for entrant in entrants)
    namesakes = [entrant for entrant in entrants if names[entrant.folded_name] > 1]
    in_clubs = Counter((entrant.folded_name, fold_name(entrant.club)) for entrant in namesakes)
    for entrant in namesakes:
        entrant.has_namesake = True
        entrant.has_namesake_in_club = in_clubs[entrant.folded_name, fold_name(entrant.club)] > 1


def _distinct(texts: Iterable[str]) -> list[str]:
    spellings = list(texts)
    return spellings if len(spellings) < 2 else list({fold_name(text): text for text in spellings}.values())
