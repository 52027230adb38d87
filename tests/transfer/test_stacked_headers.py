"""Headers on two rows, as merged cells make them, and lists that stand side by side."""

import io

import pytest

from games.files.problems import RejectedFile
from seasons.rating_files.starting import read_starting
from tournaments.transfer.spreadsheets.entry_lists import find_entry_list, read_entry_list
from tournaments.transfer.spreadsheets.result_tables import find_results, read_results

RATINGS = {"Odile Marchais": 1820, "Paul Roux": 1760}
ROWS = "Marchais;Odile;Jarnac;1820\nRoux;Paul;Cognac;1760\n"


def listed(text):
    players = (entrant.players[0] for entrant in read_entry_list(find_entry_list(text.encode())))
    return {player.name: player.rating for player in players}


def starting(text):
    return read_starting(io.BytesIO(text.encode()), RATINGS).ratings


@pytest.mark.parametrize("read", [listed, starting])
@pytest.mark.parametrize(
    "text",
    [
        f"Joueur;;Club;Cote\nNom;Prénom;;\n{ROWS}",
        f"Cotes du club\n\nIdentité;;Club;Cote\nNom;Prénom\n{ROWS}",
        "Joueur;Cote;;Joueur;Cote\nOdile Marchais;1820;;Paul Roux;1760\n",
        f"Nom;Prénom;Club;Cote\n{ROWS}Total;;;13580\n",
        "Joueur;Cote;Statut;\nOdile Marchais;1820;Inscrit;Payé\nPaul Roux;1760;Inscrit;\n",
    ],
)
def test_every_reader_of_ratings_finds_the_same_players(read, text):
    assert read(text) == RATINGS


def test_the_lower_titles_are_no_player_even_if_they_name_no_rating():
    text = "Joueur;;Cote;\nNom;Prénom;2025;2026\nMarchais;Odile;1820;1830\n"
    assert listed(text) == {"Odile Marchais": None}
    with pytest.raises(RejectedFile):
        starting(text)


def test_results_keep_the_round_and_the_table_of_the_upper_row():
    text = "Ronde;Table;Joueur 1;;Joueur 2;\n;;Nom;Score;Nom;Score\n2;5;Odile;312;Paul;287\n"
    (game,) = read_results(find_results(text.encode()))
    assert (game.round, game.table, game.scores) == (2, 5, (312, 287))
