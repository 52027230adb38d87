import re

import pytest

from tests.day import Day, exported
from tournaments.models import Person

pytestmark = pytest.mark.django_db


def test_the_preview_lets_a_column_be_read_otherwise_and_a_double_be_left_out(desk):
    day = Day()
    day.enter("Bernard Aubry")
    preview = desk.post("preview_players", text="Nom;Ville\nBernard Aubri;Niort\nZoé;Pau")
    assert "may be a duplicate of Bernard Aubry" in preview.text
    assert len(day.state.entrants) == 1
    choices = {
        "column": ["name", "category"],
        "choice": "0 out",
        "shown_sheet": "",
        "file_data": preview.context["file_data"],
    }
    desk.press("save_players", **choices)
    assert [(row["name"], row["category"]) for row in exported("open", "players")] == [
        ("Bernard Aubry", ""),
        ("Zoé", "Pau"),
    ]


def test_results_are_imported_from_the_site_after_a_preview(desk):
    Day()
    preview = desk.post("preview_results", text="Ronde;Joueur 1;Score;Joueur 2;Score\n1;A;3;B;2")
    assert "New entrants: 2." in preview.text
    columns = [field for _title, field, _sample in preview.context["columns"]]
    desk.press(
        "save_results",
        column=columns,
        shown_sheet="",
        add_players="on",
        file_data=preview.context["file_data"],
    )
    assert [row["spread"] for row in exported("open", "standings")] == ["1", "-1"]


@pytest.mark.parametrize(
    ("text", "entered"),
    [
        (
            "Nom 1;Prénom 1;Nom 2;Prénom 2;Club\nRoy;Anne;Lee;Bob;Pau",
            [("Anne Roy", "Pau"), ("Bob Lee", "Pau")],
        ),
        ("Anne Roy\tanne@example.org\t06 12 34 56 78\tPau", [("Anne Roy", "Pau")]),
    ],
)
def test_the_preview_left_as_it_is_keeps_partners_and_hides_contacts(desk, text, entered):
    Day()
    preview = desk.post("preview_players", text=text)
    selects = re.findall(r'(?s)name="column"\s*>(.*?)</select>', preview.text)
    columns = ["".join(re.findall(r'value="(\w+)"\s+selected', options)) for options in selects]
    desk.press("save_players", column=columns, shown_sheet="", file_data=preview.context["file_data"])
    assert [(row["name"], row["club"]) for row in exported("open", "players")] == entered


def test_nothing_is_imported_from_a_sheet_that_was_not_previewed(desk):
    day = Day()
    page = desk.post("save_players", text="Nom\nZoé")
    assert (page.context["summary"], day.state.entrants) == ("New entrants: 1. Already entered: 0.", {})


def test_a_corrected_licence_that_is_someone_elses_says_whose(desk):
    day = Day()
    day.enter("Odile Marchais", licence="2210001")
    day.enter("Pierre Marchais", licence="2210002")
    page = desk.post("preview_players", text="Nom;Licence\nOdile Marchais;2210001\nPierre Marchais;2210001")
    assert "Not applied, since it is the licence of Odile Marchais: Licence · 2210002 → 2210001" in page.text


@pytest.mark.parametrize(
    ("listed", "stored"),
    [
        (("2210001", "2210001"), ["2210001", "2210002"]),
        (("2210010", "2210001"), ["2210010", "2210001"]),
    ],
)
def test_a_corrected_licence_is_applied_only_if_its_holder_gives_it_up(desk, listed, stored):
    day = Day()
    day.enter("Odile Marchais", licence="2210001", birth_year=1950)
    day.enter("Pierre Marchais", licence="2210002", birth_year=1944)
    text = "Nom;Licence;Année de naissance\nOdile Marchais;{};1950\nPierre Marchais;{};1944".format(*listed)
    desk.click(desk.post("preview_players", text=text), "Import")
    assert [*Person.objects.order_by("pk").values_list("licence", flat=True)] == stored
