"""The site's `icon.svg`, drawn again with Pillow, which reads no SVG."""

from pathlib import Path

from PIL import Image, ImageDraw

SCALE = 16
RED, CREAM, INK = "#6b1227", "#fbf3dd", "#2a1a1c"


def draw_icon(target: Path) -> None:
    def box(*corners: float) -> list[float]:
        return [SCALE * corner for corner in corners]

    image = Image.new("RGBA", (64 * SCALE, 64 * SCALE))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle(box(0, 0, 64, 64), 12 * SCALE, RED)
    draw.rounded_rectangle(box(9, 9, 55, 55), 7 * SCALE, CREAM)
    draw.rectangle(box(35.5, 19, 42.5, 37), INK)
    draw.arc(box(19.5, 25.5, 42.5, 48.5), 0, 180, INK, 7 * SCALE)
    for x, y in ((39, 19), (23, 37)):
        draw.ellipse(box(x - 3.5, y - 3.5, x + 3.5, y + 3.5), INK)
    image.save(target, sizes=[(side, side) for side in (16, 24, 32, 48, 64, 256)])
