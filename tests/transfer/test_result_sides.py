"""Which two columns are the players, when more than two titles could be."""

import io

import pytest
from django.core.management import CommandError, call_command

from games.files.problems import RejectedFile
from seasons.rating_files.events import read_events
from tests.day import command
from tournaments.transfer.spreadsheets.game_logs import find_game_log
from tournaments.transfer.spreadsheets.result_tables import find_results, read_results

pytestmark = pytest.mark.django_db


def log(tmp_path, titles, cells):
    (file := tmp_path / "log.csv").write_text(f"Date;{titles};Score\n14/03/2026;{cells};300-200\n")
    return file


@pytest.mark.parametrize(
    ("titles", "cells"),
    [
        ("Joueur 1;Joueur 2;Premier", "Odile;Paul;Paul"),
        ("Joueur A;Joueur B;Premier joueur", "Odile;Paul;Paul"),
        ("Nom;J1;J2", "Zoé;Odile;Paul"),
        ("Nom J1;Nom J2", "Odile;Paul"),
        ("Équipe 1;Équipe 2;Blancs;Noirs", "Jarnac;Cognac;Odile;Paul"),
        ("First name;Last name;Winner;Opponent", "Zoé;Roy;Odile;Paul"),
        ("J1;Nom 1;J2;Nom 2", "7;Odile;12;Paul"),
        ("Gagnant;Perdant;Pour;Contre", "Odile;Paul;300;200"),
        ("Nom;Nom du joueur 1;Nom du joueur 2", "Zoé;Odile;Paul"),
        ("Nom;Prénom;Nom du joueur 1;Nom du joueur 2", "Roy;Zoé;Odile;Paul"),
        ("Nom 1;contre;Nom 2", "Odile;contre;Paul"),
        ("Équipe;Joueur;Équipe;Joueur", "Jarnac;Odile;Cognac;Paul"),
        ("Player;Opponent;First", "Odile;Paul;yes"),
        ("Player;Opponent;Second", "Odile;Paul;no"),
        ("Nom;Adversaire;Commence", "Odile;Paul;oui"),
        ("Winner;Opponent;First player", "Odile;Paul;Paul"),
        ("Joueur 1;Nom 1;Joueur 2;Nom 2", "7;Odile;12;Paul"),
        ("Quel est votre nom ?;Joueur 1;Joueur 2", "Zoé;Odile;Paul"),
        ("Vos nom et prénom;Joueuse 1;Joueuse 2", "Zoé;Odile;Paul"),
        ("Votre nom;Gagnant;Adversaire", "O.;Odile;Paul"),
        ("Nom;Adversaire;Commence", "Odile;Paul;P."),
        ("Nom et prénom;Nom et prénom de l'adversaire", "Odile;Paul"),
        ("Quel est votre nom ?;Contre qui avez-vous joué ?", "Odile;Paul"),
        ("Joueur n°1;Joueur n°2", "Odile;Paul"),
        ("Équipe gagnante;Équipe perdante", "Odile;Paul"),
        ("Équipe 1;Équipe 2;Premier;Second", "Jarnac;Cognac;Odile;Paul"),
        ("Équipe A;Premier joueur;Équipe B;Second joueur", "Jarnac;Odile;Cognac;Paul"),
        ("Équipe 1;Équipe 2;Joueur;Contre", "Jarnac;Cognac;Odile;Paul"),
        ("Équipe 1;Équipe 2;Gagnant;Perdant", "Jarnac;Cognac;Odile;Paul"),
        ("Name;Your name;Opponent", "Odile;Odile;Paul"),
        ("Name;Your name;Opponent", ";Odile;Paul"),
        ("Nom;Gagnant;Adversaire", "Paul;Odile;Paul"),
        ("Nom;Prénom;Club;Gagnant;Adversaire", "Roy;Zoé;Jarnac;Odile;Paul"),
        ("Nom;Équipe;Gagnant;Adversaire", "Zoé;Jarnac;Odile;Paul"),
    ],
)
def test_the_players_are_the_two_columns_that_go_together(tmp_path, titles, cells):
    file = log(tmp_path, titles, cells)
    for find in (find_results, find_game_log):
        (row,) = read_results(find(file.read_bytes()), in_rounds=False)
        assert ([side.name for side in row.sides], row.scores) == (["Odile", "Paul"], (300, 200))
    assert [row.split(",")[1] for row in command("rate", file).split()[1:]] == ["Odile", "Paul"]


