"""What stands for nobody or for no game, and a game that only looks like one already there."""

import io

import pytest
from django.core.management import CommandError, call_command

from tests.day import Day, command, exported, refused
from tests.pages.desk import alerts, asked
from tournaments.identity.placeholders import is_placeholder
from tournaments.models import Person
from tournaments.transfer.exports.workbooks import tournament_workbook

pytestmark = pytest.mark.django_db
HEADER = "round,first,second,first_score,second_score\n"
NOBODIES = [
    "Bye",
    "BYE 2",
    "*bye*",
    "EXEMPT",
    "Exempt(e)",
    "Joueur fictif",
    "ZZ Bye",
    "Fantôme",
    "À définir",
    "TBD",
    "Forfait",
    "???",
    "Joueur fictif n°2",
]
PEOPLE = [
    "Anna Bye",
    "Byer",
    "N. Bye",
    "Paul Exempt",
    "Marie Personne",
    "Jean-Bye Roy",
    "X",
    "Le",
    "Ghost Riders",
    "Libre Jo",
]


@pytest.fixture
def load(tmp_path):
    def run(text, *options, what="results", slug="open"):
        (tmp_path / "file").write_bytes(text.encode() if isinstance(text, str) else text)
        call_command(f"import_{what}", slug, str(tmp_path / "file"), *options, stderr=(told := io.StringIO()))
        return told.getvalue()

    return run


def results(day):
    return [(game.first.name, game.kind, game.first_score) for game in day.state.games]


def test_only_a_whole_name_stands_for_nobody():
    assert [name for name in NOBODIES + PEOPLE if is_placeholder(name)] == NOBODIES


@pytest.mark.parametrize(
    "text",
    [
        "Name,Rating\nAnna Bye,1820\nBye,0\nPaul Roy,1500",
        "Prénom;Nom;Cote\nAnna;Bye;1820\n;EXEMPT;sans objet\nPaul;Roy;1500",
        "Prénom;Nom;Club\nAnna;Bye;\nJoueur;Fictif;Pau\nPaul;Roy;",
    ],
)
def test_a_placeholder_in_a_list_is_left_out_with_a_remark(load, text):
    day = Day()
    assert "standing for nobody, by row: 3 (" in load(text, what="players")
    assert [one.name for one in day.state.active] == ["Anna Bye", "Paul Roy"]


def test_a_placeholder_typed_at_the_desk_or_in_free_play_is_refused():
    day = Day(1, format="free-play")
    for attempt in (lambda: day.enter("Exempt"), lambda: day.record(1, "BYE", 50, 0)):
        with refused("invalid", "stands for nobody"):
            attempt()
    assert Person.objects.count() == 1


@pytest.mark.parametrize(
    ("row", "spread"),
    [("A,Bye,0,0", 50), ("EXEMPT,A,,", 50), ("Joueur fictif,A,0,75", 75), ("A,BYE 1,0-0,", 50)],
)
def test_a_game_against_a_placeholder_is_a_bye_on_either_side(load, row, spread):
    day = Day()
    load(f"{HEADER}1,{row}\n1,Bye,Bye,0,0", "--add-players")
    assert day.totals() == {1: (1, spread)}


def test_an_opponent_who_is_not_known_yet_is_no_bye(load):
    Day()
    with pytest.raises(CommandError, match="Row 2: “TBD” is nobody’s name"):
        load(HEADER + "1,A,TBD,,", "--add-players")


def test_an_entrant_who_was_stored_as_bye_comes_back_from_a_workbook(load):
    source = Day(2, "source").play()
    Person.objects.filter(name="B").update(name="Bye", surname="Bye")
    day, book = Day(), tournament_workbook(source.state)
    load(book, "--sheet", "Players", what="players")
    load(book)
    assert day.totals() == source.totals()


