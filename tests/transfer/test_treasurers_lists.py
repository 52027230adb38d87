"""Entry lists as a treasurer keeps them, with deposits, sums at the foot and merged cells."""

import pytest

from games.files.problems import RejectedFile
from tournaments.transfer.spreadsheets.entry_lists import find_entry_list, read_entry_list


def read(*lines):
    return read_entry_list(find_entry_list("\n".join(lines).encode()))


@pytest.mark.parametrize(
    ("titles", "cells"),
    [
        *(("Payé", cell) for cell in ("acompte reçu", "payé en partie", "oui, la moitié", "arrhes chèque")),
        ("Payé", "payé repas seulement"),
        *(("Statut", cell) for cell in ("Acompte reçu", "Payé en partie", "Inscription reçue")),
        *((title, "oui") for title in ("Payé (repas)", "Payé (acompte)", "Avez-vous réglé l'acompte ?")),
        ("Statut;Payé", "Validé;"),
        ("Règlement", "4512"),
        ("Payé le", "14.03"),
    ],
)
def test_the_whole_fee_is_not_received_on_the_word_of_something_else(titles, cells):
    (entrant,) = read(f"Nom;Montant;{titles}", f"Anne Roux;15;{cells}")
    assert (entrant.fee, entrant.paid) == (15, None)


@pytest.mark.parametrize(
    "label",
    [
        "Total encaissé",
        "Total chèques :",
        "Montant total",
        "Reste à payer",
        "Solde",
        "Recette",
        "Cote moyenne",
    ],
)
def test_a_sum_at_the_foot_is_no_player(label):
    entrants = read("Nom;Prénom;Payé", "Caisse;Anne;15", "Total Scrabble;;15", f"{label};;30")
    assert [one.paid for one in entrants] == [15, 15]


def test_a_team_named_only_on_its_first_row_is_refused():
    with pytest.raises(RejectedFile) as rejected:
        read("Équipe;Nom", "Ducs;Anne Roux", ";Paul Roux", "Rois;Léo Roy", ";Eva Roy")
    assert [one[:2] for one in rejected.value.problems] == [("team-once", 3), ("team-once", 5)]


def test_lone_players_may_follow_teams():
    entrants = read(
        "Équipe;Nom", "Ducs;Anne Roux", "Ducs;Paul Roux", ";Luc Blanc", "Rois;Léo Roy", ";Eva Roy"
    )
    assert [len(one.players) for one in entrants] == [2, 1, 1, 1]


def test_a_payment_is_not_dated_a_century_ago():
    (entrant,) = read("Nom;Payé;Date de paiement", "Anne Roux;oui;21/03/62")
    assert (entrant.has_paid, entrant.paid_on) == (True, None)


@pytest.mark.parametrize(
    ("titles", "cells", "left_out"),
    [
        ("Mode de règlement", "Chèque", ["Chèque"]),
        ("Date de règlement", "14/03/2026", ["14/03/2026"]),
        ("Statut;Mode de règlement", "Inscrit;Chèque", ["Chèque"]),
        ("Payé;Date de paiement", ";14/03/2026", ["14/03/2026"]),
        ("Payé;Mode de règlement", "non;Chèque", []),
        ("Statut;Mode de règlement", "Annulé;Chèque", []),
    ],
)
def test_a_means_or_a_date_is_not_dropped_in_silence_where_nothing_says_who_paid(titles, cells, left_out):
    layout = find_entry_list(f"Nom;Montant;{titles}\nAnne Roux;15;{cells}".encode())
    (entrant,) = read_entry_list(layout)
    assert entrant.paid is None
    assert [one.params["value"] for one in layout.remarks if one.code == "unread-cells"] == left_out
