"""Works out what one event's games say of its players' strengths. A player is an index into the lists.

Every sum is an `fsum`, which is exact, so the order of the games cannot change a figure.
"""

from collections import Counter
from collections.abc import Sequence
from math import fsum, sqrt
from operator import sub

from .parameters import POINTS_PER_STRENGTH

SETTLED_WITHIN = 0.5 / POINTS_PER_STRENGTH
MOST_PASSES = 200

# For each player, the opponent of each game.
Opponents = Sequence[Sequence[int]]


def likeliest_moves(
    opponents: Opponents, surprises: Sequence[float], variances: Sequence[float]
) -> list[float]:
    """Return how far each player's strength should move, given how much their results surprised.

    All are solved together, since a result is worth more if the opponent proves strong.
    """
    gains = [1 / (1 / variance + len(met)) for variance, met in zip(variances, opponents, strict=True)]
    players = list(zip(gains, surprises, opponents, strict=True))
    # Jacobi's passes alone crawl when newcomers play many games. This is the best momentum for the slowest.
    slowest = max(gain * len(met) for gain, _, met in players)
    momentum = 2 / (1 + sqrt(1 - slowest**2))
    earlier, moves = [0.0] * len(players), [gain * surprise for gain, surprise, _ in players]
    for _ in range(MOST_PASSES):
        move_of = moves.__getitem__
        later = [
            old + momentum * (gain * (surprise + fsum(map(move_of, met))) - old)
            for old, (gain, surprise, met) in zip(earlier, players, strict=True)
        ]
        earlier, moves = moves, later
        if max(map(abs, map(sub, moves, earlier))) * slowest < SETTLED_WITHIN * (1 - slowest):
            break
    return moves


def narrowed_variances(opponents: Opponents, variances: Sequence[float]) -> list[float]:
    """Return each player's variance after the event.

    A game narrows it less if the opponent is uncertain, and less again with each rematch.
    """
    taught_by = [1 / (1 + variance) for variance in variances].__getitem__
    narrowed = []
    for variance, met in zip(variances, opponents, strict=True):
        if len(set(met)) == len(met):
            learnt = fsum(map(taught_by, met))
        else:
            learnt = fsum([games / (1 + games * variances[other]) for other, games in Counter(met).items()])
        narrowed.append(1 / (1 / variance + learnt))
    return narrowed
