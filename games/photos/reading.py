"""What was read on a sheet. None of it counts until a person has confirmed it."""

from dataclasses import asdict, dataclass, field
from typing import Any

from games.engine.findings import Side


@dataclass(frozen=True)
class RowReading:
    """The word read on one row of the paper.

    `index` counts the paper's rows from 0. `likely` holds other words that it could be, the best first.
    """

    index: int
    word: str
    sure: bool = False
    likely: tuple[str, ...] = ()
    stolen: bool = False


@dataclass(frozen=True)
class SideReading:
    """One side's total and rows. `struck` holds the indexes of struck-out rows, which `rows` leaves out."""

    total: int | None = None
    total_is_sure: bool = False
    rows: tuple[RowReading, ...] = ()
    struck: tuple[int, ...] = ()


@dataclass(frozen=True)
class SheetReading:
    """All that was read on one photo: the table's code and the two sides.

    `picture` is the straightened page, a grey JPEG at `layout.PICTURE_PIXELS_PER_MM`.
    """

    code: str | None
    sides: dict[Side, SideReading]
    picture: bytes = field(default=b"", repr=False, compare=False)

    def to_json(self) -> dict[str, Any]:
        """Return the reading as JSON, without the picture, which is stored apart."""
        return {"code": self.code, "sides": {side: _side_to_json(read) for side, read in self.sides.items()}}

    @classmethod
    def from_json(cls, data: dict[str, Any], picture: bytes = b"") -> "SheetReading":
        return cls(
            data["code"], {side: _side_from_json(read) for side, read in data["sides"].items()}, picture
        )


def _side_to_json(side: SideReading) -> dict[str, Any]:
    rows = [asdict(row) | {"likely": list(row.likely)} for row in side.rows]
    return asdict(side) | {"rows": rows, "struck": list(side.struck)}


def _side_from_json(data: dict[str, Any]) -> SideReading:
    rows = tuple(RowReading(**row | {"likely": tuple(row["likely"])}) for row in data["rows"])
    return SideReading(data["total"], data["total_is_sure"], rows, tuple(data["struck"]))
