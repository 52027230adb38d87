import datetime
import gzip
import io
import os
import tracemalloc
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from benchmarks import foretelling
from seasons.rating_files import rows
from tests.day import CASES, Day
from tests.laptop import Laptop
from tests.transfer.festival_scene import opened
from tests.transfer.workbooks import workbook
from tournaments.transfer.exports.workbooks import tournament_workbook

HEADER = "event,date,first,second,first_score,second_score\n"
GAMES = (
    f"{HEADER}Noël,2026-12-20,Zoé,Luc,410,300\nMai,2026-05-01,Luc,Ana,350,340\n"
    "Noël,2026-12-21,Ana,Zoé,280,390\nAoût,2026-12-20,Luc,Zoé,300,300\n"
)


def output_of(*arguments):
    output = io.StringIO()
    call_command("rate", *map(str, arguments), stdout=output)
    return output.getvalue()


def limit(monkeypatch, **limits):
    monkeypatch.setattr(rows, "ARCHIVES", rows.ARCHIVES._replace(**limits))


@pytest.fixture
def rated(tmp_path):
    def rated(content, *options):
        (tmp_path / "games.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return output_of(tmp_path / "games.csv", *options)

    return rated


@pytest.mark.parametrize(
    ("start", "repeated"), [("", ",,,,"), (HEADER, ",,,,"), (HEADER, '"\n",')], ids=["alone", "row", "quoted"]
)
def test_an_endless_row_is_refused_without_being_split(rated, monkeypatch, start, repeated):
    limit(monkeypatch, megabytes=9)
    rated(GAMES)  # Loads the libraries, whose memory is not the file's.
    size = 8 * 2**20
    packed = gzip.compress((start + repeated * (size // 4)).encode())
    tracemalloc.start()
    try:
        with pytest.raises(CommandError, match="far too long"):
            rated(packed)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 4 * size


def test_empty_cells_count_towards_a_limit(rated, monkeypatch):
    limit(monkeypatch, cells=1000)
    with pytest.raises(CommandError, match="1000 cells at most"):
        rated(GAMES + ("," * 99 + "\n") * 10)


def test_events_go_by_date_then_by_first_appearance(rated):
    header, *lines = rated(GAMES).splitlines()
    assert header == "event,player,before,after,uncertainty,games,provisional"
    assert [line.split(",")[0] for line in lines] == ["Mai"] * 2 + ["Noël"] * 3 + ["Août"] * 2
    assert lines[0].startswith("Mai,Ana,1500,149")


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(GAMES.encode(), mtime=0),
        GAMES.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        GAMES.replace(",", "\t").encode("utf-16"),
        GAMES.replace(",", ";").replace("\n", "\r").encode("mac-roman"),
        GAMES.encode().decode("cp1252"),
        "sep=:\n" + GAMES.replace(",", ":"),
        "Saison 2026\n\n" + GAMES.replace("first_score", "First Score").replace("410", "410.0") + HEADER,
        "".join(",".join(["x", *reversed(line.split(","))]) + "\n" for line in GAMES.splitlines()),
        GAMES + "Mai,2026-05-01,Zoé,,50,\nMai,2026-05-01,Zoé,BYE,50,0\nMai,2026-05-01,Zoé,Luc,,\n",
        GAMES.replace("\n", ",kind\n", 1) + "Mai,2026-05-01,Zoé,Luc,50,0,second-forfeit\n",
        "Tournoi;Date;Joueur 1;Joueur 2;Score 1;Score 2\nNoël;20/12/2026;Zoé;Luc;410;300\n"
        "Mai;01/05/2026;Luc;Ana;350;340\nNoël;21/12/2026;Ana;Zoé;280;390\nAoût;20/12/2026;Luc;Zoé;300;300\n",
        "event,date,winner,opponent,score\nNoël,20 déc. 2026,Zoé,Luc,410-300\nMai,46143,Luc,Ana,350-340\n"
        "Noël,2026-12-21,Zoé,Ana,390-280\nAoût,2026-12-20,Luc,Zoé,300-300\n",
    ],
    ids=[
        "gzip",
        "excel",
        "utf-16",
        "mac",
        "saved-twice",
        "named-separator",
        "titles",
        "other-columns",
        "unplayed",
        "forfeit",
        "french",
        "form",
    ],
)
def test_other_forms_of_a_file_give_the_same_ratings(rated, content):
    assert rated(content) == rated(GAMES)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "One game a row is needed, with a date"),
        (HEADER.replace("date", "hall") + "E,North,A,B,1,2", "This file has: event, hall, first"),
        (GAMES.replace("\n", ",first\n", 1), "Row 1: two columns"),
        (gzip.compress(GAMES.encode(), mtime=0)[:-20], "not a spreadsheet that can be read"),
        (HEADER + ",2026-01-02,A,B,1,2", "Row 2: no event"),
        (HEADER + "E,01/02/2026,A,B,1,2", "Row 2: “01/02/2026” could be 2026-02-01 or 2026-01-02"),
        (HEADER + "E,2026-02-30,A,B,1,2", "Row 2: “2026-02-30” is not a date"),
        (HEADER + "\nE,2026-01-02,A,B,3OO,2", "Row 3: “3OO” is not a score"),
        (HEADER + "E,2026-01-02,A,B,300,", "Row 2: one of the two scores"),
        (HEADER + "E,2026-01-02,A,A,1,2", "Row 2: “A” cannot play"),
        (HEADER + "E,2026-01-02,Roy, A,B,1,2", "Row 2: the cells do not line up"),
        (HEADER + 'E,2026-01-02,"A,B,1,2\nE,2026-01-02,A,B,1,2\n', "Row 2: the cells do not line up"),
        (HEADER + 'E,2026-01-02,"A,B,1,2\n', "Row 2: the cells do not line up"),
        (HEADER.replace("\n", ",kind\n") + "E,2026-01-02,A,B,1,2,odd", "Row 2: “odd” is not a kind"),
    ],
)
def test_a_bad_file_is_refused_with_its_row_and_cause(rated, content, message):
    with pytest.raises(CommandError, match=message):
        rated(content)


