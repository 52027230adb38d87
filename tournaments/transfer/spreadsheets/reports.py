"""The tabs of a workbook that are made to be read and printed, rather than sorted."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from tournaments.transfer.spreadsheets.writing import ExportTable


class ChartKind(StrEnum):
    """How a table is drawn. Its first column has the names."""

    # A bar for each row, as long as its second column.
    BARS = "bars"
    # A line for each row through its other columns, with 1 at the top.
    RANKS = "ranks"


@dataclass(frozen=True)
class ReportTab:
    """A tab with a heading, a few sentences, and tables one below the other.

    With `chart`, the last table is also drawn. With `contents`, that word heads the links to the other tabs.
    """

    title: str
    heading: str
    lines: Sequence[str]
    sections: Sequence[ExportTable]
    about: str = ""
    contents: str = ""
    chart: ChartKind | None = None


Tab = ExportTable | ReportTab
