"""The chance of each symbol in each box of a row."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from games.photos.alphabets import Alphabet
from games.photos.network import FRAME_WIDTH, HEIGHT, frames_of
from games.photos.pixels import Pixels


class StripStyle(NamedTuple):
    """How a row is drawn for the network: the strip's width, and the darkness of its paper and ink.

    The network reads best what it learnt from: long lines, on paper that is not quite white.
    """

    width: int
    paper: float
    ink: float


_FIRST_LOOK = StripStyle(256, 0.15, 0.8)
_SECOND_LOOK = StripStyle(320, 0.2, 0.75)
_CLEAR_AT_FIRST_LOOK = 0.99

_SLOT_WIDTH = 3 * FRAME_WIDTH
_CHARACTER_HEIGHT = 20
_THINNING = 1.6  # A power, which fades the blur around a stroke and so opens loops.
_LEAST_CHANCE = 1e-5
_FREQUENCY_POWER = 0.3


def recognise(characters: Sequence[Pixels], alphabet: Alphabet) -> Pixels:
    """Return the chances as a matrix: a row for each character, and a column for each symbol."""
    chances = _look(characters, alphabet, _FIRST_LOOK)
    if chances.max(axis=1).min() < _CLEAR_AT_FIRST_LOOK:
        chances = np.sqrt(chances * _look(characters, alphabet, _SECOND_LOOK))
    return _normalised(chances * np.power(alphabet.frequencies, _FREQUENCY_POWER))


def _look(characters: Sequence[Pixels], alphabet: Alphabet, style: StripStyle) -> Pixels:
    """Draw the characters on one strip, run the network, and return each character's chances.

    Each character has a slot of its own, so the frames that it falls in are known, and none is lost.
    """
    strip = np.zeros((HEIGHT, style.width), np.float32)
    for place, character in enumerate(map(_fitted, characters)):
        height, width = character.shape
        top, left = (HEIGHT - height) // 2, FRAME_WIDTH + place * _SLOT_WIDTH + (_SLOT_WIDTH - width) // 2
        strip[top : top + height, left : left + width] = character
    frames = frames_of(style.paper + (style.ink - style.paper) * strip)
    in_slots = frames[1 : 1 + len(characters) * _SLOT_WIDTH // FRAME_WIDTH] @ alphabet.folding
    chances = in_slots.reshape(len(characters), -1, len(alphabet.symbols)).sum(axis=1)
    # What the network took for no symbol at all, such as a blot, is doubt spread over them all.
    unexplained = np.maximum(0.5 - chances.sum(axis=1, keepdims=True), 0)
    return _normalised(chances + unexplained / len(alphabet.symbols) + _LEAST_CHANCE)


def _fitted(character: Pixels) -> Pixels:
    height, width = character.shape
    scale = _CHARACTER_HEIGHT / max(height, 0.6 * width)
    size = max(2, min(_SLOT_WIDTH - 2, round(width * scale))), max(2, round(height * scale))
    return cv2.resize(
        character**_THINNING, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    )


def _normalised(weights: Pixels) -> Pixels:
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))
