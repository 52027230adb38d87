"""Parting two people who were merged by mistake gives each their own name and all their entries."""

import pytest

from tests.day import Day
from tests.tournament_file.laptops import person
from tournaments.identity.entries import Takes
from tournaments.models import Member
from tournaments.services.people import directory, parting
from tournaments.services.writing import COMMAND

pytestmark = pytest.mark.django_db


def entries():
    return [
        *Member.objects.order_by("pk").values_list("person", "person__name", "person__phone", "merged_from")
    ]


@pytest.mark.parametrize("pressed", ["open", "other"])
@pytest.mark.parametrize("second_entry", ["a slip", "a remembered spelling", "a merged double"])
def test_someone_who_came_under_two_names_leaves_with_both_entries(second_entry, pressed):
    day, second, other = Day(), Day(slug="second"), Day(slug="other")
    festival = day.fresh.festival
    odile = person(day, day.enter("Odile Marchais", licence="7100231", phone="06 11 11 11 11"))
    if second_entry == "a slip":
        second.enter("Odile Marchai", licence="7100231")
    elif second_entry == "a remembered spelling":
        second.enter("Odile Vasseur", person_id=odile, takes=Takes.NOTHING)
    else:
        directory.merge_people(COMMAND, festival, odile, person(second, second.enter("Odile Vasseur")))
    odette = person(other, other.enter("Odette Marchais", phone="06 22 22 22 22"))
    before = entries()
    directory.merge_people(COMMAND, festival, odette, odile)
    parting.part_person(COMMAND, festival, odette, Member.objects.get(entrant__tournament__slug=pressed).pk)
    assert entries() == before
