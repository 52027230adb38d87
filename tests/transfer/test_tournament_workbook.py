"""A tournament's workbook, as a secretary opens it."""

import zipfile
from collections import Counter
from io import BytesIO

import pytest
from django.utils import translation

from tests.day import Day, command, exported
from tests.transfer.festival_scene import OPEN_A, cannes, opened, records, section
from tournaments.selectors.finals.knockout import final_places
from tournaments.selectors.ranks import standings as ranks
from tournaments.transfer.exports.workbooks import festival_workbook, tournament_workbook

pytestmark = pytest.mark.django_db


def test_it_opens_on_the_final_places_and_the_prizes_with_a_link_to_each_tab():
    state = cannes()[0].state
    book = opened(tournament_workbook(state))
    summary, lines = book.active, ranks.lines_by_number(state)
    assert [cell.value for cell in summary["A"][:3]] == [
        OPEN_A,
        "March 14, 2026 · 7 entrants",
        "Final results",
    ]
    assert [row[:4] for row in section(summary, "Final places")] == [
        [place, str(state.entrants[number]), lines[number].totals.wins, lines[number].totals.spread]
        for number, place in final_places(state)
    ]
    assert final_places(state)[0][0] != next(iter(lines))
    assert section(summary, "Prizes")[-1][::4] == ["1st place · Vermeil", "Un dictionnaire"]
    links = {cell.value: cell.hyperlink.location for row in summary for cell in row if cell.hyperlink}
    assert links == {name: f"'{name}'!A1" for name in book.sheetnames[1:]}
    assert book.sheetnames[:3] == ["Summary", "Final places", "Standings"]


def test_places_that_can_still_change_are_never_called_final():
    day = Day(planned_rounds=1, finalists=2)
    for name in "ABCD":
        day.enter(name, club="Jarnac", category="Senior")
    book = opened(tournament_workbook(day.play().state))
    assert book.active["A3"].value == "Provisional results, at round 1 of 1"
    titles = {cell.value for cell in book.active["A"]}
    assert {"Provisional places", "Provisional prizes"} <= titles
    assert not {"Final places", "Prizes"} & titles
    assert all(sheet.oddHeader.left.text.startswith("Provisional") for sheet in book)
    for tab in ("Categories", "Clubs", "Prizes"):
        assert {row["Provisional"] for row in records(book[tab])} == {"yes"}
    assert {row["provisional"] for row in exported("open", "federation")} == {"yes"}


def test_a_pivot_of_the_games_gives_the_standings():
    for day in cannes():
        state, wins, spreads = day.state, Counter(), Counter()
        for row in records(opened(tournament_workbook(state))["Games"]):
            wins[row["Player"]] += row["Wins"]
            spreads[row["Player"]] += row["Spread"]
        assert {name: (wins[name], spreads[name]) for name in wins} == {
            str(line.entrant): (line.totals.wins, line.totals.spread) for line in ranks.standings(state)
        }


def test_scripts_get_each_side_of_each_game_and_the_clubs():
    state = cannes()[0].state
    assert command("export", "a", "games").startswith(
        "round,player,opponent,score,opponent_score,outcome,wins,spread,started,"
    )
    games = exported("a", "games")
    first_round = {",".join(list(row.values())[1:9]) for row in games if row["round"] == "1"}
    assert first_round >= {
        "Marie Martin (Cognac),Marie Martin (Saintes),200,450,loss,0,-100,yes",
        "Marie Martin (Saintes),Marie Martin (Cognac),450,200,win,1,100,no",
        "Odile Marchais,Paul Vidal,300,300,draw,0.5,0,yes",
        "Éloïse Lœuillet,'=1+1,,,forfeit-win,1,50,",
    }
    assert [row["played_by"] for row in games if row["number"] == "4"][:2] == ["Gérard Lacombe", "Paul Vidal"]
    assert [(row["wins"], row["spread"]) for row in games if row["stage"] == "finals"] == [("0", "0")] * 2
    assert command("export", "a", "clubs").startswith("rank,club,wins,spread")
    clubs = [(int(row["rank"]), float(row["wins"]), int(row["spread"])) for row in exported("a", "clubs")]
    assert clubs == [(one.rank, one.wins, one.spread) for one in ranks.club_standings(state)]


def test_results_show_the_winner_and_the_spread_that_counts():
    rows = records(opened(tournament_workbook(cannes()[0].state))["Results"])
    shown = [(row["Winner"], row["Spread"]) for row in rows]
    assert {("Marie Martin (Saintes)", 100), (None, 0), ("Éloïse Lœuillet", 50)} <= {*shown[:4]}
    assert shown[-1][1] == 150


def test_categories_follow_the_finals_and_the_cross_table_has_numbers():
    state = cannes()[0].state
    book = opened(tournament_workbook(state))
    vermeil = [row["Entrant number"] for row in records(book["Categories"]) if row["Category"] == "Vermeil"]
    assert vermeil == [number for number, _place in final_places(state) if number in (1, 3)]
    for row in records(book["Cross-table"]):
        assert sum(row[f"Spread {number}"] or 0 for number in (1, 2, 3)) == row["Spread"]
        assert {type(row[f"Opp. {number}"]) for number in (1, 2, 3)} <= {int, type(None)}


