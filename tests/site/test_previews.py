"""Every preview runs while another connection holds the write lock, and shows what saving then does."""

import io
from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from threading import Event

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command, get_commands, load_command_class
from django.db import connection
from django.urls import reverse
from drf_spectacular.generators import SchemaGenerator

from jarnac_site.storage.rows import stored_models
from seasons.services import events
from tests.day import WITH_A_VERB, Day
from tests.pages.desk import alerts, words
from tests.routes import routes
from tests.seasons.club import Club
from tests.site.rows import every_row
from tests.tournament_file.laptops import add, another_laptop, full_day, saved
from tournaments.models import Pairing, Person, Tournament
from tournaments.models.lock import write_lock
from tournaments.models.trials import trial
from tournaments.services.setup import staff
from tournaments.services.writing import COMMAND, Actor

LIST = "Nom;Club;Cote\nCarla Caron;Royan;1700\n"
FESTIVAL_LIST = "Nom;Division\nCarla Caron;here\n"
LOG = "date,first,second,first_score,second_score\n2001-03-14,Eva Neuve,Luc Neuf,310,210\n"
# New players, and the result of a game that is waiting for it.
RESULTS = "round,first,second,first_score,second_score\n1,{},{},300,200\n1,Eva Neuve,Luc Neuf,310,210\n"


@contextmanager
def while_another_writes():
    """Any wait for a lock fails at once."""
    is_held, may_end, is_sqlite = Event(), Event(), connection.vendor == "sqlite"

    def hold():
        with write_lock(), connection.cursor() as cursor:
            for model in () if is_sqlite else stored_models():
                cursor.execute(f"LOCK TABLE {model._meta.db_table} IN EXCLUSIVE MODE")
            is_held.set()
            may_end.wait(120)
        connection.close()

    connection.cursor().execute("PRAGMA busy_timeout=0" if is_sqlite else "SET lock_timeout=1")
    with ThreadPoolExecutor(1) as pool:
        pool.submit(hold)
        try:
            assert is_held.wait(60)
            yield
        finally:
            may_end.set()
            connection.close()


def previews():
    """The routes that are named for a preview, and the calls and commands that take a dry run."""
    paths = SchemaGenerator().get_schema(public=True)["paths"]
    ours = (
        (name, load_command_class(app, name))
        for name, app in get_commands().items()
        if app in ("jarnac_site", "publishing", "seasons", "tournaments")
    )
    return {
        *(name for name, _path in routes() if "preview" in name),
        *(path for path, calls in paths.items() if "dry_run" in str(calls)),
        *(name for name, one in ours if "--dry-run" in one.create_parser("", name).format_usage()),
    }


