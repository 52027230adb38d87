"""Follows the lead through a game's moves, and finds where the game turned."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from games.engine.moves import WordMove
from games.engine.replay import MadeMove
from games.engine.rules import Rules
from games.engine.scoring import word_points
from games.lexicon import Lexicon


class Moment(NamedTuple):
    """A's lead after the game's first `step` moves. It is negative while B is ahead.

    A last moment with no `step` is the score that counts, where that is not what the moves give.
    """

    step: int | None
    lead: int


class TurnKind(StrEnum):
    OVERTOOK = "overtook"
    PULLED_AWAY = "pulled-away"
    LEVELLED = "levelled"
    AFTER_PLAY = "after-play"


class TurningPoint(NamedTuple):
    kind: TurnKind
    moment: Moment


def leads(made: Sequence[MadeMove], margin: int, rules: Rules, lexicon: Lexicon) -> list[Moment]:
    """Give the lead at the start, after each word, and then A's `margin` if the moves do not end on it."""
    points = cache(lambda word: word_points(word, rules, lexicon))
    moments = [Moment(0, 0)]
    for step, (_before, move, after) in enumerate(made, 1):
        if isinstance(move, WordMove):
            a, b = (sum(map(points, hand.words)) for hand in after.hands)
            moments.append(Moment(step, a - b))
    return moments if moments[-1].lead == margin else [*moments, Moment(None, margin)]


def turning_point(moments: Sequence[Moment]) -> TurningPoint | None:
    """Find the moment at which the winner went ahead for good, or at which a draw became level.

    For a winner who was never behind after the game's first quarter, it is the move that then gained them
    most. A game that was always level has none.
    """
    sign, moves = _sign(moments[-1].lead), list(pairwise(moments))
    changes = [place for place, (before, _after) in enumerate(moves) if _sign(before.lead) != sign]
    if not changes:
        return None
    decisive = moves[changes[-1]][1]
    if decisive.step is None:
        return TurningPoint(TurnKind.AFTER_PLAY, decisive)
    if not sign:
        return TurningPoint(TurnKind.LEVELLED, decisive)
    if any(sign * one.lead < 0 for one in moments[len(moments) // 4 :]):
        return TurningPoint(TurnKind.OVERTOOK, decisive)
    played = (move for move in moves[changes[-1] :] if move[1].step)
    _before, best = max(played, key=lambda move: sign * (move[1].lead - move[0].lead))
    return TurningPoint(TurnKind.PULLED_AWAY, best)


def _sign(lead: int) -> int:
    return (lead > 0) - (lead < 0)