@pytest.mark.parametrize("nil", ["0,0", "0-0,", "0,", "0.0,0.0"])
def test_nil_nil_in_the_last_round_is_left_to_play(load, nil):
    day = Day(2)
    assert "Rows with 0–0, read as games still to play: 3 (B – A)" in load(
        f"{HEADER}1,A,B,300,0\n2,B,A,{nil}"
    )
    assert results(day) == [("A", "played", 300), ("B", None, None)]


def test_nil_nil_in_an_earlier_round_is_refused_unless_it_is_said_to_be_played(load):
    day = Day(2)
    with pytest.raises(CommandError, match="Row 2: A – B is 0–0"):
        load(HEADER + "1,A,B,0,0\n2,B,A,300,200")
    load("Ronde;Joueur 1;Joueur 2;Score 1;Score 2;Type\n1;A;B;0;0;jouée\n2;B;A;300;200;")
    assert day.totals() == {1: (0.5, -100), 2: (1.5, 100)}


@pytest.mark.parametrize(
    ("answer", "kind"),
    [({}, None), ({"choice": "2 draw"}, "played"), ({"choice": "2 double-forfeit"}, "double-forfeit")],
)
def test_the_preview_asks_about_an_earlier_nil_nil(desk, answer, kind):
    day = Day(2)
    preview = desk.post("preview_results", text=HEADER + "1,A,B,0,0\n2,B,A,300,200")
    assert "What does 0–0 mean?" in preview.text
    assert "is 0–0" in "".join(desk.click(preview, "Import", choice="").context["problems"])
    assert alerts(desk.click(preview, "Import", **answer)) == []
    assert [game.kind for game in day.state.games] == [kind, "played"]


def test_nil_nil_at_the_desk_is_asked_about(desk):
    day = Day(2, format="free-play")
    typed = {"first": "A", "second": "B", "first_score": 0, "second_score": 0}
    page = desk.post("add_game", **{f"game-{name}": value for name, value in typed.items()})
    assert ("0–0 will count" in asked(page)[0], day.state.games) == (True, [])


def test_the_command_that_rates_leaves_out_placeholders_and_nil_nil(tmp_path):
    rows = ["A,B,300,200", "A,B,0,0", "Joueur fictif,A,0,50"]
    text = "event,date,first,second,first_score,second_score\n" + "".join(
        f"E,2026-01-01,{row}\n" for row in rows
    )
    (tmp_path / "games.csv").write_text(text)
    lines = [line.split(",") for line in command("rate", tmp_path / "games.csv").splitlines()[1:]]
    assert [(line[1], line[5]) for line in lines] == [("A", "1"), ("B", "1")]


@pytest.mark.parametrize(("answer", "count"), [("new", 2), ("known", 1)])
@pytest.mark.parametrize("later", ["A,B,300,200", "B,C,1,2\nB,A,200,300"])
def test_a_later_file_with_the_score_of_an_earlier_game_must_say_which_game_it_is(load, later, answer, count):
    Day(4, format="free-play")
    load((header := HEADER.removeprefix("round,")) + "A,B,300,200\nC,D,250,240")
    with pytest.raises(CommandError, match=r"Row [23]: . – . already have this result"):
        load(header + later)
    load(header + later, "--repeated", answer)
    assert (
        sum("300" in (row["first_score"], row["second_score"]) for row in exported("open", "results"))
        == count
    )


@pytest.mark.parametrize(("word", "kind"), [("Absent", "absent"), ("Forfait", "forfeit")])
def test_zeros_beside_an_absence_are_no_game_between_two(load, word, kind):
    day = Day(1)
    load(f"{HEADER}1,A,{word},0,0")
    assert results(day) == [("A", kind, 0)]


def test_a_result_for_a_game_under_way_does_not_show_that_the_next_row_is_an_old_game(load):
    day = Day(4, format="free-play")
    for game in ((1, 2, 300, 200), (1, 3, 280, 200), (3, 4)):
        day.record(*game)
    with pytest.raises(CommandError, match="Row 2: A – B already have this result"):
        load(HEADER.removeprefix("round,") + "A,B,300,200\nC,D,250,240")


DITTOS = ["idem", "Id.", "(idem)", "ditto", '""""', "»", "''", "’’", "//", "〃", '"-""-"']


