"""Reads and writes the dictionary's file, where a line is a word and its readings: "PORTE\tnfs-porte"."""

import gzip
import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path

from games.lexicon.grammar import PartOfSpeech, Reading

DATA = Path(__file__).parent / "data"
FRENCH_TABLE = DATA / "french.tsv.gz"

_BLOCK_BYTES = 512
_WORD = re.compile(rb"\n(\w+)")
_PARTS = {part.value: part for part in PartOfSpeech}


class Grammar(Collection[str]):
    """The words of the dictionary's file, with their readings.

    The file's sorted text is searched as it is, since a dict would take 30 MB more in each process.
    """

    def __init__(self, path: Path) -> None:
        self._text = b"\n" + gzip.decompress(path.read_bytes())
        self._count = self._text.count(b"\t")
        # A block starts at the newline before its first word.
        self._block_starts = [0]
        while (start := self._text.find(b"\n", self._block_starts[-1] + _BLOCK_BYTES, -1)) > 0:
            self._block_starts.append(start)
        self._first_words = [self._text[at : self._text.index(b"\t", at) + 1] for at in self._block_starts]
        self._block_starts.append(len(self._text))

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._place_of_readings(word) > 0

    def __iter__(self) -> Iterator[str]:
        return (found[1].decode() for found in _WORD.finditer(self._text))

    def __len__(self) -> int:
        return self._count

    def readings(self, word: str) -> tuple[Reading, ...]:
        return tuple(map(_decode, self._encoded_readings(word).split()))

    def only_conjugated(self, word: str) -> bool:
        """Tell whether a word can only be a conjugated verb. Such readings come last, so the first tells."""
        return self._encoded_readings(word).startswith(PartOfSpeech.CONJUGATED)

    def _encoded_readings(self, word: str) -> str:
        start = self._place_of_readings(word)
        return self._text[start : self._text.index(b"\n", start)].decode() if start else ""

    def _place_of_readings(self, word: str) -> int:
        """Return where the word's readings start in the text, or 0 if it is not there."""
        if not word.isalpha():
            return 0
        wanted = b"\n%s\t" % word.encode()
        after = bisect_right(self._first_words, wanted, 1)
        line = self._text.find(wanted, self._block_starts[after - 1], self._block_starts[after])
        return line + len(wanted) if line >= 0 else 0


def write_table(table: Mapping[str, Iterable[Reading]], path: Path) -> None:
    lines = (
        f"{word}\t{' '.join(map(_encode, sorted(readings, key=lambda r: (r.conjugated, r))))}\n"
        for word, readings in sorted(table.items())
    )
    # With no date inside, the same source always gives the same file.
    path.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))


def _encode(reading: Reading) -> str:
    lemma, part, gender, number, feminised = reading
    return f"{part}{gender or '-'}{number or '-'}{'+' if feminised else '-'}{lemma}"


def _decode(text: str) -> Reading:
    return Reading(text[4:], _PARTS[text[0]], text[1].strip("-"), text[2].strip("-"), text[3] == "+")
