"""Random sequences of decisions, merges, backups and restores, against a plain model of what must hold."""

import random
from collections import namedtuple

import pytest
from django.contrib.auth.models import User
from django.db import connection

from jarnac_site.storage import decisions
from tests.day import Day
from tests.site.deciding_club import Club, garble_the_database
from tests.site.rows import every_row
from tournaments.identity.entries import NewPlayer
from tournaments.models import Festival, Member, Person, Role, Staff
from tournaments.services.people import directory, parting, privacy
from tournaments.services.writing import COMMAND

pytestmark = pytest.mark.django_db(transaction=True)
Backup = namedtuple("Backup", "path step rows people site")


class Play:
    """The model is `standing`: the step at which each decision that was not taken back was made."""

    def __init__(self, folder):
        self.club, self.standing, self.backups, self.steps = Club(folder), {}, [], []
        Day(slug="later", festival=self.club.festival).enter("Denis Double", phone="07 00 00 00 01")
        self.ids = {name: Person.objects.get(given_name=name).pk for name in ("Lucien", "Denis", "Odile")}
        self.entries = {pk: Member.objects.get(person=pk).pk for pk in self.ids.values()}
        self.play("back_up")

    def play(self, step):
        self.steps.append(step)
        action, *arguments = step.split()
        getattr(self, action)(*arguments)

    def person(self, name):
        person = Person.objects.get(pk=self.ids[name])
        return person.merged_into or person

    def decide(self, subjects, field, holds):
        for subject in subjects:
            self.standing.pop((subject, field), None)
            if holds:
                self.standing[subject, field] = len(self.steps)

    def selves(self, person):
        return [person.pk, *person.doubles.values_list("pk", flat=True)]

    def set_phone(self, name, phone):
        person = self.person(name)
        directory.edit_person(COMMAND, self.club.festival, person.pk, NewPlayer(person.name, phone=phone))
        if bool(phone) != bool(person.phone):
            self.decide(self.selves(person), "phone", not phone)

    def erase(self, name):
        self.set_phone(name, "")

    def type(self, name):
        self.set_phone(name, f"06 00 00 01 {len(self.steps):02}")

    def list_or_unlist(self, name):
        person = self.person(name)
        directory.set_unlisted(COMMAND, self.club.festival, person.pk, not person.is_unlisted)
        self.decide(self.selves(person), "is_unlisted", not person.is_unlisted)

    def merge_or_part(self, name):
        kept, other = self.person(name), self.person("Denis" if name == "Lucien" else "Lucien")
        before = {name: self.person(name).is_unlisted for name in self.ids}
        if kept == other:
            entry = self.entries[kept.doubles.get().pk]
            parting.part_person(COMMAND, self.club.festival, kept.pk, entry)
        else:
            directory.merge_people(COMMAND, self.club.festival, kept.pk, other.pk)
        for one, was_unlisted in before.items():
            if self.person(one).is_unlisted != was_unlisted:
                self.decide([self.ids[one]], "is_unlisted", not was_unlisted)

    def anonymise(self):
        if not self.person("Odile").is_anonymous:
            privacy.anonymise(COMMAND, self.club.festival, self.ids["Odile"])
            self.decide([self.ids["Odile"]], "is_anonymous", True)

    def switch(self, field):
        holds = not site()[field]
        if field == "dismissed":
            self.club.set_role(None) if holds else self.club.give(Role.ORGANISER)
        else:
            (self.club.set_active if field == "closed" else self.club.set_listed)(not holds)
        self.decide(["site"], field, holds)

    def restart(self):
        decisions.salvage()

    def back_up(self):
        path = self.club.back_up(f"step {len(self.steps)}")
        self.backups.append(Backup(path, len(self.steps), every_row(), people(), site()))

    def restore(self, number, damaged=""):
        backup = self.backups[int(number) % len(self.backups)]
        if damaged and connection.vendor == "sqlite":
            garble_the_database()
        self.club.restore(backup.path)
        later = {key for key, step in self.standing.items() if step > backup.step}
        story = ", ".join(self.steps[1:])
        assert site() == {field: was or ("site", field) in later for field, was in backup.site.items()}, story
        for pk, now in people().items():
            self.check_person(backup, later, pk, now, story)
        if not later and not any("dismissed" in step for step in self.steps[backup.step :]):
            assert every_row() == backup.rows, story

    def check_person(self, backup, later, pk, now, story):
        was = backup.people[pk]
        if (pk, "is_anonymous") in later or was["is_anonymous"]:
            assert now["is_anonymous"], story
            return
        doubles = [one for one, row in backup.people.items() if row["merged_into"] == pk]
        erased = {backup.people[one]["phone"] for one in (pk, *doubles) if (one, "phone") in later}
        is_parted = any(not people()[one]["merged_into"] for one in doubles)
        if not is_parted:
            assert now["phone"] == ("" if was["phone"] in erased else was["phone"]), story
        assert now["phone"] not in erased - {""}, story
        unlisted = [one for one in (pk, *doubles) if (one, "is_unlisted") in later]
        if not now["merged_into"] and not is_parted:
            assert now["is_unlisted"] == (was["is_unlisted"] or bool(unlisted)), story


