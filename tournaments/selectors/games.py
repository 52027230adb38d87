"""A tournament's pairings, each with its entrants and its live result."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from django.db.models import FilteredRelation, Q

from games.engine import Side
from tournaments import ranking
from tournaments.models import Pairing, Result, Seat, Tournament
from tournaments.ranking import Kind
from tournaments.selectors.roster import Entry

# In the order of Game's fields, after the two entrants.
COLUMNS = (
    *("id", "round__number", "table", "locked", "version"),
    *("result__status", "result__kind", "result__first_score", "result__second_score", "result__ruled"),
    *("result__sheet_id", "result__sheet__has_words", "result__sheet__open_findings", "result__sheet__stake"),
)


class Progress(StrEnum):
    PLAYING = "playing"
    SUBMITTED = "submitted"
    QUERIED = "queried"
    DISPUTED = "disputed"
    CONFIRMED = "confirmed"


@dataclass(slots=True, eq=False)
class Game:
    """`id` is the pairing's. With no `second` it is a bye, an absence or a lone forfeit."""

    first: Entry
    second: Entry | None
    id: int
    round: int
    table: int | None
    locked: bool
    version: int
    status: str | None
    kind: str | None
    first_score: int | None
    second_score: int | None
    ruled: bool | None
    sheet_id: int | None
    has_words: bool | None
    open_findings: int | None
    stake: int | None

    @property
    def entries(self) -> tuple[Entry, ...]:
        return (self.first, self.second) if self.second else (self.first,)

    @property
    def names(self) -> dict[Side, str]:
        return {"A": str(self.first), "B": str(self.second or "")}

    @property
    def is_confirmed(self) -> bool:
        return self.status == "confirmed"

    @property
    def is_played(self) -> bool:
        return self.is_confirmed and self.kind == Kind.PLAYED

    @property
    def progress(self) -> Progress:
        if self.status == Result.Status.SUBMITTED and self.open_findings:
            return Progress.QUERIED
        return Progress(self.status or Progress.PLAYING)

    @property
    def margin(self) -> int:
        return margin_of(self.kind, self.first_score, self.second_score) if self.is_confirmed else 0

    def opponent_of(self, entry: Entry) -> Entry | None:
        return self.second if entry is self.first else self.first

    def for_ranking(self) -> ranking.Game:
        second = self.second.number if self.second else None
        kind = Kind(self.kind or Kind.PLAYED)
        return ranking.Game(self.round, self.first.number, second, kind, self.first_score, self.second_score)


def margin_of(kind: str | None, first_score: int | None, second_score: int | None) -> int:
    """Above 0 if the first entrant won, below if the second did."""
    if kind == Kind.PLAYED:
        return (first_score or 0) - (second_score or 0)
    return (kind == Kind.SECOND_FORFEIT) - (kind == Kind.FIRST_FORFEIT)


def games_by_round(tournament: Tournament, entries: Mapping[int, Entry]) -> dict[int, list[Game]]:
    """In table order, with those who have no table last. One query, so a game is never seen half changed."""
    by_id = {entry.id: entry for entry in entries.values()}
    pairings = Pairing.objects.filter(round__tournament=tournament).annotate(
        one=FilteredRelation("seats", condition=Q(seats__position=Seat.FIRST)),
        two=FilteredRelation("seats", condition=Q(seats__position=Seat.SECOND)),
        result=FilteredRelation("results", condition=Q(results__live=True)),
    )
    rows: Any = pairings.values_list("one__entrant_id", "two__entrant_id", *COLUMNS)
    games = [
        Game(by_id[first], by_id.get(second), *columns)
        for first, second, *columns in rows
        # Someone entered and seated since the roster was read is left for the next revision.
        if first in by_id and (second is None or second in by_id)
    ]
    by_round: dict[int, list[Game]] = {}
    for game in sorted(games, key=lambda game: (game.round, game.table is None, game.table, game.id)):
        by_round.setdefault(game.round, []).append(game)
    return by_round
