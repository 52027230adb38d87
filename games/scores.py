"""A score is a pair of totals, A's first."""

from games.engine import SIDES, Side

Score = tuple[int, int]
HIGHEST_SCORE = 999


def winner_of(score: Score) -> Side | None:
    return None if score[0] == score[1] else SIDES[score[0] < score[1]]


def plus(score: Score, *changes: Score) -> Score:
    a, b = map(sum, zip(score, *changes, strict=True))
    return a, b


def minus(score: Score, other: Score) -> Score:
    return score[0] - other[0], score[1] - other[1]


def floored(score: Score) -> Score:
    return max(score[0], 0), max(score[1], 0)
