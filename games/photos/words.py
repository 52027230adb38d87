"""Uses the dictionary to decide whether to trust a reading, and what else to offer. The reading is kept."""

import numpy as np

from games.lexicon import Lexicon
from games.photos.alphabets import LETTERS
from games.photos.pixels import Pixels

_SURE_LETTER = 0.98
_SURE_DIGIT = 0.97
# Another word need only be this likely, next to the reading, to cast a doubt on it.
_RIVAL_ODDS = 0.001
_SPELLINGS_TRIED = 2000
_OFFERED = 3


def is_sure_total(chances: Pixels) -> bool:
    return bool(chances.max(axis=1).min() >= _SURE_DIGIT)


def weigh_word(chances: Pixels, lexicon: Lexicon) -> tuple[bool, tuple[str, ...]]:
    """Return whether the reading is sure, and the likeliest other words.

    A reading that is not in the dictionary is never sure, since a misreading would then accuse a player.
    """
    word = LETTERS.spell(chances)
    rivals = [(other, odds) for other, odds in _spellings(chances) if other != word and other in lexicon]
    is_clear = chances.max(axis=1).min() >= _SURE_LETTER and sum(odds for _, odds in rivals) < _RIVAL_ODDS
    return bool(is_clear) and word in lexicon, tuple(other for other, _odds in rivals[:_OFFERED])


def _spellings(chances: Pixels) -> list[tuple[str, float]]:
    """The likeliest spellings in order, each with its odds against the first."""
    alphabet = np.frombuffer(LETTERS.symbols.encode(), np.uint8)
    spellings, odds = np.zeros((1, 0), np.uint8), np.ones(1)
    for box in chances:
        longer = np.outer(odds, box / box.max()).ravel()
        kept = np.argpartition(-longer, min(_SPELLINGS_TRIED, len(longer) - 1))[:_SPELLINGS_TRIED]
        kept = kept[np.argsort(-longer[kept])]
        starts, letters = np.divmod(kept, len(alphabet))
        spellings, odds = np.column_stack([spellings[starts], alphabet[letters]]), longer[kept]
    words = spellings.view(f"S{len(chances)}").ravel().astype(str)
    return list(zip(words.tolist(), odds.tolist(), strict=True))
