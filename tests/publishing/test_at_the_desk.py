"""What the desk, the paper, the API and the command make of a publication."""

import zipfile
from unittest.mock import patch

import pytest
from django.core.management import CommandError
from django.db import connection
from django.urls import reverse

from publishing import store
from publishing.hosts.base import Hitch, HostTrouble
from publishing.hosts.folder import FolderHost
from publishing.templatetags.club_website import publishing_page
from seasons.services import seasons
from tests.day import LATE_JARNAC, Day, command
from tests.festival.divisions import two_divisions
from tests.pages.desk import words
from tests.publishing.website import Website, broken_links
from tournaments.services.setup import tournaments
from tournaments.services.writing import COMMAND
from tournaments.stage.selectors.ceremony import ceremony_slides
from tournaments.stage.services.screens import show_ceremony_step

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _with_nothing_fetched_back(monkeypatch):
    monkeypatch.setattr("publishing.checking._fetch_back", lambda *_arguments: None)


def test_the_desk_says_when_it_published_or_why_not_and_since_when(desk, tmp_path):
    day = Day(4).play()
    site = Website(desk, day.fresh, tmp_path / "www").go_online()
    in_french = desk.client.get(desk.address("players"), headers={"Accept-Language": "fr"})
    assert words(in_french.text).split("Publié à ")[1].split()[1] == "h"
    site.folder.rename(tmp_path / "aside")
    site.folder.write_text("")
    day.open_round()
    site.catch_up()
    assert "Not published since" in desk.open("round", 2).text
    assert site.call().json()["problem"] == "no-folder"
    site.folder.unlink()
    (tmp_path / "aside").rename(site.folder)
    assert b"Round 2" in site.catch_up().files()["pairings.html"]
    assert site.call().json()["state"] == "published"
    assert site.call("delete").json()["state"] == "removing"
    assert site.catch_up().files() == {}


def test_the_codes_lead_online_once_the_pages_are_there_and_paper_says_which_need_the_wifi(desk, tmp_path):
    first, _second = two_divisions()
    first.open_round()
    site = Website(desk, first.fresh.festival, tmp_path)

    def papers():
        addresses = desk.address("print", "poster"), "/t/open/screen/", "/f/open/screen/"
        return [words(desk.client.get(one).text).replace(" ", "") for one in addresses]

    site.save(address="club.example/open")
    site.post("go_online")
    assert not any("club.example" in one for one in papers())
    assert "by the hall’s wifi" not in desk.open("print", "round").text
    site.catch_up()
    assert ["club.example/open/t/open" in one for one in papers()] == [True, True, False]
    assert "club.example/open" in papers()[2]
    for poster in (desk.address("print", "poster"), reverse("desk:festival_poster", args=["open"])):
        assert "It works on mobile data" in desk.client.get(poster).text
    # A hosted site's own codes work from anywhere.
    assert ("by the hall’s wifi" in desk.open("print", "round").text) == (connection.vendor == "sqlite")
    site.post("take_offline")
    assert not any("club.example" in one for one in papers())


@pytest.mark.parametrize("route", [("desk:print", "open", "poster"), ("desk:festival_poster", "open")])
def test_a_poster_that_leads_online_outlives_the_laptops_address(desk, tmp_path, route):
    day, poster = Day(4), reverse(route[0], args=route[1:])

    def at(number, address=None):
        with patch("tournaments.web.network.chosen_address", return_value=f"http://192.0.2.{number}:8000"):
            return words(desk.client.get(address or desk.address("players")).text)

    at(1, poster)
    Website(desk, day.fresh.festival, tmp_path).go_online(address="club.example/open")
    assert "http://192.0.2.1:8000, but" in at(2)
    at(2, poster)
    assert "192.0.2" not in at(3)

    day.open_round()
    at(3, desk.address("print", "scoresheets"))
    at(3, poster)
    assert "http://192.0.2.3:8000, but" in at(4)
    assert "Print the poster again" not in at(4)
    at(4, desk.address("print", "scoresheets"))
    assert "192.0.2" not in at(4)


