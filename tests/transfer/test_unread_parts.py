"""What lies around a grid, or on a workbook's other sheets, is never dropped without a word."""

import io

import pytest

from games.files.problems import RejectedFile
from seasons.rating_files.events import read_events
from tests.transfer.workbooks import workbook
from tournaments.transfer.imports.file_problems import skipped_rows
from tournaments.transfer.spreadsheets.game_logs import find_game_log, read_game_log
from tournaments.transfer.spreadsheets.result_tables import find_results, read_results

GRID = ";Odile;Gérard;Inès\nOdile;;312;290\nGérard;287;;275\nInès;305;260;\n"


def said(data):
    read_results(layout := find_results(data.encode() if isinstance(data, str) else data), in_rounds=False)
    return skipped_rows(layout)


def refusal(reader, text):
    with pytest.raises(RejectedFile) as raised:
        reader(text)
    return raised.value.problems[0].code


@pytest.mark.parametrize(
    ("grid", "columns"),
    [
        (";Loïc;Ana;Luc;Zoé\nAna;250;;312;290\nLuc;260;287;;275\nZoé;270;305;260;", "Loïc"),
        (";1;2;3;Total;Loïc\nAna;;312;290;602;250\nLuc;287;;275;562;\nZoé;305;260;;565;", "Total, Loïc"),
        ("Joueur;;1;2;3\nROY;Ana;;312;290\nVIAL;Luc;287;;275\nNOËL;Zoé;305;260;", "Ana…"),
    ],
)
def test_a_grids_other_columns_are_listed(grid, columns):
    assert f"Columns that are not read: {columns}." in said(grid)


@pytest.mark.parametrize(
    ("rows", "listed"),
    [
        ("Finale : Odile bat Inès 312 à 280", "5 (Finale : Odile bat Inès 312 à 280)"),
        ("Finale\nOdile;312\nInès;280", "5 (Finale), 6 (Odile 312), 7 (Inès 280)"),
        ("Partie Odile-Inès annulée", "5 (Partie Odile-Inès annulée)"),
    ],
)
def test_the_rows_around_a_grid_are_listed(rows, listed):
    assert listed in said(GRID + rows)


def test_grids_side_by_side_with_names_in_two_columns_leave_nothing_out():
    other = ["Nom;Prénom;1;2;3", "Roy;Ana;;300;350", "Vial;Luc;200;;150", "Noël;Zoé;250;100;"]
    remarks = said("\n".join(map(";;".join, zip(GRID.splitlines(), other, strict=True))))
    assert "Games found: 6" in remarks
    assert "not read" not in remarks
    assert "left out" not in remarks


@pytest.mark.parametrize("scores", [("312", "287"), ("", "")])
def test_two_rows_of_one_name_are_not_taken_for_one_player(scores):
    grid = "Joueur;;1;2;3\nROY;Ana;;{};290\nROY;Luc;{};;275\nNOËL;Zoé;305;260;".format(*scores)
    assert refusal(said, grid) == "grid-namesakes"


def test_a_winner_who_is_also_the_opponent_is_not_said_to_be_neither_player():
    form = "Date;Gagnant;Adversaire;Score du gagnant;Score adverse\n14/03/2026;Luc;Luc;300;200"
    assert refusal(lambda text: read_events(io.BytesIO(text.encode())), form) == "plays-self"


def test_a_sheet_of_games_under_other_titles_is_named():
    data = workbook(
        Mars=[["Date", "Joueur", "Adversaire", "Score"], ["14/03/2026", "Ana", "Luc", "300-200"]],
        Avril=[["18/04/2026", "Ana", "Luc", "310-200"]],
    )
    read_game_log(log := find_game_log(data))
    for remarks in (said(data), skipped_rows(log)):
        assert "No game is read from the other sheets: Avril." in remarks
    assert [one.params for one in read_events(io.BytesIO(data)).remarks] == [{"value": "Avril"}]


def test_a_pool_with_a_slip_on_another_sheet_is_named():
    pools = {"A": GRID, "B": GRID.replace("Odile", "Odille", 1)}
    sheets = {name: [line.split(";") for line in pool.splitlines()] for name, pool in pools.items()}
    assert "other sheets: B." in said(workbook(**sheets))
