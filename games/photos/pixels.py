"""The reader's working scale, and areas of a page at that scale."""

from typing import Any

from numpy.typing import NDArray

from games.photos.layout import Area

# Grey levels as bytes, or darkness as floats from 0 for paper to 1 for black.
Pixels = NDArray[Any]

PER_MM = 6


def pixels(millimetres: float) -> int:
    return round(millimetres * PER_MM)


def crop(page: Pixels, area: Area, per_mm: float = PER_MM) -> Pixels:
    """Return an area of the page as a view: writing to it writes to the page."""
    left, top, right, bottom = area.in_pixels(per_mm)
    return page[top:bottom, left:right]
