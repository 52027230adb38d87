"""Decisions about privacy and access survive a restore, and those that were taken back stay so."""

import datetime
import gzip
import shutil
import signal
import sqlite3
from contextlib import closing, suppress

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils import timezone

from jarnac_site import accounts
from jarnac_site.storage import decisions, folders
from jarnac_site.storage.backup import write_backup
from jarnac_site.storage.database_format import sqlite_file
from jarnac_site.storage.decisions.record import record_file
from jarnac_site.storage.kept_backups import KEPT, backups_in
from jarnac_site.storage.restore import restore
from jarnac_site.storage.rows import replace_rows
from seasons.services import events, starting_ratings
from tests.day import Day, command
from tests.laptop import Laptop
from tests.released.old_sites import FIRST, unpack
from tests.site.deciding_club import Club, garble_the_database
from tests.site.rows import every_row
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import (
    ApiToken,
    Festival,
    Job,
    Leftover,
    Member,
    Person,
    Photo,
    Prize,
    Role,
    Staff,
)
from tournaments.models.lock import write_lock
from tournaments.photos.services import deciding
from tournaments.selectors.people.leftovers import shown
from tournaments.services.entrants import applications, entering
from tournaments.services.people import directory, erasing_texts, parting, privacy
from tournaments.services.setup import copies, entry_settings, staff, tournaments
from tournaments.services.writing import COMMAND, Actor, changing

