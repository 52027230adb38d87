"""Results that are not a plain table: a form's answers, a square grid, another program's file."""

import csv
import io

import openpyxl
import pytest
from django.core.management import CommandError

from games.engine import Sheet
from games.files.problems import RejectedFile
from seasons.rating_files.events import read_events
from tests.day import CASES, Day, command, exported
from tests.seasons.club import season_rows
from tournaments.selectors.state import State
from tournaments.services.results import recording
from tournaments.services.results.claims import Claim
from tournaments.transfer.exports.games import games_by_entrant
from tournaments.transfer.spreadsheets.game_logs import find_game_log, read_game_log

pytestmark = pytest.mark.django_db
REPORTS = CASES / "reports"
GRID = ";Odile;Gérard;Inès\nOdile;;312;290\nGérard;287;;275\nInès;305;260;\n"
RANKED = ["Odile|1|10", "Inès|1|0", "Gérard|1|-10"]


@pytest.fixture
def load(tmp_path):
    def run(data, *options):
        (tmp_path / "file").write_bytes(data.encode() if isinstance(data, str) else data)
        command("import_results", "open", tmp_path / "file", "--add-players", *options)
        return [f"{row['player']}|{row['wins']}|{row['spread']}" for row in exported("open", "standings")]

    return run


@pytest.mark.parametrize(
    "header",
    [
        "Submitted On,Round,Winner,Winners Score,Opponent,Opponents Score",
        "Horodateur,Ronde,Gagnant,Score du gagnant,Nom de l'adversaire,Score de l'adversaire",
        "Timestamp,Round,Winner,Score,Opponent,Score",
        "Timestamp,Round,Winner's name,Winner's score,Opponent's name,Score",
        "Timestamp,Round,Who won?,Winning score,Who lost?,Losing score",
        "Horodateur,Ronde,Qui a gagné ?,Score du gagnant,Contre qui ?,Score de l'adversaire",
    ],
)
def test_a_forms_winner_and_opponent_are_read(load, header):
    Day()
    rows = (REPORTS / "form-results.csv").read_text(encoding="utf-8").partition("\n")[2]
    assert load(f"{header}\n{rows}") == [
        *("Odile Vernier|2|167", "Maud Rivoalen|2|65", "Gérard Pelloux|1|25"),
        *("Loïc Tessandier|1|-91", "Inès Chabrol|0|-66"),
    ]


def test_games_do_not_say_that_the_winner_started_until_someone_does(load):
    day = Day()
    load((REPORTS / "form-results.csv").read_bytes())

    def started():
        table = games_by_entrant(State(day.tournament))
        return [cell.code for row in table.rows if (cell := row[[*table.columns].index("started")])]

    assert started() == []
    one, other, *_rest = (game for game in State(day.tournament).games if game.is_played)
    recording.fix_starter(day.actor, day.tournament, one.id)
    assert started() == ["yes", "no"]
    claim = Claim(sheet=Sheet(score=other.score), starter=other.first.number)
    recording.enter_result(day.actor, day.tournament, other.id, claim, version=other.version)
    assert started() == ["yes", "no"] * 2


def test_a_square_grid_is_read_once(load):
    Day(format="free-play")
    for _again in range(2):
        standings = load((REPORTS / "square-grid.ods").read_bytes())
        assert standings == ["Odile|2|152", "Gérard|2|6", "Inès|1|-51", "Loïc|1|-107"]


