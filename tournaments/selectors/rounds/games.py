"""A tournament's pairings, each with its entrants and its current result."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from django.db.models import FilteredRelation, Q

from games.engine import Side
from tournaments import ranking
from tournaments.models import Pairing, Result, Round, Seat, Tournament
from tournaments.ranking import ResultKind
from tournaments.selectors.batches import Batch, rows_of
from tournaments.selectors.entrants.roster import RosterEntrant

if TYPE_CHECKING:
    from tournaments.selectors.state import State

# Each of Game's fields, and where it is read from.
COLUMNS = {
    "id": "id",
    "round": "round__number",
    "method": "round__method",
    "stage": "round__stage",
    "table": "table",
    "locked": "locked",
    "version": "version",
    "contested": "contested",
    "starter_is_unknown": "starter_is_unknown",
    "status": "result__status",
    "kind": "result__kind",
    "first_score": "result__first_score",
    "second_score": "result__second_score",
    "ruled": "result__ruled",
    "sheet_id": "result__sheet_id",
    "has_words": "result__sheet__has_words",
    "open_findings": "result__sheet__open_findings",
    "has_outdated_rulings": "result__sheet__has_outdated_rulings",
    "stake": "result__sheet__stake",
}


class GameProgress(StrEnum):
    PLAYING = "playing"
    SUBMITTED = "submitted"
    QUERIED = "queried"
    DISPUTED = "disputed"
    CONFIRMED = "confirmed"


@dataclass(slots=True, eq=False, kw_only=True)
class Game:
    """A pairing with its entrants and its current result.

    `id` is the pairing's. With no `second` it is a bye, an absence or a lone forfeit.
    """

    first: RosterEntrant
    second: RosterEntrant | None
    id: int
    round: int
    method: str
    stage: str
    table: int | None
    locked: bool
    version: int
    contested: bool
    starter_is_unknown: bool
    status: str | None
    kind: str | None
    first_score: int | None
    second_score: int | None
    ruled: bool | None
    sheet_id: int | None
    has_words: bool | None
    open_findings: int | None
    has_outdated_rulings: bool | None
    stake: int | None
    # Set only in the finals, where it takes the whole bracket to tell what a game is for.
    finals_state: "State | None" = field(default=None, repr=False)

    @property
    def entrants(self) -> tuple[RosterEntrant, ...]:
        return (self.first, self.second) if self.second else (self.first,)

    @property
    def names(self) -> dict[Side, str]:
        return {"A": str(self.seated_first), "B": str(self.seated_second or "")}

    @property
    def seated_first(self) -> RosterEntrant:
        return self.first.in_round(self.round)

    @property
    def seated_second(self) -> RosterEntrant | None:
        return self.second and self.second.in_round(self.round)

    @property
    def is_free(self) -> bool:
        """Whether this is a game of free play, whose `round` is the game's own number."""
        return self.method == Round.Method.FREE

    @property
    def is_finals(self) -> bool:
        return self.stage == Round.Stage.FINALS

    @property
    def is_confirmed(self) -> bool:
        return self.status == "confirmed"

    @property
    def is_played(self) -> bool:
        return self.is_confirmed and self.kind == ResultKind.PLAYED

    @property
    def table_in_use(self) -> int | None:
        """The table at which the game is or was played, or None for a forfeit, where nobody sits."""
        return None if self.is_confirmed and not self.is_played else self.table

    @property
    def progress(self) -> GameProgress:
        if self.status == Result.Status.SUBMITTED and self.open_findings:
            return GameProgress.QUERIED
        return GameProgress(self.status or GameProgress.PLAYING)

    @property
    def margin(self) -> int:
        return margin_of(self.kind, self.first_score, self.second_score) if self.is_confirmed else 0

    @property
    def score(self) -> tuple[int, int]:
        return self.first_score or 0, self.second_score or 0

    @property
    def winner(self) -> RosterEntrant | None:
        return self.entrants[self.margin < 0] if self.second and self.margin else None

    @property
    def is_disputed(self) -> bool:
        return self.contested or self.status == Result.Status.DISPUTED

    def opponent_of(self, entrant: RosterEntrant) -> RosterEntrant | None:
        return self.second if entrant is self.first else self.first

    def for_ranking(self) -> ranking.CountedGame:
        second = self.second.number if self.second else None
        kind = ResultKind(self.kind or ResultKind.PLAYED)
        return ranking.CountedGame(
            self.round, self.first.number, second, kind, self.first_score, self.second_score
        )


def margin_of(kind: str | None, first_score: int | None, second_score: int | None) -> int:
    """Give the first entrant's margin, which is negative if they lost. A forfeit counts as 1 or -1."""
    if kind == ResultKind.PLAYED:
        return (first_score or 0) - (second_score or 0)
    return (kind == ResultKind.SECOND_FORFEIT) - (kind == ResultKind.FIRST_FORFEIT)


def games_by_round(
    tournament: Tournament, entrants: Mapping[int, RosterEntrant], batch: Batch | None = None
) -> dict[int, list[Game]]:
    """Read each round's games, in table order, with those that have no table last.

    It takes one query, so a game is never seen half changed.
    """
    by_id = {entrant.id: entrant for entrant in entrants.values()}
    games = [
        Game(first=by_id[first], second=by_id.get(second), **dict(zip(COLUMNS, columns, strict=True)))
        for first, second, *columns in rows_of(_game_rows, tournament.pk, batch)
        # Someone entered and seated since the roster was read is left for the next revision.
        if first in by_id and (second is None or second in by_id)
    ]
    by_round: dict[int, list[Game]] = {}
    for game in sorted(games, key=lambda game: (game.round, game.table is None, game.table, game.id)):
        by_round.setdefault(game.round, []).append(game)
    return by_round


def _game_rows(ids: Collection[int]) -> Iterator[tuple[int, tuple[Any, ...]]]:
    pairings = Pairing.objects.filter(round__tournament__in=ids).annotate(
        one=FilteredRelation("seats", condition=Q(seats__position=Seat.FIRST)),
        two=FilteredRelation("seats", condition=Q(seats__position=Seat.SECOND)),
        result=FilteredRelation("results", condition=Q(results__is_current=True)),
    )
    for row in pairings.values_list(
        "round__tournament", "one__entrant_id", "two__entrant_id", *COLUMNS.values()
    ):
        yield row[0], row[1:]