def test_an_address_that_failed_its_test_is_warned_of_and_gets_no_code(desk, tmp_path):
    day = Day(4).play()
    site, elsewhere = Website(desk, day.fresh, tmp_path), HostTrouble(Hitch.ADDRESS_ELSEWHERE)

    def is_trusted():
        is_printed = "club.example" in site.catch_up().desk.open("print", "poster").text
        assert is_printed != ("do not appear at https://club.example/" in desk.open("players").text)
        assert site.call().json()["problem"] == (None if is_printed else "address-elsewhere")
        return is_printed

    with patch("publishing.checking._fetch_back", side_effect=elsewhere):
        site.go_online(address="club.example/opne")
    assert not is_trusted()
    site.save(address="club.example/open")
    assert is_trusted()
    with patch("publishing.checking._fetch_back", side_effect=elsewhere):
        site.save(address="club.example/opne")
    day.open_round()
    assert not is_trusted()


def test_details_that_failed_their_test_are_not_published_to_and_can_be_corrected(desk, tmp_path):
    (tmp_path / "a-file").write_text("")
    site = Website(desk, Day(4).fresh, tmp_path / "www")
    site.save(folder=tmp_path / "a-file")
    assert site.address("go_online") not in site.page("online_consent").text
    assert "until the test passes" in site.post("go_online").text
    assert "Published at" in site.go_online().says()


def test_a_tournaments_link_leads_to_the_publication_that_is_online(desk, tmp_path):
    first, _second = two_divisions()
    Website(desk, first.fresh, tmp_path / "alone").save()
    whole = Website(desk, first.fresh.festival, tmp_path / "whole").go_online()
    assert publishing_page(first.fresh) == whole.address("online")


def test_one_result_sends_few_files(desk, tmp_path):
    day = Day(40, planned_rounds=5).play(2)
    game = day.open_round()[0]
    site = Website(desk, day.fresh, tmp_path).go_online()
    day.score(game, 321, 123)
    with patch.object(FolderHost, "write", autospec=True, side_effect=FolderHost.write) as write:
        site.catch_up()
    assert 0 < write.call_count <= 30


@pytest.mark.parametrize("subject", [["open"], ["--festival", "open"], ["--season", "club"]])
def test_the_command_writes_a_folder_or_the_same_files_as_a_zip(tmp_path, subject):
    day = two_divisions()[0].play()
    seasons.create_season(COMMAND, day.fresh.festival, name="Club", slug="club")
    command("publish", *subject, "--to", tmp_path / "www")
    assert (tmp_path / "www/index.html").exists()
    assert broken_links(tmp_path / "www") == []
    command("publish", *subject, "--to", tmp_path / "site.zip")
    with zipfile.ZipFile(tmp_path / "site.zip") as archive:
        assert archive.read("index.html") == (tmp_path / "www/index.html").read_bytes()
        archive.extractall(tmp_path / "unpacked")
    command("publish", *subject, "--to", tmp_path / "unpacked", "--remove")
    assert list((tmp_path / "unpacked").iterdir()) == []
    assert store.publications() == []


@pytest.mark.parametrize(
    ("destination", "saying"),
    [
        ("sftp://club:secret@127.0.0.1:1/www", "Put it in JARNAC_PUBLISH_PASSWORD"),
        ("ftp://club@127.0.0.1:1/www", "add --plain-ftp"),
        ("https://127.0.0.1:1/www", "Give a folder"),
        ("ftps://club@127.0.0.1:1/www%0d%0aDELE%20x", "Give a folder"),
        ("ftps://club@127.0.0.1:1/www", "Nothing answers"),
    ],
)
def test_the_command_refuses_an_unsafe_or_wrong_address(destination, saying):
    Day(2)
    with pytest.raises(CommandError, match=saying):
        command("publish", "open", "--to", destination)


