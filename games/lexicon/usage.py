"""Which words are everyday ones, and which are rude. Neither changes what may be played."""

import gzip
from collections.abc import Iterable, Mapping
from functools import cache

from games.lexicon.grammar import Reading
from games.lexicon.table import DATA
from games.lexicon.text import as_tiles

EVERYDAY_WORDS = DATA / "everyday.txt.gz"
RUDE_WORDS = DATA / "rude.txt"


@cache
def everyday_ranks() -> Mapping[str, int]:
    """Give each everyday word's rank, from 0 for the commonest."""
    words = gzip.decompress(EVERYDAY_WORDS.read_bytes()).decode().split()
    return {word: rank for rank, word in enumerate(words)}


def is_rude(word: str, readings: Iterable[Reading]) -> bool:
    """Tell whether a word can be read as an obscenity or a slur, even if it also has a harmless sense."""
    lemmas, spellings = _rude()
    return word in spellings or any(reading.lemma in lemmas for reading in readings)


@cache
def _rude() -> tuple[frozenset[str], frozenset[str]]:
    """Give the rude lemmas, then their spellings and plurals, for the words that have no known grammar."""
    lines = RUDE_WORDS.read_text(encoding="utf-8").splitlines()
    lemmas = frozenset(lemma for line in lines if not line.startswith("#") for lemma in line.split())
    return lemmas, frozenset(as_tiles(lemma) + ending for lemma in lemmas for ending in ("", "S"))
