"""Volunteers join by a code, get back in by another, and are removed at once."""

import logging
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from jarnac_site.storage.backup import write_backup
from jarnac_site.storage.restore import restore
from tests.day import Day, refused
from tests.pages.desk import alerts, words
from tournaments.models import Invitation, LogEntry, Role, Staff
from tournaments.services.setup import staff, volunteers
from tournaments.services.writing import COMMAND, Actor

pytestmark = pytest.mark.django_db
STAFF = "/desk/f/open/staff/"


@pytest.fixture
def day():
    return Day(4)


def phone():
    return Client(headers={"Accept-Language": "en"})


def scanned(page):
    address = urlsplit(page.context["code"])
    return f"{address.path}?{address.query}"


def code(organiser, role=Role.SCOREKEEPER):
    return scanned(organiser.post(f"{STAFF}code/", {"role": role}))


def joined(organiser, name="Odile Marchais"):
    own = phone()
    assert own.post(code(organiser), {"name": name}).url == "/desk/t/open/"
    return own, User.objects.latest("pk")


def is_in(client):
    return client.get("/desk/t/open/players/").status_code == 200


def test_a_volunteer_gives_a_name_and_the_log_shows_it_beside_their_work(day, organiser):
    day.open_round()
    own, user = joined(organiser)
    own.post("/desk/t/open/rounds/1/totals/", {"table": 1, "first_score": 312, "second_score": 287})
    assert organiser.get("/desk/t/open/log/").context["lines"][0][1] == "Odile Marchais"
    assert (user.has_usable_password(), own.get(STAFF).status_code) == (False, 403)


def test_a_code_is_not_spent_by_looking_and_works_once_for_ten_minutes(day, organiser):
    path = code(organiser)
    assert [send(path).status_code for send in (phone().head, phone().get, phone().get)] == [200] * 3
    assert alerts(phone().post(path, {"name": " "}))
    assert alerts(phone().post(path, {"name": "ﷺ" * 50}))
    assert phone().post(path, {"name": "Odile"}).status_code == 302
    assert "Ask the desk for a new one" in phone().post(path, {"name": "Paul"}).text
    path = code(organiser)
    assert Invitation.objects.get().expires_at <= timezone.now() + timedelta(minutes=10)
    Invitation.objects.update(expires_at=timezone.now())
    assert phone().post(path, {"name": "Paul"}).status_code == 404


def test_no_log_holds_a_code(day, organiser, caplog):
    caplog.set_level(logging.INFO)
    path = code(organiser)
    for _ in range(2):
        phone().post(path, {"name": "Odile"})
    assert "/join/" in caplog.text
    assert path.split("/")[2] not in caplog.text + str(list(LogEntry.objects.values()))


def test_a_volunteer_never_becomes_an_organiser_nor_joins_another_festival(day, organiser):
    own, user = joined(organiser)
    festival, elsewhere = day.fresh.festival, Day(slug="elsewhere").fresh.festival
    with refused("invalid", "cannot be an organiser"):
        volunteers.new_code(COMMAND, festival, Role.ORGANISER)
    with refused("invalid", "cannot be an organiser"):
        staff.set_role(COMMAND, festival, user.pk, Role.ORGANISER)
    assert alerts(own.post(f"/join/{staff.invite(COMMAND, festival, Role.ORGANISER)}/", {"go": 1}))
    own.post(volunteers.new_code(COMMAND, elsewhere, Role.REFEREE), {"name": "odile marchais"})
    assert sorted(Staff.objects.values_list("user__username", "festival__slug", "role")) == [
        ("Odile Marchais", "open", Role.SCOREKEEPER),
        ("odile marchais 2", "elsewhere", Role.REFEREE),
    ]


def test_a_newcomers_code_does_not_open_a_colleagues_account(day, organiser):
    joined(organiser)
    other = phone()
    assert "already on the staff" in alerts(other.post(code(organiser), {"name": "ODILE MARCHAIS"}))[0]
    assert (is_in(other), Invitation.objects.count()) == (False, 1)


def test_a_second_code_lets_a_volunteer_back_in_and_signs_out_the_lost_phone(day, organiser):
    lost, user = joined(organiser)
    path, new = scanned(organiser.post(f"{STAFF}{user.pk}/code/")), phone()
    assert "Sign in (Odile Marchais)" in words(new.get(path).text)
    assert (is_in(lost), is_in(new)) == (True, False)
    new.post(path)
    assert (is_in(lost), is_in(new), phone().post(path).status_code) == (False, True, 404)
    new.post("/desk/account/password/", dict.fromkeys(("new_password1", "new_password2"), "sept-lettres"))
    assert not User.objects.get(pk=user.pk).has_usable_password()


def test_an_organiser_gets_no_code_for_an_account_that_is_not_their_volunteers(day, organiser):
    user, elsewhere = joined(organiser)[1], Day(slug="elsewhere").fresh.festival
    referee = User.objects.create_user("referee")
    Staff.objects.create(festival=elsewhere, user=referee, role=Role.REFEREE)
    for other in (user, referee):
        with refused("not-found"):
            volunteers.let_back_in(COMMAND, elsewhere, other.pk)


def test_one_click_ends_a_volunteers_session_token_and_way_back(day, organiser):
    own, user = joined(organiser)
    token = staff.create_token(Actor(user), day.fresh.festival, "Script")
    path = scanned(organiser.post(f"{STAFF}{user.pk}/code/"))
    organiser.post(f"{STAFF}{user.pk}/dismiss/")
    assert own.get("/desk/").url.startswith("/signin/")
    queue = phone().get("/api/v1/tournaments/open/queue/", headers={"Authorization": f"Bearer {token}"})
    assert (queue.status_code, phone().post(path).status_code) == (401, 404)


@pytest.mark.django_db(transaction=True)
def test_a_restore_brings_back_neither_a_removed_volunteer_nor_a_spent_code(
    day, organiser, settings, tmp_path
):
    settings.DATA_DIR = tmp_path
    gone, kept, path = joined(organiser)[1], joined(organiser, "Paul")[1], code(organiser)
    write_backup(backup := tmp_path / "before.sqlite3")
    phone().post(path, {"name": "Zoé"})
    organiser.post(f"{STAFF}{gone.pk}/dismiss/")
    restore(backup, overwrite=True)
    assert [post.user for post in Staff.objects.all()] == [kept]
    assert (User.objects.get(pk=gone.pk).is_active, phone().get(path).status_code) == (False, 404)
    assert volunteers.let_back_in(COMMAND, day.fresh.festival, kept.pk) == kept


def test_a_volunteer_who_scans_a_spent_code_again_is_led_to_the_desk(day, organiser):
    own, first = phone(), code(organiser)
    own.post(first, {"name": "Odile"})
    own.post(second := scanned(organiser.post(f"{STAFF}{User.objects.latest('pk').pk}/code/")))
    for path in (first, second):
        page = own.get(path, follow=True)
        assert (page.status_code, page.redirect_chain[0][0]) == (200, "/desk/t/open/")
        assert "still signed in as Odile" in words(page.text)
