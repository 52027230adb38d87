"""Every route, as every role. A new route fails here until someone says who may use it."""

import io
import re
import zipfile
from datetime import date
from decimal import Decimal

import pytest
from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client

from seasons.services import events
from tests.built_once import built_once
from tests.day import WITH_A_VERB, Day, plain_image
from tests.routes import filled, routes
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Festival, Pairing, Role, Staff, Tournament
from tournaments.photos.services import receiving
from tournaments.services.entrants import applications, editing
from tournaments.services.rounds import lifecycle
from tournaments.services.setup import categories, entry_settings, staff, tournaments
from tournaments.services.writing import COMMAND, Actor, changing
from tournaments.transfer.exports.tables import TABLES
from tournaments.views.desk.hall.printouts import PRINTOUTS

pytestmark = pytest.mark.django_db
ANYONE, ACCOUNT, OWNER = 0, 1, 99
ROLES = {"anonymous": ANYONE, "stranger": ACCOUNT, **{role.name: role for role in Role}, "owner": OWNER}
# The owner is let in everywhere, so that walk alone takes every page to the second database.
each_role = pytest.mark.parametrize(
    "role",
    [
        pytest.param(role, id=name, marks=[pytest.mark.on_one_database] * (name != "owner"))
        for name, role in ROLES.items()
    ],
)


def desk(names):
    return " ".join(f"desk:{name}" for name in names.split())


LEAST_ROLE = {
    ANYONE: """
        start remember my_table card pairings standings more cross_table records rules judge game screen
        workbook one_table home festival festival_screen festival_workbook phone typed_code send_result
        help healthz progress language signin signout signin_link rescue join api:schema api:docs api:recheck
        who keepsake my_day switch_person forget_person polled_day day_keepsake
        sign_up signed_up logo send_photo stage ceremony_slide festival_stage festival_ceremony_slide
        season season_ratings season_events season_person season_print season_workbook season_table
    """,
    ACCOUNT: "desk:home desk:new desk:create_tournament account change_password"
    " desk:new_season desk:create_season",
    Role.SCOREKEEPER: desk(
        """
        start rounds round enter_totals confirm_clean game preview_sheet save_sheet record_unplayed
        confirm_result fix_wrong_names fix_starter clear_result players check_in check_out check_in_all
        standings prizes referee judge hall start_clock pause_clock extend_clock reset_clock phone_test print
        export log festival uphold_result respell_word check_in_by_name check_in_ticked mark_paid
        standings_block
        mark_unpaid mark_ticked_paid cancel_payment set_means door door_list find_at_the_door welcome
        known_names
        free_play pair_the_waiting add_game remove_game go_away come_back
        enter_festival_totals time_together print_together festival_referee festival_photos
        add_festival_photos
        go_to_table photos add_photos add_game_photo read_photos_again photo photo_image assign_photo
        say_who_is_left confirm_photo keep_photo delete_photo
        live_games follow_game take_off_stage bring_to_front commentary live_game enter_live_move
        correct_live_move undo_live_move swap_live_names live_ending record_live_game choose_subject ceremony
        festival_hall festival_poster festival_table_numbers festival_badges festival_prizes
        festival_certificates festival_ceremony
        """
    )
    + " api_tokens create_token revoke_token",
    Role.REFEREE: desk(
        """
        strike_word accept_word accept_everywhere take_recomputed keep_signed remove_ruling accept_words
        cancel_move allow_move
        strike_steal strike_own_word preview_strike update_rulings keep_rulings recheck_again
        words save_words announce take_down
        """
    ),
    Role.ORGANISER: desk(
        """
        pair_together publish_together
        replace_finalist restore_finalist record_forfeits show_ceremony_step end_ceremony
        festival_emails order_festival_ceremony show_festival_step end_festival_ceremony
        pair publish unpublish discard_draft redo_draft keep_draft swap_entrants give_bye lock_table
        unlock_table repair free_tables seat_by_hand seat_the_rest move_table draw_results enter_player
        new_team enter_team withdraw_absent make_round_robin import_players preview_players save_players
        entrant edit_entrant withdraw bring_back excuse promise_bye cancel_sit_out keep_apart let_meet merge
        move_entrant import_list preview_list save_list
        add_payment
        anonymise remove_entrant import_results preview_results save_results upload_list remove_list
        set_start_times add_prize remove_prize raise_prize settings save_settings close reopen rehearse delete
        festival_settings
        save_festival copy_festival record_absences set_reward choose_address substitute categorise_ticked
        withdraw_ticked remove_ticked accept_applicants decline_applicant entries save_entry_settings
        private_list add_category save_category merge_category upload_logo remove_logo people person
        edit_person merge_people keep_people_apart part_person undo_entry anonymise_person set_unlisted
        undo_replacement
        leftovers erase_leftover keep_leftover join_clubs tell_clubs_apart waive_evidence
        give_free_bye end_play resume_play season save_season new_evening start_evening add_event remove_event
        take_ratings import_ratings clear_ratings next_season delete_season
        starting_ratings starting_ratings_file preview_ratings history preview_history save_history
        event_file preview_event_file save_event_file clear_photos
        online save_destination test_destination online_consent online_preview online_zip go_online
        take_offline forget_destination
        """
    )
    + " staff invite cancel_invitation change_role dismiss show_volunteer_code let_back_in",
    OWNER: "backups download_backup restore_backup choose_backup_folder make_signin_link"
    " desk:settle_stranded",
}
LEAST_ROLE[Role.ORGANISER] += " desk:tournament_file desk:federation_sheet desk:accounts"
# These ask for the organiser's role in any festival, which tests/tournament_file/test_ways_in.py checks.
FOR_ANY_ORGANISER = {"desk:add_tournament", "desk:preview_tournament", "desk:save_tournament", "api:add_file"}
API_READS = """
        tournaments tournament announcements entrants rounds round games game sheet judge standings clubs
        analysis
        records table workbook final_places all_games live_games matches ceremony projector
        programme festival_ceremony
        seasons season season_table season_person season_workbook festival_workbook
    """