@pytest.mark.django_db(transaction=True)
def test_no_preview_waits_for_a_write_or_changes_anything(organiser, tmp_path):
    with another_laptop():
        new = saved(full_day())
    day = Day(4, slug="here")
    events.start_season(COMMAND, day.fresh, "Club", slug="club")
    typed, waiting = day.open_round()
    older = saved(day)
    day.type_sheet(typed, WITH_A_VERB)
    token = staff.create_token(Actor(User.objects.get()), day.tournament.festival, "test")
    results = RESULTS.format(waiting.first.name, waiting.second.name)

    def post(route, *arguments, **fields):
        page = organiser.post(reverse(route, args=arguments), fields)
        assert (page.status_code, alerts(page)) == (200, [])
        return words(page.text)

    def run(name, content, *arguments):
        (path := tmp_path / "file").write_bytes(content)
        call_command(name, *arguments, path, "--dry-run", stdout=(said := io.StringIO()), stderr=said)
        return said.getvalue()

    def call(path, body=older):
        headers = {"Authorization": f"Bearer {token}"}
        return organiser.post(f"{path}?dry_run=1", body, "application/octet-stream", headers=headers).text

    upload = SimpleUploadedFile
    tries = {
        "desk:preview_players": (lambda it: post(it, "here", text=LIST), "Carla Caron"),
        "desk:preview_results": (lambda it: post(it, "here", **_with_players(results)), "Eva Neuve"),
        "desk:preview_list": (lambda it: post(it, "here", text=FESTIVAL_LIST), "Carla Caron"),
        "desk:preview_history": (lambda it: post(it, "club", text=LOG), "March 14, 2001"),
        "desk:preview_ratings": (lambda it: post(it, "club", text=LIST), "Carla Caron"),
        "desk:preview_tournament": (lambda it: post(it, file=upload("a", older)), "would be lost"),
        "desk:preview_event_file": (lambda it: post(it, "club", file=upload("a", new)), "New tournament"),
        "desk:preview_sheet": (lambda it: post(it, "here", waiting.id, A1="trace", B1="mer"), "25"),
        "desk:preview_strike": (lambda it: post(it, "here", typed.id, side="A", word="JOUERA"), "JOUER"),
        "desk:online_preview": (
            lambda it: organiser.get(reverse(it, args=["tournament", "here", "pairings.html"])).text,
            "45–41",
        ),
        "/api/v1/tournament-files/": (call, "Update of"),
        "/api/v1/festivals/{slug}/entry-list/": (
            lambda it: call(it.format(slug="here"), FESTIVAL_LIST.encode()),
            '"here"',
        ),
        "import_history": (lambda it: run(it, LOG.encode(), "club"), "a trial"),
        "import_players": (lambda it: run(it, LIST.encode(), "here"), "Carla Caron"),
        "import_results": (lambda it: run(it, results.encode(), "here", "--add-players"), "a trial"),
        "import_ratings": (lambda it: run(it, LIST.encode(), "club"), "a trial"),
        "import_tournament": (lambda it: run(it, new, "--season", "club"), "New tournament"),
    }
    assert previews() == tries.keys()
    before = every_row()
    with while_another_writes():
        for name, (preview, shown) in tries.items():
            assert shown in preview(name), name
        assert saved(day) != older
    assert every_row() == before


def _with_players(results):
    return {"file_data": b64encode(results.encode()).decode(), "add_players": "on"}


@pytest.mark.django_db
def test_a_files_preview_is_what_saving_does_beside_another_tournament():
    day = full_day()
    older = saved(day)
    day.correct(day.tables(1)[1], 111, 222)
    Day(4, slug="other", festival=day.tournament.festival).play()
    with another_laptop():
        new = saved(Day(6, slug="other").play(2))
    for data in (older, older, new):
        shown, done = (add(data, overwrite=True, dry_run=dry_run) for dry_run in (True, False))
        assert replace(shown, tournament=None) == replace(done, tournament=None)


@pytest.mark.django_db
def test_results_are_previewed_for_a_later_event_of_a_season(organiser):
    club = Club()
    club.event(("Ana", "Bob", 300, 200))
    later = club.event()
    fields = _with_players(RESULTS.format("Ana", "Bob"))
    page = organiser.post(reverse("desk:preview_results", args=[later.tournament.slug]), fields)
    assert (page.status_code, alerts(page), "Eva Neuve" in page.text) == (200, [], True)


@pytest.mark.django_db
def test_a_trial_can_write_to_every_table_whatever_its_key():
    Day(2).play()
    before = every_row()
    with trial():
        for model in stored_models():
            connection.cursor().execute(f'DELETE FROM "{model._meta.db_table}"')
        assert not Tournament.objects.exists()
    assert every_row() == before


@pytest.mark.django_db
def test_a_trial_copies_no_other_tournaments_games_and_takes_none_of_their_ids():
    day, other = Day(2), Day(6, slug="other").play()
    taken = {game.id for game in other.games()}
    with trial(day.tournament):
        (game,) = day.open_round()
        assert (list(Pairing.objects.values_list("pk", flat=True)), game.id in taken) == ([game.id], False)
    assert set(Pairing.objects.values_list("pk", flat=True)) == taken


@pytest.mark.django_db(transaction=True)
def test_a_trial_stays_private_after_one_of_its_writes_is_rolled_back():
    Day(2)
    with while_another_writes(), trial():
        Tournament.objects.update(name="Tried")
        with suppress(LookupError), write_lock():
            Person.objects.update(club="Undone")
            raise LookupError
        Person.objects.update(licence="1")
        Tournament.objects.update(venue="Hall")
        assert set(Person.objects.values_list("club", "licence")) == {("", "1")}
        assert Tournament.objects.values_list("name", "venue").get() == ("Tried", "Hall")
    assert Tournament.objects.get().name == "Open"
