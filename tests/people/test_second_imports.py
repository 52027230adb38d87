"""What an answer or a choice in a preview does, and that the same file again does not undo it."""

from dataclasses import replace

import pytest
from django.utils import translation

from seasons.models import StartingRating
from seasons.services import events
from seasons.services.rating_plans import plan_ratings
from seasons.services.starting_ratings import import_list
from tests.day import Day
from tests.pages.desk import words
from tests.people.every_way import stored_people
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Application, Person
from tournaments.selectors.entrants import entries
from tournaments.services.entrants import applications
from tournaments.services.writing import COMMAND
from tournaments.transfer.imports.entry_lines import RowFate
from tournaments.transfer.imports.entry_plans import plan
from tournaments.transfer.imports.player_imports import import_players

pytestmark = pytest.mark.django_db
MAELLE = NewPlayer("Maëlle Roy", "Pau", rating=1500, licence="2210001", birth_year=2010)
WITH_HER_LICENCE = [replace(MAELLE, name="Gaëlle Roy"), replace(MAELLE, birth_year=2011)]


def with_maelle(**settings):
    (day := Day(**settings)).do(applications.enter_or_queue, NewEntrant((MAELLE,)))
    return day


def rate(season, player, answer):
    rows = [NewEntrant((player,), row=2)]
    answers = {"2.0": answer}
    import_list(COMMAND, season, rows, answers, plan_ratings(COMMAND, season, rows, answers).overwritten)
    return rows


@pytest.mark.parametrize("other", WITH_HER_LICENCE)
def test_someone_new_who_was_refused_a_licence_keeps_their_rating(other):
    season = events.start_season(COMMAND, with_maelle().fresh, "Year")
    rows = rate(season, other, "new")
    assert not plan_ratings(COMMAND, season, rows, {}).questions
    import_list(COMMAND, season, rows)
    assert StartingRating.objects.get().person.licence == ""


@pytest.mark.parametrize("other", WITH_HER_LICENCE)
def test_their_row_does_not_later_correct_the_holder_of_the_licence(other):
    day, rows = with_maelle(), [NewEntrant((other,), row=2)]
    day.do(import_players, rows, {0: "new"}, is_previewed=True)
    once = stored_people()
    again = day.do(import_players, rows, is_previewed=True)
    assert (again.lines[0].known.number, stored_people()) == (2, once)
    both = day.do(import_players, [*rows, NewEntrant((MAELLE,), row=3)])
    assert [one.known.number for one in both.lines] == [2, 1]


def test_the_details_already_known_keep_their_club_at_the_next_import():
    season = events.start_season(COMMAND, with_maelle().fresh, "Year")
    rows = rate(season, replace(MAELLE, club="Royan", licence="2210010"), f"keep:{Person.objects.get().pk}")
    with translation.override("en"):
        assert "answered before: Club · Pau → Royan" in str(import_list(COMMAND, season, rows).remarks)
    assert Person.objects.get(merged_into=None).club == "Pau"
    import_list(COMMAND, season, [NewEntrant((replace(MAELLE, club="Royan"),))])
    assert Person.objects.get(merged_into=None).club == "Royan"


@pytest.mark.parametrize(
    ("status", "offer", "waiting"), [("annulé", "Cancels", 0), ("liste d'attente", "Corrects", 1)]
)
def test_choosing_whom_a_row_means_keeps_its_status(desk, status, offer, waiting):
    (day := Day()).enter("Odile Marchais", club="Pau")
    day.enter("Paul Roux")
    page = desk.post("preview_players", text=f"Nom;Statut\nOdile Marchai;{status}\nPaul Roux;inscrit")
    assert f"{offer} Odile Marchais" in words(page.text)
    desk.click(desk.click(page, "Read again", choice="0 entrant:1"), "Import", choice="0 entrant:1")
    assert ([*day.state.entrants], Application.objects.count()) == ([2], waiting)


def test_a_file_of_results_says_that_it_changes_no_club(run):
    (day := Day()).enter("Odile Marchais", club="Pau")
    day.enter("Paul Roux", club="St-Jean")
    header = "round;first;second;first_score;second_score;first_club;second_club"
    said = run("import_results", "open", f"{header}\n1;Odile Marchais;Paul Roux;300;200;Royan;Saint Jean")
    assert "Odile Marchais · Club · Pau → Royan" in said
    assert "Paul Roux" not in said


@pytest.mark.parametrize(
    ("first", "second"), [("Marchais;Odile", "Odile;Marchais"), ("Hèlène;Roy", "Hélène;Roy")]
)
def test_a_list_corrects_the_split_or_the_accents_of_someone_who_waits(run, first, second):
    Day()
    for name in (first, second):
        said = run("import_players", "open", f"Prénom;Nom;Statut\n{name};liste d'attente")
    assert "Corrected: 1." in said
    assert ";".join(entries.applicant(Application.objects.get()).players[0].parts) == second


def test_a_new_row_says_that_a_known_name_keeps_its_split(run):
    with_maelle(slug="before", festival=Day().fresh.festival)
    assert "Family name · Roy → Maëlle" in run("import_players", "open", "Prénom;Nom\nRoy;Maëlle")


@pytest.mark.parametrize(
    ("stored", "given"),
    [
        ({"phone": "0545000000 / 0611111111"}, {"phone": "05 45 00 00 00"}),
        ({"phone": "0545000000 / 0611111111"}, {"phone": "0611111111 ou 0545000000"}),
        ({"licence": "2210001"}, {"licence": "2210001 (FFSC)"}),
        ({"licence": "2210001 FFSC"}, {"licence": "2210001"}),
    ],
)
def test_a_row_that_says_nothing_new_is_already_entered(stored, given):
    (day := Day()).enter("Odile Marchais", **stored)
    planned = day.do(import_players, [NewEntrant((NewPlayer("Odile Marchais", **given),))])
    assert planned.lines[0].fate == RowFate.SAME


def test_the_command_says_once_whose_licence_it_is(run):
    with_maelle()
    said = run("import_players", "open", "Nom;Licence\nMaëlle Roy;2210001\nLuc Neuf;2210001")
    assert said.count("it is the licence of Maëlle Roy") == 1


@pytest.mark.parametrize(("choice", "is_the_same"), [("same:1", True), ("partner:1", False)])
def test_a_team_players_licence_under_another_name_is_asked_about(choice, is_the_same):
    day, paul = Day(), NewPlayer("Paul Roux")
    day.do(import_players, [NewEntrant((MAELLE, paul), "Les Amis")])
    before = day.state.entrants[1].players[0].id
    rows = [NewEntrant((replace(MAELLE, name="Maëlle Durand"), paul), "Les Amis")]
    assert plan(COMMAND, day.fresh, rows, is_previewed=True).undecided
    day.do(import_players, rows, {0: choice}, is_previewed=True)
    after = next(one for one in day.state.entrants[1].players if one.name == "Maëlle Durand")
    assert (after.id == before) == is_the_same
    assert not plan(COMMAND, day.fresh, rows).undecided
