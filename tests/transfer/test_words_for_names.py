"""Words that clubs write in place of a name, and columns that a list of ratings has no use for."""

import io

import pytest
from django.core.management import call_command
from openpyxl import Workbook

from seasons.rating_files.events import read_events
from seasons.rating_files.starting import read_starting
from tests.transfer.readers import DAY, dated, in_a_grid, in_a_log, listed, refusal, to_rate
from tournaments.transfer.imports.file_problems import skipped_rows
from tournaments.transfer.spreadsheets import rating_lists
from tournaments.transfer.spreadsheets.layout import require_no_doubt
from tournaments.transfer.spreadsheets.result_tables import find_results, read_results


def in_rounds(text):
    return read_results(find_results(text.encode()))


@dated
@pytest.mark.parametrize("word", ["Égalité", "Nul", "Match nul (250)", "Ex æquo", "Aucun", "=", "Moi"])
def test_a_word_that_names_nobody_is_no_winner_or_loser(reader, word):
    for names in (f"{word};Luc", f"Luc;{word}"):
        assert refusal(reader, f"Date;Gagnant;Perdant;Score\n{DAY};{names};250-250") == "not-a-player"


@dated
def test_a_name_may_hold_such_a_word(reader):
    assert reader(f"Date;Gagnant;Perdant;Score\n{DAY};Tie Zhang;Les Nuls;250-250")
    assert reader(f"Date;Gagnant;Perdant;Score\n{DAY};D;L;250-250")
    assert reader(f"Date;Joueur 1;Joueur 2;Score;Gagnant\n{DAY};Anne;Luc;250-250;Égalité")


@pytest.mark.parametrize(
    "text",
    [
        "Ronde;Gagnant;Perdant;Score\n1;Zoé;Forfait;",
        "Ronde;Gagnant;Adversaire;Score\n1;Zoé;Absent;",
        "Ronde;Gagnant;Perdant;Score;Type\n1;Zoé;;;forfait",
        "Ronde;Joueur;Adversaire;Score;Gagnant\n1;Zoé;Forfait;;Zoé",
        "Ronde;Joueur;Adversaire;Score;V/D\n1;Zoé;Forfait;;V",
        "Ronde;Joueur 1;Joueur 2;Score 1;Score 2\n1;Zoé;Absent;50;0",
        "Ronde;Joueur 1;Joueur 2;Score 1;Score 2;Gagnant\n1;Zoé;Luc;F;;Zoé",
        "Ronde;Joueur 1;Joueur 2;Score 1;Score 2;Gagnant\n1;Zoé;Luc;;F;Luc",
    ],
)
def test_a_winner_is_never_read_as_forfeiting(text):
    assert refusal(in_rounds, text) == "winner-forfeits"


def test_a_winner_by_forfeit_is_read():
    rows = in_rounds("Ronde;Joueur 1;Joueur 2;Score 1;Score 2;Gagnant\n1;Zoé;Luc;F;;Luc\n1;Ana;Exempt;;;Ana")
    assert [row.kind for row in rows] == ["first-forfeit", "bye"]


def test_someone_excused_is_not_rated():
    assert not to_rate(f"Date;Joueur 1;Joueur 2;Score 1;Score 2\n{DAY};Zoé;Excusé;50;0")


@pytest.mark.parametrize("title", ["Numéro de ronde", "Ronde n°"])
def test_a_rounds_number_is_its_round(title):
    assert in_rounds(f"Partie;{title};Joueur 1;Joueur 2;Score\n7;2;Zoé;Luc;300-200")[0].round == 2


@pytest.mark.parametrize(
    ("title", "cells"),
    [("Statut", ["actif", "annulé"]), ("Tarif", ["Adhésion", "Joueur"]), ("Partenaire", ["Luc", "Anne"])],
)
def test_a_list_of_ratings_says_nothing_of_entries(title, cells):
    data = f"Joueur;Cote;{title}\nAnne Roy;1820;{cells[0]}\nAbsents\nLuc Petit;1500;{cells[1]}".encode()
    layout = require_no_doubt(rating_lists.find_rating_list(data))
    ratings = {one.name: one.rating for row in rating_lists.read_rating_list(layout) for one in row.players}
    assert ratings == {"Anne Roy": 1820, "Luc Petit": 1500}
    assert read_starting(io.BytesIO(data), []) == (ratings, [title])
    assert layout.unread_titles == [title]
    assert "cancelled" not in skipped_rows(layout)


