"""Whatever people type, no part of a workbook or a CSV file holds a formula."""

import csv
import io
import zipfile

import pytest
from openpyxl import load_workbook

from seasons.services import events
from tests.day import Day, command
from tournaments.transfer.spreadsheets.writing import (
    CodedValue,
    ExportTable,
    csv_for_people,
    csv_for_scripts,
)
from tournaments.transfer.spreadsheets.xlsx import workbook

TEXTS = ["=1+1", "+1+1", "-1+1", "@SUM(1)", "#N/A", " =1+1", "\t=1+1", "\r\n=1+1", "\x01=1+1"]


def everywhere(text):
    return ExportTable(text, {text: text, "other": "Other"}, [[text, CodedValue(text, text)]])


@pytest.mark.parametrize("text", TEXTS)
def test_a_header_and_a_cell_of_a_workbook_stay_text(text):
    (sheet,) = load_workbook(io.BytesIO(workbook([everywhere(text)], text)))
    for cell in (sheet["A1"], sheet["A2"], sheet["B2"]):
        assert (cell.value, cell.data_type, cell.quotePrefix) == (text.strip("\x01 \t\r\n"), "s", True)
    assert sheet["A1"].font.bold


@pytest.mark.parametrize("text", ["<r><t>bold</t></r>", "https://example.org", "{=1+1}", "12"])
def test_text_that_looks_like_markup_a_link_or_a_number_stays_text(text):
    (sheet,) = load_workbook(io.BytesIO(workbook([everywhere(text)], text)))
    assert (sheet["A2"].value, sheet["A2"].data_type, sheet["A2"].hyperlink) == (text, "s", None)


def test_every_tab_gets_a_name_that_excel_takes():
    tables = [everywhere(title) for title in ("A 3", "a", "A", "🎲" * 40, "🎲" * 40, "History")]
    tables += [everywhere(f"Open international de Cannes, division {letter}") for letter in "AB"]
    names = load_workbook(io.BytesIO(workbook(tables, "&" * 200))).sheetnames
    assert names == [
        *("A 3", "a", "A 4", f"{'🎲' * 9}…{'🎲' * 6}", f"{'🎲' * 6}…{'🎲' * 6} 5", "History 6"),
        *("Open international…, division A", "Open international…, division B"),
    ]


def test_a_tabs_name_and_a_print_header_cannot_leave_their_quotes():
    content = workbook([everywhere("A'!A1+'B")], "&Z&F =1+1")
    archive = zipfile.ZipFile(io.BytesIO(content))
    assert "'A''!A1+''B'!$1:$1" in archive.read("xl/workbook.xml").decode()
    assert "&amp;L&amp;&amp;Z&amp;&amp;F =1+1" in archive.read("xl/worksheets/sheet1.xml").decode()


@pytest.mark.parametrize("text", TEXTS)
def test_a_header_and_a_cell_of_a_csv_file_stay_text(text):
    table, safe = everywhere(text), "'" + text.strip("\x01 \t\r\n")
    for written in (csv_for_scripts(table), csv_for_people(table, ".").decode("utf-8-sig")):
        (header, _other), row = csv.reader(io.StringIO(written))
        assert [header, *row] == [safe] * 3


def test_a_formula_behind_the_other_separator_is_kept_in_quotes():
    table = ExportTable("", {"a": "A", "b": "B"}, [["x;=1+1", 2], ["x,=1+1", 2]])
    assert csv_for_scripts(table).splitlines() == ["a,b", '"x;=1+1",2', '"x,=1+1",2']
    assert csv_for_people(table, ",").decode().splitlines()[1:] == ['"x;=1+1";2', '"x,=1+1";2']


def test_no_export_of_a_season_or_its_event_holds_a_formula(db, tmp_path):
    day = Day(1, name="=1+1", planned_rounds=1)
    day.enter("=2+2", club="=3+3", category="=4+4")
    day.play().do(events.start_season, "=5+5", slug="season")
    for export, slug in (("export", "open"), ("export_season", "season")):
        command(export, slug, "--output", file := tmp_path / f"{slug}.xlsx")
        cells = [cell for sheet in load_workbook(file) for row in sheet for cell in row]
        assert {cell.data_type for cell in cells if str(cell.value).startswith("=")} == {"s"}