@pytest.mark.parametrize("mark", [*DITTOS, "-"])
def test_a_ditto_mark_is_no_player(load, tmp_path, mark):
    day = Day(format="free-play")
    log = f"date,first,second,first_score,second_score\n2026-03-14,Odile,Paul,300,200\n,{mark},Anne,310,210\n"
    cause = "Row 3: there is no name" if mark == "-" else "Row 3: .* is a ditto mark"
    with pytest.raises(CommandError, match=cause):
        load(log, "--add-players")
    with pytest.raises(CommandError, match=cause):
        load(log, what="history", slug="club")
    with pytest.raises(CommandError, match=cause):
        call_command("rate", str(tmp_path / "file"))
    assert not day.state.entrants


@pytest.mark.parametrize("row", ["idem,Paul,Cognac,", "Roux,Paul,idem,", "Roux,Paul,»,"])
def test_a_ditto_mark_is_no_surname_and_no_club(load, row):
    day, top = Day(), "Nom,Prénom,Club,Remarque\nVernier,Odile,Jarnac,\n"
    with pytest.raises(CommandError, match=r"Row 3: .* is a ditto mark"):
        load(top + row, what="players")
    load(top + "Idemba,Ida,Jarnac,idem", what="players")
    assert len(day.state.entrants) == 2


@pytest.mark.parametrize(
    "rows",
    [
        "Gagnant;Perdant;Score gagnant;Score perdant\n{0};Odile;Paul;300;200\n{0};;Anne;310;210",
        "Joueur 1;Joueur 2;Score\n{0};Odile;Paul;300-200\n{0};;Anne;310-210",
    ],
)
def test_a_game_that_lacks_its_first_name_is_not_left_out_of_the_ratings(tmp_path, rows):
    (tmp_path / "log.csv").write_text("Date;" + rows.format("14/03/2026"))
    with pytest.raises(CommandError, match="Row 3: there is no name"):
        call_command("rate", str(tmp_path / "log.csv"))


@pytest.mark.parametrize(
    ("header", "row", "column"),
    [
        ("Joueur 1;Joueur 2;Score;Joueur 3;Joueur 4;Score", "Odile;Paul;300;Anne;Luc;200", "Joueur 3"),
        ("Gagnant 1;Gagnant 2;Perdant 1;Perdant 2;Score", "Odile;Paul;Anne;Luc;300-200", "Gagnant 2"),
        ("Joueur;Adversaire 1;Adversaire 2;Score", "Odile;Anne;Luc;300-200", "Adversaire 2"),
        ("Joueur 1;Joueur 2;Score 1;Score 2;Score 3;Score 4", "Odile;Paul;300;200;150;350", "Score 3"),
        ("J1;J2;J3;J4;Score", "Odile;Paul;Anne;Luc;300-200", "J3"),
        ("Joueur A;Joueur B;Joueur C;Score", "Odile;Paul;Anne;300-200", "Joueur C"),
        ("Joueur A1;Joueur A2;Joueur B1;Joueur B2;Score", "Odile;Paul;Anne;Luc;300-200", "Joueur A2"),
        ("Joueur;Partenaire;Adversaire;Score", "Odile;Paul;Anne;300-200", "Partenaire"),
        ("Joueur 1;Joueur 2;Score 1;Score 2;Score 1;Score 2", "Odile;Paul;300;200;150;350", "Score 1"),
    ],
)
def test_a_row_with_a_third_player_or_score_is_not_read_as_one_game(load, tmp_path, header, row, column):
    Day(format="free-play")
    log, cause = f"Date;{header}\n14/03/2026;{row}\n", f"“{column}” holds a third"
    with pytest.raises(CommandError, match=cause):
        load(log, "--add-players")
    with pytest.raises(CommandError, match=cause):
        load(log, what="history", slug="club")
    with pytest.raises(CommandError, match=cause):
        call_command("rate", str(tmp_path / "file"))


