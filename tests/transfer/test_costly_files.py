"""Small files that stand for huge tables, far cells, and huge cells."""

import pytest

from games.files import workbooks
from games.files.problems import RejectedFile
from tests.day import CASES
from tests.transfer.workbooks import ods, ods_row, xlsx
from tournaments.errors import Refusal
from tournaments.transfer.imports.file_problems import refusing_bad_file, skipped_rows
from tournaments.transfer.spreadsheets import entry_lists
from tournaments.transfer.spreadsheets.entry_lists import find_entry_list, read_entry_list
from tournaments.transfer.spreadsheets.grids import read_grids

LIST = {(1, 1): "Nom", (1, 2): "Cote", (2, 1): "Odile", (2, 2): "1820"}
ODS_LIST = [ods_row("Nom", "Cote"), ods_row("Odile", 1820)]
LAST_CELL = 1_048_576, 16_384
LONG_TEXT = "é" * 30_000


@pytest.fixture(autouse=True)
def _little_memory(monkeypatch):
    monkeypatch.setitem(workbooks.MOST_MEMORY, workbooks.ZIP, 100 * 2**20)


def read(data, sheet=""):
    """The players, and what is said of the parts that were left out."""
    with refusing_bad_file():
        entrants = read_entry_list(layout := find_entry_list(data, sheet))
    return [(one.name, one.players[0].rating) for one in entrants], skipped_rows(layout)


def refusal(data, sheet=""):
    with pytest.raises(Refusal) as caught:
        read(data, sheet)
    return caught.value.message


def test_a_long_text_that_cells_share_is_cut_before_it_reaches_the_server():
    (grid,) = read_grids(xlsx(List={(row, column): LONG_TEXT for row in range(1, 301) for column in (1, 2)}))
    assert {len(cell) for row in grid.rows for cell in row.cells} == {1001}


@pytest.mark.parametrize(
    "make",
    [
        lambda name, note: xlsx(List={(1, 1): "Nom", (1, 2): "Menu", (2, 1): name, (2, 2): note}),
        lambda name, note: f"Nom;Menu\n{name};{note}".encode(),
    ],
    ids=["xlsx", "csv"],
)
def test_a_huge_cell_matters_only_in_a_column_that_is_read(make):
    assert read(make("Odile", LONG_TEXT)) == ([("Odile", None)], "Columns that are not read: Menu.")
    assert "longer than 1000 characters" in refusal(make(f"Odile{' ' * 2000}Roy", "x"))


@pytest.mark.parametrize(
    ("make", "row"),
    [
        (lambda: xlsx(List=LIST | {(60_000, 1): "x"}), 60_000),
        (lambda: xlsx(List=LIST | {(3, 16_384): "x"}), 3),
        (lambda: ods(List=[*ODS_LIST, ods_row("", times=60_000), ods_row("x")]), 60_003),
    ],
)
def test_a_stray_far_cell_is_left_out_and_told(make, row):
    players, note = read(make())
    assert players == [("Odile", 1820)]
    assert f"“List” has cells past row 50,000 or column 200, the first of them in row {row}." in note


@pytest.mark.parametrize(
    ("make", "what"),
    [
        (lambda: xlsx(List=LIST | {LAST_CELL: "x"}), "The sheet “List”"),
        # Laying this sheet out takes 190 MB, far less than any system would refuse without our help.
        (lambda: xlsx(List=LIST | {(30_000, 201): "x"}), "The sheet “List”"),
        # An ods is laid out whole, before any sheet can be named.
        (lambda: ods(List=[*ODS_LIST, ods_row("", times=30_000), ods_row(("", 300), "x")]), "This workbook"),
        (lambda: ods(Other=[ods_row((LONG_TEXT, 16_384), times=10**6)], List=ODS_LIST), "This workbook"),
    ],
)
def test_a_workbook_that_takes_too_much_memory_is_refused_with_the_cause(make, what):
    message = refusal(make())
    assert f"{what} takes too much memory or time" in message
    assert "very far from its table" in message


