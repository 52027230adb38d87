"""A list that is imported again, after a name was erased from someone else's note."""

import pytest

from tests.day import Day
from tournaments.identity.entries import EntryStatus, NewEntrant, NewPlayer
from tournaments.models import Person
from tournaments.services.people import privacy
from tournaments.services.writing import COMMAND
from tournaments.transfer.imports.player_imports import import_players

pytestmark = pytest.mark.django_db


def luc(note, status=EntryStatus.ENTERED):
    return NewEntrant((NewPlayer("Luc Neuf"),), note=note, status=status)


@pytest.mark.parametrize("status", [EntryStatus.ENTERED, EntryStatus.WAITING])
def test_the_name_does_not_come_back(status):
    day, row = Day(), luc("vient avec Odile Marchais", status)
    day.do(import_players, [NewEntrant((NewPlayer("Odile Marchais"),)), row])
    privacy.anonymise(COMMAND, day.fresh.festival, Person.objects.get(surname="Marchais").pk)
    (line,) = day.do(import_players, [row]).lines
    stored = str([*day.fresh.entrants.values(), *day.fresh.applications.values()])
    assert ("vient avec …" in stored, "Marchais" in stored, len(line.unapplied)) == (True, False, 1)


def test_dots_alone_keep_no_note_from_being_corrected():
    day = Day()
    for note in ("à voir…", "vient en train"):
        day.do(import_players, [luc(note)])
    assert day.fresh.entrants.get().note == "vient en train"
