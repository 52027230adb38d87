"""Results as clubs keep them, and results from another tournament's workbook."""

import pytest
from django.core.management import CommandError
from django.utils import translation

from tests.day import CASES, Day, command, exported
from tests.pages.desk import alerts, words
from tests.transfer.workbooks import workbook
from tournaments.transfer.exports.workbooks import festival_workbook, tournament_workbook

pytestmark = pytest.mark.django_db
HEADER = "Ronde;Joueur 1;Score 1;Joueur 2;Score 2\n"
MARTINS = [("Marie Martin", "Cognac", 1500), ("Marie Martin", "Saintes", 1400)]


@pytest.fixture
def load(tmp_path):
    def run(data, *options, slug="open"):
        (tmp_path / "file").write_bytes(data.encode() if isinstance(data, str) else data)
        return command("import_results", slug, tmp_path / "file", *options)

    return run


def spreads(slug="open", by="player"):
    return {row[by]: int(row["spread"]) for row in exported(slug, "standings")}


def day_of(players, slug="open", **settings):
    day = Day(slug=slug, **settings)
    for name, club, rating in players:
        day.enter(name, club=club, rating=rating)
    return day


@pytest.mark.parametrize("name", ["one-score-cell", "winner-and-loser", "merged-round", "half-played"])
def test_results_are_read_as_clubs_keep_them(load, name):
    Day()
    load((CASES / "imports" / f"{name}.csv").read_bytes(), "--add-players")
    assert spreads() == {"Luc Blanc": 51, "Odile Marchais": 25, "Lucien Fabre": -25, "Anne Roux": -51}


@pytest.mark.parametrize(
    "text",
    [
        "Ronde 1\nJoueur 1;Joueur 2;Résultat\nA;B;312 à 287\n"
        "2e ronde\nJoueur 1;Joueur 2;Résultat\nB;A;300/275",
        "Ronde;Gagnant;Score;Perdant;Score\nRonde 1;;;;\n;A;312;B;287\nRonde 2;;;;\n;B;300;A;275",
        "Tour;Joueur 1;Joueur 2;Vainqueur;Score vainqueur;Score perdant\n1;A;B;A;312;287\n2;A;B;B;300;275",
    ],
)
def test_rounds_may_be_headings_and_scores_the_winners(load, text):
    day = Day(2)
    load(text)
    assert [(game.round, game.winner.name, abs(game.margin)) for game in day.state.games] == [
        (1, "A", 25),
        (2, "B", 25),
    ]


def test_forfeits_and_byes_may_be_written_in_place_of_scores(load):
    day = Day(3)
    load(HEADER + "1;A;;B;Forfait\n1;C;exempt;;")
    assert [game.kind for game in day.games()] == ["second-forfeit", "bye"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Joueur 1;Joueur 2;Score\nA;B;3-2", "no round is named"),
        ("Ronde;Joueur 1;Joueur 2;Score\n1;A;B;312", "only one score"),
        ("Ronde;Joueur 1;Joueur 2;Score;Vainqueur\n1;A;B;312-287;B", "has the lower score"),
        (HEADER + "1;A;;B;\n2;A;3;B;2", "Row 2: there is no score"),
        (HEADER + "1;A;50;forfait;", "a forfeit cannot gain"),
    ],
)
def test_an_ambiguous_row_is_refused_by_its_cause(load, text, cause):
    Day(2)
    with pytest.raises(CommandError, match=cause):
        load(text)


def test_a_round_still_to_play_is_seated_and_filled_in_later(load):
    day = Day(4)
    for rows in ("1;A;;B;\n1;C;;D;", "1;A;;B;\n1;C;;D;\n1;C;3;D;2"):
        load(HEADER + rows)
    assert [game.first.name for game in day.state.missing] == ["A"]
    load("Ronde;Gagnant;Perdant;Score\n1;B;A;300-200")
    assert (day.tables()[0].first.name, day.tables()[0].score) == ("A", (200, 300))


def test_the_preview_shows_who_each_name_was_taken_for_and_what_is_new(desk, load):
    day_of([("Odile Marchais", "", None), ("Luc Blanc", "", None)])
    load(HEADER + "1;blanc luc;200;Marchais, Odile;300")
    text = "Ronde;Gagnant;Perdant;Score\n1;MARCHAIS Odile;Luc Blanc;300-200\n2;Luc Blanc;Odile Marchais;3-2"
    shown = words(desk.post("preview_results", text=text).text)
    assert "Odile Marchais In the file: MARCHAIS Odile Luc Blanc 300–200 Already there" in shown
    assert "Luc Blanc Odile Marchais 3–2 New result" in shown
    assert "does not say who started" in shown


def test_two_people_may_have_the_same_words_in_another_order(load):
    Day()
    load(HEADER + "1;Jean Martin;300;Martin Jean;200", "--add-players")
    load(HEADER + "2;MARTIN JEAN;300;jean martin;290")
    assert spreads() == {"Jean Martin": 90, "Martin Jean": -90}


