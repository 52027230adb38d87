"""Recognises the games of free play that a file restates under another name or date, by their scores."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import product

from tournaments.models import Person
from tournaments.ranking import ResultKind
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.people.known import spellings_of
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State
from tournaments.transfer.imports.result_doubts import Doubts, RowMeaning
from tournaments.transfer.imports.result_spellings import TEAM_JOINER, names_key
from tournaments.transfer.spreadsheets.records import NamedEntrant, ResultRow

Evenings = Mapping[datetime.date, Sequence[ResultRow]]


class _Unclaimed:
    """The played games that no row has been taken for yet."""

    def __init__(self, states: Iterable[State]) -> None:
        self._by_scores = defaultdict[frozenset[int | None], list[tuple[State, Game]]](list)
        self.counts = Counter[int]()
        for state in states:
            for game in state.games:
                if game.is_free and game.is_confirmed and game.is_played:
                    self._by_scores[frozenset((game.first_score, game.second_score))].append((state, game))
                    self.counts[state.tournament.pk] += 1
        people = Person.objects.filter(memberships__entrant__tournament__in=[*self.counts])
        self._spellings = spellings_of(people) if self.counts else {}

    def claim(
        self, row: ResultRow, names: int, within: State | None = None
    ) -> tuple[State, Sequence[RosterEntrant]] | None:
        """Take a game with the row's scores and that many of its names. Give its entrants in that order."""
        games = self._by_scores[frozenset(row.scores)] if row.kind == ResultKind.PLAYED else []
        for place, (state, game) in enumerate([] if row.is_finals else games):
            for step in (1, -1) if within is None or state is within else ():
                seated = [one.in_round(game.round) for one in game.entrants][::step]
                if (game.first_score, game.second_score)[::step] == row.scores and (
                    sum(map(self.is_named, row.sides, seated)) >= names
                ):
                    del games[place]
                    return state, seated
        return None

    def is_named(self, side: NamedEntrant, entrant: RosterEntrant) -> bool:
        if (key := names_key(side.name)) in (names_key(entrant.name), names_key(str(entrant))):
            return True
        players = (
            [one.name, *(str(other.name) for other in self._spellings.get(one.id, ()))]
            for one in entrant.players
        )
        return any(key == names_key(TEAM_JOINER.join(names)) for names in product(*players))


def under_known_names(state: State, rows: Sequence[ResultRow], doubts: Doubts) -> Sequence[ResultRow]:
    """Ask about each row whose game is here under another name, and give it that name if it is the same.

    Scores alone prove little, so a file that restates few of the games here is left as it is.
    """
    games = _Unclaimed([state])
    left, alike = [row for row in rows if not games.claim(row, 2)], dict[int, Sequence[RosterEntrant]]()
    for names, row in product((1, 0), left):
        if row.row not in alike and (found := games.claim(row, names)):
            alike[row.row] = found[1]
    if not doubts.restates_everything and 2 * (len(rows) - len(left) + len(alike)) <= games.counts.total():
        return rows

    def read(row: ResultRow) -> ResultRow:
        known = " – ".join(map(str, seated := alike[row.row]))
        if doubts.ask("doubtful-names", row, RowMeaning.KNOWN, known) == RowMeaning.NEW:
            return row
        sides = (
            side if games.is_named(side, one) else NamedEntrant(str(one), None)
            for side, one in zip(row.sides, seated, strict=True)
        )
        return row._replace(sides=tuple(sides))

    return [read(row) if row.row in alike else row for row in rows]


def on_known_dates(held: Mapping[datetime.date, State], evenings: Evenings, doubts: Doubts) -> Evenings:
    """Ask about each row whose game is in another evening, and give it that date if it is the same.

    Two regulars do repeat a score over the years, so the log must have that evening or most of its games.
    """
    games, dates = _Unclaimed(held.values()), {state.tournament.pk: date for date, state in held.items()}
    left = [
        row
        for date, rows in evenings.items()
        for row in rows
        if date not in held or not games.claim(row, 2, held[date])
    ]
    elsewhere = {row.row: found[0].tournament for row in left if (found := games.claim(row, 2))}
    claims, dated = Counter(one.pk for one in elsewhere.values()), defaultdict(list)
    for date, rows in evenings.items():
        for row in rows:
            other = elsewhere.get(row.row)
            if (
                other
                and (dates[other.pk] in evenings or 2 * claims[other.pk] > games.counts[other.pk])
                and doubts.ask("doubtful-date", row, RowMeaning.KNOWN, other.name) == RowMeaning.KNOWN
            ):
                dated[dates[other.pk]].append(row)
            else:
                dated[date].append(row)
    doubts.require_answers()
    return dict(dated)