def test_a_lone_column_of_days_dates_the_games_whatever_its_title(rated):
    assert rated(GAMES.replace("date", "when")) == rated(GAMES)


def test_a_workbook_gives_the_same_ratings_unless_two_sheets_have_games(rated):
    header, *games = (line.split(",") for line in GAMES.splitlines())
    sheet = [header, *([event, datetime.date.fromisoformat(day), *rest] for event, day, *rest in games)]
    assert rated(workbook(Notes=[["Saison 2026"]], Games=sheet)) == rated(GAMES)
    with pytest.raises(CommandError, match="Several sheets could be meant: Spring, Autumn"):
        rated(workbook(Spring=sheet, Autumn=sheet))


def test_events_of_one_day_go_by_their_time():
    *_earlier, gerard, odile = sorted(output_of(CASES / "reports/same-day.csv").splitlines()[1:])
    assert gerard.startswith("Soir,Gérard")
    assert int(gerard.split(",")[3]) > int(odile.split(",")[3])


def test_with_no_event_each_date_is_one():
    rows = [line.split(",") for line in output_of(CASES / "reports/dated-log.xlsx").splitlines()[1:]]
    assert [row[0] for row in rows] == ["2026-03-04"] * 4 + ["2026-03-11"] * 4
    assert max(rows[4:], key=lambda row: int(row[3]))[1] == "Odile Vernier"


def test_a_federations_list_gives_starting_ratings(rated, tmp_path):
    games = HEADER + "Mai,2026-05-01,Odile Vernier,Loïc Tessandier,350,340\n"
    start = rated(games, "--starting", CASES / "reports/grille-americaine.tsv").splitlines()[1:]
    assert sorted(line.split(",")[2] for line in start) == ["1199", "1820"]
    (places := tmp_path / "places.csv").write_text("Prénom;Nom;Classement\nOdile;Vernier;12\n")
    with pytest.raises(CommandError, match="holds places"):
        rated(games, "--starting", places)


def test_a_file_is_bounded_in_rows_and_once_unpacked(rated, monkeypatch):
    limit(monkeypatch, rows=3, megabytes=1)
    with pytest.raises(CommandError, match="3 rows at most"):
        rated(GAMES)
    with pytest.raises(CommandError, match="1 MB at most"):
        rated(gzip.compress(b"\n" * 2**21))


def test_starting_ratings_are_read(rated, tmp_path):
    starting = tmp_path / "starting.csv"
    starting.write_text("player;rating\nLuc;1 820\nAna;NC\n")
    assert "\nMai,Luc,1820," in rated(GAMES, "--starting", starting)
    starting.write_text("player,rating\nLuc,1820\nLuc,1700\n")
    with pytest.raises(CommandError, match=r"starting\.csv: Row 3: “Luc” already"):
        rated(GAMES, "--starting", starting)


def test_the_program_reads_standard_input_with_no_database(rated, tmp_path):
    laptop = Laptop(tmp_path / "laptop")
    assert laptop.attempt("rate", "-", input=GAMES).stdout == rated(GAMES)
    assert laptop.attempt("rate", "-", input="nothing").returncode == 1
    assert not list(laptop.folder.glob("*.sqlite3"))


