"""Festivals that share people and a season, written to at the same moment. CI runs this on PostgreSQL too."""

from functools import partial

import pytest

from seasons.models import Season
from seasons.services import events, seasons
from tests.day import Day, at_once
from tournaments.errors import Refusal
from tournaments.models import Festival, Member, Person, Tournament
from tournaments.services.people import directory, privacy
from tournaments.services.setup import copies, tournaments
from tournaments.services.writing import COMMAND
from tournaments.transfer.imports.tournament_files import add_tournament, read_tournament_file
from tournaments.transfer.tournament_file.writing import file_of

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def days():
    """Three festivals of the same twelve people, in one season."""
    first = Day(12)
    festival = first.fresh.festival
    made = [copies.copy_festival(COMMAND, festival, name, with_players=True) for name in ("Spring", "Autumn")]
    days = [first, *(Day.of(one.tournaments.get()) for one in made)]
    season = events.start_season(COMMAND, first.fresh, "Tour")
    for day in days[1:]:
        events.join(COMMAND, season, day.fresh)
    assert Person.objects.count() == 12
    return days


def all_at_once(*writes):
    assert [one.code for one in at_once(*writes) if isinstance(one, Refusal)] == []


def test_each_festival_may_anonymise_someone_whom_the_others_know(days):
    people = list(Person.objects.values_list("pk", flat=True))
    for _turn in range(4):
        all_at_once(*(partial(privacy.anonymise, COMMAND, day.fresh.festival, people.pop()) for day in days))
    assert Person.objects.filter(is_anonymous=True).count() == 12


def test_a_season_a_merge_and_a_result_wait_for_each_other(days):
    home, spring, autumn = days
    people = list(Person.objects.values_list("pk", flat=True))
    for turn, game in enumerate(autumn.open_round()):
        home.enter(f"Newcomer {'abcdef'[turn] * 5}")
        spring.enter(f"Visitor {'uvwxyz'[turn] * 5}")
        kept, double = Member.objects.order_by("-pk").values_list("person", flat=True)[:2]
        all_at_once(
            partial(seasons.change_season, COMMAND, Season.objects.get(), name=f"Tour {turn}"),
            partial(directory.merge_people, COMMAND, spring.fresh.festival, kept, double),
            partial(directory.set_unlisted, COMMAND, autumn.fresh.festival, people[turn], True),
            partial(autumn.score, game, 300, 200),
        )
    assert (Season.objects.get().name, autumn.state.missing) == ("Tour 5", [])
    assert (
        Person.objects.exclude(merged_into=None).count()
        == Person.objects.filter(is_unlisted=True).count()
        == 6
    )


def test_festivals_made_at_once_under_one_name_each_get_an_address(days):
    copy = partial(copies.copy_festival, COMMAND, days[0].fresh.festival, "Next", with_players=True)
    create = partial(tournaments.create_tournament, COMMAND, name="Next")
    all_at_once(copy, copy, create, create)
    for model in (Festival, Tournament):
        slugs = model.objects.filter(name="Next").values_list("slug", flat=True)
        assert sorted(slugs) == ["next", "next-2", "next-3", "next-4"]


def test_a_file_added_from_two_desks_makes_one_tournament(days):
    gone = days[2].fresh
    organisation, data = gone.festival.organisation, file_of(gone)
    tournaments.delete_tournament(COMMAND, gone)
    files = [read_tournament_file(data) for _desk in range(2)]
    all_at_once(*(partial(add_tournament, COMMAND, file, organisation=organisation) for file in files))
    assert Tournament.objects.filter(name=gone.name).count() == 1