@pytest.mark.parametrize(
    "grid",
    [
        GRID,
        "Soirée du 4 mars\n\nJoueur;Inès;ODILE;Gerard\nOdile;290;X;312\nGérard;275;287;X\nInès;X;305;260\n",
        "N°;Nom;1;2;3;Total\n1;Odile;-;312;290;602\n2;Gérard;287;-;275;562\n3;Inès;305;260;-;565\n",
        ";Od.;Gér.;In.\nOdile;0;312;290\nGérard;287;0;275\nInès;305;260;0\n",
        ";Odile;Gérard;Inès\nOdile;;312-287;290 à 305\nGérard;;;275-260\nInès;305-290;;\n",
        ";Joueur;A;B;C\nA;Odile;;312;290\nB;Gérard;287;;275\nC;Inès;305;260;\n",
        ";;A;B;C\nA;Odile;;312;290\nB;Gérard;287;;275\nC;Inès;305;260;\n",
        "Pays;Joueur;1;2;3\nFrance;Odile;;312;290\nSuisse;Gérard;287;;275\nCanada;Inès;305;260;\n",
        ";1;2;3\n1. Odile;;312;290\n2. Gérard;287;;275\n3. Inès;305;260;\n",
        ";A;B;C\nA - Odile;;312;290\nB - Gérard;287;;275\nC - Inès;305;260;\n",
        GRID.replace(";Odile;Gérard;Inès", "Joueur;vs Odile;vs Gérard;contre Inès"),
    ],
    ids=[
        *("plain", "shuffled", "numbered", "shortened", "both-scores", "lettered", "untitled"),
        *("after-countries", "numbers-in-names", "letters-in-names", "versus"),
    ],
)
def test_a_grid_is_read_however_it_is_laid_out(load, grid):
    Day(format="free-play")
    assert load(grid) == RANKED


def test_a_grids_scores_may_have_decimals(load):
    Day(format="free-play")
    grid = ";Ana;Luc;Zoé\nAna;;300,00;350,00\nLuc;200,00;;150,00\nZoé;250,00;100,00;\n"
    assert load(grid) == ["Ana|2|200", "Luc|1|-50", "Zoé|0|-150"]


def test_a_grids_wins_show_when_its_columns_hold_the_scores(load):
    Day(format="free-play")
    grid = ";Ana;Luc;Zoé\nAna;;200;250\nLuc;300;;100\nZoé;350;150;\nVictoires;2;1;0\n"
    assert load(grid) == ["Ana|2|200", "Luc|1|-50", "Zoé|0|-150"]


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        (GRID.replace(";287;", ";;"), "Row 2: the grid has “312” and “” for Odile – Gérard"),
        (GRID.replace("312", "312-287").replace(";287;", ";312-287;"), "not the two scores of one game"),
        (";A a;B b;C c\nA a;;1;0\nB b;0;;1\nC c;1;0;\n", "has no scores"),
        (GRID + "Total;592;572;565\n", "add up its columns"),
        (
            GRID.replace("Inès\n", "Inès;Loïc\n", 1) + "Luc;300;200;100\n",
            "no column of the grid is called “Luc”",
        ),
        (
            GRID.replace("Inès\n", "Inès;Loïc\n", 1).replace("290\n", "290;400\n"),
            "no row of the grid is called “Loïc”",
        ),
    ],
)
def test_a_doubtful_grid_is_refused_with_its_cause(load, grid, cause):
    Day(format="free-play")
    with pytest.raises(CommandError, match=cause):
        load(grid)


def test_a_grid_has_no_rounds(load):
    Day()
    with pytest.raises(CommandError, match="free play"):
        load(GRID)


def test_a_corrected_score_does_not_double_its_game(load):
    Day(format="free-play")
    load(GRID)
    with pytest.raises(CommandError, match="Odile – Gérard have another result here"):
        load(corrected := GRID.replace("312", "321"))
    assert load(corrected, "--repeated", "known") == RANKED
    assert load(corrected, "--repeated", "new")[0] == "Odile|2|44"


@pytest.mark.parametrize("name", ["aupair.tou", "tsh.t", "grille-americaine.tsv"])
def test_another_shape_is_refused_with_an_example(load, name):
    Day()
    with pytest.raises(
        CommandError, match=r"One game a row is needed.*1,Odile Marchais,Marie Martin,312,287"
    ):
        load((REPORTS / name).read_bytes())


OTHER_POOL = "Poule B;Ana;Luc;Zoé\nAna;;300;350\nLuc;200;;150\nZoé;250;100;\n"
SIDE_BY_SIDE = "".join(f"{a};;{b}\n" for a, b in zip(GRID.splitlines(), OTHER_POOL.splitlines(), strict=True))


@pytest.mark.parametrize("grids", [f"{GRID}\n{OTHER_POOL}", GRID + OTHER_POOL, SIDE_BY_SIDE])
def test_every_grid_of_a_sheet_is_read(load, grids):
    Day(format="free-play")
    assert load(grids) == ["Ana|2|200", *RANKED, "Luc|1|-50", "Zoé|0|-150"]


