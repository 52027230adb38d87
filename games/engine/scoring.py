"""What words and boards are worth."""

from collections.abc import Mapping
from functools import cache

from games.engine.board import Board, fits_a_line
from games.engine.findings import Side
from games.engine.report import ScoredRow
from games.engine.rules import BONUS_100, Rules
from games.lexicon import Lexicon
from games.lexicon.grammar import LONGEST_WORD, SHORTEST_WORD

BONUS = 100


def may_earn_bonus(word: str, rules: Rules) -> bool:
    return len(word) == LONGEST_WORD and BONUS_100 in rules.options


def plain_points(word: str) -> int:
    """Return a word's points with no bonus: its length squared, or 0 if it is too short or too long."""
    return len(word) ** 2 if fits_a_line(word) else 0


def word_points(word: str, rules: Rules, lexicon: Lexicon) -> int:
    if (
        may_earn_bonus(word, rules)
        and word in lexicon
        and any(r.is_base_form for r in lexicon.readings(word))
    ):
        return BONUS
    return plain_points(word)


def scored(boards: Mapping[Side, Board], rules: Rules, lexicon: Lexicon) -> dict[Side, tuple[ScoredRow, ...]]:
    return {
        side: tuple(
            ScoredRow(row.words, row.stolen, row.line, word_points(row.word, rules, lexicon)) for row in rows
        )
        for side, rows in boards.items()
    }


def totals(boards: Mapping[Side, tuple[ScoredRow, ...]]) -> tuple[int, int]:
    return sum(row.points for row in boards["A"]), sum(row.points for row in boards["B"])


def is_possible(score: tuple[int, int], rules: Rules, *, complete: bool) -> bool:
    """Whether some pair of boards gives these totals.

    A `complete` game must have one full board, and no game may have two.
    """
    tiles = [_fewest_tiles(rows, BONUS_100 in rules.options) for rows in range(rules.lines + 1)]
    first, second = ([(rows, by[total]) for rows, by in enumerate(tiles) if total in by] for total in score)
    return any(
        complete <= [rows_a, rows_b].count(rules.lines) <= 1 and tiles_a + tiles_b <= sum(rules.bag.values())
        for rows_a, tiles_a in first
        for rows_b, tiles_b in second
    )


@cache
def _fewest_tiles(rows: int, bonus: bool) -> dict[int, int]:
    """Map each total that this many rows can give to the fewest tiles that make it."""
    if not rows:
        return {0: 0}
    words = [(length**2, length) for length in range(SHORTEST_WORD, LONGEST_WORD + 1)]
    fewest: dict[int, int] = {}
    for points, length in words + [(BONUS, LONGEST_WORD)] * bonus:
        for total, tiles in _fewest_tiles(rows - 1, bonus).items():
            fewest[total + points] = min(tiles + length, fewest.get(total + points, tiles + length))
    return fewest
