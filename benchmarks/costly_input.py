"""The costliest input within the limits: CPU time, and the peak of traced memory.

python -m benchmarks.costly_input
"""

import json
import os
import time
import tracemalloc
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from random import Random

from games.engine import Rules, analyse, check, check_text, parse_rules, read_sheet
from games.engine.notation import MAX_BYTES, MAX_MOVES
from games.files.limits import WORD_LISTS
from games.files.problems import RejectedFile
from games.lexicon import SortedWords, WordSet, french, warm_up
from games.lexicon.word_lists import read_word_list
from tests.transfer.workbooks import xlsx
from tournaments.transfer.spreadsheets.entry_lists import find_entry_list, read_entry_list

TILES = "".join(Counter(Rules().bag).elements())
FULL_SHEET = """score: 237-34
board A: OLIVE, PRUNE, JARDINS, TRACE, MAISON, BUTS, CHIEN, WALIXE
rack A: ESR
board B: KILO, MER, FEU
"""


def longest_valid_sheet() -> str:
    """Return a sheet of 2,000 moves, in which both sides draw until the bag is empty, then pass."""
    bag = Random(1).sample(TILES, len(TILES))
    draws = ["".join(bag[:6]), "".join(bag[6:12]), *bag[12:]]
    turns = [f"draw {letters}" for letters in draws] + ["pass"] * (MAX_MOVES - len(draws) - 1)
    first, *others = (f"{side} {move}" for side, move in zip(cycle("AB"), turns))
    # The other passes are implied. Without this one, B's draw would be a deal made early.
    return _sheet([first, "A pass", *others])


def costliest_sheet() -> str:
    """Return a sheet of 2,000 valid moves in which no rack comes twice, to defeat the analysis's cache.

    Each side lays seven words, then swaps at every turn.
    """
    random, bag, moves = Random(1), list(TILES), []
    racks: dict[str, list[str]] = {"A": [], "B": []}

    def draw(side: str, letters: str) -> None:
        for letter in letters:
            racks[side].append(bag.pop(bag.index(letter)))
        moves.append(f"{side} draw {letters}")

    boards = {"A": "RAT SEL MER ANE ILE OIE RUE", "B": "SAC TIR NET MAL PIN DOS EAU"}
    to_lay = {side: words.split() for side, words in boards.items()}
    for side in "AB":
        draw(side, "".join(to_lay[side][:2]))
        moves.append(f"{side} pass")
    for side, letter in zip(cycle("AB"), _interleaved("".join(to_lay[side][2:]) for side in "AB")):
        draw(side, letter)
    for side in "AB":
        draw(side, "E")
        for word in to_lay[side]:
            moves.append(f"{side} play {word}")
            for letter in word:
                racks[side].remove(letter)
            draw(side, random.choice(bag))
    for side in islice(cycle("AB"), MAX_MOVES - len(moves)):
        random.shuffle(racks[side])
        random.shuffle(bag)
        racks[side][:3], bag[:3] = bag[:3], racks[side][:3]
        moves.append(f"{side} swap {''.join(bag[:3])} > {''.join(racks[side][:3])}")
    return _sheet(moves, "63-63")


def _interleaved(texts: Iterator[str]) -> str:
    return "".join(map("".join, zip(*texts, strict=True)))


def _sheet(moves: list[str], score: str = "0-0") -> str:
    return "\n".join([f"score: {score}", "end: time", "moves:", *moves, ""])


def large_word_list(count: int = 420_000) -> bytes:
    """The default dictionary's words, and made-up ones up to `count`, one a line."""
    random, words = Random(1), set(french().made_from("", TILES * 9)[:count])
    while len(words) < count:
        words.add("".join(random.choices(TILES, k=random.randint(7, 9))))
    return "\n".join(sorted(words)).encode()


def _densest_list(separator: str) -> bytes:
    """20 MB of words of five letters, in no order."""
    count = WORD_LISTS.most_bytes // 6
    to_letters = bytes(65 + byte % 26 for byte in range(256))
    data = bytearray(Random(1).randbytes(6 * count).translate(to_letters))
    data[5::6] = separator.encode() * count
    return bytes(data)


def _import(data: bytes) -> None:
    with suppress(RejectedFile):
        read_entry_list(find_entry_list(data))


def _check_with_stored_list(compressed: bytes) -> None:
    words = WordSet(lambda: SortedWords(zlib.decompress(compressed)))
    check(read_sheet(FULL_SHEET), parse_rules("festival"), french().customised(words=words, replaces=True))


def _cpu_seconds() -> float:
    spent = os.times()
    return time.process_time() + spent.children_user + spent.children_system


def measure(title: str, work: Callable[[], object], *, with_memory: bool = False) -> None:
    started = _cpu_seconds()
    work()
    figures = f"{_cpu_seconds() - started:.2f} s"
    if with_memory:
        tracemalloc.start()
        work()
        figures += f", {tracemalloc.get_traced_memory()[1] / 2**20:.0f} MB"
        tracemalloc.stop()
    print(f"{title}: {figures}", flush=True)


def main() -> None:
    measure("Warm the default dictionary up", warm_up)
    stored = zlib.compress(large_word_list())
    measure(
        "First check with 420,000 stored words", partial(_check_with_stored_list, stored), with_memory=True
    )

    rules = parse_rules("festival, new-root")
    for title, text in (("drawing and passing", longest_valid_sheet()), ("swapping", costliest_sheet())):
        measure(f"Analyse 2,000 moves of {title}", partial(analyse, read_sheet(text), rules, french()))
    for title, joint in (("one row of 16,000 words", ">"), ("16,000 rows", ",")):
        text = "board A:" + joint.join(["XXX"] * (MAX_BYTES // 4 - 4))
        size = len(json.dumps(check_text(text).to_json()))
        measure(f"Check {title}, for a report of {size // 1000} kB", partial(check_text, text))

    long_text = "é" * 30_000
    shared = {(row, column): long_text for row in range(1, 301) for column in range(1, 11)}
    measure("Refuse 3,000 cells of 30,000 letters", partial(_import, xlsx(List=shared)))
    stray = {(1, 1): "Nom", (2, 1): "Odile", (1_048_576, 16_384): "x"}
    measure("Refuse a list with a stray cell at XFD1048576", partial(_import, xlsx(List=stray)))

    measure("Read a list of 20 MB", partial(read_word_list, _densest_list("\n")), with_memory=True)


if __name__ == "__main__":
    main()
