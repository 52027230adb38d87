"""What one game is worth to each of its entrants."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    PLAYED = "played"
    FIRST_FORFEIT = "first-forfeit"
    SECOND_FORFEIT = "second-forfeit"
    DOUBLE_FORFEIT = "double-forfeit"
    BYE = "bye"
    FORFEIT = "forfeit"
    ABSENT = "absent"


class Result(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    BYE = "bye"
    FORFEIT_WIN = "forfeit-win"
    FORFEIT = "forfeit"
    ABSENT = "absent"


class Game(NamedTuple):
    """A confirmed result. With no `second`, `first_score` is the signed spread, or None for the usual one."""

    round: int
    first: int
    second: int | None
    kind: Kind
    first_score: int | None = None
    second_score: int | None = None


class Outcome(NamedTuple):
    """A round as one entrant lived it. Only a played game has a starter and scores; `spread` is capped."""

    opponent: int | None
    result: Result
    started: bool
    score: int | None
    opponent_score: int | None
    spread: int

    @property
    def was_played(self) -> bool:
        return self.score is not None


@dataclass(frozen=True)
class Scoring:
    bye_spread: int = 50
    forfeit_spread: int = 50
    caps: tuple[int, ...] = ()
    match_points: bool = False
    tie_breaks: tuple[str, ...] = ("head-to-head", "points-scored")

    def capped(self, spread: int, round_number: int) -> int:
        if not self.caps:
            return spread
        cap = self.caps[min(round_number, len(self.caps)) - 1]
        return max(-cap, min(cap, spread))


WINS = {Result.WIN: 1.0, Result.BYE: 1.0, Result.FORFEIT_WIN: 1.0, Result.DRAW: 0.5}
MATCH_POINTS = {Result.WIN: 3, Result.BYE: 3, Result.FORFEIT_WIN: 3, Result.DRAW: 2, Result.LOSS: 1}

UNPLAYED_RESULTS = {
    Kind.FIRST_FORFEIT: (Result.FORFEIT, Result.FORFEIT_WIN),
    Kind.SECOND_FORFEIT: (Result.FORFEIT_WIN, Result.FORFEIT),
    Kind.DOUBLE_FORFEIT: (Result.FORFEIT, Result.FORFEIT),
    Kind.BYE: (Result.BYE,),
    Kind.FORFEIT: (Result.FORFEIT,),
    Kind.ABSENT: (Result.ABSENT,),
}


def outcomes_of(game: Game, scoring: Scoring) -> list[tuple[int, Outcome]]:
    """Each of the game's entrants, with their side of it."""
    if game.kind == Kind.PLAYED:
        return _played(game, scoring)
    results = UNPLAYED_RESULTS[game.kind]
    if game.second is None:
        return [(game.first, _unplayed(None, results[0], game.first_score, game.round, scoring))]
    first_result, second_result = results
    return [
        (game.first, _unplayed(game.second, first_result, None, game.round, scoring)),
        (game.second, _unplayed(game.first, second_result, None, game.round, scoring)),
    ]


def _played(game: Game, scoring: Scoring) -> list[tuple[int, Outcome]]:
    round_number, first, second, _, first_score, second_score = game
    if second is None or first_score is None or second_score is None:
        raise ValueError(f"A played game needs two entrants and two scores: {game}")
    margin = first_score - second_score
    spread = scoring.capped(margin, round_number)
    return [
        (first, Outcome(second, _result_of(margin), True, first_score, second_score, spread)),
        (second, Outcome(first, _result_of(-margin), False, second_score, first_score, -spread)),
    ]


def _result_of(margin: int) -> Result:
    if margin == 0:
        return Result.DRAW
    return Result.WIN if margin > 0 else Result.LOSS


def _unplayed(
    opponent: int | None, result: Result, spread: int | None, round_number: int, scoring: Scoring
) -> Outcome:
    if spread is None:
        spread = {
            Result.BYE: scoring.bye_spread,
            Result.FORFEIT_WIN: scoring.forfeit_spread,
            Result.FORFEIT: -scoring.forfeit_spread,
            Result.ABSENT: 0,
        }[result]
    return Outcome(opponent, result, False, None, None, scoring.capped(spread, round_number))