API_CALLS = {
    Role.SCOREKEEPER: """
        GET:queue GET:open GET:rulings PUT:result DELETE:result POST:submit POST:confirm POST:uphold
        POST:respell PATCH:entrant POST:all_games POST:pair_waiting DELETE:game
        GET:festival_state POST:time_together
        GET:payments POST:payments PATCH:payment DELETE:payment GET:door POST:arrival
        GET:photos POST:add_photos GET:photo GET:photo_image PATCH:photo POST:confirm_photo DELETE:photo
        PUT:live_game DELETE:live_game POST:live_moves PUT:live_moves DELETE:live_moves
        POST:live_swap_names POST:live_finish GET:live_offers PUT:projector GET:press GET:online
    """,
    Role.REFEREE: "POST:rule POST:review DELETE:ruling",
    Role.ORGANISER: """
        POST:tournaments PATCH:tournament POST:entrants POST:rounds DELETE:round POST:publish
        POST:unpublish POST:forfeits POST:substitute GET:entry_settings PATCH:entry_settings GET:private_list
        POST:move_entrant POST:entry_list
        GET:applications POST:pair_together POST:publish_together
        POST:application DELETE:application GET:categories POST:categories PATCH:category DELETE:category
        GET:people POST:merge_people POST:anonymise PUT:unlisted DELETE:unlisted DELETE:photos
        POST:end_of_play DELETE:end_of_play POST:seasons PATCH:season PUT:season_event DELETE:season_event
        GET:starting_ratings
        GET:regulars POST:evenings POST:past_games PUT:starting_ratings DELETE:starting_ratings DELETE:season
        POST:replacement DELETE:replacement PUT:ceremony DELETE:ceremony
        GET:emails GET:volunteers POST:volunteers DELETE:volunteer PATCH:festival_ceremony
        PUT:festival_ceremony DELETE:festival_ceremony DELETE:online GET:online_zip
    """,
}
API_CALLS[Role.ORGANISER] += " GET:file GET:federation GET:accounts"
BY_A_SECRET_OR_SHUT = (
    "signin_link",
    "rescue",
    "join",
    "sign_up",
    "signed_up",
    "ceremony_slide",
    "festival_ceremony_slide",
)
TOTALS = {"first_score": 45, "second_score": 41}
BODIES = {
    "tournaments": {"name": "New"},
    "entrants": {"players": [{"name": "Z"}]},
    "ceremony": {"step": 0},
    "projector": {"shows": "standings"},
    "rule": {"kind": "accept"},
    "respell": {"side": "A", "word": "MER", "spelling": "MUR"},
}
BODIES |= {
    "all_games": {"first": "A", "second": "B"},
    "seasons": {"name": "New"},
    "evenings": {"date": "2027-01-08"},
    "past_games": {
        "games": [{"date": "2026-03-04", "first": "A", "second": "B", "first_score": 2, "second_score": 1}]
    },
    "starting_ratings": {"ratings": [{"name": "A", "rating": 1600}]},
}
BODIES |= {"result": TOTALS, "submit": TOTALS}


