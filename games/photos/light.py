"""Taking shadows out of the page."""

import cv2
import numpy as np

from games.photos.pixels import Pixels

_SHRUNK_BY = 3
_WIDEST_INK = np.ones((11, 11), np.uint8)  # Over 5 mm: anything wider is a shadow.


def paper_light(page: Pixels) -> Pixels:
    """Estimate how bright each pixel would be with no ink.

    A morphological closing is used, as it follows even a shadow's sharp edge.
    """
    small = cv2.resize(page, None, fx=1 / _SHRUNK_BY, fy=1 / _SHRUNK_BY, interpolation=cv2.INTER_AREA)
    closed = cv2.morphologyEx(cv2.blur(small.astype(np.float32), (3, 3)), cv2.MORPH_CLOSE, _WIDEST_INK)
    return cv2.resize(closed, page.shape[::-1], interpolation=cv2.INTER_LINEAR)


def darkness_of(page: Pixels, light: Pixels) -> Pixels:
    darkness = 1 - page / np.maximum(light, 1)
    # A closing rides on top of the grain, which leaves bare paper slightly grey.
    return np.asarray(darkness - np.median(darkness[::8, ::8]), np.float32)
