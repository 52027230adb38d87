"""Partners with near names stay two people when their team is merged or corrected."""

import pytest

from tests.day import Day
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Person
from tournaments.services.entrants import applications, attendance, entering, merging
from tournaments.services.setup import entry_settings
from tournaments.transfer.imports import player_imports

pytestmark = pytest.mark.django_db
PAIRS = [("Michel Durand", "Michèle Durand"), ("Maëlle Roy", "Gaëlle Roy")]


def with_contacts(names):
    return tuple(NewPlayer(name, phone=f"06 00 00 0{n} 0{n}") for n, name in enumerate(names, 1))


def enter(day, players, team_name=""):
    day.do(entering.enter_entrant, NewEntrant(tuple(players), team_name))


def playing():
    people = Person.objects.filter(memberships__isnull=False, merged_into=None)
    return set(people.values_list("name", "phone"))


@pytest.mark.parametrize("names", PAIRS)
@pytest.mark.parametrize("order", [1, -1])
def test_a_team_entered_twice_is_merged_player_by_player(desk, names, order):
    day, players = Day(), with_contacts(names)
    day.do(entry_settings.change_entry_settings, sign_up="pairs")
    enter(day, map(NewPlayer, names))
    applications.sign_up(day.fresh, NewEntrant(players[::order]), "secret")
    desk.agree(desk.post("accept_applicants", ticked=day.tournament.applications.get().pk))
    desk.press("merge", 1, other=2)
    assert playing() == {(one.name, one.phone) for one in players}
    assert all(one.name == one.merged_into.name for one in Person.objects.exclude(merged_into=None))


@pytest.mark.parametrize("names", PAIRS)
def test_a_team_that_withdrew_and_came_again_keeps_both_people(names):
    day, players = Day(), with_contacts(names)
    enter(day, players)
    day.do(attendance.set_withdrawn, 1)
    enter(day, players[::-1])
    day.do(merging.merge, 1, 2)
    assert playing() == {(one.name, one.phone) for one in players}


def test_a_spouse_in_the_other_team_is_not_taken_for_a_double():
    day = Day()
    enter(day, map(NewPlayer, ("Michel Durand", "Luc Blanc")))
    day.do(attendance.set_withdrawn, 1)
    enter(day, with_contacts(("Michèle Durand", "Luc Blanc")))
    day.do(merging.merge, 1, 2)
    assert Person.objects.get(name="Michèle Durand").merged_into is None
    assert not Person.objects.get(name="Michel Durand").phone


@pytest.mark.parametrize("names", PAIRS)
def test_a_waiting_twin_keeps_her_own_contact_when_a_list_replaces_the_other(names):
    day, players = Day(2), with_contacts(names)
    day.do(entry_settings.change_entry_settings, capacity=2)
    day.do(applications.enter_or_queue, NewEntrant(players, "Les As"))
    row = NewEntrant((NewPlayer(names[1]), NewPlayer("Luc Blanc")), "Les As", row=1)
    day.do(player_imports.import_players, [row], is_previewed=True)
    waiting = day.tournament.applications.get().details["players"]
    assert {one["name"]: one.get("phone", "") for one in waiting} == {
        names[1]: players[1].phone,
        "Luc Blanc": "",
    }