pytestmark = pytest.mark.django_db(transaction=True)
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="only a file can be garbled")
SECOND_FORMAT = FIRST.with_name("2")
REVOKE_AND_DIE = """
import os, signal
from tournaments.services import writing; from tournaments.services.setup import staff
token = ApiToken.objects.get()
staff.revoke_token(writing.COMMAND, token.festival, token.pk)
os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.fixture(autouse=True)
def _own_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path)


def drop_a_table():
    with connection.cursor() as cursor:
        cursor.execute("DROP TABLE tournaments_sitout")


def drop_what_was_set_aside():
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT nspname FROM pg_namespace WHERE nspname LIKE 'damaged-%'")
            for (schema,) in cursor.fetchall():
                cursor.execute(f'DROP SCHEMA "{schema}" CASCADE')


@pytest.mark.parametrize("is_recorded", [True, False], ids=["recorded", "under the last release"])
@pytest.mark.parametrize("mishap", [None, drop_a_table], ids=["sound", "lacking a table"])
def test_every_decision_is_applied_again_and_told(club, is_recorded, mishap):
    club.decide_everything()
    if not is_recorded:
        record_file().unlink()
    if mishap:
        mishap()
    club.assert_all_is_decided(told := club.restore())
    drop_what_was_set_aside()
    assert "These keep their latest password: gaston." in told
    assert User.objects.get().check_password("the new password")
    club.assert_all_is_decided(club.restore())


def test_the_page_tells_what_was_applied_again(organiser, club):
    club.decide_everything()
    sent = {"file": SimpleUploadedFile("b", club.backup.read_bytes()), "overwrite": "on"}
    club.assert_all_is_decided(organiser.post("/desk/backups/restore/", sent, follow=True).text)
    assert "Restore of a backup" in organiser.get("/desk/t/open/log/").text


@on_sqlite
def test_the_rescue_link_applies_them_though_nothing_can_be_read(client, club):
    User.objects.update(is_superuser=True)
    club.user.refresh_from_db()
    backup = club.back_up("with an owner")
    club.decide_everything()
    garble_the_database()
    sent = {"file": SimpleUploadedFile("b", backup.read_bytes())}
    club.assert_all_is_decided(told := client.post(accounts.rescue_link(), sent, follow=True).text)
    assert "need a sign-in link to set it again: gaston." in told
    assert "old_password" not in client.get("/desk/account/").text


@on_sqlite
def test_the_latest_backup_tells_what_a_garbled_database_of_the_last_release_held(club):
    club.decide_everything()
    folders.keep_backup("timed")
    record_file().unlink()
    garble_the_database()
    command("restore", club.backup, "--overwrite")
    club.assert_all_is_decided(club.restore())
    assert User.objects.get().check_password("the new password")


@pytest.mark.drill
def test_decisions_from_before_an_upgrade_and_just_before_a_kill_outlive_the_database(tmp_path):
    laptop = Laptop((database := unpack(SECOND_FORMAT, tmp_path / "laptop/jarnac.sqlite3")).parent)
    backup = shutil.copy(database, tmp_path / "old")
    with closing(sqlite3.connect(database)) as old:
        old.executescript("UPDATE tournaments_player SET is_unlisted = 1 WHERE name = 'Lucien Fabre'")
    laptop.run("signin_link")
    assert laptop.attempt("shell", "-c", REVOKE_AND_DIE).returncode == -signal.SIGKILL
    shutil.rmtree(laptop.folder / "backups")
    for file in laptop.folder.glob("jarnac.sqlite3*"):
        file.write_bytes(b"broken" * 1000)
    told = laptop.attempt("restore", backup, "--overwrite").stderr
    assert "API tokens revoked: 1. Kept off the seasons’ public pages: Lucien Fabre." in told


def test_the_record_names_nobody_and_outlives_a_line_cut_short(club):
    with record_file().open("a") as file:
        file.write('\n{"kind": "rol')
    club.decide_everything()
    decisions.catch_up()
    text, size = record_file().read_text().lower(), record_file().stat().st_size
    private = ("odile", "marchais", "lucien", "gaston", "06 11", "@", "jarnac", club.user.password.lower())
    assert [word for word in private if word in text] == []
    decisions.catch_up()
    assert record_file().stat().st_size == size
    club.assert_all_is_decided(club.restore())


def test_a_decision_that_was_taken_back_is_not_applied(club):
    club.set_role(None)
    club.give(Role.ORGANISER)
    for is_private in (True, False):
        club.on_person(directory.set_unlisted, "A", is_private)
        phone = "" if is_private else "06 11 22 33 44"
        club.on_person(directory.edit_person, "Lucien Fabre", NewPlayer("Lucien Fabre", phone=phone))
        club.set_listed(not is_private)
        club.set_active(not is_private)
    # These went with the role, and were not given back.
    assert club.restore().endswith("again. API tokens revoked: 2. Invitations cancelled or already used: 1.")
    assert Staff.objects.get().role == Role.ORGANISER


def test_a_decision_that_was_rolled_back_is_not_applied(club):
    with suppress(KeyboardInterrupt), write_lock():
        club.decide_everything()
        raise KeyboardInterrupt
    assert club.restore() == ""


def test_a_deleted_tournament_comes_back_whole(club):
    before = every_row()
    club.day.do(tournaments.delete_tournament)
    assert (club.restore(), every_row()) == ("", before)


def test_a_restore_of_the_wrong_backup_costs_the_right_one_nothing(club):
    club.decide_everything()
    staff.create_token(Actor(club.user), club.festival, "Later")
    staff.invite(COMMAND, club.festival, Role.REFEREE)
    club.add_photo(club.game.id)
    club.give(Role.REFEREE)
    before, right = every_row(), club.back_up("right")
    club.restore()
    assert (club.restore(right), every_row()) == ("", before)


@pytest.mark.parametrize("is_another_computer", [False, True])
@pytest.mark.parametrize("mishap", [None, pytest.param(garble_the_database, marks=on_sqlite)])
def test_what_was_taken_back_since_the_wrong_backup_stays_so_in_the_right_one(
    club, is_another_computer, mishap
):
    (later := Day(slug="later")).do(entry_settings.change_entry_settings, sign_up="players")
    backups = []
    for is_private in (True, False):
        club.set_active(not is_private)
        club.set_password(f"password {len(backups)}")
        link = applications.sign_up(later.fresh, NewEntrant((NewPlayer("Carla Caron"),)), "secret")
        if is_private:
            applications.cancel_by_link(later.fresh, link)
        phone = "" if is_private else "07 00 00 00 01"
        club.on_person(directory.edit_person, "Lucien Fabre", NewPlayer("Lucien Fabre", phone=phone))
        club.on_person(directory.set_unlisted, "A", is_private)
        club.set_listed(not is_private)
        backups.append(club.back_up(f"backup {len(backups)}"))
    # Restoring the wrong backup then adds lines to its log, which the right one lacks.
    club.on_person(privacy.anonymise, "Odile Marchais")
    before, wrong, right = every_row(), backups[0], club.back_up("right")
    if is_another_computer:
        Festival.objects.all().delete()
        User.objects.all().delete()
        record_file().unlink()
    club.restore(wrong)
    User.objects.update(last_login=timezone.now())
    if mishap:
        folders.keep_backup("timed")
        mishap()
    assert (club.restore(right), every_row()) == ("", before)


def test_a_decision_found_in_a_backup_binds_an_earlier_one_and_one_made_since_binds_all(club):
    club.on_person(directory.set_unlisted, "A", True)
    middle = club.back_up("middle")
    club.day.enter("Zoé Late")
    latest = club.back_up("latest")
    Festival.objects.all().delete()
    record_file().unlink()
    club.restore(middle)
    assert "public pages: A." in club.restore()
    club.on_person(directory.edit_person, "Lucien Fabre", NewPlayer("Lucien Fabre"))
    assert "Private details erased: Lucien Fabre." in club.restore(latest)


def test_what_a_restore_applied_again_on_another_computer_binds_a_backup_that_lacks_it(club):
    club.day.enter("Zoé Late")
    later = club.back_up("later")
    club.on_person(privacy.anonymise, "Odile Marchais")
    club.restore()
    carried = club.back_up("carried")
    Festival.objects.all().delete()
    record_file().unlink()
    shutil.rmtree(folders.main_folder())
    club.restore(carried)
    assert "Anonymised:" in club.restore(later)


def test_trying_backup_after_backup_keeps_the_data_from_before_the_first(club):
    club.day.enter("Zoé Late")
    before = every_row()
    for _try in range(KEPT["restore"] + 2):
        club.restore()
    (kept,) = backups_in(folders.main_folder(), "restore")
    club.day.enter("Yves Later")
    assert (club.restore(kept.path), every_row()) == ("", before)
    assert len(backups_in(folders.main_folder(), "restore")) == 2


def test_a_removed_organiser_stays_out_though_the_clock_was_set_back(club, monkeypatch):
    earlier = timezone.now() - datetime.timedelta(days=1)
    monkeypatch.setattr(timezone, "now", lambda: earlier)
    club.set_role(None)
    club.set_password("the new password")
    club.restore()
    assert (Staff.objects.count(), ApiToken.objects.count()) == (0, 0)
    assert User.objects.get().check_password("the new password")


@pytest.mark.parametrize("closes", [lambda club: club.set_active(False), lambda club: club.user.delete()])
def test_a_closed_account_stays_closed(club, client, closes):
    closes(club)
    assert "Accounts closed: gaston." in club.restore()
    assert not client.login(username="gaston", password="the old password")


def test_what_another_laptop_decided_later_stands(club, settings, tmp_path):
    club.set_role(None)
    carried = club.back_up("carried")
    (other := tmp_path / "other").mkdir()
    settings.DATA_DIR = other
    club.give(Role.REFEREE)
    club.set_password("changed over there")
    returned = club.back_up("returned")
    settings.DATA_DIR = tmp_path
    load_unseen(carried)
    assert club.restore(returned) == ""
    assert Staff.objects.get().role == Role.REFEREE
    assert User.objects.get().check_password("changed over there")


def load_unseen(backup):
    """Put this laptop's own data back, after the test's one database has played another laptop."""
    with sqlite_file(backup) as stored, write_lock():
        replace_rows(stored, connection)


def test_another_sites_people_with_the_same_ids_are_left_alone(club, tmp_path):
    (other := tmp_path / "other").write_bytes(gzip.decompress((FIRST / "backup.sqlite3.gz").read_bytes()))
    club.decide_everything()
    assert club.restore(other) == ""


def test_someone_stays_anonymous_in_a_backup_of_the_first_format(tmp_path):
    stored = gzip.decompress((FIRST / "people/backup.sqlite3.gz").read_bytes())
    (old := tmp_path / "old").write_bytes(stored)
    restore(old, overwrite=False)
    odile = Person.objects.filter(surname="MARCHAIS").first()
    privacy.anonymise(COMMAND, Festival.objects.first(), odile.pk)
    names = sorted(Person.objects.values_list("name", flat=True))
    restore(old, overwrite=True)
    assert sorted(Person.objects.values_list("name", flat=True)) == names


def test_someone_with_no_entry_stays_anonymous(club):
    season = events.start_season(COMMAND, club.day.fresh, "Season")
    starting_ratings.import_list(COMMAND, season, [NewEntrant((NewPlayer("Rita Rated", rating=1650),))])
    later = Day(slug="later", festival=club.festival)
    number = later.enter("Remi Removed")
    backup = club.back_up("with both")
    later.do(entering.remove_entrant, number)
    for name in ("Rita Rated", "Remi Removed"):
        club.on_person(privacy.anonymise, name)
    club.restore(backup)
    names = Person.objects.filter(is_anonymous=False).values_list("name", flat=True)
    assert sorted(names) == ["A", "B", "Lucien Fabre", "Odile Marchais"]


@pytest.mark.parametrize("erased", ["open", "later"])
def test_of_two_namesakes_who_were_parted_since_only_one_is_anonymised(club, erased):
    def names():
        slugs = Member.objects.filter(person__name="Odile Marchais")
        return list(slugs.values_list("entrant__tournament__slug", flat=True))

    Day(slug="later", festival=club.festival).enter("Odile Marchais", email="odile@example.org")
    backup, second = club.back_up("as one"), Member.objects.get(entrant__tournament__slug="later")
    parted = club.on_person(parting.part_person, "Odile Marchais", second.pk)
    privacy.anonymise(COMMAND, club.festival, parted.pk if erased == "later" else second.person_id)
    before = names()
    club.restore(backup)
    assert names() == before == [{"open": "later", "later": "open"}[erased]]


def test_a_backup_that_has_only_the_entry_of_a_parted_namesake_keeps_her_name(club):
    first = Member.objects.get(person__name="Odile Marchais")
    for slug in ("later", "last"):
        Day(slug=slug, festival=club.festival).enter("Odile Marchais", email="odile@example.org")
    club.on_person(parting.part_person, "Odile Marchais", first.pk)
    privacy.anonymise(COMMAND, club.festival, first.person_id)
    club.restore()
    assert Member.objects.get(uid=first.uid).person.name == "Odile Marchais"


def test_someone_who_was_parted_then_removed_then_anonymised_stays_so(club):
    (later := Day(slug="later", festival=club.festival)).enter("Odile Marchais", email="odile@example.org")
    parted = club.on_person(parting.part_person, "Odile Marchais", Member.objects.latest("pk").pk)
    backup = club.back_up("as two")
    later.do(entering.remove_entrant, 1)
    privacy.anonymise(COMMAND, club.festival, parted.pk)
    club.restore(backup)
    assert [*Person.objects.filter(is_anonymous=True)] == [parted]


@pytest.mark.parametrize("is_the_leaver_erased", [False, True])
@pytest.mark.parametrize("other", ["is only rated", "was removed"])
def test_namesakes_are_parted_again_though_one_has_no_entry(club, other, is_the_leaver_erased):
    if other == "is only rated":
        season = events.start_season(owner := Actor(club.user), club.day.fresh, "Club")
        starting_ratings.import_list(owner, season, [NewEntrant((NewPlayer("Paul Roux", rating=1650),))])
    else:
        (first := Day(slug="first", festival=club.festival)).enter("Paul Roux")
    (later := Day(slug="later", festival=club.festival)).enter("Paul Roux")
    backup, entry = club.back_up("as one"), Member.objects.latest("pk")
    leaver = club.on_person(parting.part_person, "Paul Roux", entry.pk)
    if other == "was removed":
        first.do(entering.remove_entrant, 1)
    privacy.anonymise(COMMAND, club.festival, leaver.pk if is_the_leaver_erased else entry.person_id)
    club.restore(backup)
    assert Person.objects.get(pk=entry.person_id).is_anonymous != is_the_leaver_erased
    assert (later.state.entrants[1].name != "Paul Roux") == is_the_leaver_erased


def test_a_removed_organisers_own_festival_gets_no_contact_that_was_erased_before(club):
    copies.copy_festival(Actor(club.user), club.festival, "His own", with_players=True)
    backup = club.back_up("with the copy")
    club.on_person(directory.edit_person, "Lucien Fabre", NewPlayer("Lucien Fabre"))
    club.set_role(None)
    club.restore(backup)
    assert [one.phone for one in Person.objects.filter(name="Lucien Fabre")] == ["", ""]


def test_a_backup_with_photos_being_read_is_anonymised_and_they_are_still_owed(club):
    Photo.objects.create(tournament=club.day.fresh)
    Job.objects.create(tournament=club.day.fresh, kind=Job.PHOTOS)
    backup = club.back_up("in mid-reading")
    Job.objects.update(state=Job.State.DONE)
    club.on_person(privacy.anonymise, "Odile Marchais")
    assert "Anonymised" in club.restore(backup)
    assert Job.objects.get().state == Job.State.WAITING


@pytest.mark.parametrize("is_recorded", [True, False])
def test_cleared_photos_stay_gone_and_later_ones_do_not(club, is_recorded):
    club.day.do(deciding.clear_photos)
    later = club.add_photo(club.game.id)
    after = club.back_up("after")
    if not is_recorded:
        record_file().unlink()
    for backup, left in ((club.backup, []), (after, [later])):
        club.restore(backup)
        assert [one.pk for one in Photo.objects.all()] == left


@pytest.mark.parametrize("mishap", [None, pytest.param(garble_the_database, marks=on_sqlite)])
def test_a_sign_up_that_was_cancelled_or_anonymised_stays_erased(tmp_path, mishap):
    def entrant(name):
        return NewEntrant((NewPlayer(name, phone="06 11"),))

    day = Day()
    day.do(entry_settings.change_entry_settings, sign_up="players")
    names = ("Carla Caron", "Anne Aubry", "Willy Waits")
    links = [applications.sign_up(day.fresh, entrant(name), "secret") for name in names]
    with changing(COMMAND, day.fresh) as change:
        (queued,) = applications.queue(change, day.fresh, [entrant("Quentin Queued")])
    write_backup(tmp_path / "copy")
    day.do(applications.accept, [applications.find_by_link(day.fresh, links[1]).pk, queued.pk])
    for person in Person.objects.all():
        privacy.anonymise(COMMAND, day.fresh.festival, person.pk)
    applications.cancel_by_link(day.fresh, links[0])
    if mishap:
        mishap()
    assert "Sign-ups erased: 3." in restore(tmp_path / "copy", overwrite=True).warning
    assert [name for name in ("Caron", "Aubry", "Queued", "Waits") if name in str(every_row())] == ["Waits"]


@pytest.mark.parametrize("is_recorded", [True, False])
@pytest.mark.parametrize("is_given_again", [True, False])
def test_a_role_follows_its_festival_to_a_new_address(club, is_recorded, is_given_again):
    Festival.objects.update(slug="coupe-odile-marchais")
    club.festival.refresh_from_db()
    backup = club.back_up("at the old address")
    if is_given_again:
        club.set_role(None)
    club.on_person(privacy.anonymise, "Odile Marchais")
    club.festival.refresh_from_db()
    assert club.festival.slug == "coupe"
    club.give(Role.ORGANISER) if is_given_again else club.set_role(None)
    if not is_recorded:
        record_file().unlink()
    club.restore(backup)
    assert Staff.objects.exists() == is_given_again


@pytest.mark.parametrize("mishap", [None, pytest.param(garble_the_database, marks=on_sqlite)])
def test_words_that_were_checked_after_anonymising_are_settled_again_and_the_rest_is_told(club, mishap):
    rewards = ["Cognac Marchais", "Pineau Marchais", "Galette Marchais"]
    for place, reward in enumerate(rewards, 1):
        Prize.objects.filter(place=place).update(reward=reward)
    named = club.back_up("named")
    club.on_person(privacy.anonymise, "Odile Marchais")
    unchecked = club.back_up("unchecked")
    for leftover, erases in zip(shown(Leftover.objects.all()), (True, False), strict=False):
        erasing_texts.settle_leftover(COMMAND, club.festival, leftover.id, erases=erases)
    for backup in (named, unchecked):
        if mishap:
            mishap()
        told = club.restore(backup)
        assert [one.reward for one in Prize.objects.order_by("place")] == ["Cognac …", *rewards[1:]]
        assert [one.text for one in shown(Leftover.objects.all())] == rewards[2:]
        assert "Texts whose marked words were erased: 1." in told
        assert "To check after anonymising, under People: 1." in told


@pytest.mark.parametrize("is_own_festival", [False, True])
def test_someone_anonymised_after_their_tournament_was_deleted_stays_so(club, is_own_festival):
    earlier = Day(slug="earlier", festival=None if is_own_festival else club.festival)
    earlier.enter("Remi Removed", email="remi@example.org")
    backup = club.back_up("with it")
    if is_own_festival:
        club.day.enter("Remi Removed", email="remi@example.org")
    earlier.do(tournaments.delete_tournament)
    club.on_person(privacy.anonymise, "Remi Removed")
    assert "Anonymised" in club.restore(backup)
    assert "remi" not in str(every_row()).lower()


def test_a_deleted_tournaments_player_is_not_taken_for_another_sites_with_the_same_id(club, tmp_path):
    earlier = Day(slug="earlier", festival=club.festival)
    earlier.enter("Remi Removed")
    backup, pk = club.back_up("with it"), Person.objects.get(name="Remi Removed").pk
    earlier.do(tournaments.delete_tournament)
    Person.objects.filter(pk=pk).update(name="Olga Other", given_name="Olga", surname="Other")
    club.restore(club.back_up("as from another laptop"))
    club.on_person(privacy.anonymise, "Olga Other")
    assert club.restore(backup) == ""


def part_two_who_were_merged(club):
    Day(slug="later", festival=club.festival).enter("Denis Double", phone="07 00 00 00 01")
    entry = Member.objects.get(entrant__tournament__slug="later")
    club.on_person(directory.merge_people, "Odile Marchais", entry.person_id)
    club.on_person(parting.part_person, "Odile Marchais", entry.pk)


def merge_a_double_whose_phone_was_erased(club):
    Day(slug="later", festival=club.festival).enter("Denis Double", phone="07 00 00 00 01")
    club.on_person(directory.edit_person, "Denis Double", NewPlayer("Denis Double"))
    club.on_person(directory.merge_people, "Lucien Fabre", Person.objects.get(name="Denis Double").pk)


def give_a_stand_in_the_phone_that_the_club_erased(club):
    club.on_person(directory.edit_person, "Lucien Fabre", NewPlayer("Lucien Fabre"))
    copies.copy_festival(Actor(club.user), club.festival, "His own", with_players=True)
    decisions.catch_up()
    club.set_role(None)
    own = Festival.objects.get(name="His own")
    typed = NewPlayer("Lucien Fabre", phone="07 00 00 00 01")
    directory.edit_person(Actor(club.user), own, own.people.get(name="Lucien Fabre").pk, typed)


def add_a_photo_and_a_token_once_the_clock_is_set_back(club):
    club.day.do(deciding.clear_photos)
    staff.revoke_token(COMMAND, club.festival, ApiToken.objects.get(name="Revoked").pk)
    decisions.catch_up()
    earlier = timezone.now() - datetime.timedelta(hours=1)
    Photo.objects.filter(pk=club.add_photo(club.game.id)).update(created_at=earlier)
    staff.create_token(Actor(club.user), club.festival, "Later")
    ApiToken.objects.filter(name="Later").update(created_at=earlier)


@pytest.mark.parametrize("mishap", [None, pytest.param(garble_the_database, marks=on_sqlite)])
@pytest.mark.parametrize(
    "goes_on",
    [
        part_two_who_were_merged,
        merge_a_double_whose_phone_was_erased,
        give_a_stand_in_the_phone_that_the_club_erased,
        add_a_photo_and_a_token_once_the_clock_is_set_back,
    ],
)
def test_a_backup_made_after_a_decision_comes_back_as_it_was(club, goes_on, mishap):
    goes_on(club)
    before, latest = every_row(), club.back_up("latest")
    if mishap:
        mishap()
    told = club.restore(latest)
    assert (told, every_row()) == ("", before)


@on_sqlite
def test_undoing_a_merge_erases_nothing_from_a_backup_made_before_it(club):
    Day(slug="later", festival=club.festival).enter("Denis Double", phone="07 00 00 00 01")
    before, backup = every_row(), club.back_up("apart")
    entry = Member.objects.get(entrant__tournament__slug="later")
    club.on_person(directory.merge_people, "Odile Marchais", entry.person_id)
    club.on_person(parting.part_person, "Odile Marchais", entry.pk)
    garble_the_database()
    assert (club.restore(backup), every_row()) == ("", before)
