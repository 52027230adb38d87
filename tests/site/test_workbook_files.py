import tempfile

import openpyxl
import pytest

from tests.day import command


@pytest.mark.django_db
@pytest.mark.parametrize("export", [("export", "night"), ("export_season", "winter")])
def test_a_workbook_needs_no_room_but_beside_its_file(monkeypatch, tmp_path, export):
    command("create", "night", "--season", "winter")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "gone"))
    command(*export, "--output", tmp_path / "out.xlsx")
    assert openpyxl.load_workbook(tmp_path / "out.xlsx").sheetnames[0] == "Summary"
