"""What clubs put around their games and players: outcomes, headings, totals and merged titles."""

import io

import pytest

from seasons.rating_files.starting import read_starting
from tests.transfer.readers import DAY, dated, in_a_grid, listed, refusal
from tournaments.transfer.spreadsheets.game_logs import find_game_log, read_game_log


@dated
@pytest.mark.parametrize(
    ("title", "won", "lost"),
    [
        *(("V/D", "V", "D"), ("G/P", "G", "P"), ("W/L", "W", "L"), ("Résultat", "V", "D")),
        *(
            ("Victoire", "oui", "non"),
            ("Gagné ?", "1", "0"),
            ("V", "1", "0"),
            ("Et alors ?", "Gagné", "Perdu"),
        ),
    ],
)
def test_an_outcome_must_agree_with_the_scores(reader, title, won, lost):
    log = f"Date;Joueur;Adversaire;{title};Pts pour;Pts contre\n{DAY};Paul Denis;Gérard Vial;{{}};{{}}"
    assert reader(log.format(won, "300;200")) == [(14, "Paul Denis", "Gérard Vial", 300, 200)]
    assert reader(log.format(lost, "200;300")) == [(14, "Paul Denis", "Gérard Vial", 200, 300)]
    assert refusal(reader, log.format(lost, "300;200")) == "outcome-differs"
    assert refusal(reader, log.format(won, "200;300")) == "outcome-differs"


@dated
@pytest.mark.parametrize(("title", "cell"), [("Poule", "D"), ("Victoires", "0"), ("V/N/D", "")])
def test_another_column_of_letters_is_no_outcome(reader, title, cell):
    assert reader(f"Date;Joueur;Adversaire;Score;{title}\n{DAY};Anne;Luc;300-200;{cell}")


@dated
@pytest.mark.parametrize(
    ("groups", "cells"),
    [
        ("Gagnant;;;Perdant", "Roy;Anne;{};Petit;Luc;{}"),
        ("Gagnante;;;Adversaire", "Roy;Anne;{};Petit;Luc;{}"),
        ("Perdant;;;Vainqueur", "Petit;Luc;{1};Roy;Anne;{0}"),
    ],
)
def test_a_winner_merged_over_a_name_and_a_score_is_checked(reader, groups, cells):
    log = f"Date;{groups};;\n;Nom;Prénom;Score;Nom;Prénom;Score\n{DAY};{cells}"
    assert reader(log.format(300, 200)) == [(14, "Anne Roy", "Luc Petit", 300, 200)]
    assert refusal(reader, log.format(200, 300)) == "winner-behind"


@dated
@pytest.mark.parametrize(
    "table",
    [
        "Joueur;Adversaire;Pour;Contre\n{};Anne;Luc;300;200",
        "Joueur;Contre;Pour;Contre;Points\n{};Anne;Luc;300;200;3",
        "Joueur;Adversaire;Score;\n;;;Pour;Contre\n{};Anne;Luc;300;200",
        "Domicile;;Extérieur;\nDate;Nom;Score;Nom;Score\n{};Anne;300;Luc;200",
        "Arbitre;;Joueur 1;;Joueur 2;\n;Nom;Club;Nom;Score;Nom;Score\n{};Zoé;Pons;Anne;300;Luc;200",
    ],
)
def test_a_log_is_read_under_a_clubs_own_titles(reader, table):
    assert reader("Date;" + table.format(DAY)) == [(14, "Anne", "Luc", 300, 200)]


AROUND = f"Joueur;Adversaire;Table;Score 1;Score 2\n{DAY}\nAnne;Luc;1;300;200\n{{}}\nZoé;Luc;1;310;250"


@dated
@pytest.mark.parametrize("heading", ["Soirée de Noël", ";;Galette des rois", "Soirée 2;;salle B", "Avril"])
def test_games_under_an_undated_heading_do_not_join_the_day_before(reader, heading):
    assert refusal(reader, AROUND.format(heading)) == "date"
    for lines in (f"21/03/2026\n{heading}", f"{heading}\n21/03/2026"):
        assert [game[0] for game in reader(AROUND.format(lines))] == [14, 21]


@dated
@pytest.mark.parametrize(
    "row",
    ["Poule B", "2e partie", "Finale", "Total soirée;;;610;450", ";Total mars;;610;450", "Anne;Zoé;;;"],
)
def test_a_part_of_an_evening_or_its_total_keeps_the_day(reader, row):
    assert [game[0] for game in reader(AROUND.format(row))] == [14, 14]


@dated
def test_a_total_may_repeat_its_day(reader):
    log = f"Date;Joueur;Adversaire;Score 1;Score 2\n{DAY};Anne;Luc;300;200\n{DAY};Total soirée;;300;200"
    assert len(reader(log)) == 1


@pytest.mark.parametrize(
    "text",
    [
        "Participant;;Payeur;;Club\nNom;Prénom;Nom;Prénom;\nRoy;Anne;Petit;Luc;Jarnac",
        "Payeur;;Participant;\nNom;Prénom;Nom;Prénom\nPetit;Luc;Roy;Anne",
        "État civil;;Payeur;\nNom;Prénom;Nom;Prénom\nRoy;Anne;Petit;Luc",
        ";;Responsable légal;\nNom;Prénom;Nom;Prénom\nRoy;Anne;Petit;Luc",
        "Nom;Prénom;Club;\n;;Nom;Ville\nRoy;Anne;ASJ;Jarnac",
        "Joueur;;Repas;\nNom;Prénom;Montant;Payé\nRoy;Anne;20;oui",
        ";Open de Jarnac\nN°;Nom;Prénom\n1;Roy;Anne",
    ],
)
def test_what_is_merged_under_another_title_is_not_the_players(text):
    (entrant,) = listed(text)
    assert (entrant.name, entrant.has_paid) == ("Anne Roy", None)


