"""Nothing goes online unasked, over someone's files or with a secret, and what is taken back leaves."""

import io
import shutil
import zipfile

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError

from publishing import job, store
from publishing.sending.manifest import MANIFEST, Hosted, Manifest
from tests.day import LATE_JARNAC, Day, command, refused
from tests.pages.desk import alerts, words
from tests.publishing.website import Website, broken_links
from tournaments.models import LogEntry, Person, Role, Staff, Tournament
from tournaments.services.people import privacy
from tournaments.services.rounds import lifecycle
from tournaments.services.setup import tournaments
from tournaments.services.writing import COMMAND

pytestmark = pytest.mark.django_db
SECRET = "huit lignes, neuf colonnes"
# Nothing listens there, so the test fails at once.
SERVER = {"transport": "ftps", "server": "127.0.0.1", "port": 1, "user": "club", "folder": "www/open"}
SERVER |= {"address": "http://127.0.0.1:1/open/"}


@pytest.fixture
def day():
    day = Day(3, planned_rounds=3)
    day.enter("Odile Marchais")
    return day.play()


@pytest.fixture
def site(desk, day, tmp_path):
    return Website(desk, day.fresh, tmp_path / "www")


def test_a_destination_publishes_nothing_until_the_organiser_has_seen_what_will_be_public(site):
    assert "The test passed" in site.save().text
    assert (job.is_any_owed(), site.files()) == (False, {})
    assert site.address("go_online") not in site.page().text
    assert "Search engines are asked to keep out" in site.page("online_consent").text
    assert "Odile Marchais" in site.desk.client.get(site.address("online_preview", "index.html")).text
    assert "Published at" in site.go_online().says()
    assert b"noindex" in site.files()["index.html"]


def test_an_anonymised_name_leaves_at_once_even_from_pages_that_rest(site, day):
    courier = site.go_online().courier()
    day.type_sheet(day.open_round()[0], LATE_JARNAC)
    assert site.catch_up(courier).holding("Marchais")
    privacy.anonymise(COMMAND, day.fresh.festival, Person.objects.get(surname="Marchais").pk)
    assert site.catch_up(courier).holding("Marchais") == []


@pytest.mark.parametrize("is_held", [False, True])
def test_anonymising_names_a_site_that_it_cannot_reach(site, day, is_held):
    site.go_online().catch_up()
    if is_held:
        store.hold_everything()
    page = site.desk.client.get(f"/desk/f/open/people/{Person.objects.get(surname='Marchais').pk}/")
    told = words(site.desk.click(page, "Anonymise").text)
    assert ("may still show the name, since they are not being updated: Open." in told) == is_held


def test_a_site_that_was_named_after_someone_follows_their_anonymising(
    desk, day, tmp_path, django_capture_on_commit_callbacks
):
    Tournament.objects.update(name="Trophée Odile Marchais", slug="trophee-odile-marchais")
    named = Tournament.objects.get()
    Website(desk, named, tmp_path).go_online()
    with django_capture_on_commit_callbacks(execute=True):
        privacy.anonymise(COMMAND, named.festival, Person.objects.get(surname="Marchais").pk)
    site = Website(desk, Tournament.objects.get(), tmp_path)
    assert "marchais" not in site.subject.slug
    assert job.is_any_owed()
    assert "Published at" in site.catch_up().catch_up().says()
    assert site.holding("Marchais") == []
    assert "Marchais" not in Manifest.unpacked(site.files()[MANIFEST]).name + repr(store.publications())


def test_a_round_that_is_taken_back_leaves_the_host(site, day):
    courier = site.go_online().courier()
    day.open_round()
    assert b"Round 2" in site.catch_up(courier).files()["pairings.html"]
    day.do(lifecycle.unpublish, 2)
    assert b"Round 2" not in site.catch_up(courier).files()["pairings.html"]
    assert "rounds-2.html" not in site.files()
    assert broken_links(site.folder) == []


def test_a_file_of_the_club_is_never_replaced(site):
    site.save()
    (site.folder / "standings.html").write_text("The club's")
    site.post("go_online")
    assert "“standings.html” is already there" in site.catch_up().says()
    assert "“standings.html” is already there" in words(site.post("test_destination").text)
    site.post("take_offline")
    assert site.catch_up().files() == {"standings.html": b"The club's"}


