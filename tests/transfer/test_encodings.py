"""The same list, as Excel and text editors save it on each system."""

import gzip
import subprocess
import sys
import tracemalloc
from itertools import product

import pytest

from games.engine import read_sheet
from games.files.limits import IMPORTS
from games.files.problems import RejectedFile
from games.files.rows import read_tables
from tests.transfer.workbooks import workbook
from tournaments.transfer.spreadsheets.entry_lists import find_entry_list, read_entry_list

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac-roman"]
NAMES = [
    *("Jean Noël", "Odile Martin", "Gérard Muñoz", "Zoé ROUX", "Loïc BÉZIER", "Émile Roy", "Marie ANDRÉ"),
    *("Hélène Lœuillet", "Benoît D’Arc", "François Prévôt", "Anaïs Châtelain", "Agnès Gonçalves"),
]
CLUBS = ["Nîmes", "Orléans", "Angoulême", "Sète", "Besançon", "Évry", "Mâcon", "Pau"]


def is_filled(table):
    return any(table.rows())


def rows_of(data):
    return [cells for _number, cells in next(filter(is_filled, read_tables(data, IMPORTS))).rows()]


def saved(rows, encoding, line_end="\r\n"):
    return "".join(";".join(row) + line_end for row in rows).encode(encoding)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_list_of_one_player_reads_right(encoding):
    bare = [[list(row)] for row in product(NAMES, CLUBS)] + [[[word]] for word in NAMES + CLUBS]
    lists = bare + [[["Nom", "Club"], *rows] for rows in bare]
    for line_end in ("\r\n", "\r"):
        assert [rows for rows in lists if rows_of(saved(rows, encoding, line_end)) != rows] == []


def test_capitals_of_windows_are_never_taken_for_a_mac_s_punctuation():
    lists = [[[name.upper(), club.upper()]] for name, club in product([*NAMES, "Café", "René Roux"], CLUBS)]
    assert [rows for rows in lists if rows_of(saved(rows, "cp1252")) != rows] == []


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_long_list_whose_only_accent_comes_late_reads_right(encoding):
    rows = [*([f"Odile Martin {number}", "Cognac"] for number in range(15_000)), ["Jean Noël", "Nîmes"]]
    assert rows_of(saved(rows, encoding)) == rows


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_sign_in_the_title_does_not_hide_accents_that_come_late(encoding):
    rows = [["© 2026"], *[["abaca"]] * 15_000, ["été"], ["cœur"]]
    assert rows_of(saved(rows, encoding)) == rows


@pytest.mark.parametrize("encoding", [*ENCODINGS, "cp850"])
def test_a_long_list_in_capitals_reads_right(encoding):
    names = [name for name in NAMES if name.encode(encoding, "ignore").decode(encoding) == name]
    rows = [[name.upper(), club.upper()] for name, club in product(names, CLUBS)] * 5
    assert rows_of(saved(rows, encoding)) == rows


@pytest.mark.parametrize("encoding", ["cp850", "utf-16-le", "utf-16-be"])
def test_a_list_of_dos_or_of_unicode_with_no_mark_reads_right(encoding):
    rows = [["Gérard Roux", "Sète"], ["Hélène Roy", "Orléans"]]
    assert rows_of(saved(rows, encoding) + "\x1a".encode(encoding)) == rows


def test_a_mac_s_capital_that_is_also_a_letter_of_windows_is_remarked_on():
    layout = find_entry_list(
        saved([["Nom", "Club"], ["Paul Roux", "Pau"], ["Marie NOËL", "Pons"]], "mac-roman")
    )
    read_entry_list(layout)
    assert [(one.code, one.row) for one in layout.remarks] == [("doubtful-accents", 3)]


def test_any_letter_of_utf_8_is_kept():
    rows = [["Kofi Ɖɔɛ", "Lomé"], ["Иван", "CAFÉ»"]]
    assert rows_of(saved(rows, "utf-8")) == rows


@pytest.mark.parametrize("opened_as", ["cp1252", "mac-roman"])
def test_accents_garbled_by_a_second_save_are_mended_and_that_is_told(opened_as):
    rows = [["Hélène Lœuillet", "Angoulême"]]
    garbled = [[cell.encode().decode(opened_as) for cell in rows[0]]]
    for data in (saved(garbled, "utf-8"), workbook(List=garbled)):
        assert rows_of(data) == rows
        assert any(table.was_garbled for table in read_tables(data, IMPORTS))


@pytest.mark.parametrize("opened_as", ["cp1252", "mac-roman"])
def test_a_garbled_letter_is_mended_with_no_other_beside_it(opened_as):
    names = ["BENOÎT", "NÎMES", "Île", "LEBŒUF", "Œillet", "Mâcon", "MÜLLER", "AOÛT"]
    garbled = [[name.encode().decode(opened_as)] for name in names]
    assert rows_of(workbook(List=garbled)) == [[name] for name in names]
    assert [rows_of(saved([row], "utf-8")) for row in garbled] == [[[name]] for name in names]


def test_a_mac_s_letter_read_as_punctuation_is_remarked_on():
    layout = find_entry_list("Nom;Club\nPaul Roux;Pau\nBeno”t No‘l;Pons\nJeanne d’Arc;Pau".encode())
    read_entry_list(layout)
    assert [(one.code, one.row) for one in layout.remarks] == [("doubtful-accents", 3)]


def test_rows_added_on_windows_to_a_long_list_in_utf_8_read_right():
    first, added = [["Gérard Roux", "Sète"]] * 15_000, [["Hélène Roy", "Nîmes"]]
    assert rows_of(saved(first, "utf-8") + saved(added, "cp1252")) == first + added


def test_a_long_garbled_text_is_read_in_a_few_times_its_size():
    rows_of("é".encode())  # Loads the libraries.
    data = ("Ã©" * 200_000 + "é").encode()
    tracemalloc.start()
    try:
        (table,) = read_tables(data, IMPORTS)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert table.text == "é" * 200_001
    assert peak < 10 * len(data)


def test_a_gzipped_list_is_read():
    assert rows_of(gzip.compress(b"Nom;Club")) == [["Nom", "Club"]]


@pytest.mark.parametrize(
    "data",
    [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", bytes(range(1, 256)), b"{\\rtf1 Nom}", b"<html>", b"\xff\xfeN\0o"],
)
def test_what_is_no_text_is_refused(data):
    with pytest.raises(RejectedFile, match="unreadable"):
        rows_of(data)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_scoresheet_reads_the_same(encoding):
    text = "règles: festival\ntapis A: ÉTÉ, forêt\ntapis B: zèbre\n"
    assert read_sheet(text.encode(encoding)) == read_sheet(text)


def test_the_libraries_are_loaded_only_by_reading_a_file():
    program = "import sys, games.engine, games.files.rows; print({'chardet', 'ftfy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
