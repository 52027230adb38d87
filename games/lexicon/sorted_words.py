"""Holds many words as one sorted text, which takes a tenth of a set's memory and loads at once."""

import heapq
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Set
from io import BytesIO
from itertools import groupby, islice

_BLOCK_BYTES = 512
_SORTED_AT_ONCE = 50_000


class SortedWords(Set[str]):
    """A set of playable words. `text` holds them in alphabetical order, one a line, with no final newline."""

    def __init__(self, text: bytes) -> None:
        self.text = text
        self._count = text.count(b"\n") + 1 if text else 0
        self._block_starts = [0]
        while start := text.find(b"\n", self._block_starts[-1] + _BLOCK_BYTES) + 1:
            self._block_starts.append(start)
        self._first_words = [text[start : start + 16].partition(b"\n")[0] for start in self._block_starts]
        self._block_starts.append(len(text))

    @classmethod
    def of(cls, words: Iterable[str]) -> "SortedWords":
        """Sort playable words a part at a time, so that they are never all objects at once."""
        unsorted, parts, merged = iter(words), [], BytesIO()
        while part := sorted(islice(unsorted, _SORTED_AT_ONCE)):
            parts.append(BytesIO("\n".join([*part, ""]).encode("ascii")))
        merged.writelines(line for line, _repeats in groupby(heapq.merge(*parts)))
        merged.truncate(max(merged.tell() - 1, 0))
        return cls(merged.getvalue())

    def __contains__(self, word: object) -> bool:
        if not (isinstance(word, str) and word.isalpha()):
            return False
        wanted = word.encode()
        after = bisect_right(self._first_words, wanted, 1)
        block = self.text[self._block_starts[after - 1] : self._block_starts[after]]
        return b"\n%s\n" % wanted in b"\n%s\n" % block

    def __iter__(self) -> Iterator[str]:
        return (line.rstrip().decode() for line in BytesIO(self.text))

    def __len__(self) -> int:
        return self._count

    @classmethod
    def _from_iterable(cls, words: Iterable[object]) -> frozenset[object]:  # type: ignore[override]
        """Build the result of `-`, `&` and `|`, as a plain set."""
        return frozenset(words)