@pytest.mark.parametrize(
    "header", ["Club;Nom;Prénom;1;2;3", "Club;Nom;Prénom;Odile;Gérard;Inès", "Club;Nom;Prénom;OM;GM;IC"]
)
def test_a_grids_names_may_take_two_columns_after_the_club(load, header):
    Day(format="free-play")
    rows = "Pau;Martin;Odile;;312;290\nDax;Martin;Gérard;287;;275\nAuch;Chabrol;Inès;305;260;\n"
    assert load(f"{header}\n{rows}") == ["Odile Martin|1|10", "Inès Chabrol|1|0", "Gérard Martin|1|-10"]


def test_a_grid_whose_halves_differ_is_not_said_to_have_no_scores(load):
    Day(format="free-play")
    with pytest.raises(CommandError, match="not the two scores of one game"):
        load(";Ana;Luc;Zoé\nAna;;312-287;280-290\nLuc;301-200;;300-250\nZoé;200-210;260-255;\n")


@pytest.mark.parametrize(
    "form",
    [
        "Votre nom;Votre score;Adversaire;Score adverse\nOdile;312;Inès;287\nInès;287;Odile;312\n",
        "Gagnant;Adversaire;Score\nOdile;Inès;312-287\nOdile;Inès;312-287\n",
    ],
)
@pytest.mark.parametrize(("answer", "leader"), [("known", "Odile|1|25"), ("new", "Odile|2|50")])
def test_a_game_that_both_players_reported_is_asked_about(load, form, answer, leader):
    Day(format="free-play")
    with pytest.raises(CommandError, match=r"Row 3: .* same result on an earlier row"):
        load(form)
    assert load(form, "--repeated", answer)[0] == leader
    assert load(form, "--repeated", "known")[0] == leader


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("Nom;Prénom;Score;Nom adversaire;Prénom adversaire;Score adversaire", "Roy;Odile;312;Roy;Paul;287"),
        (
            "Nom du gagnant;Prénom du gagnant;Score gagnant;Nom du perdant;Prénom du perdant;Score perdant",
            "Roy;Odile;312;Roy;Paul;287",
        ),
        ("Adversaire;Score;Joueur;Score", "Paul Roy;287;Odile Roy;312"),
        ("Perdant;Score;Gagnant;Score", "Paul Roy;287;Odile Roy;312"),
        ("J1;J2;Score J1;Score J2", "Odile Roy;Paul Roy;312;287"),
        ("Joueur;Adversaire;Points pour;Points contre", "Odile Roy;Paul Roy;312;287"),
        (
            "Joueur 1;Joueur 2;Score 1;Score 2;Vainqueur",
            "Odile Roy;Paul Roy;312;287;Odile Roy\n;;;;;Nul\n;;;;;0\n21/03/2026;;;0;0;",
        ),
        ("Joueur 1;Joueur 2;Score 1;Score 2", "Odile Roy;Paul Roy;312;287\n;Odile Roy;Paul Roy;–;–"),
    ],
    ids=["given", "winners-given", "opponent-first", "loser-first", "j1", "for", "formulas", "dashes"],
)
def test_every_reader_finds_the_same_game(load, tmp_path, header, rows):
    Day(format="free-play")
    assert load(f"Date;{header}\n14/03/2026;{rows}\n") == ["Odile Roy|1|25", "Paul Roy|0|-25"]
    command("import_history", "club", tmp_path / "file")
    assert season_rows("club", "standings", "player", "spread") == ["Odile Roy 25", "Paul Roy -25"]
    rated = csv.DictReader(command("rate", tmp_path / "file").splitlines())
    after = {row["player"]: float(row["after"]) for row in rated}
    assert sorted(after, key=after.get) == ["Paul Roy", "Odile Roy"]


@pytest.mark.parametrize("row", ["Inès;300;;250", ";300;Inès;250"])
def test_rate_does_not_drop_a_game_that_lacks_a_name(tmp_path, row):
    log = "Date;Joueur 1;Score 1;Joueur 2;Score 2\n14/03/2026;Odile;312;Paul;287\n"
    (file := tmp_path / "file").write_text(f"{log};Total;312;;287\n14/03/2026;{row}\n", encoding="utf-8")
    with pytest.raises(CommandError, match="Row 4: there is no name"):
        command("rate", file)


