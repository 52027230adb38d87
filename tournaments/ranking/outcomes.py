"""What one game is worth to each of its entrants."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple


class ResultKind(StrEnum):
    """How a game was settled. The last four are for an entrant with no opponent."""

    PLAYED = "played"
    FIRST_FORFEIT = "first-forfeit"
    SECOND_FORFEIT = "second-forfeit"
    DOUBLE_FORFEIT = "double-forfeit"
    BYE = "bye"
    FORFEIT = "forfeit"
    ABSENT = "absent"
    # A forfeit win over an opponent who has since been merged into another entrant.
    FORFEIT_WIN = "forfeit-win"


LONE_KINDS = (ResultKind.BYE, ResultKind.FORFEIT, ResultKind.ABSENT, ResultKind.FORFEIT_WIN)
MIRRORED_KINDS: dict[str, str] = {
    ResultKind.FIRST_FORFEIT: ResultKind.SECOND_FORFEIT,
    ResultKind.SECOND_FORFEIT: ResultKind.FIRST_FORFEIT,
}


def mirrored(
    kind: str | None, first: int | None, second: int | None
) -> tuple[str | None, int | None, int | None]:
    """Give a result's kind and scores as they read with the two seats exchanged."""
    return MIRRORED_KINDS.get(kind or "", kind), second, first


class OutcomeKind(StrEnum):
    """What a game came to for one of its entrants."""

    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    BYE = "bye"
    FORFEIT_WIN = "forfeit-win"
    FORFEIT = "forfeit"
    ABSENT = "absent"


class CountedGame(NamedTuple):
    """A confirmed result, as the standings count it.

    With no `second`, `first_score` holds the signed spread, or None for the tournament's usual one.
    """

    round: int
    first: int
    second: int | None
    kind: ResultKind
    first_score: int | None = None
    second_score: int | None = None


class Outcome(NamedTuple):
    """A round as one entrant lived it. Only a played game has a starter and scores; `spread` is capped."""

    opponent: int | None
    kind: OutcomeKind
    started: bool
    score: int | None
    opponent_score: int | None
    spread: int

    @property
    def was_played(self) -> bool:
        return self.score is not None

    @property
    def was_capped(self) -> bool:
        return self.was_played and self.spread != (self.score or 0) - (self.opponent_score or 0)


@dataclass(frozen=True)
class Scoring:
    """A tournament's rules for counting results and ordering the standings.

    With `minimum_games`, as in free play, those who have played fewer games come after the others.
    """

    bye_spread: int = 50
    forfeit_spread: int = 50
    caps: tuple[int, ...] = ()
    match_points: bool = False
    tie_breaks: tuple[str, ...] = ("head-to-head", "points-scored")
    # Kept out of the repr, because the digest of a stored draft was made from it.
    bye_counts_as: OutcomeKind = field(default=OutcomeKind.WIN, repr=False)
    minimum_games: int = field(default=0, repr=False)
    by_win_rate: bool = field(default=False, repr=False)

    def worth(self, kind: OutcomeKind) -> tuple[float, int]:
        """An outcome's wins, and its match points."""
        counted = self.bye_counts_as if kind == OutcomeKind.BYE else kind
        return WINS.get(counted, 0.0), MATCH_POINTS.get(counted, 0)

    def takes_part(self, outcome: Outcome) -> bool:
        """Whether an outcome counts as taking part: a game played, or a bye or forfeit that earns a win or
        half.

        Someone with no such outcome comes last, and gets no prize and no points in a season.
        """
        return outcome.was_played or self.worth(outcome.kind)[0] > 0

    def capped(self, spread: int, round_number: int) -> int:
        if not self.caps:
            return spread
        cap = self.caps[min(round_number, len(self.caps)) - 1]
        return max(-cap, min(cap, spread))


WINS = {OutcomeKind.WIN: 1.0, OutcomeKind.FORFEIT_WIN: 1.0, OutcomeKind.DRAW: 0.5}
MATCH_POINTS = {
    OutcomeKind.WIN: 3,
    OutcomeKind.FORFEIT_WIN: 3,
    OutcomeKind.DRAW: 2,
    OutcomeKind.LOSS: 1,
}

UNPLAYED_OUTCOMES = {
    ResultKind.FIRST_FORFEIT: (OutcomeKind.FORFEIT, OutcomeKind.FORFEIT_WIN),
    ResultKind.SECOND_FORFEIT: (OutcomeKind.FORFEIT_WIN, OutcomeKind.FORFEIT),
    ResultKind.DOUBLE_FORFEIT: (OutcomeKind.FORFEIT, OutcomeKind.FORFEIT),
    ResultKind.BYE: (OutcomeKind.BYE,),
    ResultKind.FORFEIT: (OutcomeKind.FORFEIT,),
    ResultKind.ABSENT: (OutcomeKind.ABSENT,),
    ResultKind.FORFEIT_WIN: (OutcomeKind.FORFEIT_WIN,),
}


def outcomes_of(game: CountedGame, scoring: Scoring) -> list[tuple[int, Outcome]]:
    """Each of the game's entrants, with their side of it."""
    if game.kind == ResultKind.PLAYED:
        return _played(game, scoring)
    kinds = UNPLAYED_OUTCOMES[game.kind]
    if game.second is None:
        return [(game.first, _unplayed(None, kinds[0], game.first_score, game.round, scoring))]
    first_kind, second_kind = kinds
    return [
        (game.first, _unplayed(game.second, first_kind, None, game.round, scoring)),
        (game.second, _unplayed(game.first, second_kind, None, game.round, scoring)),
    ]


def _played(game: CountedGame, scoring: Scoring) -> list[tuple[int, Outcome]]:
    round_number, first, second, _, first_score, second_score = game
    if second is None or first_score is None or second_score is None:
        raise ValueError(f"A played game needs two entrants and two scores: {game}")
    margin = first_score - second_score
    spread = scoring.capped(margin, round_number)
    return [
        (first, Outcome(second, _kind_of(margin), True, first_score, second_score, spread)),
        (second, Outcome(first, _kind_of(-margin), False, second_score, first_score, -spread)),
    ]


def _kind_of(margin: int) -> OutcomeKind:
    if margin == 0:
        return OutcomeKind.DRAW
    return OutcomeKind.WIN if margin > 0 else OutcomeKind.LOSS


def _unplayed(
    opponent: int | None, kind: OutcomeKind, spread: int | None, round_number: int, scoring: Scoring
) -> Outcome:
    if spread is None:
        spread = {
            OutcomeKind.BYE: scoring.bye_spread if scoring.bye_counts_as == OutcomeKind.WIN else 0,
            OutcomeKind.FORFEIT_WIN: scoring.forfeit_spread,
            OutcomeKind.FORFEIT: -scoring.forfeit_spread,
            OutcomeKind.ABSENT: 0,
        }[kind]
    return Outcome(opponent, kind, False, None, None, scoring.capped(spread, round_number))