@pytest.mark.parametrize("home", ["index.php", "index.htm", "Default.aspx"])
def test_the_home_page_of_the_club_is_never_hidden_by_ours(site, tmp_path, home):
    (tmp_path / "www").mkdir(exist_ok=True)
    (tmp_path / "www" / home).write_text("The club's")
    assert f"“{home.lower()}” is already there" in words(site.save().text)
    with pytest.raises(CommandError, match="did not write it"):
        command("publish", "open", "--to", tmp_path / "www")
    assert site.files().keys() == {home}


def test_a_manifest_that_leads_out_of_the_folder_removes_nothing(site):
    (outside := site.folder.with_name("accounts.txt")).write_text("The club's")
    site.go_online()
    ours = Manifest.unpacked(site.files()[MANIFEST])
    (site.folder / MANIFEST).write_bytes(Manifest(ours.owner, "", {"../accounts.txt": Hosted()}).packed())
    site.post("take_offline")
    assert "Still online" in site.catch_up().says()
    assert outside.exists()


def test_pages_whose_list_was_removed_are_not_said_to_be_offline_or_someone_elses(site):
    site.go_online()
    (site.folder / MANIFEST).unlink()
    assert "has gone from the host" in words(site.post("test_destination").text)
    site.post("take_offline")
    assert "Still online" in site.catch_up().says()
    shutil.rmtree(site.folder)
    assert "Nothing is online" in site.catch_up().says()


def test_files_that_someone_removed_from_the_host_come_back(site):
    whole = site.go_online().files()
    shutil.rmtree(site.folder / "static")
    assert site.catch_up().files().keys() == whole.keys()


def test_a_rehearsal_has_no_destination_and_takes_the_real_site_over_only_if_told_to(site, day):
    before = site.go_online().files()
    site.desk.post("rehearse")
    rehearsal = Website(site.desk, Tournament.objects.exclude(slug="open").get(), site.folder)
    assert "Nothing is online" in rehearsal.says()
    assert "The site of “Open” is already there" in words(rehearsal.save().text)
    assert "Its results are not real" in rehearsal.page("online_consent").text
    rehearsal.post("go_online")
    assert rehearsal.catch_up().files() == before

    site.desk.click(rehearsal.page("online_consent"), "Replace that site")
    taken_over = rehearsal.catch_up().files()
    day.open_round()
    assert "Not published since" in site.catch_up().says()
    assert site.files() == taken_over != before


@pytest.fixture
def replaced(site):
    """A rehearsal that was published, until the real site took its place."""
    site.desk.post("rehearse")
    rehearsal = Website(site.desk, Tournament.objects.exclude(slug="open").get(), site.folder).go_online()
    site.save()
    site.desk.click(site.page("online_consent"), "Replace that site")
    site.catch_up()
    return rehearsal


def test_a_site_that_is_replaced_from_this_desk_is_no_longer_said_to_be_published(replaced):
    assert job._is_owed(store.publication(replaced.key))
    replaced.catch_up()
    assert "Not published since" in replaced.desk.client.get(f"/desk/t/{replaced.subject.slug}/players/").text
    assert not job._is_owed(store.publication(replaced.key))


def test_a_replaced_rehearsal_comes_back_only_when_asked(site, replaced):
    replaced.catch_up()
    site.post("take_offline")
    site.catch_up()
    assert replaced.catch_up().files() == {}
    assert "Nothing is online" in words(replaced.post("test_destination").text)
    assert "Published at" in replaced.go_online().says()


@pytest.mark.parametrize("is_restarted", [False, True])
def test_a_site_that_was_removed_from_elsewhere_comes_back_only_when_asked(site, day, is_restarted):
    site.go_online().catch_up(courier := site.courier())
    shutil.rmtree(site.folder)
    courier._mirror.disconnect()
    day.open_round()
    assert site.catch_up(None if is_restarted else courier).files() == {}
    assert "The pages have gone from the host" in words(site.desk.open("players").text)
    site.desk.click(site.page("online_consent"), "Publish, and keep")
    assert b"Round 2" in site.catch_up().files()["pairings.html"]


def test_a_job_that_starts_in_the_instant_of_agreeing_fills_the_empty_folder(site, monkeypatch):
    shutil.rmtree(site.go_online().folder)
    assert "The pages have gone from the host" in site.catch_up().says()
    save, couriers = store.save, []
    with monkeypatch.context() as patch:
        patch.setattr(store, "save", lambda one: (save(one), couriers.append(site.courier())))
        site.post("go_online")
    assert "Published at" in site.catch_up(couriers[0]).says()


