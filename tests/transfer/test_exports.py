import io
from itertools import product

import openpyxl
import pytest
from django.utils import translation

from tests.day import WITH_A_VERB, Day, command, exported
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.services.entrants import attendance, entering
from tournaments.services.results import recording
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import lifecycle
from tournaments.transfer.exports import tables
from tournaments.transfer.exports.workbooks import tournament_workbook
from tournaments.transfer.imports import player_imports
from tournaments.transfer.spreadsheets.writing import csv_for_people, csv_for_scripts
from tournaments.transfer.spreadsheets.xlsx import workbook

pytestmark = pytest.mark.django_db
AWKWARD = [
    "=1+1",
    "+33 6 12",
    "@x",
    "#N/A",
    "-2",
    "'=1",
    "007",
    "1e5",
    'a"b;c,d',
    "_x0041_",
    "Éloïse Lœuillet",
]
FORMS = {
    "script": lambda table: csv_for_scripts(table).encode(),
    "csv": lambda table: csv_for_people(table, ","),
    "xlsx": lambda table: workbook([table], "Open"),
}


def with_awkward_names():
    day = Day(planned_rounds=3, finalists=4)
    day.do(player_imports.import_players, [NewEntrant((NewPlayer(name),)) for name in AWKWARD])
    return day


def eventful_day():
    day = with_awkward_names()
    for club in ("Cognac", "Saintes"):
        day.enter("Marie Martin", club=club, email="secret@example.org")
    day.do(entering.enter_entrant, NewEntrant((NewPlayer("Léa"), NewPlayer("Noé")), "Les Anagrammes"))
    day.do(attendance.sit_out, 3, 1, "absent")
    drawn, forfeited, typed, *_ = day.open_round()
    day.score(drawn, 300, 300)
    day.do(recording.enter_result, forfeited.id, Claim("first-forfeit"))
    day.type_sheet(typed, WITH_A_VERB)
    day.finish_round()
    day.do(attendance.set_withdrawn, 5)
    return day.play(4)


def test_exported_players_and_results_import_into_the_same_standings(tmp_path):
    state = eventful_day().state
    expected = {key: exported("open", key) for key in ("players", "standings", "final-places")}
    for form, language in product(FORMS, ("en", "fr")):
        slug = f"{form}-{language}"
        Day(slug=slug, planned_rounds=3, finalists=4)
        for key in ("players", "results"):
            with translation.override(language):
                (tmp_path / key).write_bytes(FORMS[form](tables.TABLES[key](state)))
            command(f"import_{key}", slug, tmp_path / key)
        assert {key: exported(slug, key) for key in expected} == expected, slug


def test_the_workbook_holds_text_as_text_and_numbers_as_numbers():
    day = eventful_day()
    book = openpyxl.load_workbook(io.BytesIO(tournament_workbook(day.state)))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.value is not None]
    assert {cell.data_type for cell in cells} <= {"s", "n"}
    assert not any("secret" in str(cell.value) for cell in cells)
    shown = {row[4]: row[2:4] for row in book["Standings"].iter_rows(min_row=2, values_only=True)}
    assert shown == day.totals()
    tabs = [sheet for sheet in book if sheet.title not in ("Summary", "Chart")]
    assert all(sheet.freeze_panes and (sheet.auto_filter.ref or sheet.tables) for sheet in tabs)


def test_no_csv_cell_starts_a_formula():
    text = csv_for_people(tables.players(with_awkward_names().state), ",").decode("utf-8-sig")
    assert not [line for line in text.splitlines() if line.lstrip('"')[0] in "=+-@"]


def test_a_draft_is_printed_by_pair_and_is_in_no_export():
    day = Day(5)
    assert command("pair", "open").splitlines()[0].startswith("round,table,first,second")
    assert exported("open", "pairings") == []
    day.do(lifecycle.publish, 1)
    assert [row["second"] == "" for row in exported("open", "pairings")] == [False, False, True]
