"""LibreOffice opens and recalculates each kind of workbook, and finds the site's figures."""

import io
import subprocess
import zipfile

import pytest
from django.utils import translation

from tests import programs
from tests.day import Day
from tests.transfer.festival_scene import opened, records, section, with_payments
from tournaments.selectors.entrants import entries
from tournaments.selectors.entrants.festival_entries import entries_of
from tournaments.transfer.exports.workbooks import tournament_workbook

pytestmark = [pytest.mark.drill, pytest.mark.django_db]
ALWAYS_RECALCULATE = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Calc/Formula/Load">
<prop oor:name="OOXMLRecalcMode"><value>0</value></prop></item></oor:items>"""
PATHS = {
    "finished": "/t/a/export.xlsx",
    "in-play": "/t/b/export.xlsx",
    "free-play": "/t/night/export.xlsx",
    "games": "/t/a/export/games.xlsx",
    "festival": "/f/a/export.xlsx",
    "season": "/s/circuit/export.xlsx",
    "federation": "/desk/t/a/export/federation.xlsx",
    "private": "/desk/t/a/players/entries/private.xlsx",
    "accounts": "/desk/f/a/accounts.xlsx",
}


def recalculated(contents, folder):
    """Have one run of LibreOffice open each workbook, work out its formulas afresh, and save it."""
    (user := folder / "profile" / "user").mkdir(parents=True)
    (user / "registrymodifications.xcu").write_text(ALWAYS_RECALCULATE)
    for name, content in contents.items():
        (folder / f"{name}.xlsx").write_bytes(content)
    run = [programs.find("soffice"), f"-env:UserInstallation={user.parent.as_uri()}", "--headless"]
    run += ["--convert-to", "xlsx", "--outdir", "saved", *(f"{name}.xlsx" for name in contents)]
    subprocess.run(run, cwd=folder, check=True, capture_output=True, timeout=600)
    return {
        name: opened((folder / "saved" / f"{name}.xlsx").read_bytes(), data_only=True) for name in contents
    }


def with_a_wrong_total(content, total):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(file, "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(f"</f><v>{total}<".encode(), b"</f><v>1<"))
    return file.getvalue()


def cells(book):
    return {
        (sheet.title, cell.coordinate): round(cell.value, 6) if cell.data_type == "n" else cell.value
        for sheet in book
        for row in sheet
        for cell in row
        if cell.value not in (None, "")
    }


def links(book):
    return [cell.hyperlink.location.replace("'", "") for row in book.active for cell in row if cell.hyperlink]


def test_libreoffice_finds_no_error_and_the_sites_figures(admin_client, tmp_path):
    days = with_payments()
    takings = entries.takings(one.account for one in entries_of(day.state for day in days))
    contents = {}
    for name, path in PATHS.items():
        answer = admin_client.get(path, HTTP_ACCEPT_LANGUAGE="fr")
        assert answer.status_code == 200, path
        contents[name] = answer.content
    with translation.override("en"):
        contents["empty"] = tournament_workbook(Day().state)
    stale = with_a_wrong_total(contents["accounts"], float(takings.received))
    books = recalculated(contents | {"stale": stale}, tmp_path)

    # Had the stored values been trusted, the wrong one would have stayed.
    assert cells(opened(stale, data_only=True)) != cells(books["accounts"]) == cells(books["stale"])
    for name, content in contents.items():
        written, saved = opened(content, data_only=True), books[name]
        assert not [cell for sheet in saved for row in sheet for cell in row if cell.data_type == "e"], name
        assert cells(saved) == cells(written), name
        assert links(saved) == links(written), name
        for sheet in written:
            kept = saved[sheet.title]
            assert ([*kept.tables], len(kept._charts)) == ([*sheet.tables], len(sheet._charts)), name

    for name, day in zip(("finished", "in-play", "free-play"), days, strict=True):
        listed = admin_client.get(f"/api/v1/tournaments/{day.fresh.slug}/standings/").json()["results"]
        on_site = [(row["rank"], row["wins"], row["spread"]) for row in listed]
        whole = [row for row in records(books["festival"]["Classement"]) if row["Épreuve"] == day.fresh.name]
        for rows in (records(books[name]["Classement"]), whole):
            assert [(row["Rang"], row["Victoires"], row["Écart"]) for row in rows] == on_site
    listed = admin_client.get("/api/v1/seasons/circuit/tables/standings/").json()["results"]
    points = [row["cells"]["points"] for row in listed]
    assert [row[2] for row in section(books["season"].active, "Classement")] == points
    due, received, _balance = list(books["accounts"]["Par personne"].values)[-1][-3:]
    assert (due, received) == pytest.approx((float(takings.due), float(takings.received)))
