"""The payments and the ratings of a list, as clubs write them."""

import pytest

from tests.day import Day, command
from tournaments.models import Entrant
from tournaments.transfer.spreadsheets.entry_details import rating
from tournaments.transfer.spreadsheets.entry_lists import find_entry_list, read_entry_list


def read(*cells):
    rows = (f"Anne Roux;{cell}" for cell in cells)
    layout = find_entry_list("\n".join(["Nom;Payé;Date de paiement", *rows]).encode())
    return read_entry_list(layout), [remark.code for remark in layout.remarks]


@pytest.mark.parametrize(
    ("cells", "day", "remarks"),
    [
        (["oui;03/04/2026", "oui;03/18/2026"], "2026-03-04", []),
        (["chèque le 03/04/2026;", "oui;18/03/2026 10:00"], "2026-04-03", []),
        (["oui;03/04/2026"], "None", ["payment-dates"]),
        (["chèque de 15 € le 4 mars 2026;"], "2026-03-04", []),
        (["March 4, 2026;"], "2026-03-04", []),
        (["chèque n° 20260304;"], "None", []),
        (["oui;31/02/2026"], "None", ["unread-cells"]),
    ],
)
def test_a_payments_date_is_read_as_the_lists_other_dates_are(cells, day, remarks):
    entrants, said = read(*cells)
    assert (entrants[0].has_paid, str(entrants[0].paid_on), said) == (True, day, remarks)


PAID = "Nom;Payé;Date de paiement\nAnne Roux;oui;03/04/2026\n"


def days_of_payment():
    return [one["date"] for one in Entrant.objects.get().payments]


@pytest.mark.django_db
def test_the_command_stores_a_two_way_date_only_once_told_the_order(tmp_path):
    Day()
    (file := tmp_path / "list.csv").write_text(PAID, encoding="utf-8")
    command("import_players", "open", file)
    assert "2026" not in str(Entrant.objects.get().payments)
    command("import_players", "open", file, "--dates", "month-first")
    assert days_of_payment() == ["2026-03-04"]


@pytest.mark.django_db
@pytest.mark.parametrize(("order", "day"), [("day-first", "2026-04-03"), ("month-first", "2026-03-04")])
def test_the_preview_asks_how_to_read_a_two_way_date(desk, order, day):
    Day()
    assert "two ways" not in desk.post("preview_players", text=PAID.replace("03/", "13/")).text
    preview = desk.post("preview_players", text=PAID)
    assert "The dates can be read two ways" in preview.text
    shown = {"column": preview.context["read"].fields, "file_data": preview.context["file_data"]}
    desk.press("save_players", shown_sheet="", date_order=order, **shown)
    assert days_of_payment() == [day]


def test_a_means_of_payment_may_be_shortened():
    entrants, _remarks = read("ESP;", "Vir.;", "virt;", "chq;")
    assert [one.means for one in entrants] == ["cash", "transfer", "transfer", "cheque"]


def test_any_letter_may_follow_a_rating_but_not_stand_for_a_figure():
    assert {*map(rating, ["1820 P", "1820A", "1820 e", "1820 (P)", "1820*", "1 820 R"])} == {1820}
    assert [*map(rating, ["950N", "182O", "182l", "4A", "12 e"])] == [950, None, None, None, None]


@pytest.mark.parametrize(
    "cell",
    [
        *("chèque attendu", "chèque à envoyer", "virement en cours", "J'enverrai un chèque"),
        *("payera par chèque", "prévu le 14/03/2026", "règlement prévu", "chèque 10 €, reste 5 €"),
        *("payé 10 € sur 15 €", "chèque 10€/15€", "oui, reste 5 €", "espèces 10", "espèces 7.50"),
        *("Oui, je paierai sur place", "oui, chèque à venir", "Oui, le jour J", "payé ?", "chèque ?"),
        "Payé sur place",
    ],
)
def test_a_cell_that_says_more_than_a_payment_is_not_taken_for_one(cell):
    (entrant,), said = read(f"{cell};")
    assert (entrant.has_paid, entrant.paid, said) == (None, None, ["unread-cells"])


@pytest.mark.parametrize(
    ("cell", "paid", "means"),
    [
        ("Chèque reçu le 14/03", None, "cheque"),
        ("chq 1234567", None, "cheque"),
        ("par carte bancaire, en ligne", None, "online"),
        ("Réglé par son mari", None, ""),
        ("Oui, j'ai remis un chèque", None, "cheque"),
        ("samedi 14 mars 2026 à 10h05", None, ""),
        ("2026-03-14T10:05:00+01:00", None, ""),
        ("acompte de 5 € en espèces", 5, "cash"),
        ("10 € espèces + 5 € chèque", 15, ""),
    ],
)
def test_a_payment_is_read_in_words(cell, paid, means):
    (entrant,), said = read(f"{cell};")
    assert (entrant.has_paid, entrant.paid, entrant.means, said) == (True, paid, means, [])


@pytest.mark.parametrize(
    ("question", "field"),
    [
        ("Acceptez-vous le règlement du tournoi ?", ""),
        ("Connaissez-vous les règles ?", ""),
        ("Avez-vous lu la règle du jeu ?", ""),
        ("Quel mode de paiement choisissez-vous ?", "means"),
        ("What is your preferred payment method?", "means"),
        ("Avez-vous réglé votre inscription ?", "paid"),
        ("Avez-vous effectué le paiement ?", "paid"),
        ("Have you paid?", "paid"),
        ("Inscription et repas payés ?", "paid"),
        ("Repas payé ?", ""),
        ("Avez-vous payé votre cotisation ?", ""),
        ("Avez-vous réglé votre licence ?", ""),
    ],
)
def test_only_a_question_on_what_was_paid_makes_a_payment(question, field):
    assert find_entry_list(f"Nom;{question}\nAnne Roux;Oui".encode()).fields[1] == field