def people():
    fields = ("pk", "phone", "is_unlisted", "is_anonymous", "merged_into")
    return {row["pk"]: row for row in Person.objects.values(*fields)}


def site():
    return {
        "closed": not User.objects.get().is_active,
        "hidden": not Festival.objects.get().listed,
        "dismissed": not Staff.objects.exists(),
    }


@pytest.fixture
def play(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    return Play(tmp_path).play


@pytest.mark.parametrize(
    "story",
    [
        "erase Denis, back_up, restore 0, type Denis, back_up, restore 1, restore 2",
        "erase Denis, restore 0, merge_or_part Lucien, back_up, restore 1 damaged",
        "erase Denis, merge_or_part Lucien, restore 0",
        "erase Denis, merge_or_part Denis, restore 0 damaged",
        "merge_or_part Lucien, back_up, restore 0, erase Denis, restore 1",
        "merge_or_part Lucien, erase Lucien, merge_or_part Lucien, type Lucien, restore 0",
        "list_or_unlist Denis, back_up, merge_or_part Lucien, restore 1",
        "list_or_unlist Denis, merge_or_part Denis, restore 0 damaged",
        "list_or_unlist Denis, merge_or_part Lucien, merge_or_part Lucien, restore 0",
        "merge_or_part Lucien, back_up, merge_or_part Lucien, erase Lucien, list_or_unlist Lucien, "
        "merge_or_part Denis, restore 1",
        "merge_or_part Lucien, list_or_unlist Lucien, back_up, list_or_unlist Lucien, back_up, restore 1, "
        "merge_or_part Lucien, restore 2",
        "switch closed, back_up, restore 0, switch closed, back_up, restore 1, restore 2",
        "switch hidden, back_up, restore 0, switch hidden, back_up, restore 1, restore 2",
    ],
)
def test_a_restore_obeys_the_later_decisions_and_no_others(play, story):
    for step in story.split(", "):
        play(step)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.long
def test_so_it_does_after_any_steps(play, seed):
    chance = random.Random(seed)
    for _step in range(40):
        name, number = chance.choice(["Lucien", "Denis"]), chance.randrange(-3, 3)
        steps = {
            f"erase {name}": 6,
            f"type {name}": 4,
            f"list_or_unlist {name}": 4,
            f"merge_or_part {name}": 5,
            f"switch {chance.choice(['closed', 'hidden', 'dismissed'])}": 4,
            "anonymise": 1,
            "restart": 1,
            "back_up": 7,
            f"restore {number}": 5,
            f"restore {number} damaged": 2,
        }
        play(*chance.choices([*steps], [*steps.values()]))