def test_the_bounds_on_a_rank_leave_the_downloads_once_play_is_over(client):
    cannes()
    assert "Best possible rank" in client.get("/t/b/export/standings.csv").text
    for slug in ("a", "night"):
        assert "possible" not in client.get(f"/t/{slug}/export/standings.csv").text
        assert "best_rank" in exported(slug, "standings")[0]


def test_the_chart_draws_the_cells_above_it():
    a, _b, night = cannes()
    sheet = opened(tournament_workbook(a.state))["Chart"]
    rows, (chart,) = section(sheet, "The leaders’ ranks, round by round"), sheet._charts
    assert [row[-1] for row in rows] == [line.rank for line in ranks.standings(a.state)[:5]]
    for row, line in zip(rows, chart.series, strict=True):
        cells = sheet[line.val.numRef.f.partition("!")[2].replace("$", "")][0]
        assert (
            [cell.value for cell in cells] == [float(one.v) for one in line.val.numRef.numCache.pt] == row[1:]
        )
        assert line.tx.strRef.strCache.pt[0].v == row[0]
    assert opened(tournament_workbook(night.state))["Chart"]._charts[0].barDir == "bar"


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_games_are_a_table_that_excel_accepts(language):
    a, *_others = cannes()
    with translation.override(language):
        contents = tournament_workbook(a.state), festival_workbook(a.fresh.festival)
        empty = opened(tournament_workbook(Day(2).state))
    for book in map(opened, contents):
        (sheet,) = (one for one in book if one.tables)
        table, headers = sheet.tables["games"], [cell.value for cell in sheet[1]]
        assert (table.ref, table.autoFilter.ref, sheet.auto_filter.ref) == (sheet.dimensions,) * 2 + (None,)
        assert table.column_names == headers
        assert len({header.casefold() for header in headers}) == len(headers)
    assert not any(sheet.tables for sheet in empty)


def test_a_public_workbook_holds_no_formula_and_nothing_private(client):
    cannes()
    for path in ("/t/a/export.xlsx", "/f/a/export.xlsx", "/s/circuit/export.xlsx"):
        with zipfile.ZipFile(BytesIO(client.get(path).content)) as file:
            parts = {name: file.read(name).decode() for name in file.namelist()}
        assert "=1+1" in "".join(parts.values())
        assert not [name for name, text in parts.items() if "secret" in text or "0017531" in text]
        assert not [name for name, text in parts.items() if "worksheets" in name and "<f>" in text]


def test_files_have_names_that_tell_them_apart(client):
    cannes()
    paths = "t/a/export.xlsx", "t/b/export/games.csv", "f/a/export.xlsx", "s/circuit/export.xlsx"
    assert [client.get(f"/{path}")["Content-Disposition"].split('"')[1] for path in paths] == [
        *("a-2026-03-14.xlsx", "b-2026-03-14-games.csv", "a-all-events.xlsx", "season-circuit.xlsx")
    ]


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("/desk/t/a/players/entries/private.xlsx", "a-2026-03-14-liste-privee.xlsx"),
        ("/t/a/export/standings.csv", "a-2026-03-14-classement.csv"),
        ("/s/circuit/export/ratings.xlsx", "saison-circuit-cotes.xlsx"),
    ],
)
def test_files_are_named_in_the_readers_language(admin_client, path, name):
    cannes()
    assert f'"{name}"' in admin_client.get(path, HTTP_ACCEPT_LANGUAGE="fr")["Content-Disposition"]


def test_the_federations_sheet_has_each_players_place_and_details(tmp_path):
    state = cannes()[0].state
    command("export", "a", "federation", "--output", tmp_path / "out.xlsx")
    (sheet,) = opened((tmp_path / "out.xlsx").read_bytes())
    places, odile = dict(final_places(state)), ranks.lines_by_number(state)[1].totals
    details = "Marchais", "Odile", "0017531", "Jarnac", "secret1@example.org", None
    assert (places[1], odile.wins, odile.spread, *details) in sheet.values
    team = {row["Given name"]: row["Place"] for row in records(sheet) if row["Team"] == "Les Anagrammes"}
    assert team == {"Léa": places[7], "Noé": places[7]}
    # The substitute is not licensed with the club of the player whose place he took.
    assert [row["Club"] for row in records(sheet) if row["Family name"] == "Vidal"] == [None]


def test_a_seasons_workbook_marks_the_results_that_do_not_count(client):
    cannes()
    book = opened(client.get("/s/circuit/export.xlsx").content)
    assert book.sheetnames[:3] == ["Summary", "Standings", "Chart"]
    assert any("division B" in str(cell.value) for cell in book.active["A"])
    header, *rows = book["Standings"].rows
    assert header[2].value == "Points (results that count)"
    for row in rows:
        counted = [cell.value or 0 for cell in row[-2:] if "(" not in cell.number_format]
        assert sum(counted) == row[2].value
    assert [row[1].value for row in rows if any("(" in cell.number_format for cell in row)] == [
        "Odile Marchais"
    ]
    (bars,) = book["Chart"]._charts[0].series
    assert [float(one.v) for one in bars.val.numRef.numCache.pt] == [row[2].value for row in rows]


def test_printed_results_end_at_the_spread_so_that_they_can_be_read():
    state = cannes()[0].state
    for content in (tournament_workbook(state), festival_workbook(state.tournament.festival)):
        sheet = opened(content)["Results"]
        printed = sheet[sheet.print_area.partition("!")[2].replace("$", "")]
        assert (len(printed), printed[0][-1].value) == (sheet.max_row, "Spread")
