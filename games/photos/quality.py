"""Telling what is wrong with a photo, so that the next one is better."""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from games.photos.layout import BOARDS, MARKS
from games.photos.pixels import PER_MM, Pixels, crop
from games.photos.problems import PhotoProblem

_DIMMEST_PAPER = 50
_DIMMEST_SHADOW = 20
_PURE_WHITE = 250
_WORST_BLUR_MM = 0.55
_SLIGHT_BLUR_MM = 0.4
_FEWEST_BOXES_FOUND = 0.5
_SHARPEST_PIXELS = 1.2
_WORST_BLUR_OF_WIDTH = 1 / 550


def problem_of_photo(photo: Pixels, otherwise: PhotoProblem) -> PhotoProblem:
    """Tell why the sheet was not located: darkness, a black-and-white scan, blur, or `otherwise`."""
    if otherwise == PhotoProblem.TOO_SMALL:
        return otherwise
    darkest, brightest = np.percentile(photo[::4, ::4], (0.2, 99))
    if brightest < _DIMMEST_PAPER:
        return PhotoProblem.DARK
    if otherwise == PhotoProblem.CUT and _has_two_tones(photo):
        return PhotoProblem.BLACK_AND_WHITE
    if brightest - darkest > brightest / 3:
        small = cv2.resize(photo.astype(np.float32), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        if _blur(small, brightest - darkest, 99.95) > max(
            _WORST_BLUR_OF_WIDTH * max(small.shape), _SHARPEST_PIXELS
        ):
            return PhotoProblem.BLURRED
    return otherwise


def problem_of_page(photo: Pixels, light: Pixels, blur_mm: float, boxes_found: float) -> PhotoProblem | None:
    paper = min(float(np.median(crop(light, board)[::8, ::8])) for board in BOARDS.values())
    if _has_two_tones(photo):
        return PhotoProblem.BLACK_AND_WHITE
    if paper < _DIMMEST_SHADOW or np.percentile(light[::8, ::8], 95) < _DIMMEST_PAPER:
        return PhotoProblem.DARK
    if blur_mm > _WORST_BLUR_MM:
        return PhotoProblem.BLURRED
    if boxes_found >= _FEWEST_BOXES_FOUND:
        return None
    if blur_mm > _SLIGHT_BLUR_MM:
        return PhotoProblem.BLURRED
    # A scanner's threshold wipes the grey lines out, and that still shows once its image is shrunk.
    return PhotoProblem.BLACK_AND_WHITE if paper >= _PURE_WHITE else PhotoProblem.BENT


def blur_of_marks(darkness: Pixels, numbers: Iterable[int]) -> float:
    """Measure the blur in millimetres, from the marks, whose edges are known to be sharp on paper."""
    marks = (crop(darkness, MARKS[number].grown(2)) for number in numbers)
    return float(np.median([_blur(mark, np.percentile(mark, 90), 97) for mark in marks])) / PER_MM


def _blur(image: Pixels, contrast: float, rank: float) -> float:
    """Estimate the width in pixels of the Gaussian blur that would leave edges this steep.

    The worse of the two directions counts, since a shake blurs one way only.
    """
    steepest = min(np.percentile(np.abs(slope), rank) for slope in np.gradient(image))
    return float(contrast / (math.sqrt(2 * math.pi) * max(steepest, 1e-6)))


def _has_two_tones(photo: Pixels) -> bool:
    black, grey, white = np.histogram(photo[::3, ::3], (0, 64, 208, 256))[0]
    return bool(grey < min(black / 10, white / 300))