def test_rate_names_the_unread_columns_of_its_starting_ratings(tmp_path, capsys):
    (games := tmp_path / "games.csv").write_text(f"Date;Joueur;Adversaire;Score\n{DAY};Anne;Luc;300-200")
    (start := tmp_path / "start.csv").write_text("Joueur;Club;Ancienne cote;Cote\nAnne;Pons;1700;1820")
    call_command("rate", str(games), starting=str(start))
    assert "start.csv: Columns that are not read: Club, Ancienne cote." in capsys.readouterr().err


def test_a_workbooks_fractions_are_short_and_never_thousands():
    book = Workbook()
    book.active.append(["Joueur", 2.5, 12.05, 1.825, 0.1 + 0.2, 2.9999999])
    book.save(file := io.BytesIO())
    cells = find_results(file.getvalue()).grid.rows[0].cells
    assert cells[1:] == ["2.5", "12.05", "1.8250", "0.3", "3"]


@dated
@pytest.mark.parametrize("word", ["Inconnu", "#N/A", "???", "Aucun", "Néant", "0"])
@pytest.mark.parametrize(("titles", "scores"), [("Score", "312-287"), ("Score 1;Score 2", "50;0")])
def test_a_scored_game_against_nobody_is_refused(reader, word, titles, scores):
    for names in (f"{word};Luc", f"Luc;{word}"):
        log = f"Date;Joueur 1;Joueur 2;{titles}\n{DAY};{names};{scores}"
        assert refusal(reader, log) == "placeholder-opponent"


@pytest.mark.parametrize(
    "word",
    [
        "Aucune",
        "Seul",
        "Non",
        "Sans partenaire",
        "Cherche un partenaire",
        "sans",
        "À trouver",
        "Pas encore",
        *"0-/—",
        "...",
    ],
)
def test_having_no_partner_makes_no_team(word):
    assert [one.name for one in listed(f"Joueur;Partenaire\nAnne Roy;{word}")] == ["Anne Roy"]


@pytest.mark.parametrize("error", ["#REF!", "#VALEUR!", "#NOM?", "#DIV/0!", "Err:502"])
def test_a_formulas_error_is_no_name(error):
    log = f"Date;Joueur 1;Joueur 2;Score\n{DAY};Luc;{error};312-287"
    grid = f";Anne;Luc;{error}\nAnne;X;312;200\nLuc;287;X;301\n{error};300;199;X"
    entries = f"Nom;Prénom\nRoy;Anne\n{error};Luc"
    for reader, text in ((in_a_log, log), (to_rate, log), (in_a_grid, grid), (listed, entries)):
        assert refusal(reader, text) == "formula-error"


def test_a_lookup_that_found_nothing_is_no_category_and_no_player():
    assert refusal(listed, "Joueur;Catégorie\nAnne Roy;#N/A") == "formula-error"
    assert [one.name for one in listed("Joueur;Équipe\nAnne Roy;#1\n#N/A;")] == ["#1"]
    assert len(listed("Nom;Prénom;Club\nRoy;Anne;Pau\n#N/A;#N/A;")) == 1


@dated
@pytest.mark.parametrize("names", ["Luc;Exempt", "Bye;Luc", "Luc;Absent"])
@pytest.mark.parametrize(("titles", "scores"), [("Score", "312-287"), ("Score 1;Score 2", "312;287")])
def test_a_bye_that_scored_is_refused(reader, names, titles, scores):
    assert refusal(reader, f"Date;Joueur 1;Joueur 2;{titles}\n{DAY};{names};{scores}") == "lone-score"


def test_rate_says_when_a_game_takes_the_date_above():
    def remarks(date):
        log = f"Date;Joueur 1;Joueur 2;Score\n{DAY};Luc;Anne;312-287\n{date};Luc;Zoé;300-200"
        return [one.code for one in read_events(io.BytesIO(log.encode())).remarks]

    assert (remarks(""), remarks(DAY), remarks("21/03/2026;;;\n")) == (["date-carried"], [], [])


@pytest.mark.parametrize("word", ["-", "?", "/", "0", "Aucune", "Seul", "Sans équipe"])
def test_those_who_have_no_team_do_not_make_one(word):
    rows = f"Anne Roy;{word}\nLuc Petit;{word}\nZoé Bon;Le Fantôme\nÈve Mal;Le Fantôme"
    assert [one.name for one in listed(f"Joueur;Équipe\n{rows}")] == ["Anne Roy", "Luc Petit", "Le Fantôme"]
