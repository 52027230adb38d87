import csv
import json

import pytest
from django.apps import apps
from django.contrib.auth.models import User

from games.engine import Report
from games.models import Scoresheet
from tests.day import CASES, LATE_JARNAC, Day, exported, plain_image
from tests.tournament_file.laptops import add, another_laptop, exports, full_day, log, opened, saved
from tournaments.models import Entrant, Logo, Pairing, Person, Tournament
from tournaments.selectors.rounds.field import is_stale
from tournaments.services.results import rulings
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import free_play
from tournaments.services.setup import copies, word_lists
from tournaments.services.writing import COMMAND, Actor
from tournaments.transfer.tournament_file.tables import TABLES, TOURNAMENT
from tournaments.wording.log_lines import LogReader

pytestmark = pytest.mark.django_db
STORED = sorted((CASES.parent / "formats").glob("*/circuit/*.jarnac"))
# A seat is a game's `first` or `second`.
NOT_TABLES = {
    "Leftover",
    "LiveGame",
    "Photo",
    "PhotoImage",
    *("Organisation", "Festival", "Staff", "Invitation", "SignInLink", "ApiToken", "SentForm", "Job"),
    *("Application", "WordList", "Seat", "Volunteer"),
}


def test_every_model_and_field_is_carried_or_named_as_left_out():
    tables = {table.model: table for table in (TOURNAMENT, *TABLES.values())}
    models = [model for app in ("tournaments", "games") for model in apps.get_app_config(app).get_models()]
    assert {model.__name__ for model in models if model not in tables} == NOT_TABLES
    for model, table in tables.items():
        named = {
            "id",
            *map(table.field_of, table.fields(True)),
            *table.all_links,
            *table.left_out.split(),
        } - {"first", "second"}
        assert {field.name for field in (*model._meta.fields, *model._meta.many_to_many)} == named


@pytest.mark.parametrize("with_contacts", [False, True])
def test_a_whole_tournament_reads_as_on_its_source(with_contacts):
    with another_laptop():
        data = saved(full_day(), with_contacts=with_contacts)
        tables, lines = exports(), [line for line in log() if with_contacts or "paid." not in line[1]]
        lines = [(moment, sentence, reason if with_contacts else "") for moment, sentence, reason in lines]
    day = opened(data)
    assert (exports(), log()) == (tables, lines)
    assert saved(day, with_contacts=with_contacts).count(b"\n") == data.count(b"\n")
    assert not is_stale(day.state, day.state.draft)
    assert bytes(Logo.objects.get().content) == plain_image()
    assert Pairing.objects.filter(contested=True).count() == 1
    assert Entrant.objects.get(number=1).holds_money == with_contacts


def test_a_cancelled_move_stays_cancelled_on_another_laptop():
    with another_laptop():
        day = Day(2).play_by_hand((1, 2))
        day.type_sheet(game := day.tables()[0], LATE_JARNAC)
        day.do(rulings.make_ruling, game.id, "cancel-move")
        data, tables, lines = saved(day), exports(), log()
    (game,) = opened(data).tables()
    assert (game.score, game.open_findings, exports(), log()) == ((61, 97), 1, tables, lines)
    assert "CARTES" not in tables["words"]


def test_a_file_whose_source_stopped_at_an_illegal_move_has_its_later_words_looked_up():
    with another_laptop():
        day = Day(2).play_by_hand((1, 2))
        day.type_sheet(day.tables()[0], LATE_JARNAC)
        Scoresheet.objects.update(stored_report=Report().to_json())
        data = saved(day)
    assert b"unknown-word" not in data
    assert opened(data).tables()[0].open_findings == 2


def test_private_details_travel_only_if_asked_and_codes_never():
    with another_laptop():
        day = full_day(Actor(User.objects.create_superuser("the-owner")))
        bare, whole = saved(day).decode(), saved(day, with_contacts=True)
        for game in Pairing.objects.all():
            assert game.typed_code not in whole.decode()
            assert game.link_code not in whole.decode()
    for secret in ("odile@", "06 98 76", "LIC7654", ":1937", "873.21", "Hush", "the-owner", "entry.paid"):
        assert (secret in bare, secret in whole.decode()) == (False, True), secret
    day = opened(whole)
    assert LogReader(day.state).author(day.fresh.log.last()) == "the-owner"
    assert Person.objects.get(surname="Marchais").email == "odile@example.org"


def test_free_play_keeps_the_numbers_of_its_games():
    with another_laptop():
        day = Day(4, format="free-play")
        games = [day.do(free_play.add_game, 1, other, Claim.totals(300, 200)) for other in (2, 3, 4)]
        day.do(free_play.remove_game, games[1])
        day.do(free_play.give_bye, 2)
        day.do(free_play.add_game, 2, 3)
        data, expected = saved(day), (exports(), log())
    add(data)
    assert (exports(), log()) == expected


def test_a_missing_word_list_changes_no_result_finding_or_prize():
    with another_laptop():
        day = Day(2, planned_rounds=1)
        day.do(word_lists.upload_list, "Ours", b"ZORGL\nSECRETS\nMER\nBUTS\n", replaces=True)
        day.type_sheet(day.open_round()[0], "score: 34-16\nend: time\nboard A:\nZORGL\nMER\nboard B:\nBUTS")
        data, tables, was_over = saved(day), exports(), day.fresh.is_over
    added = add(data)
    assert b"SECRETS" not in data
    assert "word list is not in the file" in added.warnings[0]
    assert {**exports(), "settings": ""} == {**tables, "settings": ""}
    assert added.tournament.is_over is was_over is True


def test_copies_rehearsals_and_namesakes_are_other_tournaments():
    with another_laptop():
        data = saved(Day(2))
    day = Day(3)
    before = exports()
    copies.copy_festival(COMMAND, day.fresh.festival, "Next", with_players=True)
    rehearsal = day.do(copies.rehearse)
    added = add(data)
    assert (added.is_update, added.tournament.slug) == (False, "open-2")
    assert "“open-2”" in added.warnings[0]
    assert add(data).tournament.slug == "open-2"
    assert (Tournament.objects.count(), exports()) == (4, before)
    day.tournament = rehearsal
    assert json.loads(saved(day))["tournament"]["is_rehearsal"]


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.parts[-3])
def test_what_every_release_wrote_is_read(path):
    slug = add(path.read_bytes()).tournament.slug
    for table in path.parent.glob("*.csv"):
        then = list(csv.DictReader(table.read_text(encoding="utf-8").splitlines()))
        for row in then if table.stem == "players" else ():
            # Format 2 gave this substitute another club than the standings did.
            row["club"] = "Jarnac" if row["name"] == "Rémi Neuf" else row["club"]
        assert [{column: row[column] for column in then[0]} for row in exported(slug, table.stem)] == then
