"""The dictionary in force, from the default one and an organiser's lists."""

import zlib
from functools import lru_cache, partial

from games.lexicon import Lexicon, SortedWords, WordSet, french
from games.models import WordList


def lexicon_with(
    word_list_id: int | None, replaces: bool, accepted: tuple[str, ...], refused: tuple[str, ...]
) -> Lexicon:
    """Return the default dictionary, with an organiser's stored list and accepted and refused words.

    The stored list is read only once a word is looked up in it.
    """
    # Cached by digest, since after a restore the same id may be another list.
    digests = (
        WordList.objects.filter(pk=word_list_id).values_list("digest", flat=True) if word_list_id else []
    )
    return _lexicon(next(iter(digests), ""), replaces, accepted, refused)


@lru_cache(maxsize=8)
def _lexicon(digest: str, replaces: bool, accepted: tuple[str, ...], refused: tuple[str, ...]) -> Lexicon:
    if not (digest or accepted or refused):
        return french()
    words = _word_set(digest) if digest else None
    return french().customised(words=words, replaces=replaces, accepted=accepted, refused=refused)


@lru_cache(maxsize=4)
def _word_set(digest: str) -> WordSet:
    return WordSet(partial(_stored_words, digest))


def _stored_words(digest: str) -> SortedWords:
    compressed = WordList.objects.filter(digest=digest).values_list("compressed_words", flat=True)[0]
    return SortedWords(zlib.decompress(compressed))