def test_agreeing_after_a_restore_also_fills_a_folder_that_was_emptied(site):
    site.go_online()
    store.hold_everything()
    shutil.rmtree(site.folder)
    site.post("go_online")
    assert "Published at" in site.catch_up().says()


@pytest.mark.django_db(transaction=True)
def test_a_restored_backup_publishes_again_only_when_asked(site, day, tmp_path):
    courier = site.go_online().courier()
    command("backup", tmp_path / "copy")
    day.score(day.open_round()[0], 321, 123)
    later = site.catch_up(courier).files()
    command("restore", tmp_path / "copy", "--overwrite")
    site.desk.client.force_login(User.objects.get(username="owner"))
    assert not job.is_any_owed()
    assert site.catch_up(courier).files() == later
    assert "this data was restored or copied" in site.desk.open("players").text
    site.desk.click(site.page("online_consent"), "Publish, and keep")
    assert site.catch_up().holding("321–123") == []
    assert "Published at" in site.says()


def test_a_copy_of_the_data_folder_does_not_publish(site, settings, tmp_path):
    site.go_online()
    shutil.copytree(store.folder(), tmp_path / "copy" / "publishing")
    settings.DATA_DIR = tmp_path / "copy"
    assert "restored or copied" in site.says()
    assert not job.is_any_owed()


@pytest.mark.django_db(transaction=True)
def test_the_password_is_in_no_backup_file_log_page_or_call(site, tmp_path, caplog):
    pages = [site.save(**SERVER, password=SECRET), site.save(**SERVER | {"port": "x"}, password=SECRET)]
    pages += [site.post("go_online"), site.catch_up().page(), site.page("online_consent")]
    pages += [site.call(), site.desk.open("tournament_file")]
    assert pages[-2].json()["problem"] == "unreachable"
    command("backup", tmp_path / "copy")
    with zipfile.ZipFile(io.BytesIO(site.page("online_zip").content)) as archive:
        everything = [*map(archive.read, archive.namelist()), *(page.getvalue() for page in pages)]
    everything += [(tmp_path / "copy").read_bytes(), caplog.text.encode()]
    everything.append(f"{list(LogEntry.objects.values())} {store.publications()}".encode())
    assert not any(SECRET.encode() in content for content in everything)
    (kept,) = (path for path in store.folder().iterdir() if SECRET in path.read_text())
    assert kept.stat().st_mode & 0o077 == 0
    site.post("forget_destination", even_online=1)
    assert not kept.exists()


def test_the_stored_password_goes_to_no_other_server_or_user(site):
    site.save(**SERVER, password=SECRET)
    assert "Give the password" not in site.save(**SERVER | {"folder": "www/2027"}).text
    for other in ({"server": "127.0.0.2"}, {"user": "other"}, {"transport": "ftp"}, {"port": 2}):
        assert "Give the password" in site.save(**SERVER | other).text


def test_what_is_online_cannot_move_to_another_users_home(site):
    site.save(**SERVER, password=SECRET)
    store.amend(store.publication(site.key), intent=store.Intent.LIVE)
    assert "Take them offline before" in words(site.save(**SERVER | {"user": "other"}, password="x").text)
    assert store.publication(site.key).destination.user == SERVER["user"]


def test_on_a_hosted_site_only_the_owner_sets_a_destination(site, day, settings):
    settings.JARNAC_URL = "http://testserver"
    owner, organiser = User.objects.get(), User.objects.create_user("odile")
    Staff.objects.create(festival=day.fresh.festival, user=organiser, role=Role.ORGANISER)
    site.desk.client.force_login(organiser)
    assert "Only the owner of this site" in site.says()
    site.save()
    assert (store.publications(), site.folder.exists()) == ([], False)
    site.desk.client.force_login(owner)
    site.save()
    site.desk.client.force_login(organiser)
    site.post("go_online")
    assert "index.html" in site.catch_up().files()


def test_what_is_online_can_neither_move_nor_be_deleted(site, day, tmp_path):
    site.go_online()
    assert "Take them offline before" in words(site.save(folder=tmp_path / "other").text)
    with refused("used", "is on the club’s website"):
        day.do(tournaments.delete_tournament)
    assert not alerts(site.post("forget_destination", even_online=1))
    day.do(tournaments.delete_tournament)
    assert "index.html" in site.files()


def test_an_old_tab_does_not_forget_a_host_that_has_pages_since(site):
    old_tab = site.save()
    site.go_online()
    assert "published meanwhile" in alerts(site.desk.click(old_tab, "Forget this host"))[0]
    assert store.publication(site.key).is_live
