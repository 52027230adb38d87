"""Differences that leave a row the same person's, and that an import must still apply or point out."""

import pytest

from seasons.services import events
from tests.day import Day
from tests.pages.desk import words
from tournaments.models import Person
from tournaments.services.writing import COMMAND

pytestmark = pytest.mark.django_db
NAMES = [
    ("Marchais;Odile", "Odile;Marchais", "Family name · Odile → Marchais"),
    ("Jean;Pierre Martin", "Jean Pierre;Martin", "Family name · Pierre Martin → Martin"),
    ("Hèlène;Roy", "Hélène;Roy", "Name · Hèlène Roy → Hélène Roy"),
]


@pytest.mark.parametrize(("first", "second", "change"), NAMES)
def test_a_name_in_another_order_or_with_other_accents_is_not_already_entered(
    desk, run, first, second, change
):
    Day()
    run("import_players", "open", f"Prénom;Nom\n{first}")
    shown = words(desk.post("preview_players", text=f"Prénom;Nom\n{second}").text)
    assert f"Not applied, so correct it on the person’s page: {change}" in shown


@pytest.mark.parametrize("row", ["Prénom;Nom\nHELENE;LE GOFF", "Nom\nLe Goff Hélène", "Nom\nLE-GOFF Hélène"])
def test_a_name_that_is_only_written_more_plainly_is_already_entered(run, row):
    Day().enter("Hélène Le Goff")
    assert "Already entered: 1." in run("import_players", "open", row)


@pytest.mark.parametrize(("first", "second", "change"), NAMES)
def test_a_list_of_ratings_points_it_out_too(run, first, second, change):
    season = events.start_season(COMMAND, Day().fresh, "Year")
    run("import_ratings", season.slug, f"Prénom;Nom;Cote\n{first};1500")
    assert change in run("import_ratings", season.slug, f"Prénom;Nom;Cote\n{second};1500")


def test_a_list_of_ratings_says_what_an_earlier_answer_keeps_out(desk, run):
    season = events.start_season(COMMAND, Day().fresh, "Year")
    run("import_ratings", season.slug, "Nom;Licence;Cote\nOdile Marchais;2210001;1500")
    text = "Nom;Licence;Cote\nOdile Marchais;2210010;1500"
    desk.click(desk.client.post(f"/desk/s/{season.slug}/ratings/preview/", {"text": text}), "Import")
    assert "answered before: Licence · 2210001 → 2210010" in run("import_ratings", season.slug, text)


@pytest.mark.parametrize(
    ("column", "field", "first", "second"),
    [
        ("Licence", "licence", "210001", "2210001"),
        ("Licence", "licence", "22210001", "2210001"),
        ("Téléphone", "phone", "0611111111", "0545000000 / 0611111111"),
        ("Téléphone", "phone", "0545000000 / 0611111111", "0545999999 / 0611111111"),
    ],
)
def test_a_correction_at_the_start_of_a_detail_is_applied(run, column, field, first, second):
    Day()
    for value in (first, second):
        run("import_players", "open", f"Nom;{column}\nOdile Marchais;{value}\nPaul Roux;")
    assert getattr(Person.objects.get(name="Odile Marchais"), field) == second


@pytest.mark.parametrize("status", ["inscrit", "liste d'attente"])
def test_a_cancellation_with_a_slip_says_whom_it_may_mean(run, status):
    Day()
    run("import_players", "open", f"Nom;Club;Statut\nOdile Marchais;Pau;{status}")
    said = run("import_players", "open", "Nom;Club;Statut\nOdile Marchai;Pau;annulé")
    assert "Not applied, since this row may be Odile Marchais (Pau)" in said


def test_a_cancellation_of_half_a_pair_names_the_pair(run):
    Day()
    run("import_players", "open", "Joueur 1;Joueur 2\nOdile Marchais;Paul Roux")
    said = run("import_players", "open", "Nom;Statut\nOdile Marchais;annulé")
    assert "Not applied, since this row may be Odile Marchais & Paul Roux" in said


@pytest.mark.parametrize("text", ["en cours 2027", "demandée le 12/03", "oui (2026-27)", "2026/2027"])
def test_a_date_in_place_of_a_licence_does_not_double_its_owner(run, text):
    Day(festival=Day(slug="before").fresh.festival)
    run("import_players", "before", f"Nom;Licence\nOdile Marchais;{text}")
    run("import_players", "open", "Nom;Licence\nOdile Marchais;2210001")
    assert [one.licence for one in Person.objects.all()] == ["2210001"]
