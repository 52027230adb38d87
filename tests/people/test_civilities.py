"""A civility is no part of a name."""

import pytest

from tests.day import Day, command
from tests.pages.desk import asked
from tournaments.identity.entries import NewPlayer
from tournaments.models import Person

ODILE = ("Odile", "Marchais")


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        *((f"{one} Odile Marchais", ODILE) for one in ("Mme", "Mme.", "MME", "Mlle", "madame", "Mrs", "Dr.")),
        ("Mme MARCHAIS Odile", ("Odile", "MARCHAIS")),
        ("MARCHAIS Mme Odile", ("Odile", "MARCHAIS")),
        ("Marchais, Mme Odile", ODILE),
        ("Mme Marchais, Odile", ODILE),
        ("Mme Dr Odile Marchais", ODILE),
        ("Monsieur Gaspard Le Goff", ("Gaspard", "Le Goff")),
        ("M. Jean-Paul Dupont", ("Jean-Paul", "Dupont")),
        ("M DUPONT Jean", ("Jean", "DUPONT")),
        # An initial, or all that tells a husband from his wife.
        ("M. Dupont", ("M.", "Dupont")),
        ("Mme de La Tour Maubourg", ("Mme", "de La Tour Maubourg")),
        ("M. Thérèse Dupont", ("M. Thérèse", "Dupont")),
        ("M.-C. Dupont", ("M.-C.", "Dupont")),
        ("Mme Dupont", ("Mme", "Dupont")),
        ("Mme Le Goff", ("Mme", "Le Goff")),
        ("Mme de La Tour", ("Mme", "de La Tour")),
        ("Mme DUPONT MARTIN", ("Mme", "DUPONT MARTIN")),
        ("Monsieur et Madame Dupont", ("Monsieur et Madame", "Dupont")),
        ("Jean Monsieur", ("Jean", "Monsieur")),
    ],
)
def test_it_goes_only_where_a_given_name_and_a_surname_are_left(typed, parts):
    assert NewPlayer(typed).parts == parts


@pytest.mark.django_db
@pytest.mark.parametrize(
    "text",
    [
        "Nom\nMme Odile Marchais",
        "Nom\nMME ODILE MARCHAIS",
        "Nom Prénom\nMME MARCHAIS ODILE",
        "Nom Prénom\nMme Marchais Odile",
        "Nom;Prénom\nMme Marchais;Odile",
        "Nom;Prénom\nMarchais;Mme Odile",
    ],
)
def test_a_list_finds_the_known_person(tmp_path, text):
    (before := Day(slug="before")).enter("Odile Marchais")
    day = Day(festival=before.fresh.festival)
    (path := tmp_path / "list.csv").write_text(text, encoding="utf-8")
    for _twice in range(2):
        command("import_players", "open", path)
    assert ([one.parts for one in Person.objects.all()], day.fresh.entrants.count()) == ([ODILE], 1)


@pytest.mark.django_db
@pytest.mark.parametrize(("stored", "typed"), [("Odile", "Mme Odile"), ("Mme Odile", "Odile")])
def test_the_desk_finds_her_without_a_question(desk, stored, typed):
    (before := Day(slug="before")).enter("Odile Marchais")
    (odile := Person.objects.get()).call(odile.parts._replace(given=stored))
    odile.save()
    day = Day(festival=before.fresh.festival)
    assert not asked(desk.post("enter_player", name=f"{typed} Marchais"))
    assert (Person.objects.count(), day.fresh.entrants.count()) == (1, 1)


@pytest.mark.django_db
@pytest.mark.parametrize(
    "text",
    [
        "Joueur\nMME ODILE MARCHAIS\nMME ANNE LE GOFF\nMME SYLVIE MARTIN\nMME DUPONT",
        "Joueur\nMME MARCHAIS ODILE\nMME LE GOFF ANNE\nMME MARTIN SYLVIE\nMME DUPONT",
    ],
)
def test_it_tells_nothing_of_the_order_of_a_list_in_capitals(tmp_path, text):
    Day()
    (path := tmp_path / "list.csv").write_text(text, encoding="utf-8")
    command("import_players", "open", path)
    assert {one.surname for one in Person.objects.all()} == {"MARCHAIS", "LE GOFF", "MARTIN", "DUPONT"}