@pytest.mark.parametrize(
    ("titles", "cells"),
    [
        ("Équipe;Nom;Adversaire", "Jarnac;Odile;Paul"),
        ("Équipe;Premier;Adversaire", "Jarnac;Odile;Paul"),
        ("Équipe;Adversaire;Commence", "Jarnac;Cognac;Nous"),
        ("Nom;Adversaire;Commence", "Odile;Paul;Lui"),
        ("Nom;Prénom;Adversaire;Premier", "Roy;Odile;Paul Roux;Odile"),
        ("Joueur 1;Joueur 2;Premier;Second", "Odile;Paul;Paul;Odile"),
        ("Name;Your name;Opponent", "Zoé;Odile;Paul"),
        ("Joueur 1;Nom 1;Joueur 2;Nom 2", "Odile;Roy;Paul;Roux"),
        ("Joueur;Adversaire;;Joueur;Adversaire", "Odile;Paul;;Anne;Luc"),
        ("Équipe;Nom;Équipe;Nom", "Jarnac;Odile;Cognac;Paul"),
        ("Joueur 1;Joueur 2;Adversaires", "Odile;Paul;Anne & Luc"),
        ("Nom;Nom partenaire;Adversaire", "Odile;Paul;Anne"),
    ],
)
def test_titles_that_leave_the_players_in_doubt_are_refused(tmp_path, titles, cells):
    file = log(tmp_path, titles, cells)
    for find in (find_results, find_game_log):
        with pytest.raises(RejectedFile) as refusal:
            read_results(find(file.read_bytes()), in_rounds=False)
        assert [problem.code for problem in refusal.value.problems] == ["beyond-a-game"]
    with pytest.raises(CommandError, match="holds a third player"):
        call_command("rate", str(file))


@pytest.mark.parametrize(
    ("titles", "cells"),
    [
        ("Gagnant;Perdant;Score;Points gagnant;Points perdant", "300-200;3;1"),
        ("Joueur 1;Joueur 2;Résultat;Points 1;Points 2", "300-200;3;1"),
        ("Joueur 1;Joueur 2;Score;Pts 1;Pts 2", "300-200;1;0"),
        ("Joueur 1;Joueur 2;Score 1;Score 2;Gagnant;Points gagnant;Points perdant", "300;200;Odile;3;1"),
        ("Joueur 1;Joueur 2;Résultat;Points 1;Points 2", "1-0;300;200"),
        ("Joueur 1;Joueur 2;Points 1;Points 2;Total", "300;200;500"),
        ("Joueur 1;Joueur 2;Score 1;Score 2;Points 1;Points 2", "1;0;300;200"),
        ("Joueur 1;Joueur 2;Score 1;Score 2;Total 1;Total 2", "2;0;300;200"),
        ("Joueur 1;Joueur 2;Score;Points 1;Points 2", "1-0;300;200"),
        ("Gagnant;Perdant;Score gagnant;Score perdant;Points gagnant;Points perdant", "3;1;300;200"),
    ],
)
def test_the_points_for_a_win_are_not_taken_for_the_scores(titles, cells):
    data = f"Date;{titles}\n14/03/2026;Odile;Paul;{cells}\n".encode()
    for find in (find_results, find_game_log):
        assert read_results(find(data), in_rounds=False)[0].scores == (300, 200)
    assert read_events(io.BytesIO(data)).events[0].games == [("Odile", "Paul", 300, 200)]


@pytest.mark.parametrize("title", ["Heure de fin", "Completion time", "Submission Date"])
def test_a_form_dates_its_games_under_its_own_title(title):
    data = f"{title};Votre nom;Adversaire;Votre score;Son score\n14/03/2026 20:15;Odile;Paul;300;200"
    (event,) = read_events(io.BytesIO(data.encode())).events
    assert (str(event.date), event.games) == ("2026-03-14", [("Odile", "Paul", 300, 200)])


def test_a_winner_may_follow_the_opponent_if_the_scores_are_theirs():
    data = b"Nom;Adversaire;Score adversaire;Gagnant;Score gagnant\nAnne;Paul;200;Odile;300"
    (row,) = read_results(find_results(data), in_rounds=False)
    assert ([side.name for side in row.sides], row.scores) == (["Odile", "Paul"], (300, 200))


def test_a_player_takes_the_given_name_that_has_their_number():
    titles = "Nom;Prénom;Nom 1;Prénom 1;Points 1;Nom 2;Prénom 2;Points 2"
    data = f"{titles}\nRoy;Zoé;Marchais;Odile;200;Roux;Paul;300\n".encode()
    (row,) = read_results(find_results(data), in_rounds=False)
    assert ([side.name for side in row.sides], row.scores) == (["Odile Marchais", "Paul Roux"], (200, 300))


@pytest.mark.parametrize(
    "text",
    [
        "Joueur 1;Joueur 2;Premier;Second;Score premier;Score second\nPaul;Odile;Odile;Paul;300;200",
        "Team 1;Team 2;first;second;first_score;second_score\nJarnac;Cognac;Odile;Paul;300;200",
    ],
)
def test_scores_given_by_turn_go_to_the_players_named_by_turn(text):
    (row,) = read_results(find_results(text.encode()), in_rounds=False)
    assert ([side.name for side in row.sides], row.scores) == (["Odile", "Paul"], (300, 200))


def test_scores_given_by_turn_are_not_handed_to_players_in_another_order():
    data = b"Joueur 1;Joueur 2;Premier;Score premier;Score second\nPaul;Odile;Odile;300;200"
    with pytest.raises(RejectedFile, match="beyond-a-game"):
        read_results(find_results(data), in_rounds=False)


