import re
from itertools import product

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation

from tests.day import CASES, WITH_A_VERB, Day, exported, numbers
from tests.routes import routes
from tournaments.log_events import LogEvent
from tournaments.log_lines import LogReader
from tournaments.models import LogEntry, Tournament
from tournaments.services import jobs
from tournaments.services.rounds import lifecycle
from tournaments.views.desk.setting_forms import SettingsForm

pytestmark = pytest.mark.django_db
DESK = "/desk/t/open/"
NONSENSE = ["", "x", "-1", "9" * 30, "\x00", "²"]
WITH_BUTTONS = {
    "desk:change_round",
    "desk:change_game",
    "desk:change_players",
    "desk:rule",
    "desk:entrant",
    "desk:pair",
}


def press(client, path, action, **fields):
    """The page that follows, which must show no refusal."""
    page = client.post(DESK + path, {"action": action, **fields}, follow=True).text
    assert not re.findall(r'role="alert">(.*?)<', page, re.S), (path, action)
    return page


def settings_data(day, **changes):
    form = SettingsForm(None, day.fresh)
    return {field.name: field.value() for field in form if field.value() is not None} | changes


def test_saving_the_settings_untouched_changes_nothing(organiser):
    day = Day(4, rules="festival, bonus-100", spread_caps=[150, 100], tie_breaks=["buchholz"], club_rounds=1)
    press(organiser, "settings/", "save", **settings_data(day))
    assert not LogEntry.objects.filter(code="tournament.changed").exists()


def test_every_button_works_and_the_log_tells_each_in_both_languages(organiser):
    day = Day(7, planned_rounds=3)
    changes = {
        "options": ["new-root"],
        "spread_caps": "150; 100",
        "tie_break_0": "buchholz",
        "date": "2027-03-06",
    }
    press(organiser, "settings/", "save", **settings_data(day, club_rounds=1, **changes))
    press(organiser, "players/team/", "add", name="Léa", name1="Noé", team_name="Les Anagrammes")
    press(organiser, "players/", "add", name="A bis")
    press(organiser, "players/1/", "merge", other=9)
    press(organiser, "players/", "add", name="Mistake")
    press(organiser, f"players/{max(day.state.entrants)}/", "remove")
    press(organiser, "players/2/", "save", name="Bea", name1="Bob", fixed_table=9)
    for action in ("check-in", "check-out"):
        press(organiser, "players/change/", action, number=1)
    for action in ("withdraw", "return", "excuse", "bye", "play", "keep-apart", "may-meet"):
        press(organiser, "players/3/", action, round=2, other=4)
    press(organiser, "rounds/pair/", "", number=1, method="hand")
    change = "rounds/1/change/"
    press(organiser, change, "seat", first=1, second=2, first_starts="on")
    press(organiser, change, "lock", game=day.game_of(1).id)
    for action in ("seat-the-rest", "redo", "publish", "unpublish", "publish"):
        press(organiser, change, action)
    assert numbers(day.game_of(1)) == (1, 2)
    press(organiser, change, "move", old=day.game_of(1).table, new=12)
    freed = day.game_of(3)
    press(organiser, change, "free", table=freed.table)
    press(organiser, change, "seat", first=freed.first.number, second="absent")
    press(organiser, change, "seat", first=freed.first.number, second=freed.second.number)
    game = f"rounds/games/{day.game_of(1).id}/"
    press(organiser, game, "save", file=SimpleUploadedFile("t.txt", WITH_A_VERB.encode()))
    rule = f"referee/rule/{day.game_of(1).id}/"
    for action in ("strike", "undo", "accept"):
        press(organiser, rule, action, side="A", word="JOUERA")
    for action in ("wrong-names", "other-started", "clear"):
        press(organiser, f"{game}change/", action)
    press(organiser, game, "unplayed", **{"unplayed-kind": "first-forfeit"})
    for action in ("start", "extend", "pause", "reset", "announce", "timetable"):
        press(organiser, "hall/", action, text="Lunch", **{"start-2": "2027-03-06T14:30"})
    assert "14:30" in organiser.get("/t/open/me/1/").text
    press(organiser, "hall/", "take-down", announcement=day.state.announcements[0].pk)
    press(organiser, "referee/words/", "upload", file=SimpleUploadedFile("ods.txt", b"zorg\nmer"))
    press(organiser, "referee/words/", "remove")
    press(organiser, "referee/words/", "save", accepted="zorg, zorgs", refused="mer")
    press(organiser, "standings/prizes/", "add", kind="jarnacs", place=1, reward="A cup")
    press(organiser, "players/3/", "anonymise", player=day.state.entrants[3].players[0].id)
    for action in ("close", "reopen"):
        press(organiser, "settings/", action)
    jobs.run_waiting()
    for language in ("en", "fr"):
        with translation.override(language):
            sentences = [LogReader(day.state).sentence(one) for one in LogEntry.objects.all()]
        assert not [one for one in sentences if re.search(r"%\(|None|\[", one)]
    assert len({one.code for one in LogEntry.objects.all()}) > len(LogEvent) / 2
    filtered = organiser.get(f"{DESK}log/?subject=ruling&round=1&entrant=1").text
    assert "JOUERA struck" in filtered
    assert "published" not in filtered


