"""A restore gives a removed organiser no way back to the club's people through a joint festival."""

import pytest
from django.contrib.auth.models import User
from django.test import Client

from tests.site.deciding_club import Club
from tournaments.models import Festival, Person, Role
from tournaments.services.setup import copies
from tournaments.services.writing import Actor

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_restore_does_not_give_a_joint_festival_the_clubs_people_again(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    club = Club(tmp_path)
    copies.copy_festival(Actor(club.user), club.festival, "Joint", with_players=True)
    president, treasurer = (User.objects.create_user(name) for name in ("president", "treasurer"))
    for festival in Festival.objects.all():
        festival.staff.create(user=president, role=Role.ORGANISER)
    club.festival.staff.create(user=treasurer, role=Role.ORGANISER)
    backup = club.back_up("with the joint festival")
    (at_the_desk := Client()).force_login(treasurer)
    at_the_desk.post(f"/desk/f/{club.festival.slug}/staff/{club.user.pk}/dismiss/")
    assert Person.objects.filter(name="Lucien Fabre").count() == 2
    club.restore(backup)
    assert not Person.objects.filter(festivals=club.festival).filter(festivals__staff__user=club.user)
