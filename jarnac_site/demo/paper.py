"""A filled scoresheet, as a scanner would give it."""

from collections.abc import Iterable
from io import BytesIO

import segno
from PIL import Image, ImageDraw, ImageFont

from games.engine import Sheet
from games.photos import layout

PER_MM = 8


def blank_sheet(link: str | None, line_grey: int = 170, has_tick_boxes: bool = True) -> Image.Image:
    """Draw an empty scoresheet, with only what the photo reader looks at: marks, QR code and boxes."""
    page = Image.new("L", layout.PAGE.in_pixels(PER_MM)[2:], 255)
    for number, area in enumerate(layout.MARKS):
        _stamp(page, layout.mark_pattern(number), area)
    if link:
        _stamp(page, segno.make_qr(link).matrix_iter(border=2), layout.QR_CODE)
    boxes = [box for total in layout.TOTALS.values() for box in layout.boxes_of(total)]
    for side in layout.BOARDS:
        for row in range(layout.ROWS):
            boxes += layout.boxes_of(layout.row_area(side, row))
            boxes += [layout.stolen_box(side, row)] * has_tick_boxes
    draw = ImageDraw.Draw(page)
    for box in boxes:
        left, top, right, bottom = box.in_pixels(PER_MM)
        draw.rectangle((left - 1, top - 1, right, bottom), outline=line_grey, width=2)
    return page


def scan_of(sheet: Sheet, link: str) -> bytes:
    page, font = blank_sheet(link), ImageFont.load_default(9 * PER_MM)
    lines = [
        (layout.row_area(side, number), row.word)
        for side, board in sheet.boards_only().boards.items()
        for number, row in enumerate(board)
    ]
    lines += zip(layout.TOTALS.values(), (f"{total:>3}" for total in sheet.score or ()), strict=True)
    for line, text in lines:
        for box, character in zip(layout.boxes_of(line), text, strict=False):
            middle = (box.left + layout.BOX / 2) * PER_MM, (box.top + layout.BOX / 2) * PER_MM
            ImageDraw.Draw(page).text(middle, character, 40, font, anchor="mm")
    page.save(file := BytesIO(), "JPEG")
    return file.getvalue()


def _stamp(page: Image.Image, rows: Iterable[Iterable[int]], area: layout.Area) -> None:
    cells = [bytes(0 if is_black else 255 for is_black in row) for row in rows]
    left, top, right, bottom = area.in_pixels(PER_MM)
    pattern = Image.frombytes("L", (len(cells), len(cells)), b"".join(cells))
    page.paste(pattern.resize((right - left, bottom - top), Image.Resampling.NEAREST), (left, top))
