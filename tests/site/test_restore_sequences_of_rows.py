"""Sequences of restores with the rows that come and go: tokens, invitations, photos and sign-ups."""

import random

import pytest
from django.contrib.auth.models import User
from django.db import connection

from jarnac_site.storage import decisions
from tests.day import Day
from tests.site.deciding_club import Club, garble_the_database
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import ApiToken, Application, Invitation, Photo, Role
from tournaments.photos.services import deciding
from tournaments.services.entrants import applications
from tournaments.services.setup import entry_settings, staff
from tournaments.services.writing import COMMAND, Actor

pytestmark = pytest.mark.django_db(transaction=True)


def rows(kind):
    """The rows of a kind, the oldest first, each by something that no other row ever has."""
    if kind == "photo":
        return {str(one.created_at): one.pk for one in Photo.objects.order_by("pk")}
    waiting = Application.objects.filter(status__in=Application.OPEN)
    found = {"token": ApiToken.objects, "invitation": Invitation.objects, "sign-up": waiting}[kind]
    return dict(found.order_by("pk").values_list("digest", "pk"))


KINDS = ("token", "invitation", "photo", "sign-up")


class Play:
    """After a restore, the site has the backup's rows, less those that were ever ended."""

    def __init__(self, folder):
        self.club, self.ended, self.backups, self.steps, self.links = Club(folder), set(), [], [], {}
        self.later = Day(slug="later", festival=self.club.festival)
        self.later.do(entry_settings.change_entry_settings, sign_up="players")
        self.password, self.lost = User.objects.get().password, set()
        self.play("back_up")

    def play(self, step):
        self.steps.append(step)
        action, *arguments = step.split()
        getattr(self, action)(*arguments)

    def add(self, kind):
        club, name = self.club, f"Number {len(self.steps)}"
        if kind == "token":
            staff.create_token(Actor(club.user), club.festival, name)
        elif kind == "invitation":
            staff.invite(COMMAND, club.festival, Role.REFEREE)
        elif kind == "photo":
            club.add_photo(club.game.id)
        else:
            link = applications.sign_up(self.later.fresh, NewEntrant((NewPlayer(name),)), name)
            self.links[staff.digest(link)] = link

    def end(self, kind, place="0"):
        for key, pk in [*rows(kind).items()][int(place) :][:1]:
            self.ended.add(key)
            if kind == "photo":
                self.club.day.do(deciding.delete_photo, pk)
            elif kind == "sign-up":
                applications.cancel_by_link(self.later.fresh, self.links[key])
            else:
                end = staff.revoke_token if kind == "token" else staff.cancel_invitation
                end(COMMAND, self.club.festival, pk)

    def change_password(self):
        user = User.objects.get()
        user.set_password(f"password {len(self.steps)}")
        user.save()
        self.password = user.password

    def restart(self):
        decisions.salvage()

    def back_up(self):
        path = self.club.back_up(f"step {len(self.steps)}")
        self.backups.append((path, {kind: rows(kind) for kind in KINDS}))

    def restore(self, number, damaged=""):
        path, held = self.backups[int(number) % len(self.backups)]
        before = {kind: rows(kind) for kind in KINDS}
        if damaged and connection.vendor == "sqlite":
            garble_the_database()
        self.club.restore(path)
        story, user = ", ".join(self.steps[1:]), User.objects.get()
        for kind in KINDS:
            left, expected = rows(kind).keys(), held[kind].keys() - self.ended
            # A way in that was lost to an earlier restore may be taken for a revoked one.
            in_doubt = self.lost if kind in ("token", "invitation") else set()
            assert expected - in_doubt <= left <= expected, f"{kind} after {story}"
            self.lost |= before[kind].keys() - left
        was_damaged = any("damaged" in step for step in self.steps)
        assert user.password == self.password or (was_damaged and not user.has_usable_password()), story


@pytest.fixture
def play(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return Play(tmp_path).play


@pytest.mark.parametrize("kind", ["photo", "sign-up"])
def test_ending_one_row_spares_another_that_only_a_later_backup_holds(play, kind):
    for step in f"add {kind}, back_up, add {kind}, back_up, restore 1, end {kind}, restore 2".split(", "):
        play(step)


@pytest.mark.parametrize("seed", range(3))
def test_a_restore_takes_away_what_was_ended_and_nothing_else(play, seed):
    chance = random.Random(seed)
    for _step in range(40):
        kind, number = chance.choice(KINDS), chance.randrange(-3, 3)
        steps = {
            f"add {kind}": 12,
            f"end {kind} {chance.choice([0, -1])}": 8,
            "change_password": 2,
            "restart": 1,
            "back_up": 6,
            f"restore {number}": 5,
            f"restore {number} damaged": 2,
        }
        play(*chance.choices([*steps], [*steps.values()]))