def test_a_player_with_no_column_is_not_taken_for_a_line_of_wins(load):
    Day(format="free-play")
    with pytest.raises(CommandError, match="Victor"):
        load(
            ";Odile;Paul;Inès;Totor\nOdile;;312;300;222\nPaul;287;;250;223\nInès;200;260;;224\nVictor;1;2;3\n"
        )


def test_a_grid_is_not_counted_twice_once_a_player_is_renamed(load):
    Day(format="free-play")
    load(GRID)
    with pytest.raises(CommandError, match="the file lacks"):
        load(renamed := GRID.replace("Odile", "Mme Vernier"))
    assert load(renamed, "--repeated", "known") == RANKED


@pytest.mark.parametrize(
    "log",
    [
        "17/03/2026\nJoueur;Score;Adversaire;Score\nAnne;300;Luc;250\nLe 24/03/2026;;Salle B\nZoé;9;Luc;8",
        "Date :;17/03/2026\nJoueur;Score;Adversaire;Score\nAnne;300;Luc;250\nDate :;24/03/2026\nZoé;9;Luc;8",
        *(
            f"Horodateur;{title};Joueur;Score;Adversaire;Score\n"
            "25/03/2026 09:00;17/03/2026;Anne;300;Luc;250\n25/03/2026 09:05;24/03/2026;Zoé;9;Luc;8"
            for title in ("Date du match", "Quand avez-vous joué ?", "Date played")
        ),
    ],
)
def test_a_logs_games_have_the_day_on_which_they_were_played(log):
    days = ["2026-03-17", "2026-03-24"]
    assert [*map(str, read_game_log(find_game_log(log.encode())))] == days
    assert [event[0] for event in read_events(io.BytesIO(log.encode())).events] == days


def in_a_log(text):
    return read_game_log(find_game_log(text.encode()))


def to_rate(text):
    return read_events(io.BytesIO(text.encode())).events


def refusal(reader, text):
    with pytest.raises(RejectedFile) as raised:
        reader(text)
    return raised.value.problems[0].code


@pytest.mark.parametrize("title", ["Date de la partie", "C'était quel soir ?"])
def test_a_forms_timestamp_dates_only_the_games_that_have_no_other_day(title):
    log = f"Horodateur;Licence;{title};Gagnant;Perdant;Score\n"
    log += "18/03/2026 09:00:01;45678;17/03/2026;Anne;Luc;300-250\n24/03/2026 21:00:01;45679;;Zoé;Luc;310-200"
    assert [*map(str, in_a_log(log))] == [event[0] for event in to_rate(log)] == ["2026-03-17", "2026-03-24"]


@pytest.mark.parametrize("reader", [in_a_log, to_rate])
@pytest.mark.parametrize(
    ("table", "code"),
    [
        (
            "Joueur;Score;Score final;Adversaire;Score;Score final\n{};Anne;280;330;Luc;300;300",
            "other-scores",
        ),
        ("Joueur 1;Joueur 2;Score 1;Score 2;Total 1;Total 2\n{};Anne;Luc;310;300;290;300", "other-scores"),
        ("Joueur;Adversaire;Score;Score final\n{};Anne;Luc;310-300;290-300", "other-scores"),
        ("Joueur;Adversaire;Résultat;Score\n{};Anne;Luc;Défaite;300-200", "outcome-differs"),
        ("Joueur;Adversaire;Score;Et alors ?\n{};Anne;Luc;200-300;J'ai gagné", "outcome-differs"),
        ("Joueur;Adversaire;Score\n{};Anne;Luc;300-200\nSoirée de Noël;;;\n;Zoé;Luc;310-200", "date"),
    ],
)
def test_a_log_that_says_two_things_is_refused(reader, table, code):
    assert refusal(reader, "Date;" + table.format("14/03/2026")) == code


@pytest.mark.parametrize(
    "table",
    [
        "Joueur;Adversaire;Résultat;Score\n{};Anne;Luc;Défaite;200-300",
        "Joueur;Adversaire;Résultat;Score\n{};Anne;Luc;0-1;200-300",
        "Joueur;Adversaire;Score;Total\n{};Anne;Luc;200-300;500",
        "Joueur 1;Joueur 2;Score 1;Score 2;Total 1;Total 2\n{};Anne;Luc;200;300;200;300",
    ],
)
def test_a_column_that_agrees_with_the_scores_changes_nothing(table):
    ((game,),) = in_a_log("Date;" + table.format("14/03/2026")).values()
    assert game.scores == (200, 300)


