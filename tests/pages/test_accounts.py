import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from tests.day import Day, command
from tournaments.models import Role, SignInLink, Staff

pytestmark = pytest.mark.django_db
PASSWORD = "huit lignes de neuf"


def account(name):
    return {"username": name, "password1": PASSWORD, "password2": PASSWORD}


def shown_secret(reply):
    return re.search(r'readonly value="(.*?)"', reply.text)[1]


def test_the_first_link_creates_the_one_owner(client):
    first, second = command("signin_link").strip(), command("signin_link").strip()
    assert client.post(first, account("odile")).url == "/desk/"
    assert Client().post(second, account("other")).status_code == 404
    assert list(User.objects.values_list("username", "is_superuser")) == [("odile", True)]


def test_a_link_signs_the_owner_in_once_and_for_ten_minutes(client):
    User.objects.create_superuser("odile")
    used, late = command("signin_link").strip(), command("signin_link").strip()
    assert client.get(used, follow=True).context["user"].username == "odile"
    assert Client().get(used).status_code == 404
    assert SignInLink.objects.get().expires_at <= timezone.now() + timedelta(minutes=10)
    SignInLink.objects.update(expires_at=timezone.now())
    assert Client().get(late).status_code == 404


def test_an_invitation_gives_its_role_once_and_only_the_owner_resets_a_password(organiser):
    Day()
    link = shown_secret(organiser.post("/desk/f/open/staff/", {"action": "invite", "role": Role.ORGANISER}))
    invited = Client()
    invited.post(link, account("paul"))
    assert Staff.objects.get(user__username="paul").role == Role.ORGANISER
    assert Client().post(link, account("again")).status_code == 404
    owner, paul = User.objects.order_by("id")
    assert invited.post("/desk/account/", {"action": "link", "user": owner.pk}).status_code == 403
    forgetful = Client()
    forgetful.get(shown_secret(organiser.post("/desk/account/", {"action": "link", "user": paul.pk})))
    forgetful.post(
        "/desk/account/",
        {"action": "password", "new_password1": "un autre mot", "new_password2": "un autre mot"},
    )
    assert Client().login(username="paul", password="un autre mot")


def test_wrong_passwords_hold_back_one_name_and_not_the_hall(client):
    for name in ("odile", "paul"):
        User.objects.create_user(name, password=PASSWORD)
    for _ in range(5):
        client.post("/signin/", {"username": "odile", "password": "wrong"})
    assert client.post("/signin/", {"username": "odile", "password": PASSWORD}).status_code == 429
    assert client.post("/signin/", {"username": "Paul", "password": PASSWORD}).url == "/desk/"


def test_a_revoked_token_stops_working(organiser):
    day = Day()
    token = shown_secret(organiser.post("/desk/f/open/tokens/", {"action": "create", "name": "Script"}))
    headers = {"Authorization": f"Bearer {token}"}
    assert Client().get("/api/v1/tournaments/open/queue/", headers=headers).status_code == 200
    organiser.post(
        "/desk/f/open/tokens/", {"action": "revoke", "token": day.tournament.festival.tokens.get().pk}
    )
    assert (
        Client().get("/api/v1/tournaments/open/queue/", headers=headers).json()["code"]
        == "authentication-failed"
    )
