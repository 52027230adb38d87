"""Importing a workbook's results enters its teams as its sheet of players has them."""

import pytest
from django.utils import translation

from tests.day import Day, command, exported
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.services.entrants import attendance, entering
from tournaments.transfer.exports.workbooks import festival_workbook, tournament_workbook

pytestmark = pytest.mark.django_db
LEA, NOE = NewPlayer("Léa Roux", "Jarnac", "Senior", 1800), NewPlayer("Noé Vidal", "Cognac", "Senior", 1600)
ANNE, YVES = NewPlayer("Anne Petit", "Jarnac", "Vermeil"), NewPlayer("Yves Durand", "Saintes", "Vermeil")


def with_teams():
    day = Day(slug="source", planned_rounds=2)
    day.do(entering.enter_entrant, NewEntrant((LEA, NOE), "Les Anagrammes"))
    day.do(entering.enter_entrant, NewEntrant((ANNE, YVES)))
    return day.play()


def assert_imported_alike(content, folder):
    (folder / "file.xlsx").write_bytes(content)
    Day()
    for _twice in range(2):
        command("import_results", "open", folder / "file.xlsx", "--add-players")
        for table in ("players", "clubs", "results"):
            assert exported("open", table) == exported("source", table)


@pytest.mark.parametrize("language", ["fr", "en"])
def test_a_team_keeps_its_players_and_their_details(language, tmp_path):
    day = with_teams()
    with translation.override(language):
        content = (
            tournament_workbook(day.state) if language == "fr" else festival_workbook(day.fresh.festival)
        )
    assert_imported_alike(content, tmp_path)


def test_a_player_may_be_in_a_team_that_withdrew_and_in_another(tmp_path):
    day = with_teams()
    day.do(attendance.set_withdrawn, 1)
    day.do(entering.enter_entrant, NewEntrant((LEA, NewPlayer("Maud Rivoalen")), "Les Jokers"))
    assert_imported_alike(tournament_workbook(day.play().state), tmp_path)
