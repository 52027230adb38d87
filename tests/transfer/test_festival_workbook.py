"""A festival's workbook has a few tabs for all its events, and imports one event at a time."""

from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from tests.day import WITH_A_VERB, Day, command, exported
from tests.seasons.club import Club
from tests.transfer.festival_scene import OPEN_A, OPEN_B, cannes, opened, records, section
from tournaments.services.rounds import free_play
from tournaments.services.setup.tournaments import create_festival
from tournaments.services.writing import COMMAND
from tournaments.transfer.exports.tables import TABLES
from tournaments.transfer.exports.workbooks import festival_workbook, tournament_workbook
from tournaments.transfer.spreadsheets.xlsx import workbook

pytestmark = pytest.mark.django_db


def night(club):
    day = club.event(("Anne", "Bob", 300, 200))
    day.type_sheet(day.record("Anne", "Carl"), WITH_A_VERB)
    day.do(free_play.set_ended)
    return day


def test_more_nights_take_no_more_queries():
    club, counts = Club(), []
    for _ in range(2):
        night(club)
        night(club)
        with CaptureQueriesContext(connection) as queries:
            festival_workbook(club.festival)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_each_event_has_the_rows_of_its_own_workbook(tmp_path):
    days = cannes()
    Day(slug="empty", festival=days[0].fresh.festival)
    command("export", "--festival", "a", "--output", tmp_path / "all.xlsx")
    book = opened((tmp_path / "all.xlsx").read_bytes())
    assert len(book.sheetnames) == 11

    def filled(rows):
        return [
            {key: cell for key, cell in row.items() if cell is not None and key != "Event"} for row in rows
        ]

    for day in days:
        own = opened(tournament_workbook(day.state))
        for tab in {*book.sheetnames[1:]} & {*own.sheetnames}:
            rows = [row for row in records(book[tab]) if row["Event"] == day.fresh.name]
            assert filled(rows) == filled(records(own[tab])), tab


def test_the_summary_names_a_winner_only_where_play_is_finished():
    a, *_others = cannes()
    rows = section(opened(festival_workbook(a.fresh.festival)).active, "Events")
    assert [(row[0], row[3], row[5]) for row in rows if row[0]] == [
        (OPEN_A, "Final results", str(a.state.games[-1].winner)),
        (OPEN_B, "Provisional results, at round 2 of 3", None),
        ("Nocturne", "Final results", "Odile Marchais"),
    ]


def test_events_of_one_name_are_told_apart():
    club = Club()
    first = club.event(("Anne", "Bob", 300, 200), name="Evening")
    club.event(("Anne", "Bob", 300, 200), name="Evening")
    club.event(("Anne", "Bob", 300, 200), name="evening", date=first.fresh.date)
    lines = command("export", "--festival", club.festival.slug, "results").splitlines()
    assert lines[0].startswith("event,round,first")
    assert len({line.rpartition(",1,Anne")[0].casefold() for line in lines[1:]}) == 3


@pytest.mark.parametrize(("language", "is_whole"), [("fr", True), ("en", True), ("fr", False), ("en", False)])
def test_each_event_imports_into_the_same_standings_and_settings(tmp_path, language, is_whole):
    for day in cannes():
        source, file = day.fresh, tmp_path / "book.xlsx"
        with translation.override(language):
            file.write_bytes(
                festival_workbook(source.festival) if is_whole else tournament_workbook(day.state)
            )
        copy = Day(slug=f"copy-{source.slug}", planned_rounds=3, finalists=source.finalists)
        event = ["--event", source.name.upper()] if is_whole else []
        command("import_players", copy.fresh.slug, file, *event)
        command("import_results", copy.fresh.slug, file, *event, "--settings-of", "file")
        assert list(copy.totals().items()) == list(day.totals().items())
        for name in ("bye_spread", "spread_caps", "format"):
            assert getattr(copy.fresh, name) == getattr(source, name)
        assert exported(copy.fresh.slug, "players") == exported(source.slug, "players")