def test_a_stored_sheet_saved_again_from_its_form_is_the_same(organiser):
    day = Day(4)
    for game, name in zip(day.open_round(), ("manual-boards.txt", "manual-moves.txt"), strict=True):
        saved = day.type_sheet(game, (CASES / "sheets" / name).read_text(encoding="utf-8"))
        form = organiser.get(f"{DESK}rounds/games/{game.id}/").context["form"]
        press(organiser, f"rounds/games/{game.id}/", "save", version=1, **form.data)
        live = saved.pairing.results.get(live=True)
        assert (live.summary, live.sheet.report.boards) == (saved.summary, saved.sheet.report.boards)


def test_totals_for_a_table_that_has_a_result_lead_to_a_correction(organiser):
    day = Day(4)
    game = day.open_round()[0]
    day.score(game, 300, 250)
    reply = organiser.post(
        f"{DESK}rounds/1/", {"action": "save", "table": 1, "first_score": 1, "second_score": 2}
    )
    assert reply.url == f"{DESK}rounds/games/{game.id}/?first_score=1&second_score=2"
    assert day.tables()[0].first_score == 300


def test_a_second_desk_is_told_of_the_conflict_and_can_then_save(organiser):
    day = Day(2)
    (game,) = day.open_round()
    day.score(game, 300, 250)
    typed = {"action": "save", "first_score": 111, "second_score": 222, "reason": "Signed sheet"}
    page = organiser.post(f"{DESK}rounds/games/{game.id}/", typed | {"version": 0}).text
    assert "It is now: 300–250" in page
    assert 'value="111"' in page
    organiser.post(
        f"{DESK}rounds/games/{game.id}/", typed | {"version": re.search(r'"version" value="(\d+)', page)[1]}
    )
    assert day.tables()[0].first_score == 111


def test_the_preview_lets_a_column_be_read_otherwise_and_a_double_be_left_out(organiser):
    day = Day()
    day.enter("Bernard Aubry")
    preview = organiser.post(
        f"{DESK}players/import/", {"action": "read", "text": "Nom;Ville\nBernard Aubri;Niort\nZoé;Pau"}
    )
    assert "may be a duplicate of Bernard Aubry" in preview.text
    assert len(day.state.entrants) == 1
    choices = {
        "column": ["name", "category"],
        "left_out": 2,
        "shown_sheet": "",
        "data": preview.context["data"],
    }
    press(organiser, "players/import/", "import", **choices)
    assert [(row["name"], row["category"]) for row in exported("open", "players")] == [
        ("Bernard Aubry", ""),
        ("Zoé", "Pau"),
    ]


def test_results_are_imported_from_the_site_after_a_preview(organiser):
    Day()
    preview = organiser.post(
        f"{DESK}export/import/", {"action": "read", "text": "Ronde;Joueur 1;Score;Joueur 2;Score\n1;A;3;B;2"}
    )
    assert "is not entered" in preview.text
    columns = [field for _title, field, _sample in preview.context["columns"]]
    press(
        organiser,
        "export/import/",
        "import",
        column=columns,
        shown_sheet="",
        add_players="on",
        data=preview.context["data"],
    )
    assert [row["spread"] for row in exported("open", "standings")] == ["1", "-1"]


def test_a_tournament_is_deleted_only_by_its_name(organiser):
    Day(4).play()
    organiser.post(f"{DESK}settings/", {"action": "delete", "name": "Other"})
    assert Tournament.objects.exists()
    press(organiser, "settings/", "delete", name="open")
    assert not Tournament.objects.exists()


def test_nonsense_in_any_field_of_any_button_is_never_a_crash(organiser):
    day = Day(5, planned_rounds=3).play()
    day.do(lifecycle.pair_round)
    sources = "".join(
        path.read_text(encoding="utf-8") for path in (CASES.parent.parent / "templates").rglob("*.html")
    )
    actions = set(re.findall(r'(?:name="action" value=|button \S+ )"([\w-]+)"', sources)) - {
        "delete",
        "close",
        "download",
    }
    names = set(re.findall(r'name="(\w+)"', sources)) | {
        "number",
        "round",
        "other",
        "game",
        "prize",
        "player",
        "text",
    }
    known = {"slug": "open", "number": 2, "game_id": day.tables(1)[0].id, "key": "round"}
    for name, route in routes():
        if name.startswith("desk:") or name in ("staff", "api_tokens", "account"):
            path = re.sub(r"<\w+:(\w+)>", lambda part: str(known[part[1]]), route)
            for value in NONSENSE:
                assert organiser.get(path, dict.fromkeys(names, value)).status_code < 500
            if name in WITH_BUTTONS:
                for action, value in product(sorted(actions), NONSENSE[3:5]):
                    assert (
                        organiser.post(path, dict.fromkeys(names, value) | {"action": action}).status_code
                        < 500
                    )


@pytest.mark.parametrize(
    ("text", "entered"),
    [
        (
            "Nom 1;Prénom 1;Nom 2;Prénom 2;Club\nRoy;Anne;Lee;Bob;Pau",
            [("Anne Roy", "Pau"), ("Bob Lee", "Pau")],
        ),
        ("Anne Roy\tanne@example.org\t06 12 34 56 78\tPau", [("Anne Roy", "Pau")]),
    ],
)
def test_the_preview_left_as_it_is_keeps_partners_and_hides_contacts(organiser, text, entered):
    Day()
    preview = organiser.post(f"{DESK}players/import/", {"action": "read", "text": text})
    selects = re.findall(r'(?s)name="column">(.*?)</select>', preview.text)
    columns = ["".join(re.findall(r'value="(\w+)" selected', options)) for options in selects]
    press(
        organiser, "players/import/", "import", column=columns, shown_sheet="", data=preview.context["data"]
    )
    assert [(row["name"], row["club"]) for row in exported("open", "players")] == entered
