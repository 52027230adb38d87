"""The tables of tests/cases, and its sheets with what is expected of each."""

import csv
from pathlib import Path

CASES = Path(__file__).parent / "cases"


def table(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


SHEETS = table(CASES / "sheets" / "expected.tsv")
