"""A wrong answer goes with the entry that it was given for, however it was given and however that goes."""

from dataclasses import replace

import pytest
from django.contrib.auth.models import User

from tests.built_once import built_once
from tests.day import Day
from tests.tournament_file.laptops import add, another_laptop, opened, saved
from tournaments.identity.entries import NewPlayer, Takes
from tournaments.models import Person, Tournament
from tournaments.selectors.people.known import KnownPeople
from tournaments.services.consequences.asking import NeedsConsent, Press
from tournaments.services.entrants import editing, entering, merging
from tournaments.services.people.questions import Answers
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import free_play
from tournaments.services.setup import tournaments
from tournaments.services.writing import COMMAND, Actor
from tournaments.transfer.imports.result_doubts import Doubts
from tournaments.transfer.imports.result_imports import import_results
from tournaments.transfer.spreadsheets.result_tables import find_results, read_results

pytestmark = pytest.mark.django_db
OTHER = NewPlayer("Odette Marchais", licence="2210001")


@built_once
def odile():
    day = Day(slug="last-year")
    day.enter("Odile Marchais", licence="2210001")
    return day.state.entrants[1].players[0].id


def is_taken_for_odile(typed=OTHER):
    found = KnownPeople(Person.objects.filter(merged_into=None)).recognise(typed)
    return found.is_sure and found.person.name == "Odile Marchais"


def answered(known, **settings):
    (day := Day(**settings)).enter(OTHER.name, licence=OTHER.licence, person_id=known, takes=Takes.NOTHING)
    return day


@pytest.mark.parametrize("with_its_festival", [True, False])
def test_an_answer_goes_with_its_tournament(with_its_festival):
    day = answered(odile())
    if not with_its_festival:
        Day(slug="next-door", festival=day.fresh.festival)
    assert is_taken_for_odile()
    day.do(tournaments.delete_tournament)
    assert not is_taken_for_odile()


def test_an_answer_stays_until_the_last_entry_that_rests_on_it_goes():
    first, second = answered(odile()), Day(slug="spring")
    second.enter(OTHER.name, licence=OTHER.licence)
    first.do(tournaments.delete_tournament)
    assert is_taken_for_odile()
    second.do(tournaments.delete_tournament)
    assert not is_taken_for_odile()


def test_an_answer_passes_to_the_entrant_into_which_its_own_is_merged():
    day = answered(odile())
    tournaments.delete_tournament(COMMAND, Tournament.objects.get(slug="last-year"))
    day.do(merging.merge, kept := day.enter("Odile Veuve"), 1)
    assert Person.objects.filter(name=OTHER.name).exists()
    day.do(entering.remove_entrant, kept)
    assert not Person.objects.filter(name=OTHER.name).exists()


@pytest.mark.parametrize("correction", ["removed", "substituted", "none"])
def test_an_answer_goes_when_a_corrected_file_drops_its_entry(correction):
    known = odile()
    with another_laptop():
        (away := Day()).enter(OTHER.name, licence=OTHER.licence)
        first = saved(away, with_contacts=True)
        away.enter("Anne Roy")
        if correction == "removed":
            away.do(entering.remove_entrant, 1)
        elif correction == "substituted":
            away.do(editing.substitute, 1, away.state.entrants[1].players[0].id, NewPlayer("Luc Blanc"), 1)
        corrected = saved(away, with_contacts=True)
    (question,) = add(first, dry_run=True).questions
    opened(first, answers=Answers({question.key: f"{Takes.NOTHING}:{known}"}))
    assert is_taken_for_odile()
    add(corrected)
    assert is_taken_for_odile() is (correction == "none")


def test_an_answer_given_here_goes_when_a_file_overwrites_its_entry():
    known, day = odile(), Day()
    earlier = saved(day)
    day.enter(OTHER.name, licence=OTHER.licence, person_id=known, takes=Takes.NOTHING)
    assert is_taken_for_odile()
    add(earlier, overwrite=True)
    assert not is_taken_for_odile()


def agree_in_free_play(day, name):
    actor, sides = Actor(User.objects.get(), press=Press()), (NewPlayer(name), NewPlayer("Luc Blanc"))
    with pytest.raises(NeedsConsent) as question:
        free_play.add_game(actor, day.fresh, *sides, Claim.totals(150, 100))
    (doubt,) = question.value.consequences
    agreed = Press(answers=frozenset({doubt.alternative[0]}))
    free_play.add_game(replace(actor, press=agreed), day.fresh, *sides, Claim.totals(150, 100))


def agree_in_results(day, name):
    rows = read_results(
        find_results(f"Ronde;Joueur 1;Joueur 2;Score\n1;{name};Luc Blanc;300-200".encode(), "")
    )
    import_results(COMMAND, day.fresh, rows, doubts=(doubts := Doubts(takes_the_likelier=True)), dry_run=True)
    answers = {question.key: next(iter(question.options)) for question in doubts.people_questions}
    import_results(COMMAND, day.fresh, rows, doubts=Doubts(people_answers=answers))


@pytest.mark.parametrize(
    ("agree", "settings"), [(agree_in_free_play, {"format": "free-play"}), (agree_in_results, {})]
)
def test_an_answer_about_someone_who_was_already_entered_goes_with_their_entry(desk, agree, settings):
    odile()
    day = Day(**settings)
    for name in ("Odile Marchais", "Luc Blanc"):
        day.enter(name)
    agree(day, "Odila Marchais")
    assert is_taken_for_odile(NewPlayer("Odila Marchais"))
    day.do(tournaments.delete_tournament)
    assert not is_taken_for_odile(NewPlayer("Odila Marchais"))
