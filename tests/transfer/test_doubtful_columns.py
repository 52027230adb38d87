"""Columns of an entry list that could give a wrong rating or payment are left to the organiser."""

from datetime import date

import pytest

from games.files.problems import RejectedFile
from tournaments.transfer.imports.file_problems import skipped_rows
from tournaments.transfer.spreadsheets.entry_lists import find_entry_list, read_entry_list
from tournaments.transfer.spreadsheets.layout import require_no_doubt


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("Nom;Cote (2025);Cote (2026)\nAnne Roux;1500;1600", "Cote (2026)"),
        ("Nom;Cote;+/-;Cote\nAnne Roux;1500;100;1600", "Cote"),
        ("Nom;Payé (repas);Payé (tournoi)\nAnne Roux;oui;non", "Payé (repas)"),
        ("Nom;Montant (repas);Montant (tournoi)\nAnne Roux;12;15", "Montant (repas)"),
        ("Joueur 1;Payé;Joueur 2;Payé\nAnne Roux;oui;Luc Dru;non", "Payé"),
        ("Horodateur;Nom;Paiement\n14/03/2026 10:00:00;Anne Roux;Par chèque", "Paiement"),
        ("Horodateur;Nom;Règlement\n14/03/2026 10:00:00;Anne Roux;Oui, j’accepte", "Règlement"),
    ],
)
def test_a_doubtful_column_is_unread_in_the_preview_and_refused_by_a_command(text, title):
    (entrant,) = read_entry_list(layout := find_entry_list(text.encode()))
    assert (entrant.players[0].rating, entrant.fee, entrant.has_paid) == (None, None, None)
    assert f"“{title}”" in skipped_rows(layout)
    with pytest.raises(RejectedFile):
        require_no_doubt(layout)


@pytest.mark.parametrize(
    "text",
    [
        "Joueur 1;Cote;Joueur 2;Cote;Payé\nAnne Roux;1500;Luc Dru;1600;oui",
        "Nom;Cote;Partenaire;Cote partenaire;Payé\nAnne Roux;1500;Luc Dru;1600;oui",
        "Nom;Cote;Payé;;Nom;Cote;Payé\nAnne Roux;1500;oui;;Luc Dru;1600;non",
        "Nom;Cote;Cote;Paiement\nAnne Roux;1500;;chèque",
        "Horodateur;Nom;Cote;Payé\n14/03/2026 10:00:00;Anne Roux;1500;chèque",
    ],
)
def test_columns_that_leave_no_doubt_are_read(text):
    entrant = read_entry_list(require_no_doubt(find_entry_list(text.encode())))[0]
    assert (entrant.players[0].rating, entrant.has_paid) == (1500, True)


@pytest.mark.parametrize(
    ("titles", "cells", "payment"),
    [
        ("Payé;Montant payé", "oui;10 €", (10, "", None)),
        ("Payé;Montant payé", "oui;0,00 €", (0, "", None)),
        ("Payé;Montant payé", "oui;", (15, "", None)),
        ("Montant réglé (€);Statut du paiement", "10;Payé", (10, "", None)),
        ("Payé;Règlement", "oui;Chèque", (15, "cheque", None)),
        ("Montant payé;Règlement", "10;Espèces", (10, "cash", None)),
        ("Payé;Payé le", "oui;14/03/2026", (15, "", date(2026, 3, 14))),
        ("Payé;Réglé le;Paiement;Montant payé", "x;14/03/2026;CB;12", (12, "card", date(2026, 3, 14))),
        ("Payé;Montant payé (repas)", "oui;20", (15, "", None)),
        ("Payé;Règlement", "non;Chèque", (None, "", None)),
    ],
)
def test_a_further_column_of_payment_gives_its_sum_its_means_or_its_date(titles, cells, payment):
    layout = require_no_doubt(find_entry_list(f"Nom;Montant;{titles}\nAnne Roux;15;{cells}".encode()))
    (entrant,) = read_entry_list(layout)
    assert (entrant.paid, entrant.means, entrant.paid_on) == payment


@pytest.mark.parametrize("paid", ["non", "Partiel", ""])
def test_a_sum_on_a_row_that_is_not_paid_is_left_out_with_a_remark(paid):
    layout = find_entry_list(f"Nom;Payé;Montant payé\nAnne Roux;{paid};10 €\nLuc Dru;non;0".encode())
    assert [entrant.paid for entrant in read_entry_list(layout)] == [None, None]
    assert [(one.code, one.row) for one in layout.remarks] == [("unread-cells", 2)]


@pytest.mark.parametrize(
    ("cells", "ratings", "guess"),
    [
        (("1820 F", "1399 E"), [1820, 1399], "ranking-as-ratings"),
        (("1820N", "1399E"), [1820, 1399], "ranking-as-ratings"),
        (("1820 R", "1399*"), [1820, 1399], "ranking-as-ratings"),
        (("1820e", "1399e"), [None, None], "places"),
        (("820E", "12E"), [None, None], "places"),
        (("820E", "120E"), [None, None], "places-or-ratings"),
    ],
)
def test_a_ratings_letter_does_not_make_it_a_place(cells, ratings, guess):
    layout = find_entry_list("Nom;Classement\nAnne Roux;{}\nLuc Dru;{}".format(*cells).encode())
    assert [entrant.players[0].rating for entrant in read_entry_list(layout)] == ratings
    assert [one.remark.code for one in layout.guesses] == [guess]