@pytest.mark.parametrize("cells", ["5 2 3 4 6 11", "50 0 0 142 61 0", "50 61 50 42 61 42"])
def test_a_grid_of_wins_or_of_margins_is_refused(load, cells):
    Day(format="free-play")
    with pytest.raises(CommandError, match="has no scores"):
        load(";Ana;Luc;Zoé\nAna;;{};{}\nLuc;{};;{}\nZoé;{};{};\n".format(*cells.split()))


TITLED_POOL = OTHER_POOL.replace("Poule B", "Poule B\n")
MISSPELT_POOL = TITLED_POOL.replace("\nLuc", "\nLoc")


@pytest.mark.parametrize(
    "sheet",
    [
        f"{GRID}\n{MISSPELT_POOL}",
        f"{MISSPELT_POOL}\n{GRID}",
        SIDE_BY_SIDE.replace(";;Luc;200", ";;Loc;200"),
        f"{GRID}\n{TITLED_POOL.replace('Ana;Luc;Zoé', '4;5;6')}",
        f"{GRID}\n;Ana;Luc\nAna;X;300\nLuc;200;X\n",
        f"{GRID}\n;Ana;Luc\nAna;;300-200\nLuc;;\n",
        f"{GRID}Retour\nOdile;;200;210\nGérard;350;;320\nInès;361;342;\n",
        f"{GRID}Finale\nOdile;300;Inès;200\n",
        f"{GRID}\nFinale\nJoueur 1;Joueur 2;Score 1;Score 2\nOdile;Inès;300;200\n",
    ],
    ids=["below", "above", "beside", "numbered-on", "two", "one-cell", "return", "final", "table"],
)
def test_no_game_around_a_grid_is_dropped(load, sheet):
    Day(format="free-play")
    with pytest.raises(CommandError, match="outside the square grid"):
        load(sheet)


def test_a_title_and_a_ranking_may_stand_around_a_grid(load):
    Day(format="free-play")
    ranking = "Classement\nRang;Joueur;Pour;Contre\n1;Odile;602;592\n2;Inès;565;565\n3;Gérard;562;572\n"
    assert load(f"2025-2026;14/03\n{GRID}\n{ranking}") == RANKED


def test_a_sheet_with_a_grid_is_offered_beside_one_with_a_table(load):
    Day(format="free-play")
    book, file = openpyxl.Workbook(), io.BytesIO()
    for name, text in {"Poule": GRID, "Finale": "Joueur;Adversaire;Score\nOdile;Inès;300-200"}.items():
        sheet = book.create_sheet(name)
        for line in text.splitlines():
            sheet.append(line.split(";"))
    book.save(file)
    with pytest.raises(CommandError, match="Finale, Poule"):
        load(file.getvalue())
    assert load(file.getvalue(), "--sheet", "Poule") == RANKED


UNDER_HEADINGS = "Table;Joueur;Adversaire;Score\n14/03/2026\n1;Anne;Luc;300-200\n{}\n1;Zoé;Luc;310-200"


@pytest.mark.parametrize("reader", [in_a_log, to_rate])
@pytest.mark.parametrize(
    "heading", ["Soirée n°2 du 21-03-2026", "Soirée 2 : 21.03.26", "Soirée du 21.03", "Mardi 7/4"]
)
def test_games_under_a_day_that_cannot_be_read_do_not_join_the_day_before(reader, heading):
    assert refusal(reader, UNDER_HEADINGS.format(heading)) == "date"


@pytest.mark.parametrize("first_title", ["Table", "Date"])
@pytest.mark.parametrize("note", ["Mis à jour le 20/04/2026", "Dernière mise à jour : 20/04/2026"])
def test_the_day_on_which_a_file_was_updated_dates_no_game(first_title, note):
    log = UNDER_HEADINGS.format(note).replace("Table", first_title).replace("\n1;", "\n;")
    assert [*map(str, in_a_log(log))] == [event[0] for event in to_rate(log)] == ["2026-03-14"]