def test_real_games_are_foretold_better_than_by_their_published_ratings():
    if not (folder := os.environ.get("JARNAC_RATINGS_DIR")):
        pytest.skip("JARNAC_RATINGS_DIR does not name a folder of real games")
    archive = Path(folder, "games.csv.gz")
    games = foretelling.read_archive(archive)
    judged = [game for game in foretelling.judged_games(games) if game["date"] >= "2011"]
    ours, chance = foretelling.log_loss(judged, foretelling.printed_ratings(output_of(archive)))
    assert ours < foretelling.log_loss(judged, foretelling.published_ratings(games, "official"))[0]
    assert 0.7 < chance < 0.8


LOG = "Date;Joueur 1;Score 1;Joueur 2;Score 2\n13/03/2026;Zoé;312;Luc;287\n20/03/2026;Zoé;300;Ana;310\n"
HEADED = (
    "Soirée du 13/03/2026\nJoueur 1;Score;Joueur 2;Score\nZoé;312;Luc;287\n20 mars 2026\nZoé;300;Ana;310\n"
)


def test_a_heading_or_a_sheets_name_can_give_the_date(rated):
    assert rated(HEADED) == rated(LOG)
    sheet = [line.split(";") for line in HEADED.splitlines()[1:]]
    assert rated(workbook(**{"13 mars 2026": sheet})) == rated(LOG)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (LOG.replace("20/03/2026", "20/03\n"), "“20/03” is not a date"),
        (HEADED.replace("20 mars 2026", "Soirée du 20 mars"), "“Soirée du 20 mars” is not a date"),
        ("Date;Gagnant;Perdant;Score\n13/03/2026;Zoé;Luc;250-300\n", "“Zoé”, has the lower score"),
    ],
)
def test_a_log_that_would_be_misread_is_refused(rated, content, message):
    with pytest.raises(CommandError, match=message):
        rated(content)


FORM = (
    "Horodateur;Gagnant;Perdant;Score\n13/03/2026 20:00;Zoé;Luc;312-287\n20/03/2026 20:00;Zoé;Luc;312-287\n"
)


@pytest.mark.parametrize(
    ("log", "report"), [(LOG, "13/03/2026;Luc;287;Zoé;312"), (FORM, "13/03/2026 20:05;Zoé;Luc;312-287")]
)
def test_a_game_that_both_players_may_have_reported_is_asked_about(rated, log, report):
    with pytest.raises(CommandError, match=r"Row 4: .* on an earlier row"):
        rated(log + report)
    assert rated(log + report, "--repeated", "known") == rated(log)
    assert rated(log + report, "--repeated", "new") != rated(log)


def test_a_row_turned_round_is_another_game_where_the_headers_say_who_started(rated):
    games = f"{HEADER}Mai,2026-05-01,Luc,Ana,350,340\nMai,2026-05-01,Ana,Luc,340,350\n"
    assert rated(games) == rated(games, "--repeated", "new") != rated(games, "--repeated", "known")


def test_names_that_differ_only_by_case_or_accents_are_pointed_out(tmp_path):
    (tmp_path / "games.csv").write_text(LOG.replace("Zoé;300", "ZOE;300"), encoding="utf-8")
    call_command("rate", str(tmp_path / "games.csv"), stdout=io.StringIO(), stderr=(said := io.StringIO()))
    assert "Zoé / ZOE" in said.getvalue()


def test_a_sheet_that_the_workbook_lacks_is_named(rated):
    with pytest.raises(CommandError, match="no visible sheet called “games”"):
        rated(workbook(Games=[line.split(",") for line in GAMES.splitlines()]), "--sheet", "games")


def test_two_sheets_of_starting_ratings_are_refused_with_a_way_out(rated, tmp_path):
    ratings = [["player", "rating"], ["Luc", 1820]]
    (starting := tmp_path / "starting.xlsx").write_bytes(workbook(Old=ratings, New=ratings))
    with pytest.raises(CommandError, match=r"Old, New\. Copy one into a file of its own\.$"):
        rated(GAMES, "--starting", starting)


@pytest.mark.django_db
def test_our_own_workbook_needs_dates_but_no_sheet_to_be_named(rated):
    content = tournament_workbook(Day(2).play(1).state)
    with pytest.raises(CommandError, match="with a date"):
        rated(content)
    results = (book := opened(content))["Results"]
    column = results.max_column + 1
    results.cell(1, column, "Date")
    results.cell(2, column, "2026-03-14")
    book.save(dated := io.BytesIO())
    assert rated(dated.getvalue()).count("2026-03-14") == 2
