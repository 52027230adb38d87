"""Finding the sheet in a photo by its six marks."""

import cv2
import numpy as np

from games.photos.layout import BOARDS, MARKS, PAGE, TOTALS, Area
from games.photos.pixels import PER_MM, Pixels, pixels
from games.photos.problems import PhotoProblem, UnusablePhoto

# The corners in the photo of each mark, by its number.
Marks = dict[int, Pixels]

_EDGES = ({0, 3}, {1, 2}, {0, 4, 1}, {3, 5, 2})
_FEWEST_MARKS = 4
_WORST_MISFIT_MM = 8
_FEWEST_PIXELS_PER_MM = 2.2


def find_marks(photo: Pixels) -> Marks:
    parameters = cv2.aruco.DetectorParameters()
    parameters.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    parameters.minMarkerPerimeterRate = 0.02
    detector = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50), parameters)
    seen: list[tuple[int, Pixels]] = []
    # Halving the photo hides grain and blur, and is quick.
    for scale in (0.5, 1):
        scaled = cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        outlines, numbers, _rejected = detector.detectMarkers(scaled)
        for outline, number in zip(outlines, np.ravel(numbers), strict=False):
            if number < len(MARKS):
                seen.append((int(number), (outline.reshape(4, 2) + 0.5) / scale - 0.5))
        if len(marks := _of_one_sheet(seen)) == len(MARKS):
            break
    return marks


def _of_one_sheet(seen: list[tuple[int, Pixels]]) -> Marks:
    """Choose the largest set of marks that fit one page, as the sheets under it in a pile show theirs too."""
    choices: list[Marks] = [{}]
    for number in range(len(MARKS)):
        outlines = _distinct([outline for found, outline in seen if found == number])[:2]
        choices = [*(marks | {number: outline} for marks in choices for outline in outlines), *choices]
    for count in range(len(MARKS), 0, -1):
        misfit, marks = min(
            ((_misfit(marks), marks) for marks in choices if len(marks) == count),
            key=lambda choice: choice[0],
            default=(np.inf, {}),
        )
        if misfit < _WORST_MISFIT_MM:
            return marks
    return {}


def _distinct(outlines: list[Pixels]) -> list[Pixels]:
    """Drop the repeats of a mark that was seen at both scales, keeping the finer outline."""
    kept: list[Pixels] = []
    for outline in reversed(outlines):
        if all(np.abs(outline - other).max() > cv2.arcLength(outline, closed=True) / 8 for other in kept):
            kept.append(outline)
    return kept


def _corners(area: Area) -> Pixels:
    corners = [
        (area.left, area.top),
        (area.right, area.top),
        (area.right, area.bottom),
        (area.left, area.bottom),
    ]
    return np.array(corners, np.float32) * PER_MM - 0.5


def _pairs(marks: Marks) -> tuple[Pixels, Pixels]:
    return np.concatenate(list(marks.values())), np.concatenate([_corners(MARKS[number]) for number in marks])


def _misfit(marks: Marks) -> float:
    in_photo, on_page = _pairs(marks)
    to_page, _inliers = cv2.findHomography(in_photo, on_page)
    if to_page is None:
        return np.inf
    return float(np.abs(cv2.perspectiveTransform(in_photo[None], to_page)[0] - on_page).max()) / PER_MM


def straighten(photo: Pixels, marks: Marks) -> Pixels:
    """Warp the photo into a flat page at the working scale.

    Raises `UnusablePhoto` unless the sheet is large enough, has a mark on every edge, and has every box in
    the photo.
    """
    if not marks:
        raise UnusablePhoto(PhotoProblem.NO_SHEET)
    scale = np.median([cv2.arcLength(marks[n], closed=True) / (4 * MARKS[n].width) for n in marks])
    if scale < _FEWEST_PIXELS_PER_MM:
        raise UnusablePhoto(PhotoProblem.TOO_SMALL)
    if len(marks) < _FEWEST_MARKS or not all(edge & marks.keys() for edge in _EDGES):
        raise UnusablePhoto(PhotoProblem.CUT)
    to_page, _inliers = cv2.findHomography(*_pairs(marks))
    boxes = np.concatenate([_corners(area) for area in (*BOARDS.values(), *TOTALS.values())])
    in_photo = cv2.perspectiveTransform(boxes[None], np.linalg.inv(to_page))[0]
    if (in_photo < 0).any() or (in_photo > photo.shape[::-1]).any():
        raise UnusablePhoto(PhotoProblem.CUT)
    if scale > 1.3 * PER_MM:
        # Warping samples without averaging, and would drop parts of thin lines.
        photo = cv2.GaussianBlur(photo, (0, 0), 0.4 * scale / PER_MM)
    size = pixels(PAGE.width), pixels(PAGE.height)
    return cv2.warpPerspective(photo, to_page, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
