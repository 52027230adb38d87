"""A club that makes every decision which a restore must keep, and a way to ruin its database."""

from django.contrib.auth.models import User
from django.db import connection

from jarnac_site.storage.backup import write_backup
from jarnac_site.storage.restore import restore
from jarnac_site.storage.upgrade import database_file
from tests.day import Day
from tests.site.rows import every_row
from tournaments.identity.entries import NewPlayer
from tournaments.models import (
    ApiToken,
    Festival,
    Invitation,
    Person,
    Photo,
    Role,
    Staff,
)
from tournaments.photos.services import deciding
from tournaments.services.people import directory, privacy
from tournaments.services.setup import staff, tournaments
from tournaments.services.writing import COMMAND, Actor


class Club:
    """A site with something of each kind that can be decided, backed up before any decision."""

    def __init__(self, folder):
        self.folder, self.day = folder, Day(2, name="Open de Jarnac")
        self.festival = self.day.fresh.festival
        self.day.enter("Odile Marchais", email="odile@example.org")
        self.day.enter("Lucien Fabre", phone="06 11 22 33 44")
        self.game = self.day.open_round()[0]
        self.user = User.objects.create_user("gaston", password="the old password")
        self.give(Role.ORGANISER)
        for name in ("Revoked", "Spared"):
            staff.create_token(Actor(self.user), self.festival, name)
        self.invitation = staff.invite(COMMAND, self.festival, Role.REFEREE)
        self.photo = self.add_photo(self.game.id)
        self.backup = self.back_up("before")

    def back_up(self, name):
        write_backup(self.folder / name)
        return self.folder / name

    def restore(self, backup=None):
        return restore(backup or self.backup, overwrite=True).warning

    def give(self, role):
        staff.accept_invitation(self.user, staff.find_invitation(staff.invite(COMMAND, self.festival, role)))

    def add_photo(self, game_id):
        return Photo.objects.create(tournament=self.day.fresh, pairing_id=game_id, state=Photo.State.KEPT).pk

    def on_person(self, service, name, *arguments):
        return service(COMMAND, self.festival, Person.objects.get(name=name).pk, *arguments)

    def set_role(self, role):
        staff.set_role(COMMAND, self.festival, self.user.pk, role)

    def set_listed(self, listed):
        tournaments.change_festival(COMMAND, self.festival, name=self.festival.name, listed=listed)

    def set_password(self, password):
        self.user.set_password(password)
        self.user.save()

    def set_active(self, is_active):
        self.user.is_active = is_active
        self.user.save()

    def decide_everything(self):
        self.day.do(deciding.delete_photo, self.photo)
        self.on_person(privacy.anonymise, "Odile Marchais")
        self.on_person(directory.set_unlisted, "A", True)
        self.on_person(directory.edit_person, "Lucien Fabre", NewPlayer("Lucien Fabre"))
        staff.revoke_token(COMMAND, self.festival, ApiToken.objects.get(name="Revoked").pk)
        staff.cancel_invitation(COMMAND, self.festival, staff.find_invitation(self.invitation).pk)
        self.set_role(Role.SCOREKEEPER)
        self.set_listed(False)
        self.set_password("the new password")

    def assert_all_is_decided(self, told):
        stored = str(every_row()).lower()
        assert [word for word in ("odile", "marchais", "06 11") if word in stored] == []
        assert [one.name for one in Person.objects.filter(is_unlisted=True)] == ["A"]
        assert [one.name for one in ApiToken.objects.all()] == ["Spared"]
        assert (Invitation.objects.count(), Photo.objects.count()) == (0, 0)
        assert (Staff.objects.get().role, Festival.objects.get().listed) == (Role.SCOREKEEPER, False)
        assert not User.objects.get(username="gaston").check_password("the old password")
        for sentence in (
            f"Anonymised: {Person.objects.get(is_anonymous=True).name}.",
            "public pages: A.",
            "Private details erased: Lucien Fabre.",
            "API tokens revoked: 1.",
            "Invitations cancelled or already used: 1.",
            "Photos deleted: 1.",
            "Roles removed or lowered: gaston (Open de Jarnac).",
            "Taken off the home page: Open de Jarnac.",
        ):
            assert sentence in told


def garble_the_database():
    connection.close()
    database_file().write_bytes(b"broken" * 1000)
