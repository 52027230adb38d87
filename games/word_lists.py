"""The dictionary in force, from the default one and an organiser's lists."""

import zlib
from functools import lru_cache

from games.lexicon import Lexicon, french
from games.models import WordList


def lexicon_with(
    word_list_id: int | None, replaces: bool, accepted: tuple[str, ...], refused: tuple[str, ...]
) -> Lexicon:
    # Cached by digest, since after a restore the same id may be another list.
    digests = (
        WordList.objects.filter(pk=word_list_id).values_list("digest", flat=True) if word_list_id else []
    )
    return _lexicon(next(iter(digests), ""), replaces, accepted, refused)


@lru_cache(maxsize=8)
def _lexicon(digest: str, replaces: bool, accepted: tuple[str, ...], refused: tuple[str, ...]) -> Lexicon:
    if not (digest or accepted or refused):
        return french()
    words = _words(digest) if digest else None
    return french().customised(
        words=words, replaces=replaces and bool(digest), accepted=accepted, refused=refused
    )


@lru_cache(maxsize=2)
def _words(digest: str) -> frozenset[str]:
    compressed = WordList.objects.filter(digest=digest).values_list("compressed_words", flat=True)[0]
    return frozenset(zlib.decompress(compressed).decode().split())
