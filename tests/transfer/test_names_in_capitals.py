"""The order of names that are all in capitals is never a silent guess."""

import pytest
from django.core.management import call_command

from tests.day import CASES, Day
from tournaments.identity.names import PersonName
from tournaments.models import Person
from tournaments.transfer.spreadsheets.entry_lists import find_entry_list, read_entry_list

LIST = CASES / "reports" / "surname-capitals.csv"
SURNAMES = ["VERNIER", "CHABROL", "TESSANDIER", "PELLOUX"]


def surnames():
    return list(Person.objects.filter(merged_into=None).order_by("pk").values_list("surname", flat=True))


@pytest.mark.parametrize(
    ("rows", "surname", "evidence"),
    [
        ("Prénom Nom|KOFI MARIE", "MARIE", "header"),
        ("Joueur|OKAFOR NGOZI|ZHU LAN", "OKAFOR", "known"),
        ("Nom|NGOZI OKAFOR|LAN ZHU", "OKAFOR", "known"),
        ("Nom|LAN ZHU|ODILE VERNIER", "ZHU", "rows"),
        ("Joueur|ZHU LAN|MENSAH Kofi", "ZHU", "rows"),
        ("Joueur|LE GOFF JEAN PIERRE", "LE GOFF", "rows"),
        ("Joueur|ABE YUKI|DIOP AWA|MENSAH KOFI|ZHU LAN", "ABE", "rows"),
        ("Nom|YUKI ABE|AWA DIOP|KOFI MENSAH|LAN ZHU", "ABE", "rows"),
        ("Nom|ZHU LAN", "ZHU", "guessed"),
        ("Player|LAN ZHU", "ZHU", "guessed"),
    ],
)
def test_the_best_evidence_decides_and_a_remark_names_it(rows, surname, evidence):
    layout = find_entry_list(rows.replace("|", "\n").encode())
    first, *_others = read_entry_list(layout, [PersonName("Ngozi", "Okafor")])
    assert (first.players[0].parts.surname, layout.remarks[0].code) == (surname, f"capitals-{evidence}")


@pytest.mark.django_db
def test_the_command_finds_the_surnames_and_says_that_it_guessed(capsys):
    Day()
    call_command("import_players", "open", str(LIST))
    assert "is a guess" in capsys.readouterr().err
    assert surnames() == SURNAMES


@pytest.mark.django_db
def test_one_click_turns_the_column_round_even_after_it_was_imported(desk):
    Day()
    text = LIST.read_text(encoding="utf-8")
    desk.click(desk.click(desk.post("preview_players", text=text), "the surname is “ODILE”"), "Import")
    assert surnames() == ["ODILE", "INES", "LOIC", "GERARD"]
    turned = desk.click(desk.post("preview_players", text=text), "the surname is “VERNIER”")
    assert "ODILE → VERNIER" in turned.text
    desk.click(turned, "Import")
    assert surnames() == SURNAMES
