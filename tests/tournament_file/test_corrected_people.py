"""What a tournament's file asks about its people, and what a corrected one does to them."""

import re

import pytest
from django.urls import reverse

from tests.day import Day, command
from tests.seasons.club import season_rows
from tests.tournament_file.laptops import CONTACTS, add, another_laptop, opened, person, saved, with_odile
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Member, Person
from tournaments.services.entrants import applications, editing, entering
from tournaments.services.people import parting
from tournaments.services.people.questions import Answers
from tournaments.services.setup import entry_settings
from tournaments.services.writing import COMMAND

pytestmark = pytest.mark.django_db


def rename(day, name, club="Cognac", number=1, **details):
    day.do(editing.edit_entrant, number, NewEntrant((NewPlayer(name, club, **details),)))


def corrected(old, new, *, plays_elsewhere=False, club="Cognac"):
    """A tournament's file, and the same once its winner's name has been changed."""
    with another_laptop():
        if plays_elsewhere:
            with_odile("there", name=old, club=club)
        day = with_odile(name=old, club=club)
        game = day.open_round()[0]
        day.score(game, *((300, 200) if game.first.number == 1 else (200, 300)))
        first = saved(day)
        rename(day, new, club)
        return first, saved(day)


def answering(data, answer):
    (question,) = add(data, answers=Answers(takes_the_likelier=True), dry_run=True).questions
    (chosen,) = (one for one in question.options if one.startswith(answer))
    return add(data, answers=Answers({question.key: chosen}))


def is_settled(data):
    again = add(data, answers=Answers(takes_the_likelier=True))
    return again.is_unchanged and not again.questions


def in_season(tmp_path, data):
    (path := tmp_path / "open.jarnac").write_bytes(data)
    command("import_tournament", str(path), "--season", "cup")
    return set(season_rows("cup", "standings", "player"))


@pytest.mark.parametrize(("answer", "is_her"), [("keep", True), ("new", False)])
def test_a_doubt_is_asked_about_and_the_answer_is_remembered(answer, is_her):
    with another_laptop():
        first, second = (saved(with_odile(slug, name="Odile Marchai")) for slug in ("open", "next"))
    odile = person(with_odile("home"), 1)
    hers = person(Day.of(answering(first, answer).tournament), 1)
    assert (hers == odile, is_settled(first)) == (is_her, True)
    later = add(second)
    assert (later.questions, person(Day.of(later.tournament), 1)) == ([], hers)


def test_contacts_are_replaced_only_by_an_answer_and_can_be_put_back():
    with another_laptop():
        data = saved(with_odile(**CONTACTS | {"email": "new@example.com"}), with_contacts=True)
    home = with_odile("home", **CONTACTS)
    odile = Person.objects.filter(pk=person(home, 1))
    assert "odile@example.org → new@example.com" in add(data, dry_run=True).warnings[0]
    added = answering(data, "person")
    assert odile.get().email == "new@example.com"
    member = Member.objects.get(entrant__tournament=added.tournament, person=odile.get())
    parting.undo_entry(COMMAND, home.fresh.festival, member.person_id, member.pk)
    assert is_settled(data)
    assert odile.get().email == "odile@example.org"


@pytest.mark.parametrize("later", ["removed", "substituted", "retyped", "corrected"])
def test_what_a_file_replaced_can_be_put_back_whatever_a_later_file_does_to_the_entry(desk, later):
    with another_laptop():
        first = saved(day := with_odile(**CONTACTS | {"email": "new@example.com"}), with_contacts=True)
        if later == "removed":
            day.do(entering.remove_entrant, 1)
        elif later == "substituted":
            day.do(editing.substitute, 1, person(day, 1), NewPlayer("Luc Blanc"), 1)
        elif later == "retyped":
            rename(day, "Paul Home", "")
        else:
            rename(day, "Odile Marchais", **CONTACTS | {"email": "newer@example.com"})
        second = saved(day, with_contacts=True)
    odile = person(with_odile("home", **CONTACTS), 1)
    answering(first, "person")
    for _time in range(2):
        add(second, answers=Answers(takes_the_likelier=True))
    page = desk.click(desk.client.get(f"/desk/f/home/people/{odile}/"), "Put it back")
    assert (Person.objects.get(pk=odile).email, "Put it back" in page.text) == (CONTACTS["email"], False)


