"""The file of words and their readings: one word a line, such as "PORTE\tnfs-porte c---porter"."""

import gzip
from collections.abc import Iterable, Mapping
from pathlib import Path

from games.lexicon.grammar import PartOfSpeech, Reading

DATA = Path(__file__).parent / "data"
FRENCH_TABLE = DATA / "french.tsv.gz"

_PARTS = {part.value: part for part in PartOfSpeech}


class Grammar:
    """Readings stay as text until they are asked for, so that the table loads quickly."""

    def __init__(self, path: Path) -> None:
        with gzip.open(path, "rt", encoding="utf-8") as file:
            cells = iter(file.read().replace("\t", "\n").splitlines())
        self.entries = dict(zip(cells, cells, strict=True))

    def readings(self, word: str) -> tuple[Reading, ...]:
        return tuple(map(_decode, self.entries.get(word, "").split()))

    def only_conjugated(self, word: str) -> bool:
        """Whether the word can only be a conjugated verb. Such readings come last, so the first one tells."""
        return self.entries.get(word, "").startswith(PartOfSpeech.CONJUGATED)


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
