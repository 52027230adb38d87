"""Entry lists as ticket offices, forms and clubs write them, up to the records that they are read into."""

import datetime
from decimal import Decimal

import pytest

from games.files.problems import RejectedFile
from tests.day import CASES
from tests.transfer.workbooks import workbook
from tournaments.management.arguments import read_layout
from tournaments.transfer.imports.file_problems import skipped_rows
from tournaments.transfer.spreadsheets.entry_lists import find_entry_list, read_entry_list

BOTH = ["Odile Marchais|Jarnac", "Lucien Fabre|Cognac"]


def read(data):
    entrants = read_entry_list(layout := find_entry_list(data.encode() if isinstance(data, str) else data))
    return entrants, skipped_rows(layout)


def case(name):
    return read((CASES / "imports" / f"{name}.csv").read_bytes())


def brief(entrants):
    return [
        f"{one.name}|{one.players[0].club}{'' if one.status == 'entered' else f'|{one.status}'}"
        for one in entrants
    ]


def one_row(header, cell):
    (entrant,), remarks = read(f"Joueur;{header}\nOdile;{cell}")
    return {**vars(entrant), **vars(entrant.players[0])}, remarks


@pytest.mark.parametrize(
    ("name", "expected", "said"),
    [
        (
            "ticketing",
            [BOTH[0], "Léo Marchais|Jarnac", f"{BOTH[1]}|cancelled"],
            "cancelled: 4 (Lucien Fabre)",
        ),
        ("form", BOTH, "not read: Horodateur"),
        ("surname-first-1", BOTH, "surname came first: 2 (Odile MARCHAIS)"),
        (
            "sections",
            [*BOTH, "Anne Roux|Cognac|waiting"],
            "2 (Dames), 4 (Messieurs), 7 (Liste d'attente), 10",
        ),
        ("series", BOTH, "“Classement” holds series"),
        ("saved-twice", ["Gérard Fabre|Cognac", "Hélène Roux|Angoulême"], "mended"),
    ],
)
def test_a_list_is_read_as_it_comes_and_what_was_reinterpreted_is_said(name, expected, said):
    entrants, remarks = case(name)
    assert [line.casefold() for line in brief(entrants)] == [line.casefold() for line in expected]
    assert said in remarks


def test_licences_and_births_tell_people_apart():
    assert [one.players[0].licence for one in case("licence-1")[0]] == ["2210457", "1004411"]
    father, son, _other = (one.players[0] for one in case("father-and-son")[0])
    assert (father.birth_date, son.birth_date, son.birth_year) == ("1951-03-02", "1984-11-09", 1984)


def test_a_ticket_gives_its_fee_its_payment_and_the_payers_address_but_no_category():
    (_mother, son, cancelled), _remarks = case("ticketing")
    (player,) = son.players
    assert (son.fee, son.has_paid, cancelled.has_paid) == (Decimal(5), True, None)
    assert (player.name, player.surname, player.email, player.category) == (
        *("Léo MARCHAIS", "MARCHAIS", "o@example.org", ""),
    )


def test_extras_are_no_players_and_the_participants_address_comes_first():
    entrants, remarks = read(
        "Nom acheteur;E-mail acheteur;Nom;Prénom;E-mail;Tarif;Prix;Payé;Remboursé\n"
        "Roy;b@example.org;Roy;Anne;a@example.org;Adulte + repas;25,00 €;Oui;Non\n"
        "Roy;b@example.org;Roy;Anne;;Repas du samedi;10;Oui;Non\n"
        "Roy;b@example.org;;;;Don libre;5;Oui;Non\n"
        "Lee;c@example.org;Lee;Bob;;Tournoi (repas inclus);25;Oui;Oui"
    )
    assert brief(entrants) == ["Anne Roy|", "Bob Lee||cancelled"]
    assert [one.players[0].email for one in entrants] == ["a@example.org", "c@example.org"]
    assert "extras: 3 (Repas du samedi), 4 (Don libre)" in remarks