def test_a_link_cannot_cancel_the_substitute_whom_a_file_put_in():
    day = Day()
    day.do(entry_settings.change_entry_settings, sign_up="players")
    link = applications.sign_up(day.fresh, NewEntrant((NewPlayer("Anne Roux"),)), "form")
    day.do(applications.accept, [day.fresh.applications.get().pk])
    data, files = saved(day), []
    with another_laptop():
        away = opened(data)
        for name in ("Luc Blanc", "Anne Roux"):
            away.do(editing.substitute, 1, person(away, 1), NewPlayer(name), 1)
            files.append(saved(away))
    for file, left in zip(files, (["Luc Blanc"], []), strict=True):
        add(file)
        applications.cancel_by_link(day.fresh, link)
        assert [one.name for one in day.state.active] == left


@pytest.mark.parametrize("plays_elsewhere", [False, True])
@pytest.mark.parametrize("first_is_known", [False, True])
def test_a_file_that_names_another_known_person_moves_the_points(tmp_path, plays_elsewhere, first_is_known):
    first, second = corrected("Odile Marchais", "Marie Dubois", plays_elsewhere=plays_elsewhere)
    marie = person(with_odile("home", name="Marie Dubois"), 1)
    if first_is_known:
        with_odile("away")
    assert in_season(tmp_path, first) == {"Odile Marchais", "Paul Open"}
    assert "of Odile Marchais (Cognac) goes to Marie Dubois" in add(second, dry_run=True).warnings[0]
    assert in_season(tmp_path, second) == {"Marie Dubois", "Paul Open"}
    assert Member.objects.filter(person=marie).count() == 2
    assert Person.objects.filter(name="Odile Marchais", merged_into=None).exists()
    assert is_settled(second)


def test_two_players_who_were_mixed_up_change_places():
    with another_laptop():
        first = saved(day := with_odile())
        rename(day, "Paul Open", "")
        rename(day, "Odile Marchais", number=2)
        second = saved(day)
    day = opened(first)
    odile, paul = person(day, 1), person(day, 2)
    add(second)
    assert (person(day, 1), person(day, 2)) == (paul, odile)


@pytest.mark.parametrize("club", ["Cognac", ""])
def test_a_mended_spelling_leaves_one_person(club):
    first, second = corrected("Odile Marchai", "Odile Marchais", club=club)
    odile = person(with_odile("home", club=club), 1)
    day = opened(first)
    assert person(day, 1) != odile
    add(second)
    assert person(day, 1) == odile
    assert Person.objects.filter(given_name="Odile", merged_into=None).count() == 1
    assert is_settled(second)


def test_someone_known_elsewhere_is_renamed_only_by_an_answer_which_can_be_put_back():
    first, second = corrected("Odile Marchai", "Odile Marchais")
    home = with_odile("home", name="Odile Marchai")
    day = opened(first)
    assert add(second, dry_run=True).questions[0].versions == ["Name · Odile Marchai → Odile Marchais"]
    answering(second, "correct")
    assert home.state.entrants[1].name == "Odile Marchais"
    member = Member.objects.get(entrant__tournament=day.fresh, entrant__number=1)
    parting.undo_entry(COMMAND, day.fresh.festival, member.person_id, member.pk)
    assert is_settled(second)
    assert home.state.entrants[1].name == "Odile Marchai"


def test_another_person_put_in_here_stays_until_the_file_changes_that_player():
    with another_laptop():
        first = saved(day := with_odile(**CONTACTS))
        day.play()
        second = saved(day, with_contacts=True)
        rename(day, "Anne Roy")
        third = saved(day)
    with_odile("home")
    marie, anne = (
        person(with_odile(club.lower(), name=name, club=club), 1)
        for name, club in (("Marie Dubois", "Royan"), ("Anne Roy", "Cognac"))
    )
    rename(day := opened(first), "Marie Dubois", "Royan")
    assert is_settled(first)
    assert "stays Marie Dubois" in add(second).warnings[0]
    assert (person(day, 1), Person.objects.get(pk=marie).email) == (marie, "")
    assert day.state.entrants[1].club == "Royan"
    assert "of Marie Dubois (Royan) goes to Anne Roy" in add(third, overwrite=True).warnings[0]
    assert person(day, 1) == anne


def test_an_older_file_does_not_bring_a_slip_back():
    first, second = corrected("Odile Marchai", "Odile Marchais")
    day = opened(second)
    add(first)
    assert day.state.entrants[1].name == "Odile Marchais"


def test_a_seasons_namesakes_are_counted_and_show_no_id(tmp_path, admin_client):
    with another_laptop():
        day = Day(planned_rounds=1)
        for name in ("Anne Roy", "Luc Parti", "Paul Martin", "Paul Martin"):
            day.enter(name)
        day.play()
        data = saved(day)
    in_season(tmp_path, data)
    page = admin_client.get(reverse("desk:season", args=["cup"]), headers={"Accept-Language": "fr"}).text
    assert re.findall(r"Paul Martin \((?:homonyme|namesake) (\d+)\)", page)[:2] in (["1", "2"], ["2", "1"])
