"""The log's lines about an entry go with it when its person is parted in two."""

import pytest

from tests.day import Day
from tests.pages.desk import words
from tests.tournament_file.laptops import add, person, saved
from tournaments.models import Member
from tournaments.services.entrants import editing, moving
from tournaments.services.people import directory, parting, privacy
from tournaments.services.writing import COMMAND

pytestmark = pytest.mark.django_db
NAME = "Odile Marchais"


@pytest.fixture
def day():
    day = Day()
    day.enter(NAME)
    return day


def log_of(desk, day):
    return words(desk.client.get(f"/desk/t/{day.fresh.slug}/log/").text)


def part(day):
    member = Member.objects.get(entrant__tournament=day.fresh)
    parting.part_person(COMMAND, day.fresh.festival, member.person_id, member.pk)


def anonymise(day):
    privacy.anonymise(COMMAND, day.fresh.festival, person(day, 1))


@pytest.mark.parametrize("who_is_erased", ["the leaver", "the other"])
def test_only_the_log_of_the_namesake_who_is_anonymised_loses_the_name(day, desk, who_is_erased):
    (later := Day(slug="later")).enter(NAME)
    later.do(editing.edit_details, 1, fixed_table=3)
    part(later)
    erased, spared = (later, day) if who_is_erased == "the leaver" else (day, later)
    anonymise(erased)
    assert "Entered: Anonymous" in log_of(desk, erased)
    assert f"Entered: {NAME}" in log_of(desk, spared)
    assert f"Entered: {NAME}" not in log_of(desk, erased)
    assert f"{NAME}:" not in log_of(desk, erased)


def test_a_file_from_before_the_parting_does_not_bring_the_name_back(day, desk):
    (later := Day(slug="later")).enter(NAME)
    file = saved(later)
    part(later)
    anonymise(later)
    add(file, overwrite=True)
    assert NAME not in log_of(desk, later) + saved(later).decode()


def test_the_division_that_the_entry_had_left_follows_too(day, desk):
    (first := Day(slug="first")).enter(NAME)
    second = Day(slug="second", festival=first.fresh.festival)
    first.do(moving.move_entrant, 1, second.fresh)
    part(second)
    anonymise(second)
    assert NAME not in log_of(desk, first) + log_of(desk, second)


def test_what_was_logged_during_a_wrong_merge_goes_back_with_the_entry(day, desk):
    (later := Day(slug="later")).enter("Marie Martin")
    directory.merge_people(COMMAND, day.fresh.festival, person(day, 1), person(later, 1))
    later.do(editing.edit_details, 1, fixed_table=3)
    part(later)
    assert "Marie Martin:" in log_of(desk, later)
    assert f"{NAME}:" not in log_of(desk, later)
