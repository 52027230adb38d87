import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.test import Client
from django.urls import reverse

from tests.built_once import built_once
from tests.day import Day, command
from tests.pages.desk import words
from tests.tournament_file.laptops import another_laptop, opened, saved
from tournaments.models import Role, Staff, Tournament
from tournaments.services.setup import staff
from tournaments.services.writing import Actor

pytestmark = pytest.mark.django_db


@pytest.fixture
@built_once
def data():
    with another_laptop():
        return saved(Day(4).play())


def preview(client, data):
    return client.post(reverse("desk:preview_tournament"), {"file": SimpleUploadedFile("open.jarnac", data)})


def test_the_commands(tmp_path):
    path = tmp_path / "open.jarnac"
    with another_laptop():
        Day(4).play()
        command("export", "open", "--output", path, "--with-contacts")
        with pytest.raises(CommandError, match="Contacts only"):
            command("export", "open", "players", "--with-contacts")
    command("import_tournament", path, "--dry-run")
    assert not Tournament.objects.exists()
    assert command("import_tournament", path) == "open\n"
    day = opened(path.read_bytes()).play()
    for options in ([], ["--dry-run"]):
        with pytest.raises(CommandError, match="--overwrite"):
            command("import_tournament", path, *options)
    command("import_tournament", path, "--overwrite")
    assert len(day.state.rounds) == 1


def test_the_desk_previews_adds_once_and_downloads(desk, data):
    assert "not a tournament’s" in words(preview(desk.client, b"name\nOdile").text)
    page = preview(desk.client, data)
    assert ("New people (4)" in words(page.text), Tournament.objects.count()) == (True, 0)
    assert "New tournament “Open”" in words(desk.click(page, "Add the tournament").text)
    assert "nothing changes" in words(desk.click(page, "Add the tournament").text)
    assert b'"email"' not in desk.open("tournament_file").content
    assert b'"email"' in desk.open("tournament_file", with_contacts="on").content


def test_an_old_preview_asks_again(desk, data):
    day = opened(data)
    page = preview(desk.client, data)
    day.correct(game := day.tables()[0], 111, 222)
    page = desk.click(page, "Carry on")
    assert "111–222 here" in words(page.text)
    assert day.now(game).score == (111, 222)
    desk.click(page, "Replace it with the file")
    assert day.now(game).score != (111, 222)


@pytest.mark.parametrize("role", [None, Role.REFEREE, Role.ORGANISER])
def test_only_an_organiser_adds_a_file_and_a_token_adds_it_to_its_festival(data, role):
    client, headers, festival = Client(), {}, Day(slug="home").fresh.festival
    if role:
        client.force_login(user := User.objects.create_user("someone"))
        Staff.objects.create(user=user, festival=festival, role=role)
        headers = {"Authorization": f"Bearer {staff.create_token(Actor(user), festival, 'test')}"}
    replies = client.get(reverse("desk:add_tournament")), preview(client, data)
    for reply in (*replies, client.post(reverse("desk:save_tournament"))):
        is_refused = reply.status_code == 403 or reply.get("Location", "").startswith("/signin/")
        assert is_refused == (role != Role.ORGANISER)
    statuses = [
        Client().post(reverse("api:add_file"), body, "application/octet-stream", headers=headers).status_code
        for body in (data, data, b"")
    ]
    assert statuses == {None: [401] * 3, Role.REFEREE: [403] * 3, Role.ORGANISER: [201, 200, 400]}[role]
    assert festival.tournaments.count() == 1 + (role == Role.ORGANISER)
