"""A name that is picked or typed, when someone like it is entered or has signed up."""

import pytest
from django.contrib.auth.models import User

from tests.day import Day
from tests.pages.desk import asked, words
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Application, Member, Person
from tournaments.selectors.entrants import entries
from tournaments.services.entrants import applications
from tournaments.services.setup import categories, entry_settings, staff
from tournaments.services.writing import Actor

pytestmark = pytest.mark.django_db


def after_a_tournament(*players, **settings):
    old = Day(slug="old")
    for player in players:
        old.do(applications.enter_or_queue, NewEntrant((player,)))
    return Day(festival=old.fresh.festival, **settings)


def call(desk, day, path, **data):
    token = staff.create_token(Actor(User.objects.get()), day.fresh.festival, path)
    return desk.client.post(
        f"/api/v1/tournaments/open/{path}/",
        data,
        content_type="application/json",
        headers={"Authorization": f"Bearer {token}"},
    ).json()


def waiting(day):
    return [entries.applicant(one) for one in entries.open_applications(day.fresh)]


def test_a_suggestion_picked_again_from_an_old_page_is_someone_already_in(desk):
    after_a_tournament(NewPlayer("Luc Petit", "Royan"))
    desk.press("enter_player", name="Luc Petit (Royan)")
    page = desk.post("enter_player", name="Luc Petit (Royan)")
    assert "Luc Petit is already in" in " ".join(asked(page))
    assert Person.objects.count() == 1


def test_a_suggestion_picked_again_in_free_play_is_that_entrant(desk):
    day = after_a_tournament(NewPlayer("Luc Petit", "Saint-Jean-d’Angély"), format="free-play")
    desk.press("add_game", **{"game-first": (label := "Luc Petit (Saint-Jean-d’Angély)")})
    desk.press("add_game", **{"game-first": label, "game-second": "Anne Roy"})
    assert [one.name for one in day.state.entrants.values()] == ["Luc Petit", "Anne Roy"]


@pytest.mark.parametrize(
    ("button", "expected"), [("Yes, go on", ("Jarnac", "Vermeil")), ("correct what", ("Cognac", "Senior"))]
)
def test_a_suggestion_does_not_replace_a_sign_ups_club_and_category_unseen(desk, button, expected):
    day = after_a_tournament(NewPlayer("Odile Marchais", "Cognac", "Senior", email="o@example.org"))
    for name in ("Senior", "Vermeil"):
        day.do(categories.save_category, None, name=name)
    day.do(entry_settings.change_entry_settings, sign_up="players")
    signed = NewPlayer("Odile Marchais", "Jarnac", "Vermeil", email="o@example.org")
    applications.sign_up(day.fresh, NewEntrant((signed,)), "secret")
    page = desk.post("enter_player", name="Odile Marchais (Cognac)")
    assert "Vermeil → Senior" in " ".join(asked(page))
    page = desk.click(page, button)
    if asked(page):
        desk.agree(page)
    assert Member.objects.values_list("club", "category").get(entrant__tournament=day.tournament) == expected


@pytest.mark.parametrize("others", [("Yves Blanc", "Eva Noir"), ("Anne Roy", "Eva Noir")])
def test_a_team_of_the_same_name_takes_nobodys_place_on_the_waiting_list(desk, others):
    (day := Day(2)).do(entry_settings.change_entry_settings, capacity=2)
    for names in (("Anne Roy", "Marc Roy"), others):
        reply = call(desk, day, "entrants", team_name="Les As", players=[{"name": one} for one in names])
    assert [tuple(one.name for one in team.players) for team in waiting(day)] == [
        ("Anne Roy", "Marc Roy"),
        others,
    ]
    assert "may also be Les As, who has signed up or is waiting: same" in reply["remarks"][0]


def test_free_play_does_not_take_one_regular_for_a_slip_of_another(desk):
    regulars = NewPlayer("Paul Dupont", "Cognac"), NewPlayer("Paul Dupond", "Cognac")
    day = after_a_tournament(*regulars, format="free-play")
    for name in ("Paul Dupont", "Paul Dupond"):
        desk.press("add_game", **{"game-first": name})
    assert (len(day.state.entrants), Person.objects.count()) == (2, 2)


@pytest.mark.parametrize("typed", ["Odile", "Odile M.", "Luc"])
def test_the_api_says_whom_half_a_name_may_mean_in_free_play(desk, typed):
    day = after_a_tournament(NewPlayer("Luc Petit"), format="free-play")
    day.enter("Odile Marchais")
    (remark,) = call(desk, day, "games", first=typed, second="Marc Roy")["remarks"]
    assert f"may be {'Luc Petit' if typed == 'Luc' else 'Odile Marchais'}" in remark


def preview(desk, text):
    return desk.click(desk.open("import_players"), "Preview", text=text)


def test_a_lists_preview_can_answer_that_a_row_is_someone_who_waits(desk):
    (day := Day(2)).do(entry_settings.change_entry_settings, capacity=2)
    day.do(applications.enter_or_queue, NewEntrant((NewPlayer("Odile Marchai", email="o@example.org"),)))
    page = preview(desk, text := "Nom;Club\nOdile Marchais;Cognac")
    assert f'value="0 waiting:{Application.objects.get().pk}"' in page.text
    page = desk.click(page, "Import", choice=f"0 waiting:{Application.objects.get().pk}")
    assert "Odile Marchai → Odile Marchais" in words(page.text)
    desk.click(page, "Import")
    ((odile,),) = (one.players for one in waiting(day))
    assert (odile.name, odile.club, odile.email) == ("Odile Marchais", "Cognac", "o@example.org")
    assert "Already waiting" in words(preview(desk, text).text)


def test_a_new_row_says_that_it_changes_a_known_persons_club(desk):
    after_a_tournament(NewPlayer("Luc Petit", "Royan", licence="7100231"))
    page = preview(desk, "Nom;Club;Licence\nLuc Petit;Saintes;7100231")
    assert "Usual club · Royan → Saintes" in words(page.text)


def test_results_that_enter_someone_who_waits_say_so(desk):
    (day := Day(2)).do(entry_settings.change_entry_settings, capacity=2)
    day.do(applications.enter_or_queue, NewEntrant((NewPlayer("Max Gris"),)))
    text = "Ronde;Joueur 1;Joueur 2;Score\n1;A;Max Gris;310-200"
    page = desk.click(desk.open("import_results"), "Preview", text=text)
    page = desk.click(page, "Read again", add_players="on")
    assert "Max Gris may also be Max Gris, who has signed up or is waiting" in words(page.text)
