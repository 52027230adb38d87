"""Who wins a match of the finals, from its games. A side is 0 for the higher seed, and 1 for the other."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple


class MatchFormat(StrEnum):
    ONE_GAME = "one-game"
    AGGREGATE = "aggregate"
    BEST_OF_THREE = "best-of-three"


MOST_GAMES = {MatchFormat.ONE_GAME: 1, MatchFormat.AGGREGATE: 2, MatchFormat.BEST_OF_THREE: 3}


class WonOn(StrEnum):
    GAMES = "games"
    POINTS = "points"
    FORFEIT = "forfeit"
    SEEDING = "seeding"


class MatchGame(NamedTuple):
    """One game of a match.

    `margin` is positive if side 0 won, and 0 for a draw or a double forfeit. A forfeit has no `score`.
    """

    margin: int
    score: tuple[int, int] | None


class MatchScore(NamedTuple):
    """Where a match stands, with its `winner` once it is decided. A draw is half a win for each side."""

    wins: tuple[float, float] = (0, 0)
    points: tuple[int, int] = (0, 0)
    winner: int | None = None
    won_on: WonOn | None = None


def match_score(format_: MatchFormat, games: Sequence[MatchGame]) -> MatchScore:
    """Add up the games that have a result, in the order played. Those after the deciding one do not count."""
    score, length = MatchScore(), MOST_GAMES[format_]
    for number, game in enumerate(games[:length], 1):
        score = _decided(format_, _added(score, game), game, length - number)
        if score.winner is not None:
            break
    return score


def cut_short(format_: MatchFormat, score: MatchScore, has_left: Sequence[bool]) -> MatchScore:
    """End a match where it stands. A side that alone has left forfeits it, or else whoever leads wins."""
    if score.winner is not None:
        return score
    if lead := has_left[1] - has_left[0]:
        return _won(score, lead, WonOn.FORFEIT)
    return _decided(format_, score, MatchGame(0, None), games_left=0)


def _added(score: MatchScore, game: MatchGame) -> MatchScore:
    share = 0.5 if game.score and not game.margin else 0
    first, second = game.score or (0, 0)
    return MatchScore(
        (score.wins[0] + (game.margin > 0) + share, score.wins[1] + (game.margin < 0) + share),
        (score.points[0] + first, score.points[1] + second),
    )


def _decided(format_: MatchFormat, score: MatchScore, last: MatchGame, games_left: int) -> MatchScore:
    is_on_aggregate = format_ == MatchFormat.AGGREGATE
    # A forfeit adds no points, so a leader could otherwise win by staying away.
    if is_on_aggregate and last.margin and not last.score:
        return _won(score, last.margin, WonOn.FORFEIT)
    if not is_on_aggregate and abs(lead := score.wins[0] - score.wins[1]) > games_left:
        return _won(score, lead, WonOn.GAMES)
    if games_left:
        return score
    lead = score.points[0] - score.points[1]
    return _won(score, lead, WonOn.POINTS if lead else WonOn.SEEDING)


def _won(score: MatchScore, lead: float, won_on: WonOn) -> MatchScore:
    return score._replace(winner=int(lead < 0), won_on=won_on)
