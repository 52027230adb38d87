"""Files to give the program, sound or damaged."""

import io
import sqlite3
from contextlib import closing

import openpyxl

NAMES = ["Éloïse Lœuillet", "Zoé Ærø", "Łukasz Żak", "Noël Çelik"]
GARBAGE = b"broken" * 1000


def entry_list():
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for name in ["Nom", *NAMES]:
        workbook.active.append([name])
    workbook.save(file)
    return file.getvalue()


def values_in(workbook):
    return {
        cell for sheet in openpyxl.load_workbook(io.BytesIO(workbook)) for row in sheet.values for cell in row
    }


def zero_a_page(database):
    with closing(sqlite3.connect(database)) as opened:
        query = (
            "SELECT (rootpage - 1) * page_size, page_size FROM sqlite_master, pragma_page_size WHERE name = ?"
        )
        start, size = opened.execute(query, ["tournaments_prize"]).fetchone()
    with database.open("r+b") as file:
        file.seek(start)
        file.write(bytes(size))


def fill_with_garbage(database):
    database.write_bytes(GARBAGE)
