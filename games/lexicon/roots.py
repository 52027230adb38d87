"""Whether two words share a root."""

from collections.abc import Sequence

from games.lexicon.grammar import Reading


def same_root(old: Sequence[Reading], new: Sequence[Reading]) -> bool:
    lemmas = {reading.lemma for reading in old}
    return bool(new) and all(reading.lemma in lemmas for reading in new)
