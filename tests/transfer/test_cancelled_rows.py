"""A cancelled row takes no namesake's place, however often it is imported, and freed places are filled."""

import pytest

from tests.day import exported
from tests.transfer.list_days import day_that_loads_lists
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.selectors.entrants import entries
from tournaments.services.entrants import entering
from tournaments.services.setup import entry_settings
from tournaments.transfer.imports.player_imports import import_players

pytestmark = pytest.mark.django_db
HEADER = "Nom;Club;E-mail;Statut\n"


@pytest.fixture
def day(tmp_path):
    return day_that_loads_lists(tmp_path)


def clubs():
    return [row["club"] for row in exported("open", "players")]


def waiting(day):
    return [entries.applicant(one).players[0].email for one in entries.open_applications(day.fresh)]


def test_a_name_alone_does_not_take_the_namesake_of_someone_who_was_removed(day):
    day.load(HEADER + "Marie Martin;Cognac;;\nMarie Martin;Saintes;;")
    day.do(entering.remove_entrant, 1)
    day.load(HEADER + "Marie Martin;;;Annulé")
    assert clubs() == ["Saintes"]
    day.load(HEADER + "Marie Martin;Saintes;;Annulé")
    assert clubs() == []


def test_a_second_import_does_not_take_the_namesake_who_has_no_club(day):
    day.load(HEADER + "Marie Martin;Cognac;;\nMarie Martin;;;")
    for _ in range(2):
        day.load(HEADER + "Marie Martin;Cognac;;Annulé")
        assert clubs() == [""]


def test_a_name_alone_chooses_between_no_entrant_and_a_namesake_who_waits(day):
    day.load(HEADER + "Marie Martin;Cognac;;\nMarie Martin;Saintes;s@example.org;Liste d'attente")
    for _ in range(2):
        day.load(HEADER + "Marie Martin;;;Annulé")
        assert (clubs(), waiting(day)) == (["Cognac"], ["s@example.org"])


def test_someone_who_was_removed_and_came_back_can_be_cancelled(day):
    for status, expected in [("", ["Cognac"]), ("Annulé", [])] * 2:
        day.load(HEADER + f"Marie Martin;Cognac;;{status}")
        assert clubs() == expected


@pytest.mark.parametrize("status", ["Liste d'attente", "Inscrit"])
def test_a_row_with_another_e_mail_cancels_nobody(day, status):
    day.load(HEADER + f"Marie Martin;;one@example.org;{status}")
    day.load(HEADER + "Marie Martin;;other@example.org;Annulé")
    assert len(clubs() + waiting(day)) == 1
    day.load(HEADER + "Marie Martin;;one@example.org;Annulé")
    assert clubs() + waiting(day) == []


def test_an_entrant_who_cancels_leaves_the_sign_up_of_a_namesake_with_another_e_mail(day):
    day.load(HEADER + "Marie Martin;;one@example.org;\nMarie Martin;;other@example.org;Liste d'attente")
    for _ in range(2):
        day.load(HEADER + "Marie Martin;;one@example.org;Annulé")
        assert (clubs(), waiting(day)) == ([], ["other@example.org"])


def test_the_places_of_those_ticked_off_go_to_the_same_list(day):
    day.do(entry_settings.change_entry_settings, capacity=2)
    day.load("Nom\nAnne Roux\nLuc Blanc")
    rows = [NewEntrant((NewPlayer(name),)) for name in ("Anne Roux", "Paul Vidal", "Rose Petit")]
    day.do(import_players, rows, {}, [2], is_previewed=True)
    assert [one.name for one in entries.as_new_entrants(day.fresh)] == ["Anne Roux", "Paul Vidal"]
    assert [entries.applicant(one).name for one in entries.open_applications(day.fresh)] == ["Rose Petit"]