@pytest.mark.parametrize(
    ("header", "cell", "field", "value"),
    [
        ("Statut", "Remboursée", "status", "cancelled"),
        ("Statut", "Partiellement remboursé", "status", "entered"),
        ("Order status", "Declined", "status", "cancelled"),
        ("Statut", "Liste d’attente", "status", "waiting"),
        ("Statut", "En attente", "status", "waiting"),
        ("Statut;Tarif", "En attente;Adulte", "status", "entered"),
        ("Statut", "En attente de paiement", "has_paid", False),
        ("Statut", "Non validé", "status", "cancelled"),
        ("Liste d'attente", "x", "status", "waiting"),
        ("Payé", "non", "has_paid", False),
        ("Payé", "", "has_paid", None),
        ("Règlement", "Chèque", "has_paid", True),
        ("Règlement", "Chèque non reçu", "has_paid", False),
        ("Avez-vous déjà payé ?", "Oui, par virement", "has_paid", True),
        ("Tarif", "7€50", "fee", Decimal("7.50")),
        ("Montant payé", "15", "paid", Decimal(15)),
        ("Abandon", "oui", "withdrawn", True),
        ("Abandon", "non", "withdrawn", False),
        ("Abandon", "", "withdrawn", None),
        ("Cote", "N.C.", "is_unrated", True),
        ("Cote", "", "is_unrated", False),
        ("Né(e) le", "2 juillet 1951", "birth_date", "1951-07-02"),
        ("Date of birth", "03/25/1951", "birth_date", "1951-03-25"),
        ("Date de naissance", "02/03/51", "birth_year", 1951),
        ("Quelle est votre année de naissance ?", "1951", "birth_year", 1951),
        ("Votre n° de licence (facultatif)", "221 0457", "licence", "2210457"),
        ("Dans quel club jouez-vous ?", "Pau", "club", "Pau"),
        ("Ville;Pour quel club jouez-vous ?", "Dax;Pau", "club", "Pau"),
        ("Comment avez-vous connu le tournoi ?", "Radio", "note", ""),
        ("Which club do you play for?", "Pau", "club", "Pau"),
        ("Êtes-vous membre d'un club ?", "Oui", "club", ""),
        ("Avez-vous des remarques ?", "Arrive à 10 h", "note", "Arrive à 10 h"),
        ("Notes", "x" * 2000, "note", "x" * 300),
        ("E-mail;Téléphone", "o@example.org;612345678", "phone", "0612345678"),
        ("Portable;Fixe", ";05 45 00 00 00", "phone", "05 45 00 00 00"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_detail_is_read_as_people_write_it(header, cell, field, value):
    assert one_row(header, cell)[0][field] == value


@pytest.mark.parametrize(
    ("header", "cell", "field"),
    [
        ("Licence", "en cours", "licence"),
        ("Licence", "2,21E+06", "licence"),
        ("Naissance", "31/31/1950", "birth_year"),
        ("Montant", "à voir", "fee"),
        ("E-mail", "odile@", "email"),
    ],
)
def test_a_detail_that_is_not_understood_is_left_out_and_said(header, cell, field):
    details, remarks = one_row(header, cell)
    assert not details[field]
    assert f"2 ({cell})" in remarks


def test_a_workbooks_dates_figures_and_garbled_accents_are_read():
    header = ["Nom", "Naissance", "Tél", "Montant"]
    (one,), _remarks = read(workbook(L=[header, ["ZoÃ©", datetime.datetime(1951, 3, 2), 612345678, 7.5]]))
    (player,) = one.players
    assert (one.name, player.birth_date, player.phone, one.fee) == ("Zoé", "1951-03-02", "0612345678", 7.5)


@pytest.mark.parametrize(
    ("text", "name", "surname"),
    [
        ("Prénom;Nom\nJean;Jean-Baptiste", "Jean Jean-Baptiste", "Jean-Baptiste"),
        ("Prénom;Nom\nOdile;Odile Marchais", "Odile Marchais", "Marchais"),
        ("Prénom;Nom\nMartin;Martin", "Martin Martin", "Martin"),
        ("Nom;Club\nLE GOFF Noël;Pau", "Noël LE GOFF", "LE GOFF"),
        ("Nom;Club\nNoël Le Goff;Pau", "Noël Le Goff", ""),
        ("Nom et prénom;Club\nOdile MARCHAIS;Pau", "Odile MARCHAIS", "MARCHAIS"),
        ("Nom\nROY Anne & LEE Bob", "ROY Anne & LEE Bob", ""),
        ("name,club,category,rating,number,team,withdrawn\nROY Anne,,,,1,,", "ROY Anne", ""),
        ("What is your first name?,What's your last name?\nAnne,Roy", "Anne Roy", "Roy"),
        (
            "ID;Heure de début;Heure de fin;Adresse de messagerie;Nom;Nom2;Prénom\n1;;;anonymous;;Roy;Anne",
            "Anne Roy",
            "Roy",
        ),
    ],
)
def test_the_given_name_comes_first(text, name, surname):
    ((player,),) = (one.players for one in read(text)[0])
    assert (player.name, player.surname) == (name, surname)


@pytest.mark.parametrize(
    ("cells", "ratings", "said"),
    [
        ("12 340 57 1", [None] * 4, "holds places"),
        ("4A NC 7", [None] * 3, "holds series"),
        ("1820 NC 950", [1820, None, 950], "is read as ratings"),
    ],
)
def test_a_ranking_is_read_as_ratings_only_if_it_can_be(cells, ratings, said):
    entrants, remarks = read("Nom;Classement\n" + "\n".join(f"Roy;{cell}" for cell in cells.split()))
    assert [one.players[0].rating for one in entrants] == ratings
    assert said in remarks


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Nom;Classement\nRoy;150\nLee;2400", "places-or-ratings"),
        ("Nom;Statut\nRoy;Validé\nLee;Peut-être", "unknown-status"),
    ],
)
def test_a_command_refuses_a_doubtful_column_of_which_the_preview_warns(tmp_path, text, code):
    (tmp_path / "list").write_text(text, encoding="utf-8")
    with pytest.raises(RejectedFile) as refusal:
        read_layout(tmp_path / "list", "", find_entry_list)
    assert [problem.code for problem in refusal.value.problems] == [code]
    assert "The column “" in read(text)[1]


def test_a_column_chosen_in_the_preview_is_read_with_no_remark():
    layout = find_entry_list(b"Nom;Classement\nRoy;12")
    layout.fields[1] = "rating"
    assert (read_entry_list(layout)[0].players[0].rating, skipped_rows(layout)) == (12, "")


def test_sections_give_statuses_and_a_lone_name_is_a_player():
    entrants, _remarks = read(
        "Nom;Club\nPau;\nAnne Roy;Pau\nBob Lee;\nLISTE D’ATTENTE (2) :;\nDames;\nZoé;\nMessieurs;\nLuc;\n"
        "Désistements;\nMax;\nPoule B;\nLéa;\n6 inscrits;"
    )
    assert brief(entrants) == [
        *("Anne Roy|Pau", "Bob Lee|", "Zoé||waiting", "Luc||waiting", "Max||cancelled", "Léa|")
    ]


def test_a_note_or_an_unticked_box_makes_no_player_of_a_heading_or_an_empty_row():
    entrants, _remarks = read("Nom;Payé;Notes\nAnne;VRAI;\n;FAUX;\nListe d'attente;FAUX;par ordre\nBob;FAUX;")
    assert brief(entrants) == ["Anne|", "Bob||waiting"]


def test_lists_side_by_side_are_one_longer_list():
    entrants, remarks = read(
        "Inscrits;;;Liste d'attente;\nNom;Club;;Nom;Club\nAnne;Pau;;Zoé;Dax\nBob;Pau;;;\n;;;Luc;"
    )
    assert brief(entrants) == ["Anne|Pau", "Bob|Pau", "Zoé|Dax|waiting", "Luc||waiting"]
    assert [one.row for one in entrants] == [3, 4, 1003, 1005]
    assert "2 lists side by side" in remarks


@pytest.mark.parametrize(
    "header", ["Joueur 1;;Joueur 2", "Nom;Club;Nom", "Votre nom;;Nom de votre partenaire"]
)
def test_names_that_are_not_two_lists_are_a_team(header):
    assert brief(read(f"{header}\nAnne;;Bob")[0]) == ["Anne & Bob|"]


def test_a_team_over_several_rows_owes_its_members_fees():
    (team,), _remarks = read("Nom;Équipe;Montant;Payé\nAnne;As;10;oui\nBob;As;5;non")
    assert (team.fee, team.has_paid) == (15, False)


def test_accents_are_mended_where_only_some_are_garbled():
    entrants, remarks = read("Nom\nGÃ©rard Lœuillet\nÃ‰lise JOÃO\nZoÃƒÂ©\nH\ufffdlÃ¨ne")
    assert [one.name for one in entrants] == ["Gérard Lœuillet", "Élise JOÃO", "Zoé", "H\ufffdlène"]
    assert "has lost: 5 (" in remarks


def test_a_payment_in_the_first_row_does_not_make_it_a_header():
    assert find_entry_list("Anne Roy;Pau;payé\nBob Lee;Dax;".encode()).header is None