GUARDED_BUTTONS = [
    (Role.ORGANISER, "desk:discard_draft", {"number": 2}),
    (Role.ORGANISER, "desk:enter_player", {"name": "Z"}),
    (Role.ORGANISER, "desk:add_prize", {"kind": "place", "place": 4}),
    (Role.ORGANISER, "desk:save_festival", {"name": "Mine"}),
    (Role.ORGANISER, "desk:withdraw", {}),
    (Role.REFEREE, "desk:announce", {"text": "Lunch"}),
    (Role.REFEREE, "desk:accept_words", {"word": "JOUERA"}),
]


@built_once
def path_arguments():
    """Build a tournament that every route has something to show of, and name its parts."""
    day = Day(4, planned_rounds=3)
    game = day.open_round()[0]
    day.type_sheet(game, WITH_A_VERB)
    day.finish_round()
    day.do(lifecycle.pair_round)
    day.do(entry_settings.set_logo, plain_image())
    Day(slug="elsewhere")
    season = events.start_season(COMMAND, day.fresh, "Open")
    present = [str(day.state.entrants[one].players[0].id) for one in (1, 2)]
    evening = events.start_evening(COMMAND, season, date=date(2027, 1, 1), present=present)
    Day.of(evening).play().do(tournaments.set_closed, True)
    known = {
        "slug": "open",
        "number": 1,
        "game_id": game.id,
        "id": game.id,
        "key": "standings",
        "kind": "csv",
    }
    known |= {
        **dict.fromkeys(
            ("player_id", "ruling_id", "ruling", "announcement_id", "invitation_id", "token_id"), 0
        ),
        "prize_id": day.fresh.prizes.first().pk,
        "event": "open",
        "subject": "tournament",
        "file": "index.html",
        "photo_id": day.do(receiving.add_photos, plain_image()).photos[0].pk,
        "spelling": "MUR",
        "step": 0,
        "table": "players",
        "test": "x",
        "secret": "x",
        "signed": "x",
        "application_id": 0,
        "member_id": 0,
        "position": 1,
        "place": 0,
        "leftover_id": 0,
        "category_id": day.do(categories.save_category, None, name="Vermeil").pk,
        "person_id": day.state.entrants[1].players[0].id,
        "code": Pairing.objects.get(pk=game.id).link_code,
    }
    return known


@pytest.fixture
def address():
    known = path_arguments() | {"user_id": User.objects.create_user("forgetful").pk}
    own = {"language": {"code": "en"}, "api:season_table": {"table": "ratings"}}
    patterns = dict(routes())

    def fill(name, /, **others):
        values = known | own.get(name, {}) | others
        return filled(patterns[name], values) + "?word=mer"

    return fill


def visitor(role, users):
    client = Client()
    if role:
        user = users.objects.create_user(f"user{role}", is_superuser=role == OWNER)
        festival = Festival.objects.get(slug="elsewhere" if role == ACCOUNT else "open")
        Staff.objects.create(
            user=user, festival=festival, role=role if role in Role.values else Role.ORGANISER
        )
        client.force_login(user)
        client.token = staff.create_token(Actor(user), festival, "test")
    return client


def undone(send, *arguments):
    """Send a request and roll its writes back, so that the next one finds the same tournament."""
    with transaction.atomic():
        reply = send(*arguments)
        transaction.set_rollback(True)
    return reply


def test_every_route_has_a_stated_audience():
    stated = {name for names in LEAST_ROLE.values() for name in names.split()}
    stated |= {
        f"api:{call.split(':')[-1]}" for calls in (API_READS, *API_CALLS.values()) for call in calls.split()
    }
    stated |= FOR_ANY_ORGANISER
    assert {name for name, _ in routes()} == stated


