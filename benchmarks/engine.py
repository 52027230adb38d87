"""The rules engine and the solver, with the dictionary loaded.

python -m benchmarks.engine
"""

import timeit
from collections import Counter
from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median
from string import ascii_uppercase

from games.engine import Rules, check_text, legal_plays, parse_rules, simulate_game, write_sheet
from games.lexicon import french

RACKS = 30


def milliseconds(work: Callable[[], object]) -> float:
    return 1000 * median(timeit.repeat(work, number=1, repeat=7))


def scan(rack: str, words: list[str]) -> set[str]:
    """Find a rack's words by going through the whole dictionary, as the baseline for the solver.

    To be fair, most words are dropped on their set of letters, before any counting.
    """
    letters, tiles = set(rack), Counter(rack)
    return {word for word in words if letters.issuperset(word) and not Counter(word) - tiles}


def main() -> None:
    lexicon, random, rules = french(), Random(1), parse_rules("festival")
    games = (simulate_game(rules, lexicon, random, (0.5, 0.5)) for _ in range(200))
    sheet = next(game for game in games if len(game.moves) >= 200)
    taken = milliseconds(partial(check_text, write_sheet(sheet)))
    print(f"Recheck {len(sheet.moves)} moves: {taken:.1f} ms")

    bag, words = list(Counter(Rules().bag).elements()), lexicon.made_from("", ascii_uppercase * 9)
    racks = ["".join(random.sample(bag, random.randint(4, 10))) for _ in range(RACKS)]

    print(f"Words: {len(words)}")

    def solve(rack: str) -> set[str]:
        return {word for _base, word in legal_plays((), rack, Rules(), lexicon)}

    assert all(solve(rack) == scan(rack, words) for rack in racks)
    solver = sum(milliseconds(partial(solve, rack)) for rack in racks) / RACKS
    scanner = sum(milliseconds(partial(scan, rack, words)) for rack in racks) / RACKS
    print(f"4 to 10 letters: solver {solver:.2f} ms, scan {scanner:.1f} ms, {scanner / solver:.0f} times")
    print(f"A rack of 60 letters: {milliseconds(partial(solve, ''.join(random.sample(bag, 60)))):.0f} ms")


if __name__ == "__main__":
    main()