def test_an_earlier_releases_workbook_still_imports_by_an_events_own_tabs(tmp_path):
    a, b, _night = cannes()
    tabs = [
        replace(table := TABLES[key](day.state), title=f"{number} Open de Ca · {table.title}")
        for number, day in enumerate((a, b), 1)
        for key in ("standings", "results", "players", "settings")
    ]
    (file := tmp_path / "old.xlsx").write_bytes(workbook(tabs, "Cannes"))
    copy, options = Day(), ("--add-players", "--settings-of", "file")
    with pytest.raises(CommandError, match="Several sheets"):
        command("import_results", "open", file, *options)
    command("import_results", "open", file, *options, "--sheet", "2 Open de Ca · Results")
    assert (copy.fresh.bye_spread, sorted(copy.totals().values())) == (80, sorted(b.totals().values()))


def test_a_festivals_list_of_players_fills_the_events_of_another(tmp_path):
    days = cannes()
    command("export", "--festival", "a", "--output", file := tmp_path / "all.xlsx")
    festival = create_festival(COMMAND, "Copy")
    for day in days:
        Day(slug=f"copy-{day.fresh.slug}", name=day.fresh.name, festival=festival)
    command("import_players", "--festival", festival.slug, file)
    for slug in ("a", "b", "night"):
        assert exported(f"copy-{slug}", "players") == exported(slug, "players")


def test_a_command_never_mixes_events_or_counts_a_game_twice(tmp_path):
    cannes()
    command("export", "--festival", "a", "--output", book := tmp_path / "all.xlsx")
    command("export", "--festival", "a", "results", "--output", results := tmp_path / "results.csv")
    command("export", "night", "games", "--output", games := tmp_path / "games.csv")
    day = Day()
    for arguments, refusal in [
        (("import_players", book), f"several events: {OPEN_A}, {OPEN_B}, Nocturne"),
        (("import_results", book), "several events"),
        (("import_results", book, "--sheet", "Results"), "several events"),
        (("import_results", results), "several events"),
        (("import_results", book, "--event", "Open"), "no event “Open”"),
        (("import_results", games, "--event", "Open"), "no event to choose"),
        (("import_results", games), "each game twice"),
    ]:
        with pytest.raises(CommandError, match=refusal):
            command(arguments[0], "open", *arguments[1:])
    assert not day.state.entrants


def test_the_preview_offers_the_events_and_saves_only_the_one_that_it_showed(desk):
    a, b, _night = cannes()
    day = Day(name=OPEN_B)
    page = desk.post(
        "preview_results", file=SimpleUploadedFile("a.xlsx", festival_workbook(a.fresh.festival))
    )
    assert (page.context["read"].event, len(page.context["read"].events)) == (OPEN_B, 3)
    form = {
        "file_data": page.context["file_data"],
        "column": page.context["read"].fields,
        "add_players": "on",
    }
    form |= {"shown_sheet": "Results", "shown_event": OPEN_B, "kept_settings": "file"}
    desk.post("save_results", event="Nocturne", **form)
    assert not day.state.entrants
    desk.post("save_results", event=OPEN_B, **form)
    assert sorted(day.totals().values()) == sorted(b.totals().values())


@pytest.mark.parametrize(
    "arguments", [[], ["a", "--festival", "a"], ["--festival", "a"], ["--festival", "z", "games"]]
)
def test_the_command_needs_one_subject_and_something_to_write(arguments):
    cannes()
    with pytest.raises(CommandError, match=r"Name |no festival"):
        command("export", *arguments)


def test_each_printed_page_names_the_events_in_play():
    festival = cannes()[0].fresh.festival
    for sheet in opened(festival_workbook(festival)):
        assert sheet.oddHeader.left.text == f"Provisional results ({OPEN_B}) · {festival.name}"
