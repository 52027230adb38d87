"""What the pen left on a straightened page: characters in their boxes, strikes and ticks."""

from dataclasses import dataclass

import cv2
import numpy as np

from games.photos.grid import printed_lines
from games.photos.layout import BOARDS, BOX, TOTALS, Area, boxes_of
from games.photos.pixels import PER_MM, Pixels, crop, pixels

_FAINTEST_STROKE = 0.09
_FAINTEST_INK = 0.06
_FAINTEST_FRAME = 0.02
_GRAIN_TILES = 6, 9
_LINE_BAND = np.ones((7, 7), np.uint8)
_OVERFLOW_MM = 2.5
_BOX_RIM_MM = 1.5
_SMALLEST_CHARACTER_MM = 2
_SPECK_MM2 = 0.25
_SHORTEST_STRIKE_MM = 1.9 * BOX
_TICK_RIM_MM = 1.2
_SMALLEST_TICK_MM2 = 0.8


@dataclass(frozen=True)
class Writing:
    """The characters in a row or a total.

    `is_tidy` is false if a box was skipped, or holds a stray mark or a long stroke.
    """

    characters: list[Pixels]
    is_struck: bool
    is_tidy: bool
    ends_at_last_box: bool


class Ink:
    def __init__(self, darkness: Pixels) -> None:
        smooth = cv2.GaussianBlur(darkness, (0, 0), 0.8)
        band = cv2.dilate(printed_lines(), _LINE_BAND)
        grain, lines = _grain(smooth, band), band * _line_darkness(smooth)
        self._smooth = smooth
        self._darkness = np.maximum(darkness - lines, 0)
        # A stroke must be plain somewhere, and is then followed as it fades.
        self._is_plain = smooth - lines > np.maximum(_FAINTEST_STROKE, 6 * grain)
        self._is_ink = (smooth - lines > np.maximum(_FAINTEST_INK, 4 * grain)).astype(np.uint8)

    def writing_in(self, line: Area) -> Writing:
        found = [self._character_in(box) for box in boxes_of(line)]
        places = [place for place, character in enumerate(found) if _is_large_enough(character)]
        if not places:
            return Writing([], is_struck=False, is_tidy=True, ends_at_last_box=False)
        span = places[-1] + 1 - places[0]
        stroke = self._widest_stroke(line)
        has_stray = sum(character.size > 0 for character in found) > len(places)
        return Writing(
            [found[place] for place in places],
            is_struck=stroke >= max(_SHORTEST_STRIKE_MM, 0.6 * span * BOX),
            is_tidy=span == len(places) and stroke < _SHORTEST_STRIKE_MM and not has_stray,
            ends_at_last_box=places[-1] == len(found) - 1,
        )

    def _character_in(self, box: Area) -> Pixels:
        """Cut out the strokes that lie mostly in the box, with any part that overflows it."""
        around = box.grown(_OVERFLOW_MM)
        count, strokes = cv2.connectedComponents(crop(self._is_ink, around))

        def sizes(inset: float) -> Pixels:
            edge = pixels(inset)
            return np.bincount(strokes[edge : -edge or None, edge : -edge or None].ravel(), minlength=count)

        is_own = sizes(_OVERFLOW_MM) > sizes(0) / 2
        is_own &= sizes(_OVERFLOW_MM + _BOX_RIM_MM) > _SPECK_MM2 * PER_MM**2
        is_own &= np.bincount(strokes[crop(self._is_plain, around)], minlength=count) > 2
        is_own[0] = False
        own = is_own[strokes.astype(int)].astype(np.uint8)
        if not own.any():
            return np.zeros((0, 0), np.float32)
        character = crop(self._darkness, around) * cv2.dilate(own, np.ones((3, 3), np.uint8))
        # A dark pen blurs into a wide halo, which is no part of the character's size.
        peak = float(np.percentile(character[own > 0], 90))
        left, top, width, height = cv2.boundingRect((character > 0.35 * peak).astype(np.uint8))
        return np.asarray(np.minimum(character[top : top + height, left : left + width] / peak, 1))

    def _widest_stroke(self, line: Area) -> float:
        between_lines = Area(line.left, line.top + 1, line.width, line.height - 2)
        inside = crop(self._is_plain, between_lines).astype(np.uint8)
        # Erasing the printed lines may have cut a faint stroke where it crosses them.
        bridged = cv2.morphologyEx(inside, cv2.MORPH_CLOSE, np.ones((1, len(_LINE_BAND) + 2), np.uint8))
        bridged = bridged * (crop(self._smooth, between_lines) > _FAINTEST_STROKE)
        for edge in range(pixels(BOX), inside.shape[1], pixels(BOX)):
            crossing = slice(edge - pixels(0.8), edge + pixels(0.8))
            inside[:, crossing] = bridged[:, crossing]
        _count, _strokes, measures, _centres = cv2.connectedComponentsWithStats(inside)
        return float(measures[1:, cv2.CC_STAT_WIDTH].max(initial=0)) / PER_MM

    def is_marked(self, tick_box: Area) -> bool:
        return bool(
            crop(self._is_plain, tick_box.grown(-_TICK_RIM_MM)).sum() > _SMALLEST_TICK_MM2 * PER_MM**2
        )

    def is_printed(self, tick_box: Area) -> bool:
        """Whether the tick box's four sides show. On a sheet without tick boxes, ink there means nothing."""
        around, rim = crop(self._smooth, tick_box.grown(1)), pixels(2)
        sides = (np.rot90(around, turn)[:rim, rim:-rim] for turn in range(4))
        return all(np.percentile(side, 30, axis=1).max() > _FAINTEST_FRAME for side in sides)


def _grain(smooth: Pixels, band: Pixels) -> Pixels:
    """Measure how much the bare paper varies around each place. It varies more in a shadow."""

    def tiles(page: Pixels) -> list[Pixels]:
        rows, columns = _GRAIN_TILES
        return [
            tile for row in np.array_split(page[::2, ::2], rows) for tile in np.array_split(row, columns, 1)
        ]

    # Ink only darkens, so the lighter half of the paper shows the grain alone.
    halves = [
        np.percentile(tile[lines == 0], (16, 50))
        for tile, lines in zip(tiles(smooth), tiles(band), strict=True)
    ]
    return cv2.resize(np.diff(halves).reshape(_GRAIN_TILES).astype(np.float32), smooth.shape[::-1])


def _line_darkness(smooth: Pixels) -> Pixels:
    """How dark each side's printed lines are, which depends on the printer and on the focus."""
    peaks = cv2.dilate(smooth, np.ones((3, 3), np.uint8))
    darkness = np.zeros_like(smooth)
    for side, board in BOARDS.items():
        with_total = board._replace(height=TOTALS[side].bottom - board.top)
        on_lines = crop(peaks, board)[crop(printed_lines(), board) > 0]
        crop(darkness, with_total.grown(1))[:] = np.percentile(on_lines, 75)
    return darkness


def _is_large_enough(character: Pixels) -> bool:
    return int(max(character.shape)) >= pixels(_SMALLEST_CHARACTER_MM)
