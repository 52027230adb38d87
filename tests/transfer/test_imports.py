import csv
import io
import itertools
import zipfile

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.field import write_results
from tests.day import CASES, Day, command, exported
from tests.transfer.workbooks import workbook
from tournaments.models import Member, Person, Result
from tournaments.transfer.spreadsheets.entry_lists import find_entry_list, read_entry_list

pytestmark = pytest.mark.django_db
LISTS = CASES / "entry-lists"
COLUMNS = ("name", "club", "category", "rating")


def rows_of(path, **options):
    return list(csv.DictReader(io.StringIO(path.read_text(encoding="utf-8")), **options))


def players():
    return [{column: row[column] for column in COLUMNS} for row in exported("open", "players")]


@pytest.fixture
def load(tmp_path):
    Day()

    def run(name, data, *options):
        (tmp_path / "file").write_bytes(data.encode() if isinstance(data, str) else data)
        command(name, "open", tmp_path / "file", *options)

    return run


@pytest.mark.parametrize("path", sorted(LISTS.glob("same-*")), ids=lambda path: path.name)
def test_every_way_of_saving_the_list_gives_the_same_players_once(load, path):
    for _ in range(2):
        load("import_players", path.read_bytes())
        assert players() == rows_of(LISTS / "expected.csv")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("no-name-column", "No column of names"),
        ("no-name", r"Row \d: there is no name"),
        ("ratings", r"Row \d: .* is not a rating"),
    ],
)
def test_a_bad_list_imports_nobody_and_names_the_cause(load, name, cause):
    with pytest.raises(CommandError, match=cause):
        load("import_players", (LISTS / f"refused-{name}.csv").read_bytes())
    assert not Person.objects.exists()


def test_separators_encodings_line_ends_and_titles_change_nothing(load):
    table = [
        ["PRÉNOM", "Nom", "", "Cote", "club"],
        ["Éloïse", "Lœuillet", "", "1 820,00", "Jarnac, Charente"],
    ]
    table += [[], ["Jean", "D’Arc", "", "", ""]]
    readings = set()
    for separator, encoding, end, title in itertools.product(
        ",;\t", ["utf-8", "utf-8-sig", "cp1252", "utf-16"], ["\n", "\r\n", "\r"], [[], [["Inscrits"], []]]
    ):
        text = io.StringIO()
        csv.writer(text, delimiter=separator, lineterminator=end).writerows(title + table)
        data = text.getvalue().encode(encoding)
        readings.add(tuple(read_entry_list(find_entry_list(data))))
    assert len(readings) == 1
    load("import_players", data)
    assert list(Member.objects.order_by("id").values_list("person__name", "club", "rating")) == [
        ("Éloïse Lœuillet", "Jarnac, Charente", 1820),
        ("Jean D’Arc", "", None),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "name\nPlayer 1",
        "name\nPlayer A\nPlayer B",
        "Nom;Payé\nJoueur 1;Club A\nJoueur 2;Club A",
        "team\nTeam 1\nTeam 2",
    ],
)
def test_a_name_that_looks_like_a_header_is_still_a_player(load, text):
    load("import_players", text)
    assert [row["name"] for row in players()] == [line.split(";")[0] for line in text.splitlines()[1:]]


def test_a_title_of_two_numbered_lines_does_not_hide_the_header(load):
    load("import_players", "Open\nSalle 1\nSalle 2\nNom;Club\nOdile;Jarnac")
    assert [row["name"] for row in players()] == ["Odile"]


def test_a_ruled_line_is_no_player(load):
    load("import_players", "```\nNom\n-----\nOdile\n```")
    assert [row["name"] for row in players()] == ["Odile"]


def test_every_bad_rating_is_listed_with_its_row(load):
    with pytest.raises(CommandError) as refusal:
        load("import_players", "name,rating\nA,12000\nB,-5\nC,\nD,abc\n")
    assert [line[:5] for line in str(refusal.value).splitlines()[1:]] == ["Row 2", "Row 3", "Row 5"]


def test_a_list_on_a_later_sheet_is_found_and_two_lists_need_a_choice(load):
    with pytest.raises(CommandError, match="Open, Juniors"):
        load("import_players", workbook(Open=[["Nom"], ["A"]], Juniors=[["Nom"], ["B"]]))
    load(
        "import_players",
        workbook(Notes=[["Repas à midi"]], Liste=[[], [None, "Joueur", "Elo"], [None, "A", 1820.0]]),
    )
    assert players() == [{"name": "A", "club": "", "category": "", "rating": "1820"}]


def test_a_dry_run_changes_nothing(load):
    load("import_players", "name\nA\n", "--dry-run")
    load(
        "import_results",
        "round,first,second,first_score,second_score\n1,A,B,1,2\n",
        "--add-players",
        "--dry-run",
    )
    assert not Person.objects.exists()


def test_namesakes_stay_two_and_a_result_needs_their_number(load):
    load("import_players", "name,club\nMarie Martin,Cognac\nMarie Martin,Saintes\nPaul,\n")
    header = "round,first,second,first_score,second_score,first_number\n"
    with pytest.raises(CommandError, match="Marie Martin"):
        load("import_results", header + "1,Marie Martin,Paul,300,200,\n")
    load("import_results", header + "1,Marie Martin,Paul,300,200,2\n")
    assert exported("open", "standings")[0]["club"] == "Saintes"


def test_results_already_there_are_skipped_and_a_contradiction_refuses_the_file(load):
    header = "round,first,second,first_score,second_score\n"
    for _ in range(2):
        load("import_results", header + "1,A,B,300,200\n", "--add-players")
    with pytest.raises(CommandError, match="Row 3"):
        load("import_results", header + "2,A,B,1,2\n1,A,B,200,300\n")
    assert Result.objects.count() == 1


def bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive, archive.open("xl/big.xml", "w") as part:
        for _ in range(101):
            part.write(bytes(2**20))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"x" * (10 * 2**20 + 1), "10 MB"),
        (lambda: "name\n" + "A\n" * 50_001, "50,000"),
        (bomb, "100 MB"),
    ],
)
def test_an_outsize_file_is_refused_by_its_limit(load, make, cause):
    with pytest.raises(CommandError, match=cause):
        load("import_players", make())


def test_real_events_give_their_published_standings(events_dir):
    events = rows_of(events_dir / "index.tsv", delimiter="\t")
    for index, event in enumerate(events):
        slug, folder = f"event-{index}", events_dir / event["event"]
        command("create", slug, "--spread-cap", event["spread_cap"])
        command("import_results", slug, folder / "results.csv", "--add-players")
        ours, published = (
            {row["player"]: (float(row["wins"]), int(row["spread"])) for row in rows}
            for rows in (exported(slug, "standings"), rows_of(folder / "standings.csv"))
        )
        assert ours == published, event["event"]
        assert list(ours.values()) == list(published.values()), event["event"]
    assert events


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Name;Surname;Club\nAnne;Roy;Lyon\nPaul;Roy;Lyon", ["Anne Roy", "Paul Roy"]),
        ("Last name;Name\nRoy;Anne Roy", ["Anne Roy"]),
        ("Nom;Joueur 1;Joueur 2\nLes Anagrammes;Anne Roy;Bob Lee", ["Anne Roy", "Bob Lee"]),
        ("Joueur;Prénom\nMartinez;Martin", ["Martin Martinez"]),
        (
            "Nom;Cote\nEdite Ferreira;1400\nTotal Scrabble;\nTotal : 2;\nÉdité le 3 mai;",
            ["Edite Ferreira", "Total Scrabble"],
        ),
    ],
)
def test_no_name_or_part_of_one_is_lost(load, text, names):
    load("import_players", text)
    assert [row["name"] for row in players()] == names


def test_a_column_of_places_is_not_read_as_ratings(load):
    load("import_players", "Classement;Nom\n1;A\n2;B\n3;C")
    assert {row["rating"] for row in players()} == {""}


def test_a_bye_with_two_scores_is_refused(load):
    with pytest.raises(CommandError, match="only the spread"):
        load(
            "import_results",
            "round,first,second,first_score,second_score\n1,D,Exempt,350,300",
            "--add-players",
        )


def test_finals_are_imported_game_by_game_into_one_bracket(tmp_path):
    command("create", "cup", "--rounds", 1, "--finalists", 4)
    path = tmp_path / "finals.csv"

    def add(*rows):
        path.write_text("\n".join(["round,first,second,first_score,second_score,stage", *rows]))
        command("import_results", "cup", path, "--add-players")

    add("1,A,D,400,200,", "1,B,C,300,200,", "2,A,D,300,200,finals")
    assert len(exported("cup", "pairings")) == 4
    with pytest.raises(CommandError):
        add("3,A,B,300,200,finals")
    add("2,C,B,300,300,finals")
    add("3,A,B,200,300,finals")
    add("3,D,C,300,200,finals")
    assert [row["place"] + row["player"] for row in exported("cup", "final-places")] == [
        "1B",
        "2A",
        "3D",
        "4C",
    ]
    assert exported("cup", "results")[3]["first"] == "C"


def test_a_list_imported_again_updates_details_and_an_empty_cell_erases_nothing(load):
    load("import_players", "name,club,category,rating\nAnne Roy,Pau,Junior,1500")
    load("import_players", "name,club,category,rating\nANNE ROY,Pau,,1600")
    assert players() == [{"name": "Anne Roy", "club": "Pau", "category": "Junior", "rating": "1600"}]


def test_results_fill_a_paired_round_whoever_the_file_says_started(tmp_path):
    day = Day(4)
    played, forfeited = day.open_round()
    rows = [
        f"1,{played.second},{played.first},320,210,",
        f"1,{forfeited.second},{forfeited.first},,,first-forfeit",
    ]
    (tmp_path / "file").write_text("\n".join(["round,first,second,first_score,second_score,kind", *rows]))
    for _ in range(2):
        command("import_results", "open", tmp_path / "file")
    first, second = day.tables()
    assert (first.first.name, first.first_score, first.second_score) == (played.second.name, 320, 210)
    assert (second.first.name, second.kind) == (forfeited.first.name, "second-forfeit")


@pytest.mark.parametrize(("pairs", "seeds"), [(("A,D", "B,C"), "ABCD"), (("A,B", "C,D"), "ACDB")])
def test_finals_that_the_settings_did_not_plan_are_seeded_from_the_file(tmp_path, pairs, seeds):
    day = Day(4, format="round-robin").play(3)
    rows = [f"4,{pair},300,200,finals" for pair in pairs]
    (tmp_path / "file").write_text("\n".join(["round,first,second,first_score,second_score,stage", *rows]))
    command("import_results", "open", tmp_path / "file")
    state = day.state
    assert "".join(state.entrants[number].name for number in state.current.qualifiers) == seeds


def test_a_trial_import_of_results_saves_no_game_while_it_holds_the_lock(tmp_path):
    Day()
    path = write_results(tmp_path / "results.csv", 10, 3)
    with CaptureQueriesContext(connection) as queries:
        command("import_results", "open", path, "--add-players", "--dry-run")
    assert not [query for query in queries if query["sql"].startswith('INSERT INTO "tournaments_pairing"')]