def test_an_empty_column_for_a_third_player_is_harmless(load, tmp_path):
    log = "Date;Joueur 1;Joueur 2;Joueur 3;Score\n14/03/2026;Odile;Paul;;300-200\n14/03/2026;Luc;Al;-;31-20\n"
    assert "Games added: 2" in load(log, what="history", slug="club")
    assert "Odile" in command("rate", tmp_path / "file")


@pytest.mark.parametrize(
    ("titles", "cells"),
    [
        ("Nom;Gagnant;Adversaire;Score du gagnant;Score de l'adversaire", ""),
        ("Name;Winner;Opponent;Winner's score;Opponent's score", "Paul"),
        ("Nom;Gagnant;Adversaire;Score;Score adversaire", "Zoé"),
        ("Votre nom;Votre prénom;Gagnant;Perdant;Score gagnant;Score perdant", "Roy;Zoé"),
    ],
)
def test_whoever_filled_in_a_form_is_not_taken_for_its_winner(load, tmp_path, titles, cells):
    day = Day(0, format="free-play")
    load(log := f"Date;{titles}\n14/03/2026;{cells};Odile;Paul;300;200\n", "--add-players")
    assert results(day) == [("Odile", "played", 300)]
    assert "Games added: 1" in load(log, what="history", slug="club")
    assert [row.split(",")[1] for row in command("rate", tmp_path / "file").split()[1:]] == ["Odile", "Paul"]


@pytest.mark.parametrize(
    "titles",
    ["Joueur 1;Vainqueur;Joueur 2;Score 1;Score 2", "Nom;Gagnant;Adversaire;Mon score;Score adversaire"],
)
def test_a_winner_between_two_players_replaces_neither(load, titles):
    day = Day(0, format="free-play")
    load(f"{titles}\nPaul;Odile;Odile;200;300\n", "--add-players")
    assert results(day) == [("Paul", "played", 200)]


@pytest.mark.parametrize(
    ("titles", "cells"),
    [
        ("Gagnant;Adversaire;Score;Score adversaire;Nom", "Odile;Paul;300;200;Zoé"),
        ("Winner;Opponent;Winner's score;Opponent's score;Your name", "Odile;Paul;300;200;Zoé"),
        ("Gagnant;Adversaire;Score;Score adversaire;Commence", "Odile;Paul;300;200;Paul"),
        ("Équipe;Gagnant;Adversaire;Score;Score adversaire", "Jarnac;Odile;Paul;300;200"),
        ("Gagnant;Perdant;Score;Votre nom;Votre prénom", "Odile;Paul;300-200;Roy;Zoé"),
        ("Votre prénom;Gagnant;Adversaire;Score", "Zoé;Odile;Paul;300-200"),
        ("Prénom;Nom;Joueur 1;Joueur 2;Score", "Zoé;Roy;Odile;Paul;300-200"),
    ],
)
def test_no_part_of_a_players_name_comes_from_a_column_about_someone_else(load, tmp_path, titles, cells):
    day = Day(0, format="free-play")
    load(f"Date;{titles}\n14/03/2026;{cells}\n", "--add-players")
    assert results(day) == [("Odile", "played", 300)]
    assert [row.split(",")[1] for row in command("rate", tmp_path / "file").split()[1:]] == ["Odile", "Paul"]


@pytest.mark.parametrize(("titles", "scores"), [("Score", "300-200"), ("Score 1;Score 2", "300;200")])
def test_rating_names_the_columns_and_the_scores_that_it_leaves_out(tmp_path, titles, scores):
    log = (
        f"Date;Joueur 1;Joueur 2;{titles};Lieu\n14/03/2026;Odile;Paul;{scores};Ici\n14/03/2026;;;{scores};\n"
    )
    (tmp_path / "file").write_text(log)
    call_command("rate", str(tmp_path / "file"), stdout=io.StringIO(), stderr=(told := io.StringIO()))
    assert "Columns that are not read: Lieu." in told.getvalue()
    assert "Rows left out because they name no player: 3." in told.getvalue()