@each_role
def test_pages_let_in_exactly_their_audience(address, role, django_user_model):
    client = visitor(role, django_user_model)
    for least, names in LEAST_ROLE.items():
        for name in set(names.split()) - {"signout", *(["download_backup"] if role == OWNER else [])}:
            for reply in (client.get(address(name)), undone(client.post, address(name))):
                is_refused = reply.status_code == 403 or reply.get("Location", "").startswith("/signin/")
                assert is_refused == (role < least), name
                assert reply.status_code != 404 or name in BY_A_SECRET_OR_SHUT, name
                assert "default-src 'self'" in reply["Content-Security-Policy"]


@each_role
def test_buttons_write_only_for_their_role(address, role, django_user_model):
    client = visitor(role, django_user_model)
    for least, name, data in GUARDED_BUTTONS:
        before = Festival.objects.get(slug="open").revision
        client.post(address(name, **data), data)
        assert (Festival.objects.get(slug="open").revision != before) == (role >= least), name


@each_role
def test_the_api_reads_for_anyone_and_writes_for_the_role(address, role, django_user_model):
    signed_in = visitor(role, django_user_model)
    headers = {"Authorization": f"Bearer {signed_in.token}"} if role else {}
    for name in API_READS.split():
        assert Client().get(address(f"api:{name}"), headers=headers).status_code == 200, name
    for least, calls in API_CALLS.items():
        for method, name in (call.split(":") for call in calls.split()):
            send, body = (
                getattr(signed_in, method.lower()),
                BODIES.get(name, {}),
            )
            reply = send(address(f"api:{name}"), body, content_type="application/json", headers=headers)
            creates_at_home = role == ACCOUNT and name in ("tournaments", "seasons")
            assert (reply.status_code in (401, 403)) == (role < least and not creates_at_home), (method, name)
            assert send(address(f"api:{name}"), body, content_type="application/json").status_code in (
                401,
                403,
            )


def test_a_form_without_its_token_and_an_unknown_host_are_refused(address, django_user_model):
    client = Client(enforce_csrf_checks=True)
    client.force_login(django_user_model.objects.create_superuser("owner"))
    assert client.post(address("desk:enter_player"), {"name": "Z"}).status_code == 403
    assert client.get("/", headers={"Host": "elsewhere.example"}).status_code == 400


def unpacked(content):
    if not content.startswith(b"PK"):
        return content.decode(errors="replace")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return "".join(unpacked(archive.read(name)) for name in archive.namelist())


@pytest.mark.parametrize("role", [ANYONE, ACCOUNT, Role.REFEREE, Role.ORGANISER], ids=str)
def test_no_contact_birth_year_fee_or_note_reaches_the_public_or_other_staff(
    address, role, django_user_model
):
    contacts = {"email": "secret@example.org", "phone": "06 98 76", "licence": "LIC7654", "birth_year": 1937}
    open_ = Tournament.objects.get(slug="open")
    editing.edit_entrant(
        COMMAND, open_, 1, NewEntrant((NewPlayer("A", **contacts),)), fee=Decimal("873.21"), note="Hush-hush"
    )
    with changing(COMMAND, open_) as change:
        applications.queue(change, open_, [NewEntrant((NewPlayer("Waits", **contacts),))])
    client = visitor(role, django_user_model)
    if role == ACCOUNT:  # Entering a namesake in their own festival must not bring her details there.
        client.post("/desk/t/elsewhere/players/enter/", {"name": "A"})
    headers = {"Authorization": f"Bearer {client.token}"} if role else {}
    paths = {address(name, slug=slug) for name, _path in routes() for slug in ("open", "elsewhere")}
    paths |= {address("one_table", key=key, kind=kind) for key in TABLES for kind in ("csv", "xlsx")}
    paths |= {address("desk:print", key=key) for key in PRINTOUTS}
    seen = "".join(
        unpacked(client.get(path, headers=headers).content) for path in paths if "/api/v1/schema" not in path
    )
    secrets = ["secret@", "06 98 76", "LIC7654", r"(?<![\w.:-])1937\b", r"873[.,]21", "Hush-hush"]
    found = [bool(re.search(secret, seen)) for secret in secrets]
    assert found == [role == Role.ORGANISER] * 4 + [role >= Role.SCOREKEEPER] * 2
