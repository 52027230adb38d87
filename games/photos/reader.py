"""From a photo to what is written on the sheet."""

from dataclasses import replace

import cv2
import numpy as np
from PIL import Image

from games.engine.findings import Side
from games.lexicon import Lexicon
from games.photos import layout
from games.photos.alphabets import DIGITS, LETTERS
from games.photos.decoding import as_jpeg
from games.photos.grid import align
from games.photos.ink import Ink
from games.photos.light import darkness_of, paper_light
from games.photos.marks import find_marks, straighten
from games.photos.pixels import Pixels
from games.photos.problems import PhotoProblem, UnusablePhoto
from games.photos.quality import blur_of_marks, problem_of_page, problem_of_photo
from games.photos.reading import RowReading, SheetReading, SideReading
from games.photos.recogniser import recognise
from games.photos.table_code import code_in_photo, code_on_page
from games.photos.words import is_sure_total, weigh_word

_SHORTEST_SIDE = 480
_BOXES_FOUND_TO_BE_SURE = 0.85


def read_sheet(image: Image.Image, lexicon: Lexicon) -> SheetReading:
    # The desk needs the other cores.
    cv2.setNumThreads(1)
    photo = np.asarray(image)
    if min(photo.shape) < _SHORTEST_SIDE:
        raise UnusablePhoto(PhotoProblem.TOO_SMALL)
    marks = find_marks(photo)
    try:
        page = straighten(photo, marks)
    except UnusablePhoto as error:
        raise UnusablePhoto(problem_of_photo(photo, error.problem), code_in_photo(photo)) from None
    code, light = code_on_page(page), paper_light(page)
    curled = darkness_of(page, light)
    darkness, boxes_found = align(curled)
    if problem := problem_of_page(photo, light, blur_of_marks(curled, marks), boxes_found):
        raise UnusablePhoto(problem, code)
    ink = Ink(darkness)
    sides = {side: _read_side(ink, side, lexicon) for side in layout.BOARDS}
    if boxes_found < _BOXES_FOUND_TO_BE_SURE:
        sides = {side: _doubted(read) for side, read in sides.items()}
    return SheetReading(code, sides, _picture(darkness))


def _read_side(ink: Ink, side: Side, lexicon: Lexicon) -> SideReading:
    rows, struck = [], []
    for index in range(layout.ROWS):
        line, tick_box = ink.writing_in(layout.row_area(side, index)), layout.stolen_box(side, index)
        if line.is_struck:
            struck.append(index)
        elif line.characters:
            chances = recognise(line.characters, LETTERS)
            is_clear, likely = weigh_word(chances, lexicon)
            is_marked = ink.is_marked(tick_box)
            is_stolen = is_marked and ink.is_printed(tick_box)
            is_sure = is_clear and line.is_tidy and is_marked == is_stolen
            rows.append(RowReading(index, LETTERS.spell(chances), is_sure, likely, is_stolen))
    return SideReading(*_read_total(ink, side), tuple(rows), tuple(struck))


def _read_total(ink: Ink, side: Side) -> tuple[int | None, bool]:
    total = ink.writing_in(layout.TOTALS[side])
    if total.is_struck or not total.characters:
        return None, False
    chances = recognise(total.characters, DIGITS)
    return int(DIGITS.spell(chances)), total.is_tidy and total.ends_at_last_box and is_sure_total(chances)


def _doubted(side: SideReading) -> SideReading:
    return replace(side, total_is_sure=False, rows=tuple(replace(row, sure=False) for row in side.rows))


def _picture(darkness: Pixels) -> bytes:
    size = layout.PAGE.in_pixels(layout.PICTURE_PIXELS_PER_MM)[2:]
    # The paper's grain is burnt out, as it would double the file.
    grey = np.clip(262 - 300 * cv2.resize(darkness, size, interpolation=cv2.INTER_AREA), 0, 255)
    return as_jpeg(Image.fromarray(grey.astype(np.uint8)), quality=65)
