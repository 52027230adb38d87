"""Sheets to read: a blank one, a pen to fill it in, and a phone to photograph it. All are seeded."""

import io
from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from games.photos import layout
from jarnac_site.demo import paper as demo_paper

PER_MM = demo_paper.PER_MM
CODE = "YorGPpAJV4FG3KuhphI4bc"


def blank_sheet(link=f"http://127.0.0.1:8000/r/{CODE}/", **look):
    return demo_paper.blank_sheet(link, **look)


@cache
def _printed(character):
    image = Image.new("L", (120, 120))
    ImageDraw.Draw(image).text((20, 5), character, 255, ImageFont.load_default(80))
    return image.crop(image.getbbox())


def font_hand(character, _random):
    """A hand gives a character as light on black, cropped close. This one uses Pillow's own font."""
    return _printed(character)


def strips_hand(folder):
    """Real letters, from a strip of 40-pixel cells for each. Digits come from the font."""
    strips = {path.stem: 255 - np.asarray(Image.open(path)) for path in folder.glob("?.png")}

    def hand(character, random):
        if character not in strips:
            return _printed(character)
        left = 40 * random.integers(strips[character].shape[1] // 40)
        cell = Image.fromarray(strips[character][:, left : left + 40])
        return cell.crop(cell.point(lambda level: 255 * (level > 60)).getbbox())

    return hand


def fill_in(blank, boards, totals=None, *, struck=(), stolen=(), hand=font_hand, ink=40, seed=0):
    """Write on an image of the whole page, at any scale.

    `boards` has each side's rows, with "" for an empty one. `struck` and `stolen` hold (side, row) pairs.
    """
    sheet, random = blank.convert("L"), np.random.default_rng(seed)
    per_mm = sheet.width / layout.PAGE.width
    lines = [(layout.row_area(side, row), word) for side in boards for row, word in enumerate(boards[side])]
    lines += [(layout.TOTALS[side], f"{total:>3}") for side, total in (totals or {}).items()]
    for line, text in lines:
        for box, character in zip(layout.boxes_of(line), text, strict=False):
            if character != " ":
                _write(sheet, hand(character, random), box, per_mm, ink, random)

    def stroke(points):
        scaled = [(x * per_mm, y * per_mm) for x, y in points]
        ImageDraw.Draw(sheet).line(scaled, ink, round(0.45 * per_mm), joint="curve")

    for side, row in struck:
        line = layout.row_area(side, row)
        across = np.linspace(1, layout.BOX * len(boards[side][row]) - 1, 4) + line.left
        stroke(zip(across, line.top + random.uniform(4, 8, 4), strict=True))
    for side, row in stolen:
        box = layout.stolen_box(side, row)
        points = np.array([(1, 3), (2.6, 5), (6.5, -0.5)]) + random.uniform(-0.6, 0.6, (3, 2))
        stroke(points + box[:2])
    return sheet


def _write(sheet, character, box, per_mm, ink, random):
    scale = random.uniform(5, 8.5) * per_mm / max(character.size)
    size = [max(1, round(side * scale)) for side in character.size]
    mask = character.resize(size, Image.Resampling.BICUBIC)
    mask = mask.rotate(random.uniform(-6, 6), Image.Resampling.BICUBIC, expand=True)
    x, y = (np.array(box[:2]) + layout.BOX / 2 + random.uniform(-1.4, 1.4, 2)) * per_mm
    sheet.paste(ink, (round(x - mask.width / 2), round(y - mask.height / 2)), mask)


def photograph(
    sheet, *, seed=0, turn=0, width=2000, tilt=0.05, curl=1.5, shadow=0.4, blur=0.9, light=0.85, grain=3
):
    """A phone's JPEG of the sheet on a table. `turn` is in degrees, `curl` in mm and `blur` in pixels."""
    random = np.random.default_rng(seed)
    page = _curled(np.asarray(sheet.convert("L")), curl, random)
    page = cv2.resize(page, (round(width * 0.8), round(width * 0.8 / 2**0.5)), interpolation=cv2.INTER_AREA)
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * page.shape[::-1]
    cos, sin = np.cos(np.radians(turn)), np.sin(np.radians(turn))
    seen = (corners + random.uniform(-tilt, tilt, (4, 2)) * page.shape[1]) @ np.array(
        [(cos, sin), (-sin, cos)]
    )
    seen += 0.06 * width - seen.min(axis=0)
    size = tuple((seen.max(axis=0) + 0.06 * width).astype(int).tolist())
    view = cv2.getPerspectiveTransform(np.float32(corners), np.float32(seen))
    photo = cv2.warpPerspective(page, view, size, borderValue=90).astype(np.float32)
    shade = cv2.resize(np.float32(random.random((3, 4))), size, interpolation=cv2.INTER_CUBIC)
    photo *= light * (1 - shadow * np.clip((shade - 0.5) * 8, 0, 1))
    photo = cv2.GaussianBlur(photo, (0, 0), blur) + grain * random.standard_normal(photo.shape, np.float32)
    return saved(Image.fromarray(np.clip(photo, 0, 255).astype(np.uint8)), "JPEG", quality=70)


def _curled(page, curl, random):
    height, width = page.shape
    bumps = np.float32(random.uniform(-curl, curl, (3, 4, 2))) * width / layout.PAGE.width
    shifts = cv2.resize(bumps, (width, height), interpolation=cv2.INTER_CUBIC)
    x, y = np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32))
    return cv2.remap(page, x + shifts[..., 0], y + shifts[..., 1], cv2.INTER_LINEAR, borderValue=255)


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()
