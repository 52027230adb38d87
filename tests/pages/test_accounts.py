import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from jarnac_site import accounts
from jarnac_site.forms import AccountForm
from tests.day import Day, command
from tournaments.models import Role, SignInLink, Staff
from tournaments.services.setup import copies, staff
from tournaments.services.writing import Actor

pytestmark = pytest.mark.django_db
PASSWORD = "huit lignes de neuf"


def account(name):
    return {"username": name, "password1": PASSWORD, "password2": PASSWORD}


def shown_secret(reply):
    return re.search(r'readonly\s+value="(.*?)"', reply.text)[1]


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
    link = shown_secret(organiser.post("/desk/f/open/staff/invite/", {"role": Role.ORGANISER}))
    invited = Client()
    invited.post(link, account("paul"))
    assert Staff.objects.get(user__username="paul").role == Role.ORGANISER
    assert Client().post(link, account("again")).status_code == 404
    owner, paul = User.objects.order_by("id")
    assert invited.post(f"/desk/account/link/{owner.pk}/").status_code == 403
    forgetful = Client()
    forgetful.get(shown_secret(organiser.post(f"/desk/account/link/{paul.pk}/")))
    forgetful.post(
        "/desk/account/password/",
        {"new_password1": "un autre mot", "new_password2": "un autre mot"},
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
    token = shown_secret(organiser.post("/desk/f/open/tokens/create/", {"name": "Script"}))
    headers = {"Authorization": f"Bearer {token}"}
    assert Client().get("/api/v1/tournaments/open/queue/", headers=headers).status_code == 200
    organiser.post(f"/desk/f/open/tokens/{day.tournament.festival.tokens.get().pk}/revoke/")
    assert (
        Client().get("/api/v1/tournaments/open/queue/", headers=headers).json()["code"]
        == "authentication-failed"
    )


def test_an_organiser_changes_a_role_dismisses_and_cancels_an_invitation(organiser):
    festival, paul = Day().tournament.festival, User.objects.create_user("paul")
    festival.staff.create(user=paul, role=Role.SCOREKEEPER)
    staff.create_token(Actor(paul), festival, "Script")
    organiser.post(f"/desk/f/open/staff/{paul.pk}/role/", {"role": Role.REFEREE})
    assert festival.staff.get().role == Role.REFEREE
    organiser.post(f"/desk/f/open/staff/{paul.pk}/dismiss/")
    assert (festival.staff.count(), festival.tokens.count()) == (0, 0)
    link = shown_secret(organiser.post("/desk/f/open/staff/invite/", {"role": Role.REFEREE}))
    organiser.post(f"/desk/f/open/staff/invitations/{festival.invitations.get().pk}/cancel/")
    assert Client().get(link).status_code == 404


@pytest.mark.parametrize(
    ("method", "preview"),
    [
        ("head", {}),
        ("get", {"REMOTE_ADDR": "192.0.2.9"}),
        ("get", {"HTTP_USER_AGENT": "WhatsApp/2.23"}),
        ("get", {"HTTP_SEC_PURPOSE": "prefetch"}),
    ],
)
def test_a_links_preview_neither_signs_in_nor_uses_it_up(client, django_user_model, method, preview):
    link = accounts.new_link(django_user_model.objects.create_superuser("owner"))
    assert getattr(client, method)(link, **preview).status_code == 200
    assert client.get("/desk/").status_code == 302
    assert client.post(link, **preview).url == "/desk/"
    assert client.get("/desk/").status_code == 200
    assert client.post(link).status_code == 404


@pytest.mark.parametrize("role", [None, Role.REFEREE])
def test_a_removed_organiser_keeps_no_invitation_and_no_rehearsal(django_user_model, role):
    day, user = Day(2), django_user_model.objects.create_user("leaver")
    festival = day.fresh.festival
    Staff.objects.create(user=user, festival=festival, role=Role.ORGANISER)
    own, rehearsal = (
        staff.invite(Actor(user), festival, Role.ORGANISER),
        copies.rehearse(Actor(user), day.fresh),
    )
    other = staff.invite(Actor(django_user_model.objects.create_superuser("owner")), festival, Role.REFEREE)
    staff.set_role(day.actor, festival, user.pk, role)
    assert (staff.find_invitation(own), Actor(user).role(rehearsal.festival_id)) == (None, None)
    assert staff.find_invitation(other)


def test_reloading_makes_no_second_invitation_and_removing_asks(desk, django_user_model):
    festival = Day().fresh.festival
    Staff.objects.create(
        user=django_user_model.objects.create_user("helper"), festival=festival, role=Role.REFEREE
    )
    page = desk.client.get("/desk/f/open/staff/")
    for _ in range(2):
        desk.click(page, "Make an invitation link")
    assert (festival.invitations.count(), 'data-ask="Remove this person' in page.text) == (1, True)


def test_an_accented_user_name_is_one_name_in_any_case(client, django_user_model, rf):
    django_user_model.objects.create_user("Élodie", password="huit lignes")
    assert client.post("/signin/", {"username": "élodie", "password": "huit lignes"}).status_code == 302
    twin = {"username": "élodie", "password1": "neuf lettres", "password2": "neuf lettres"}
    assert AccountForm(rf.post("/", twin)).errors.keys() == {"username"}