def test_the_command_replaces_neither_another_events_copy_nor_someones_zip(tmp_path):
    two_divisions()
    (tmp_path / "photos.zip").write_text("The club's")
    with pytest.raises(CommandError, match="did not write it"):
        command("publish", "open", "--to", tmp_path / "photos.zip", "--replace")
    command("publish", "open", "--to", tmp_path)
    with pytest.raises(CommandError, match="add --replace"):
        command("publish", "b", "--to", tmp_path)
    command("publish", "b", "--to", tmp_path, "--replace")
    assert "Anne Roux" in (tmp_path / "index.html").read_text(encoding="utf-8")


def test_heavy_pages_rest_during_a_round_and_follow_its_last_result_at_once(desk, tmp_path):
    day = Day(6, planned_rounds=3)
    first, second, last = day.open_round()
    site = Website(desk, day.fresh, tmp_path).go_online()
    courier = site.courier()
    for game, score, is_on_a_card in ((first, 301, True), (second, 302, False), (last, 303, True)):
        day.score(game, score, 250)
        holding = site.catch_up(courier).holding(f"{score}–250")
        assert ("pairings.html" in holding, "players-1.html" in holding) == (True, is_on_a_card)
    assert "still to follow" not in site.says()


def test_heavy_pages_follow_a_ruling_at_once_when_no_result_is_awaited(desk, tmp_path):
    day = Day(2, planned_rounds=3)
    (game,) = day.open_round()
    site = Website(desk, day.fresh, tmp_path).go_online()
    day.type_sheet(game, LATE_JARNAC)
    site.catch_up(courier := site.courier())
    day.strike(game, "MAISOM")
    assert "players-1.html" in site.catch_up(courier).holding("61–72")
    assert "still to follow" not in site.says()


def test_the_command_leaves_alone_a_copy_that_the_desk_keeps_up_to_date(desk, tmp_path):
    site = Website(desk, two_divisions()[0].play().fresh, tmp_path / "www").go_online(language="fr")
    before, spelt_otherwise = site.files(), tmp_path / "www/../www"
    for arguments in (["open"], ["open", "--remove"], ["b", "--replace"]):
        with pytest.raises(CommandError, match="The desk keeps"):
            command("publish", *arguments, "--to", spelt_otherwise)
    assert site.files() == before
    command("publish", "open", "--to", tmp_path / "elsewhere")
    site.post("forget_destination", even_online=1)
    Website(desk, site.subject, tmp_path / "new").go_online()
    command("publish", "open", "--to", site.folder, "--remove")
    assert site.files() == {}


def test_the_cards_lead_to_the_players_files_as_soon_as_the_last_prize_is_given(desk, tmp_path):
    day = Day(4, planned_rounds=1).play()
    day.do(tournaments.set_closed, True)
    site = Website(desk, day.fresh, tmp_path).go_online()
    courier = site.courier()
    for step in (0, len(ceremony_slides(day.state)) - 1):
        day.do(show_ceremony_step, step)
        assert ("players-1.html" in site.catch_up(courier).holding("keep/1.html")) == bool(step)
    assert "still to follow" not in site.says()


def test_only_a_copy_that_the_desk_keeps_up_to_date_waits_for_news(desk, tmp_path):
    day = Day(4, planned_rounds=3).play()
    for place in ("once", "site.zip"):
        command("publish", "open", "--to", tmp_path / place, "--language", "en")
    with zipfile.ZipFile(tmp_path / "site.zip") as archive:
        archive.extractall(tmp_path / "unpacked")
    Website(desk, day.fresh, tmp_path / "kept").go_online()
    beats = [(tmp_path / one / "updated.html").read_text("utf-8") for one in ("once", "unpacked", "kept")]
    assert all("Updated on" in one for one in beats)
    assert ["No news from the hall" in one for one in beats] == [False, False, True]