@pytest.mark.parametrize("title", ["Séance", "Le", ""])
def test_a_column_of_days_dates_the_games_whatever_its_title(title):
    log = f"Parties depuis le 15/09/2025\n{title};Joueur;Adversaire;Score\n"
    log += "17/03/2026;Anne;Luc;300-250\n24/03/2026;Zoé;Luc;310-200"
    assert [*map(str, in_a_log(log))] == [event[0] for event in to_rate(log)] == ["2026-03-17", "2026-03-24"]


def test_headings_date_the_games_before_a_column_of_other_days():
    log = "Joueur;Adversaire;Score;Saisi le\n17/03/2026\nAnne;Luc;300-250;25/03/2026"
    assert [*map(str, in_a_log(log))] == [event[0] for event in to_rate(log)] == ["2026-03-17"]


def with_a_column(title, *cells):
    return "".join(f"{line};{cell}\n" for line, cell in zip(GRID.splitlines(), (title, *cells), strict=True))


@pytest.mark.parametrize(
    "title", ["Total", "Moyenne", "Total des points", "Cumul", "Écart", "Nb de victoires"]
)
def test_a_total_on_both_sides_of_a_grid_is_no_player(load, title):
    Day(format="free-play")
    assert load(with_a_column(title, 602, 562, 565) + f"{title};592;572;565\n") == RANKED


@pytest.mark.parametrize("name", ["Vic", "Point Virgule", "Total Scrabble"])
def test_a_grids_last_player_may_be_named_like_a_total(load, name):
    Day(format="free-play")
    assert f"{name}|1|0" in load(GRID.replace("Inès", name))


@pytest.mark.parametrize(
    "sheet",
    [
        GRID + "Rang;1;3;2\n",
        GRID + "Total de la soirée;602;562;565\n",
        GRID + "\nJoueur;Victoires;Points\nOdile;1;602\nInès;1;565\nGérard;1;562\n",
        GRID + "\n1;Odile;1;602\n2;Inès;1;565\n",
        GRID + "\nVainqueur :;Odile\n",
        GRID + "\nMeilleur score;312;Odile\n",
        GRID + "\nMis à jour le;14/03/2026\n",
        with_a_column("Remarques", "", "nouveau", ""),
        with_a_column("Podium", 1, "", 2),
        with_a_column("Total", 602, "", 565),
    ],
)
def test_notes_and_figures_next_to_a_grid_are_no_missing_player(load, sheet):
    Day(format="free-play")
    assert load(sheet) == RANKED


@pytest.mark.parametrize(
    "row",
    [
        "\nLuc;300;200;100",
        "Luc;300;F;F",
        "Luc;300-20;;",
        "Point Final;300;200;100",
        "Finale;Odile;300\n;Inès;200",
    ],
)
def test_a_last_player_with_a_slip_is_not_taken_for_a_total(load, row):
    Day(format="free-play")
    with pytest.raises(CommandError, match="no column of the grid"):
        load(with_a_column("Lucas", 250, 260, 270) + row)


RETURN_GAMES = ";Odile;Gérard;Inès\nOdile;;200;210\nGérard;220;;230\nInès;240;250;\n"


@pytest.mark.parametrize(
    "others",
    [
        f"{RETURN_GAMES}\nCumul;Odile;Gérard;Inès\nOdile;;512;500\nGérard;507;;505\nInès;545;510;\n",
        "Encaissés;Odile;Gérard;Inès\nOdile;;287;305\nGérard;312;;260\nInès;290;275;\n",
        "Trié;Odile;Inès;Gérard\nOdile;;290;312\nInès;305;;260\nGérard;287;275;\n",
    ],
)
def test_a_grid_that_restates_others_is_not_taken_for_more_games(load, others):
    Day(format="free-play")
    with pytest.raises(CommandError, match="repeats or adds up"):
        load(f"{GRID}\n{others}")
    assert load(f"{GRID}\n{RETURN_GAMES}") == ["Inès|3|50", "Gérard|2|-10", "Odile|1|-40"]


def test_a_grid_with_two_columns_a_player_is_refused_with_that_cause(load):
    Day(format="free-play")
    with pytest.raises(CommandError, match="Give each player one column"):
        load(
            ";Odile;;Gérard;;Inès;\nOdile;;;312;287;290;305\nGérard;287;312;;;275;260\nInès;305;290;260;275;;\n"
        )
