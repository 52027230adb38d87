"""Finding the printed boxes again, since paper curls between the marks."""

from functools import cache

import cv2
import numpy as np

from games.engine.findings import Side
from games.photos.layout import BOARDS, PAGE, ROWS, TOTALS, Area, boxes_of, row_area
from games.photos.pixels import PER_MM, Pixels, crop, pixels

_COARSE = 3  # Pixels a millimetre, for the search.
_PATCH_MM = 20
_REACH_MM = 5  # Under half a box, or a patch would match the next line.
_STEP_MM = 12
_LONGER_THAN_A_LETTER = 11 * _COARSE
_WELL_FOUND = 0.95
_LEAST_LIKENESS = 0.2
_AGREEMENT_MM = 0.7
_POWERS = [(i, j) for i in range(5) for j in range(5 - i)]


def lines_of(side: Side) -> list[Area]:
    return [*(row_area(side, row) for row in range(ROWS)), TOTALS[side]]


@cache
def printed_lines() -> Pixels:
    """Return a mask of the page, which is 1 on the two pixels along each printed line of the boxes."""
    page = np.zeros((pixels(PAGE.height), pixels(PAGE.width)), np.float32)
    for box in (box for side in BOARDS for line in lines_of(side) for box in boxes_of(line)):
        crop(page, box.grown(1 / PER_MM))[:] = 1
        crop(page, box.grown(-1 / PER_MM))[:] = 0
    return page


def align(darkness: Pixels) -> tuple[Pixels, float]:
    """Warp the page so that its boxes lie where the layout has them.

    Also return the share of the grid that was found, on the board where less was found.
    """
    aligned, found = _align_once(darkness)
    if found < _WELL_FOUND:
        # The first pass may have brought boxes within reach that were too far to match.
        return max((aligned, found), _align_once(aligned), key=lambda attempt: attempt[1])
    return aligned, found


def _align_once(darkness: Pixels) -> tuple[Pixels, float]:
    coarse, wanted = _long_lines(_coarse(darkness)), _coarse(printed_lines())
    across, down = np.meshgrid(np.arange(PAGE.width) + 0.5, np.arange(PAGE.height) + 0.5)
    fields, shares = [], []
    for side, board in BOARDS.items():
        places, shifts, likeness = _measure_shifts(coarse, wanted, side)
        coefficients, agreeing = _fit(
            _terms(places[:, 0], places[:, 1], board), shifts, likeness > _LEAST_LIKENESS
        )
        # A polynomial runs wild beyond what it was fitted on.
        x = np.clip(across[::3, ::3] + 1, board.left, board.right)
        y = np.clip(down[::3, ::3] + 1, board.top, board.bottom + (TOTALS[side].top - board.bottom) * 2)
        fields.append(np.clip(_terms(x, y, board) @ coefficients, -_REACH_MM, _REACH_MM))
        shares.append(float(agreeing.mean()))
    toward_b = np.interp(across[::3, ::3], (BOARDS["A"].right + 12, BOARDS["B"].left - 2), (0, 1))[..., None]
    field = (fields[0] * (1 - toward_b) + fields[1] * toward_b) * PER_MM
    sources = cv2.resize(field.astype(np.float32), darkness.shape[::-1], interpolation=cv2.INTER_LINEAR)
    sources[..., 0] += np.arange(darkness.shape[1], dtype=np.float32)
    sources[..., 1] += np.arange(darkness.shape[0], dtype=np.float32)[:, None]
    return cv2.remap(darkness, sources[..., 0], sources[..., 1], cv2.INTER_CUBIC), min(shares)


def _coarse(page: Pixels) -> Pixels:
    small = cv2.resize(page, None, fx=_COARSE / PER_MM, fy=_COARSE / PER_MM, interpolation=cv2.INTER_AREA)
    return cv2.GaussianBlur(small, (0, 0), 0.8)


def _long_lines(page: Pixels) -> Pixels:
    """Keep only the page's long straight lines, as the letters' ink would outweigh the grey grid."""
    level = np.ones((1, _LONGER_THAN_A_LETTER), np.uint8)
    lines = np.maximum(*(cv2.morphologyEx(page, cv2.MORPH_OPEN, line) for line in (level, level.T)))
    return np.asarray(np.sqrt(np.maximum(lines, 0)))


def _measure_shifts(page: Pixels, wanted: Pixels, side: Side) -> tuple[Pixels, Pixels, Pixels]:
    """Match patches of a board with the layout.

    Return their places, their shifts and how well they matched.
    """
    board, total = BOARDS[side], TOTALS[side]
    places = [
        (x, y)
        for x in np.arange(board.left + 6, board.right, _STEP_MM)
        for y in np.arange(board.top + 6, board.bottom, _STEP_MM)
    ] + [(box.left + 6, total.top + 6) for box in boxes_of(total)]
    shifts, likeness = [], []
    for x, y in places:
        patch = Area(x, y, 0, 0).grown(_PATCH_MM / 2)
        around = crop(page, patch.grown(_REACH_MM), _COARSE)
        scores = cv2.matchTemplate(around, crop(wanted, patch, _COARSE), cv2.TM_CCOEFF_NORMED)
        _worst, best, _worst_at, (column, row) = cv2.minMaxLoc(scores)
        shifts.append((_summit(scores[row], column), _summit(scores[:, column], row)))
        likeness.append(best)
    return np.array(places), np.array(shifts) / _COARSE - _REACH_MM, np.array(likeness)


def _summit(scores: Pixels, place: int) -> float:
    """Refine the best score's place to a fraction of a pixel, by a parabola through it and its neighbours."""
    if not 0 < place < len(scores) - 1:
        return place
    before, best, after = scores[place - 1 : place + 2]
    return float(place + (after - before) / (2 * (2 * best - before - after) + 1e-9))


def _terms(x: Pixels, y: Pixels, board: Area) -> Pixels:
    x, y = 2 * (x - board.left) / board.width - 1, 2 * (y - board.top) / board.height - 1
    return np.stack([x**i * y**j for i, j in _POWERS], axis=-1)


def _fit(terms: Pixels, shifts: Pixels, is_seen: Pixels) -> tuple[Pixels, Pixels]:
    """Fit a polynomial to the shifts, giving less and less weight to those that stray from it.

    Return its coefficients, and which shifts agree with it.
    """
    errors = np.linalg.norm(shifts - np.median(shifts, axis=0), axis=1)
    bending = np.diag([0.01 + (i + j > 1) for i, j in _POWERS])
    for tolerance, stiffness in [(4, 1), (3, 0.3), (2, 0.1), (1, 0.03), (0.5, 0.01), (0.4, 0.003)]:
        weighted = terms.T * is_seen / (1 + (errors / tolerance) ** 2) ** 2
        coefficients = np.linalg.solve(weighted @ terms + stiffness * bending, weighted @ shifts)
        errors = np.linalg.norm(terms @ coefficients - shifts, axis=1)
    return coefficients, is_seen & (errors < _AGREEMENT_MM)