@pytest.mark.parametrize(
    ("titles", "cells"),
    [
        ("Nom;Adversaire;Gagnant", "Zoé Roy;Paul Roy;Odile Roy"),
        ("Gagnant;Adversaire;Joueur", "Odile;Paul;Zoé"),
    ],
)
def test_a_winner_who_is_neither_player_is_refused(tmp_path, titles, cells):
    file = log(tmp_path, titles, cells)
    for find in (find_results, find_game_log):
        with pytest.raises(RejectedFile) as refusal:
            read_results(find(file.read_bytes()), in_rounds=False)
        assert [(problem.code, problem.row) for problem in refusal.value.problems] == [("no-winner", 2)]
    with pytest.raises(CommandError, match="neither of the two players"):
        call_command("rate", str(file))


@pytest.mark.parametrize(
    "winner",
    ["", "-", "1", "A", "J1", "Joueur 1", "oui", "Moi-même", "ROY", "O. Roy", "Odile Roy (Jarnac (16) Sud)"],
)
def test_a_winner_may_be_a_mark_or_a_shorter_or_longer_name(tmp_path, winner):
    file = log(tmp_path, "Nom;Adversaire;Gagnant", f"Odile Roy;Paul Roux;{winner}")
    assert read_results(find_results(file.read_bytes()), in_rounds=False)[0].scores == (300, 200)


def test_a_draw_may_have_any_word_for_its_winner():
    data = b"Nom;Adversaire;Gagnant;Score\nOdile;Paul;Match nul;300-300"
    assert read_results(find_results(data), in_rounds=False)[0].scores == (300, 300)


@pytest.mark.parametrize(
    ("title", "cell"),
    [
        *(("Gagnant", cell) for cell in ("Paul", "ROUX", "P. Roux", "2", "B", "J2", "Mon adversaire", "non")),
        ("Perdant", "Odile Roy"),
        ("Perdant", "Odile"),
    ],
)
def test_a_winner_with_the_lower_score_is_refused_however_they_are_named(tmp_path, title, cell):
    file = log(tmp_path, f"Nom;Adversaire;{title}", f"Odile Roy;Paul Roux;{cell}")
    for find in (find_results, find_game_log):
        with pytest.raises(RejectedFile, match="winner-behind"):
            read_results(find(file.read_bytes()), in_rounds=False)
    with pytest.raises(CommandError, match="has the lower score"):
        call_command("rate", str(file))


@pytest.mark.parametrize("winner", ["Mon adversaire", "Joueur 2", "Roy", "B", "O"])
def test_a_winner_who_may_be_the_second_player_is_not_refused(winner):
    data = f"Nom;Adversaire;Gagnant;Score\nBéa Roy;Odile Roy;{winner};200-300".encode()
    assert read_results(find_results(data), in_rounds=False)[0].scores == (200, 300)


@pytest.mark.parametrize(("winner", "scores"), [("Paul", (200, 300)), ("Match nul", (300, 300))])
def test_the_winners_score_needs_no_full_name(winner, scores):
    titles = "Joueur 1;Joueur 2;Gagnant;Score gagnant;Score perdant"
    data = f"{titles}\nOdile Roy;Paul Roux;{winner};300;{scores[0]}".encode()
    assert read_results(find_results(data), in_rounds=False)[0].scores == scores


@pytest.mark.parametrize("winner", ["Match nul", "Égalité", "Paul"])
def test_a_winner_between_the_two_players_does_not_take_the_place_of_one(winner):
    rows = f"Odile Roy;Odile Roy;Luc Petit;300-200\nAnne Roy;{winner};Paul Roux;250-250\n"
    read = read_results(find_results(f"Nom;Gagnant;Adversaire;Score\n{rows}".encode()), in_rounds=False)
    assert [side.name for side in read[1].sides] == ["Anne Roy", "Paul Roux"]


def test_a_repeated_header_and_a_footer_leave_the_players_in_no_doubt():
    header = "J1;Nom 1;J2;Nom 2;Premier;Score\n"
    text = f"{header}7;Odile;12;Paul;Paul;300-200\n{header}7;Odile;3;Luc;Odile;300-200\nTotal\n"
    assert [row.sides[1].name for row in read_results(find_results(text.encode()), in_rounds=False)] == [
        "Paul",
        "Luc",
    ]


@pytest.mark.parametrize(
    ("titles", "cells"),
    [
        ("First name;Name;Opponent", "Odile;Roy;Paul Roux"),
        ("Last name;First name;Opponent last name;Opponent first name", "Roy;Odile;Roux;Paul"),
        ("Winner first name;Winner surname;Loser first name;Loser surname", "Odile;Roy;Paul;Roux"),
        ("Nom J1;Prénom J1;Nom J2;Prénom J2", "Roy;Odile;Roux;Paul"),
    ],
)
def test_a_name_in_two_columns_is_read_whole(titles, cells):
    (row,) = read_results(find_results(f"{titles};Score\n{cells};300-200".encode()), in_rounds=False)
    assert [side.name for side in row.sides] == ["Odile Roy", "Paul Roux"]
