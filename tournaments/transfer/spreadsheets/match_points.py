"""Tells the points that a club awards for a win, such as 3 and 1, from the scores of the game."""

import re
from collections.abc import Collection, Sequence
from statistics import median

from tournaments.transfer.spreadsheets.headers import words_of

_SCORES = ("score", "score2", "winner_score", "loser_score")
# The words by which a pair of columns goes together, as "Points 1" and "Points 2" do.
_KINDS = ({"points", "pts"}, {"score", "scores"}, {"total"})
MOST_FOR_A_WIN = 9


def match_point_columns(
    titles: Sequence[str], meanings: Sequence[str], rows: Sequence[Sequence[str]]
) -> set[int]:
    """Find the columns of one kind of title that hold single digits, while others hold the scores."""
    scores = {column for column, field in enumerate(meanings) if field in _SCORES}
    for kind in _KINDS:
        points = {column for column in scores if kind & {*words_of(titles[column])}}
        if 0 < _usual_figure(rows, points) <= MOST_FOR_A_WIN < _usual_figure(rows, scores - points):
            return points
    return set()


def _usual_figure(rows: Sequence[Sequence[str]], columns: Collection[int]) -> float:
    """Return the median of the figures other than 0, which a row of totals does not move."""
    cells = (row[column] for row in rows for column in columns if column < len(row))
    return median([int(found[0]) for cell in cells if (found := re.search(r"[1-9][0-9]{0,3}", cell))] or [0])