def test_namesakes_are_told_apart_by_their_clubs_before_their_numbers(load):
    day_of(MARTINS)
    header = "Ronde;Joueur 1;Club 1;Numéro 1;Joueur 2;Club 2;Numéro 2;Score\n"
    load(header + "1;Marie Martin;Saintes;1;Marie Martin;Cognac;2;300-200")
    assert spreads(by="club") == {"Saintes": 100, "Cognac": -100}


@pytest.mark.parametrize(
    ("players", "options"),
    [(MARTINS, ()), ([(name, "Cognac", rating) for name, _club, rating in MARTINS], ("--sheet", "Results"))],
)
def test_namesakes_entered_in_the_other_order_are_found_from_the_sheet_of_players(load, players, options):
    source = day_of(players, "source").play_by_hand((1, 2, 300, 200))
    day = day_of(reversed(players))
    load(tournament_workbook(source.state), *options)
    assert day.games()[0].winner.rating == 1500


def test_the_namesakes_of_a_file_are_bounded(load):
    Day()
    rows = (f"1,A,B,3-2,{number}" for number in range(1, 202))
    with pytest.raises(CommandError, match="More than 200 entrants"):
        load("\n".join(["round,first,second,score,first_number", *rows]), "--add-players")


def test_numbers_alone_are_warned_of_and_refused_if_they_are_another_tournaments(desk, load):
    day_of([*MARTINS, ("Paul", "", None)])
    text = "round,first,second,score,first_number,second_number\n1,Marie Martin,Paul,3-2,2,"
    assert "Check them: 2 = Marie Martin (Saintes)" in desk.post("preview_results", text=text + "3").text
    with pytest.raises(CommandError, match="numbers are not this tournament’s"):
        load(text + "1")


@pytest.mark.parametrize(
    ("language", "settings"),
    [("fr", {"bye_spread": 80}), ("en", {"forfeit_spread": 80}), ("fr", {"spread_caps": [20, 30]})],
)
def test_a_workbook_with_other_settings_needs_a_choice(load, language, settings):
    source = Day(5, "source", **settings)
    source.forfeit(game := source.open_round()[0], game.first.number)
    source.finish_round()
    with translation.override(language):
        data = festival_workbook(source.fresh.festival)
    Day()
    with pytest.raises(CommandError, match=r"give other spreads.* in the workbook, .* here"):
        load(data, "--add-players")
    load(data, "--add-players", "--settings-of", "file")
    assert spreads() == spreads("source")


@pytest.mark.parametrize(
    ("language", "there", "here"),
    [("fr", "nothing", "win"), ("en", "win", "draw"), ("fr", "draw", "nothing")],
)
def test_a_workbook_whose_bye_is_worth_something_else_needs_a_choice(load, language, there, here):
    source, day = Day(3, "source", bye_worth=there).play(), Day(bye_worth=here)
    with translation.override(language):
        data = tournament_workbook(source.state)
    with pytest.raises(CommandError, match=r"A bye is worth: [A-Z][a-z ]+ in the workbook"):
        load(data, "--add-players")
    load(data, "--add-players", "--settings-of", "file")
    assert day.totals() == source.totals()


def test_settings_that_change_no_spread_need_no_choice(load):
    Day(2)
    rows = [line.split(";") for line in (HEADER + "1;A;300;B;200").splitlines()]
    load(workbook(Results=rows, Settings=[["Spread for a bye", 80]]))
    assert spreads() == {"A": 100, "B": -100}


def test_the_preview_offers_to_keep_the_tournaments_settings(desk, tmp_path):
    (tmp_path / "book").write_bytes(tournament_workbook(Day(3, "source", bye_spread=80).play().state))
    day = Day()
    with (tmp_path / "book").open("rb") as file:
        preview = desk.post("preview_results", file=file)
    assert "Keep the tournament’s settings" in preview.text
    chosen = desk.click(preview, "Read again", kept_settings="tournament")
    assert "80 in the workbook, 50 here. The tournament keeps its settings" in chosen.text
    desk.click(chosen, "Import")
    assert (day.fresh.bye_spread, sorted(spreads().values())) == (50, [-50, 50, 50])


def test_an_empty_tournament_is_offered_the_files_players(desk, load):
    Day()
    text = HEADER + "1;ROY Anne;3;B;2\n2;Anne Roy;3;B;2"
    with pytest.raises(CommandError, match=r"^Nothing was imported.\nNobody is entered.*--add-players.$"):
        load(text)
    preview = desk.post("preview_results", text=text)
    assert alerts(preview) == []
    desk.click(preview, "Import")
    assert spreads() == {"Anne ROY": 2, "B": -2}


def test_a_name_that_is_not_entered_is_told_once(load):
    Day(1)
    with pytest.raises(CommandError) as refusal:
        load(HEADER + "1;A;3;Z;2\n2;Z;3;A;2")
    assert str(refusal.value).splitlines()[2:] == ["Row 2: “Z” is not entered in this tournament."]
