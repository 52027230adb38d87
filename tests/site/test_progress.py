"""Long work tells its steps: to the page that waits for it, and on a terminal."""

import io
from queue import Queue

import pytest
from django.core.management import call_command
from django.urls import reverse
from django.utils import translation

from jarnac_site.storage import restore
from jarnac_site.storage.backup import write_backup
from tests.day import Day, command
from tests.pages.desk import words
from tests.programs import wait_for
from tests.tournament_file.laptops import another_laptop, saved
from tournaments.runtime import long_work
from tournaments.runtime.long_work import Advance, WorkStep, counted, reporting
from tournaments.transfer.imports import file_checks

TICKET = "ab" * 16


@pytest.fixture
def at_once(monkeypatch):
    monkeypatch.setattr(long_work, "SILENT_SECONDS", 0.001)
    monkeypatch.setattr(long_work, "SECONDS_BETWEEN_REPORTS", 0.001)


@pytest.fixture
def data(db):
    with another_laptop():
        return saved(Day(6).play())


def pause_at_the_last_sheet(monkeypatch, until):
    read, texts = file_checks.read_written_sheet, []

    def pausing(text):
        texts.append(text)
        if len(texts) == 3:
            wait_for(until)
        return read(text)

    monkeypatch.setattr(file_checks, "read_written_sheet", pausing)


def test_short_work_shows_nothing(monkeypatch):
    monkeypatch.setattr(long_work, "SILENT_SECONDS", 3600)
    with reporting((shown := []).append):
        assert [*counted(WorkStep.SAVING, "ab")] == ["a", "b"]
    assert shown == []


def test_each_advance_is_shown(at_once):
    with reporting((shown := Queue()).put):
        for done, _item in enumerate(counted(WorkStep.SAVING, "abc")):
            wait_for(lambda done=done: shown.get(timeout=60) == Advance(WorkStep.SAVING, done, 3))
    assert shown.empty()


@pytest.mark.parametrize(
    ("language", "step"), [("en", "Checking the scoresheets…"), ("fr", "Vérification des feuilles de match…")]
)
def test_a_page_follows_its_own_request(organiser, data, at_once, monkeypatch, language, step):
    def asked(ticket=TICKET):
        return organiser.get(reverse("progress"), {"of": ticket}, HTTP_ACCEPT_LANGUAGE=language).json()

    expected = {"has_ended": False, "step": step, "done": 2, "total": 3}
    pause_at_the_last_sheet(monkeypatch, lambda: asked() == expected and not asked("cd" * 16)["total"])
    organiser.post(reverse("desk:preview_tournament"), {"file": io.BytesIO(data), "progress_ticket": TICKET})
    assert asked() == {"has_ended": True}


def test_asking_reads_no_database_and_takes_any_text(organiser, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert organiser.get(reverse("progress"), {"of": "../\0"}).json()["step"] == "Please wait…"


def test_a_download_says_that_it_has_ended(desk):
    Day(2)
    desk.open("tournament_file", progress_ticket="ef" * 16)
    assert desk.client.get(reverse("progress"), {"of": "ef" * 16}).json() == {"has_ended": True}


def test_a_second_click_is_known_under_another_ticket(desk):
    Day(2)
    for ticket in ("01" * 16, "02" * 16):
        page = desk.post("rehearse", csrfmiddlewaretoken="same", progress_ticket=ticket)
    assert "The second click was ignored" in words(page.text)


@pytest.mark.django_db(transaction=True)
def test_a_restore_names_its_steps(monkeypatch, tmp_path):
    Day(2)
    write_backup(path := tmp_path / "backup.sqlite3")
    monkeypatch.setattr(restore, "begin", (steps := []).append)
    command("restore", path, "--overwrite")
    assert steps == [WorkStep.READING, WorkStep.BACKING_UP, WorkStep.RESTORING]


def test_a_terminal_shows_the_step_and_is_wiped(data, at_once, monkeypatch, tmp_path):
    (path := tmp_path / "open.jarnac").write_bytes(data)
    call_command("import_tournament", path, "--dry-run", stdout=io.StringIO(), stderr=(pipe := io.StringIO()))
    (terminal := io.StringIO()).isatty = lambda: True
    pause_at_the_last_sheet(
        monkeypatch, lambda: "\rVérification des feuilles de match… 2/3" in terminal.getvalue()
    )
    with translation.override("fr"):
        call_command("import_tournament", path, stdout=io.StringIO(), stderr=terminal)
    *_steps, wiped, said = terminal.getvalue().split("\r")
    assert (wiped.isspace(), said.startswith("Nouveau tournoi"), "\r" in pipe.getvalue()) == (
        True,
        True,
        False,
    )
