"""Where things are on the sheet, in millimetres from its top left corner. Printed sheets depend on them."""

from typing import NamedTuple

from games.engine.findings import Side


class Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def grown(self, margin: float) -> "Area":
        """Return the area with this margin added on every side. A negative margin shrinks it."""
        return Area(self.left - margin, self.top - margin, self.width + 2 * margin, self.height + 2 * margin)

    def in_pixels(self, per_mm: float) -> tuple[int, int, int, int]:
        """Return the left, top, right and bottom in pixels, as Pillow's `crop` takes them."""
        left, top, right, bottom = (self.left, self.top, self.right, self.bottom)
        return round(left * per_mm), round(top * per_mm), round(right * per_mm), round(bottom * per_mm)


PAGE = Area(0, 0, 297, 210)
QR_CODE = Area(240, 10, 28, 28)
BOX = 12
COLUMNS = 9
ROWS = 9  # Eight, and a spare one.
DIGITS = 3
BOARDS: dict[Side, Area] = {
    "A": Area(14, 55, COLUMNS * BOX, ROWS * BOX),
    "B": Area(156, 55, COLUMNS * BOX, ROWS * BOX),
}
TOTALS: dict[Side, Area] = {
    side: Area(board.right - DIGITS * BOX, 168, DIGITS * BOX, BOX) for side, board in BOARDS.items()
}
# These three areas are not read, only shown to whoever confirms the sheet.
NAMES: dict[Side, Area] = {side: Area(board.left, 39, board.width, 10) for side, board in BOARDS.items()}
ENDING = Area(23, 190, 116, 13.5)
STARTED: dict[Side, Area] = {side: Area(board.left - 1, 182, 40, 7) for side, board in BOARDS.items()}
TICK = 6
_TICK_GAP = 4

# The scale of `SheetReading.picture`.
PICTURE_PIXELS_PER_MM = 5

# The six black squares that locate the sheet, in the order of their numbers in ArUco's DICT_4X4_50.
MARKS = tuple(
    Area(left, top, 12, 12)
    for left, top in [(8, 8), (277, 8), (277, 190), (8, 190), (142.5, 8), (142.5, 190)]
)
MARK_CELLS = 6
_MARK_INSIDES = (
    (".#..", "#.#.", "##..", "##.#"),
    ("####", "....", ".##.", ".#.#"),
    ("##..", "##..", "##.#", "..#."),
    (".##.", ".##.", "#.##", "#..#"),
    ("#.#.", "#.##", ".##.", "...#"),
    ("#...", ".##.", "..##", "..#."),
)


def mark_pattern(number: int) -> tuple[tuple[bool, ...], ...]:
    """A mark's six rows of six cells, with its frame. True is black."""
    edge = "#" * MARK_CELLS
    rows = [edge, *(f"#{row}#" for row in _MARK_INSIDES[number]), edge]
    return tuple(tuple(cell == "#" for cell in row) for row in rows)


def row_area(side: Side, row: int) -> Area:
    board = BOARDS[side]
    return Area(board.left, board.top + row * BOX, board.width, BOX)


def boxes_of(line: Area) -> list[Area]:
    """The boxes of a row or of a total, from the left."""
    return [Area(line.left + place * BOX, line.top, BOX, BOX) for place in range(round(line.width / BOX))]


def stolen_box(side: Side, row: int) -> Area:
    line = row_area(side, row)
    return Area(line.right + _TICK_GAP, line.top + (BOX - TICK) / 2, TICK, TICK)