def test_an_ods_with_a_cell_in_its_far_corner_is_refused_with_that_cause():
    corner = [ods_row("", times=10**6), ods_row(("", 16_000), "x")]
    assert "a cell very far from its table" in refusal(ods(List=[*ODS_LIST, *corner]))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: xlsx(Other={(100_000, 16_384): "x"}, List=LIST), "has nothing in its first 50,000 rows"),
        (lambda: xlsx(Other=LIST | {LAST_CELL: "x"}, List=LIST), "takes too much memory or time"),
        (
            lambda: ods(Other=[ods_row(("é" * 1000, 101), times=100)], Hidden=ODS_LIST, List=ODS_LIST),
            "has too many cells, or too much text",
        ),
        (
            lambda: (CASES / "far-cell.xls").read_bytes(),
            "takes too much memory or time: it has a cell very far",
        ),
    ],
    ids=["xlsx", "costly-xlsx", "ods", "xls"],
)
def test_an_outsize_sheet_is_named_and_does_not_hide_the_list_beside_it(make, cause):
    players, note = read(make())
    assert players == [("Odile", 1820)]
    assert f"“Other” {cause}" in note


def test_with_no_other_list_an_outsize_sheet_is_the_cause():
    assert "“Other” has nothing in its first" in refusal(
        xlsx(Notes={(1, 1): "Midi"}, Other={(60_000, 1): "x"})
    )


def test_a_table_that_runs_past_the_last_row_is_refused_and_not_cut():
    assert "“List” has more than 50,000 rows" in refusal(
        ods(List=[ods_row("Nom"), ods_row("A", times=50_001)])
    )


def test_a_reader_that_runs_out_of_time_is_stopped(monkeypatch):
    monkeypatch.setattr(workbooks, "PATIENCE_SECONDS", 0)
    assert "too much memory or time" in refusal(xlsx(List=LIST | {(1_048_576, 5): "x"}))


def test_a_small_file_is_given_less_time_than_a_large_one(monkeypatch):
    monkeypatch.setattr(workbooks, "SECONDS_AN_ATTEMPT", 0)
    assert "too much memory or time" in refusal(xlsx(List=LIST | {(1_048_576, 5): "x"}))


def test_the_search_for_a_header_is_bounded(monkeypatch):
    monkeypatch.setattr("tournaments.transfer.spreadsheets.layout.CELLS_SEARCHED", 6)
    data = xlsx(First=LIST, Second=LIST)
    assert "too many sheets" in refusal(data)
    assert read(data, "Second") == ([("Odile", 1820)], "")


@pytest.mark.parametrize("rest", ["x" * 200_000, '"' + "x\n" * 100_000, ";" * 1_000_001], ids=len)
def test_a_huge_row_of_text_is_refused_by_its_number(rest):
    assert "Row 2: a cell or the row is far too long" in refusal(f"Nom;Notes\nOdile;{rest}".encode())


@pytest.mark.parametrize(("cell", "rows"), [("a;", 8000), ("a;,|", 3000)])
def test_text_of_tiny_cells_is_refused_whichever_separators_make_them(cell, rows):
    assert "too many cells" in refusal(("Nom" + ";x" * 199 + "\n" + f"{cell * 199}\n" * rows).encode())


def test_empty_cells_of_text_are_not_held_against_it(monkeypatch):
    monkeypatch.setattr("tournaments.transfer.spreadsheets.grids.MOST_FILLED_CELLS_OF_TEXT", 4)
    assert read(b"Nom;Cote;;;;\nOdile;1820;;;;\n;;;;;\n") == ([("Odile", 1820)], "")


def test_a_refusal_lists_200_problems_and_counts_the_others():
    lines = refusal(b"Nom;Cote\n" + b"A;x\n" * 1000).splitlines()
    assert (len(lines), lines[-1]) == (202, "Other problems, not listed: 800.")


def test_a_list_far_longer_than_any_tournament_is_refused_before_its_rows_are_read(monkeypatch):
    monkeypatch.setattr(entry_lists, "_rows", lambda *_: pytest.fail("The rows were read."))
    data = "\n".join(["Nom;Club", *(f"Joueur {number};Pau" for number in range(10_001))]).encode()
    with pytest.raises(RejectedFile, match="long-list"):
        entry_lists.read_entry_list(entry_lists.find_entry_list(data, ""))