@pytest.mark.parametrize(
    "groups", ["Joueur;;Partenaire", "Joueur 1;;Joueur 2", "Capitaine;;Équipier", ";;Open en double"]
)
def test_merged_titles_still_make_a_team(groups):
    (entrant,) = listed(f"{groups};\nNom;Prénom;Nom;Prénom\nRoy;Anne;Petit;Luc")
    assert [player.name for player in entrant.players] == ["Anne Roy", "Luc Petit"]


def test_a_list_beside_another_keeps_its_names_under_any_title():
    assert len(listed("Joueurs;;;Jeunes;\nNom;Prénom;;Nom;Prénom\nRoy;Anne;;Petit;Luc")) == 2


@pytest.mark.parametrize(("cell", "rating"), [("1820,4", 1820), ("1 820,5", 1821), ("987.6543210987", 988)])
def test_a_fractional_rating_is_rounded(cell, rating):
    text = f"Joueur;Cote\nAnne Roy;{cell}"
    assert listed(text)[0].players[0].rating == rating
    assert read_starting(io.BytesIO(text.encode()), []).ratings == {"Anne Roy": rating}


def test_a_type_of_settlement_is_the_means():
    assert listed("Joueur;Payé;Type de règlement\nAnne Roy;oui;chèque")[0].means == "cheque"


@pytest.mark.parametrize(
    "grid",
    [
        "N°;Nom;1;2;3;4\n2;Luc;;;;310\n1;Ana;;;300;\n4;Zoé;;200;;\n3;Éva;250;;;",
        ";1;2;3;4\n2. Luc;;;;310\n1. Ana;;;300;\n4. Zoé;;200;;\n3. Éva;250;;;",
        "Nom;1;2;3;4\nLuc;;X;;310\nAna;X;;300;\nZoé;;200;;X\nÉva;250;;X;",
    ],
)
def test_a_numbered_grid_that_was_sorted_is_refused(grid):
    assert refusal(in_a_grid, grid) == "grid-order"


GRID = ";Odile;Gérard;Inès;{}\nOdile;;312;290;{}\nGérard;287;;275;{}\nInès;305;260;;{}"


def test_a_last_column_of_scores_with_no_row_is_no_total():
    assert refusal(in_a_grid, GRID.format("Loïc", 250, 260, 270)) == "grid-row"


@pytest.mark.parametrize(
    "column", ["Σ 602 562 565", "Top 312 287 305", "Cote 980 870 760", "+/- 10 -10 0", "Pl. 1 3 2"]
)
def test_a_last_column_that_holds_no_games_may_have_any_title(column):
    assert len(in_a_grid(GRID.format(*column.split()))) == 3


def test_a_rank_before_a_numbered_grid_is_no_number():
    assert len(in_a_grid("Place;Nom;1;2;3\n1;Odile;;312;290\n3;Gérard;287;;275\n2;Inès;305;260;")) == 3


@dated
@pytest.mark.parametrize("groups", ["Joueur 1;;Joueur 2;", "Gagnant;;Perdant;"])
def test_a_header_on_two_rows_may_come_again(reader, groups):
    evening = f"{{}}/03/2026\n{groups}\nNom;Score;Nom;Score\nAnne;300;Luc;200\n"
    assert [game[0] for game in reader(evening.format(14) + evening.format(21))] == [14, 21]


def test_a_lists_header_on_two_rows_is_no_player_when_it_comes_again():
    page = "Joueur;;Club\nNom;Prénom;\n{};Pons\n"
    entrants = listed(page.format("Roy;Anne") + page.format("Petit;Luc"))
    assert [entrant.name for entrant in entrants] == ["Anne Roy", "Luc Petit"]


@dated
def test_an_evenings_heading_may_count_its_players(reader):
    assert refusal(reader, AROUND.format("Soirée 2 (12 joueurs)")) == "date"
    assert [game[0] for game in reader(AROUND.format("Soirée du;;21/03/2026;8"))] == [14, 21]


@dated
def test_a_ditto_mark_that_opens_a_quote_loses_no_game(reader):
    log = f'Date\tJoueur\tAdversaire\tScore\n{DAY}\tAnne\tLuc\t300-200\n"\tZoé\tLuc\t310-200'
    assert refusal(reader, log) == "misaligned"


@dated
def test_each_player_may_have_a_column_of_wins(reader):
    assert reader(f"Date;Joueur 1;Score;V;Joueur 2;Score;V\n{DAY};Anne;200;;Luc;300;1")


@pytest.mark.parametrize("footer", ["Moyenne Elo", "Médiane", "Cote moyenne"])
def test_an_average_rating_is_no_player(footer):
    text = f"Open;Repas à 12 h\nJoueur;Club;Cote\nAnne Roy;Pons;1820\n{footer};;1820,4"
    assert [entrant.name for entrant in listed(text)] == ["Anne Roy"]
    assert read_starting(io.BytesIO(text.encode()), []).ratings == {"Anne Roy": 1820}


def test_a_lone_text_that_dates_nothing_is_listed_as_skipped():
    layout = find_game_log(AROUND.format("Vacances\n21/03/2026").encode())
    read_game_log(layout)
    assert layout.skipped == {4}
