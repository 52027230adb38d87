"""A text to check stays listed wherever it is copied, and erasing its words spares longer ones."""

import pytest

from tests.day import Day
from tests.site.rows import every_row
from tests.tournament_file.laptops import add, another_laptop, opened, person, saved
from tournaments.identity.entries import NewEntrant, NewPlayer, Takes
from tournaments.models import Leftover, Member
from tournaments.selectors.people.leftovers import shown
from tournaments.services.entrants import editing, entering
from tournaments.services.hall import notices
from tournaments.services.people import erasing_texts, parting, privacy
from tournaments.services.setup import copies
from tournaments.services.writing import COMMAND

pytestmark = pytest.mark.django_db
TEXT = "Cognac Marchais"


@pytest.fixture
def day():
    day = Day()
    day.enter("Odile Marchais")
    day.enter("Paul Roux")
    return day


def anonymise(day, number=1):
    privacy.anonymise(COMMAND, day.fresh.festival, person(day, number))


def erase_the_listed():
    listed = shown(Leftover.objects.all())
    for one in listed:
        erasing_texts.settle_leftover(COMMAND, one.festival, one.id, erases=True)
    return [one.text for one in listed]


def assert_is_listed_then_erased(times=1):
    assert erase_the_listed() == [TEXT] * times
    assert "marchais" not in str(every_row()).lower()


def test_the_line_that_logs_the_removal_of_an_announcement_is_erased_with_it(day):
    announcement = day.do(notices.announce, TEXT)
    anonymise(day)
    day.do(notices.take_down, announcement.pk)
    assert_is_listed_then_erased()


def test_the_former_text_that_a_correction_leaves_in_the_log_is_listed():
    (day := Day(venue=TEXT)).enter("Odile Marchais")
    anonymise(day)
    day.change(venue="Cognac")
    assert_is_listed_then_erased()


@pytest.mark.parametrize("has_the_name", [False, True])
def test_a_text_stays_listed_once_when_a_file_writes_it_again(day, has_the_name):
    day.fresh.prizes.filter(place=1).update(reward=TEXT)
    if not has_the_name:
        anonymise(day)
    file = saved(day)
    with another_laptop():
        file = saved(opened(file).play())
    anonymise(day)
    add(file, overwrite=True)
    assert_is_listed_then_erased()


def test_a_text_is_listed_in_a_copy_and_in_a_rehearsal(day):
    day.fresh.prizes.filter(place=1).update(reward=TEXT)
    day.do(notices.announce, "Not copied: Marchais")
    anonymise(day)
    copies.copy_festival(COMMAND, day.fresh.festival, "Next", with_players=False)
    day.do(copies.rehearse)
    assert Leftover.objects.count() == 4
    assert erase_the_listed().count(TEXT) == 3
    assert "marchais" not in str(every_row()).lower()


def test_a_teams_note_is_erased_without_the_same_note_of_another_entrant(day):
    team = day.do(entering.enter_entrant, NewEntrant((NewPlayer("Anne Roy"), NewPlayer("Luc Blanc")))).number
    for number in (1, team):
        day.do(editing.edit_details, number, note="Vegetarian")
    anonymise(day, team)
    assert erase_the_listed() == ["Vegetarian"]
    assert day.fresh.entrants.get(number=1).note == "Vegetarian"


def test_a_longer_name_that_starts_with_the_marked_word_is_spared():
    (day := Day()).enter("Jean Martin")
    day.do(notices.announce, "Martine offre le cognac Martin")
    anonymise(day)
    erase_the_listed()
    assert day.state.announcements[0].text == "Martine offre le cognac …"


def test_anothers_whole_name_is_spared_beside_the_same_word_in_doubt(day):
    day.enter("Luc Marchais")
    day.do(notices.announce, "Cognac Marchais offert par Luc Marchais")
    anonymise(day)
    assert [piece for piece, is_marked in shown(Leftover.objects.all())[0].pieces if is_marked] == [
        "Marchais"
    ]
    erase_the_listed()
    assert day.state.announcements[0].text == "Cognac … offert par Luc Marchais"


def test_half_of_a_name_that_anothers_entry_replaced_is_not_offered_for_erasing(day):
    odile = person(day, day.enter("Odile Blanc"))
    Day(slug="later").enter("Odile Noir", person_id=odile, takes=Takes.EVERYTHING)
    anonymise(day)
    assert erase_the_listed() == []
    parting.undo_entry(COMMAND, day.fresh.festival, odile, Member.objects.latest("pk").pk)
    assert day.state.entrants[3].name == "Odile Blanc"


def test_a_given_name_in_an_address_is_listed():
    (day := Day(slug="open-odile", name="Open")).enter("Odile Marchais")
    anonymise(day)
    assert erase_the_listed() == ["open-odile"]
    assert "odile" not in str(every_row()).lower()


def test_someone_whose_entry_came_under_the_name_is_listed_though_they_have_their_own_back(day):
    paul = person(day, 2)
    Day(slug="later").enter("Odile Marchais", person_id=paul, takes=Takes.EVERYTHING)
    parting.undo_entry(COMMAND, day.fresh.festival, paul, Member.objects.latest("pk").pk)
    anonymise(day)
    assert [one.text for one in shown(Leftover.objects.all())] == ["Paul Roux"]


@pytest.mark.parametrize("third", ["Paul Roux", "M. Roux", "Roux"])
def test_a_teams_note_stays_listed_when_another_name_is_erased_from_it(day, third):
    players = NewPlayer("Anne Blanc"), NewPlayer("Luc Petit")
    day.do(entering.enter_entrant, NewEntrant(players, note=f"La pharmacienne vient avec {third}"))
    privacy.anonymise(COMMAND, day.fresh.festival, Member.objects.get(person__name="Anne Blanc").person_id)
    anonymise(day, 2)
    for one in shown(Leftover.objects.filter(person=person(day, 2))):
        erasing_texts.settle_leftover(COMMAND, one.festival, one.id, erases=True)
    assert erase_the_listed() == ["La pharmacienne vient avec " + ("M. …" if "M." in third else "…")]
    assert "pharmacienne" not in str(every_row())


def test_a_rehearsals_copy_of_an_anonymous_person_is_anonymous(day):
    anonymise(day)
    members = Member.objects.filter(entrant__tournament=copies.rehearse(COMMAND, day.fresh))
    assert [one.person.is_anonymous for one in members.order_by("entrant__number")] == [True, False]
