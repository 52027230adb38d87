"""What is not used is not seen, and what is seen is said as a club would say it."""

import datetime
import re

import pytest
from django.urls import reverse
from django.utils import timezone

from tests.day import WITH_A_VERB, Day
from tests.pages.desk import DrawnForms, words
from tournaments.models import Tournament
from tournaments.services.entrants import attendance
from tournaments.services.hall import notices
from tournaments.services.rounds import lifecycle
from tournaments.services.setup import entry_settings
from tournaments.views.desk.hall.printouts import PRINTOUTS

pytestmark = pytest.mark.django_db
DESK = "/desk/t/open/"


@pytest.fixture
def read(organiser):
    """The French words of a page's main part, or of another of its elements."""

    def read(path, part="main"):
        html = organiser.get(path, headers={"Accept-Language": "fr"}, follow=True).text
        return words(re.search(f"<{part}.*?</{part}>", html, re.S)[0])

    return read


def in_days(count):
    return timezone.localdate() + datetime.timedelta(count)


def main_buttons(page):
    return [
        words(label)
        for label in re.findall(r'<button\s*(?:class="main")?\s*>(.*?)</button>', page.text, re.S)
    ]


def field_with_the_cursor(page):
    return re.search(r'data-focus.*?<input\s+type="text"\s+name="(\w+)"', page.text, re.S)[1]


def test_the_tabs_hold_the_daily_work_and_one_page_holds_every_paper_and_file(desk, read):
    Day(4).play()
    assert read(DESK, "nav") == "Joueurs Rondes Classement Arbitrage Affichage et impressions Réglages"
    assert "Journal" in read(DESK, "details")
    addresses = [desk.address("print", key) for key in PRINTOUTS]
    addresses += [desk.address("standings_block"), desk.address("tournament_file"), "/t/open/export.xlsx"]
    for route in ("hall", "export"):
        page = desk.open(route).text
        assert [address for address in addresses if address not in page] == []
        assert f'{desk.address("hall")}" aria-current="page"' in page


def test_pairing_becomes_the_main_button_only_on_the_day(desk):
    day = Day(8, date=in_days(20), planned_rounds=4)
    assert main_buttons(desk.open("players")) == ["Enter this player"]
    day.change(date=in_days(0))
    assert main_buttons(desk.open("players")) == ["Pair round 1 of 4"]
    day.change(date=None)
    day.do(entry_settings.change_entry_settings, sign_up="players")
    assert main_buttons(desk.open("players")) == ["Enter this player"]
    day.do(attendance.check_in, [1])
    assert main_buttons(desk.open("players")) == ["Pair round 1 of 4"]


def test_at_the_door_the_cursor_is_in_the_search_and_a_walk_in_can_be_entered(desk):
    day = Day(20, date=in_days(20))
    assert field_with_the_cursor(desk.open("players")) == "name"
    day.change(date=in_days(0))
    assert field_with_the_cursor(desk.open("players")) == "q"
    page = desk.click(desk.open("players", add=""), "Enter this player", name="Anne Roux")
    assert field_with_the_cursor(page) == "name"
    day.do(attendance.check_in, [1])
    page = desk.click(desk.open("players", add=""), "Enter this player", name="Luc Blanc")
    assert (field_with_the_cursor(page), len(day.state.active)) == ("q", 22)


def test_singles_show_no_team_controls_until_they_are_asked_for(desk, read):
    day = Day(4)
    assert "équipe" not in read(f"{DESK}players/") + read(f"{DESK}players/1/")
    assert 'name="surname1"' not in desk.open("entrant", 1).text
    desk.click(desk.open("entrant", 1), "Save", club="Niort")
    desk.click(desk.open("entrant", 2, team=""), "Save", surname1="Roux", team_name="Les Jokers")
    assert (day.state.entrants[1].club, len(day.state.entrants[2].players)) == ("Niort", 2)
    assert "Inscrire une équipe" in read(f"{DESK}players/")


def test_a_lone_tournament_shows_no_festival(organiser, read):
    day = Day(2, name="Draft name")
    day.change(name="Coupe")
    paths = [f"{DESK}hall/", "/t/open/more/", "/f/open/", "/desk/f/open/", "/desk/f/open/staff/"]
    for path in paths:
        assert not re.search("festival|Draft name", read(path, "body")), path
    Day(slug="juniors", festival=day.fresh.festival, festival_name="Grand festival")
    assert all(re.search("festival", read(path, "body")) for path in paths)


def test_prizes_are_listed_once_and_stay_open_to_changes(desk):
    day = Day(4, planned_rounds=1).play()
    assert [
        button
        for button in DrawnForms(desk.open("prizes")).buttons
        if "/prizes/" in button[0] and "ceremony" not in button[0]
    ] == []
    page = desk.open("prizes", edit="")
    for label, typed in (
        ("Save", {"reward": "A cup"}),
        ("Move up", {}),
        ("Add", {"place": 4}),
        ("Remove", {}),
    ):
        page = desk.click(page, label, **typed)
        page = desk.agree(page) if label == "Remove" else page
        assert (page.text.count(">1st place</th>"), "Add a prize" in page.text) == (1, True), label
    assert [*day.fresh.prizes.values_list("place", "reward")] == [(1, "A cup"), (3, ""), (4, "")]


def test_the_rules_are_sentences_and_leave_out_what_is_not_used(read):
    day = Day(8, planned_rounds=4)
    plain = read("/t/open/rules/")
    assert "On joue 4 rondes de 45 minutes." in plain
    assert not re.search("Réglages|festival|plafon|finale", plain)
    day.change(finalists=4, finals_match="best-of-three", spread_caps=[150], steal_limit=1, ruling_deadline=0)
    rules = read("/t/open/rules/")
    for said in (
        "Les 4 premiers",
        "deux parties gagnantes",
        "150 points d’écart",
        "1 mot au plus",
        "ronde suivante",
    ):
        assert said in rules
    day.change(format=Tournament.Format.ROUND_ROBIN, planned_rounds=None)
    assert "On joue 7 rondes de 45 minutes. Chacun rencontre tous les autres." in read("/t/open/rules/")


def test_the_people_sort_by_any_column(organiser):
    day = Day()
    for name, club in (("Anne Roux", "Angers"), ("Luc Blanc", "Niort"), ("Zoé Adam", "")):
        day.enter(name, club=club)
    for order, surnames in (("", "Adam Blanc Roux"), ("club", "Roux Blanc Adam")):
        page = organiser.get("/desk/f/open/people/", {"sort": order}).context["page"]
        assert [person.surname for person in page] == surnames.split()


def test_the_french_is_a_clubs(read):
    day = Day(4, planned_rounds=1, finalists=2)
    assert ("Désinscrire" in (entrant := read(f"{DESK}players/1/")), "abandon" in entrant) == (True, False)
    game = day.play_by_hand((1, 2), (3, 4)).game_of(1)
    assert "Déclarer son abandon" in read(f"{DESK}players/1/")
    assert "Vous commencez" in read("/t/open/me/1/")
    assert all("A commence" in read(path) for path in ("/t/open/me/2/", "/t/open/players/1/"))
    day.type_sheet(game, WITH_A_VERB.replace("JOUER > ", ""))
    assert re.search("Mot précédent sur cette ligne .* Refuser le mot JOUERA", read(f"{DESK}referee/"))
    assert "Télécharger (Excel)" in read(f"{DESK}hall/")
    staff = read("/desk/f/open/staff/")
    assert ("Aide à la saisie" in staff, "arqueur" in staff) == (True, False)
    day.finish_round()
    day.do(lifecycle.pair_round)
    assert "Publier la finale" in read(f"{DESK}rounds/2/")


def test_someone_with_no_game_in_the_finals_is_told_where_they_stand(read):
    day = Day(6, planned_rounds=1, finalists=4).play(2)
    day.open_round()
    playing = {entrant.number for game in day.tables() for entrant in game.entrants}
    (beaten, _other) = set(day.state.published[1].qualifiers) - playing
    assert "La phase finale est en cours. Dernière partie : Défaite" in read(f"/t/open/me/{beaten}/")
    day.finish_round()
    card = read(f"/t/open/players/{beaten}/")
    assert ("Place finale 3 Demi-finales" in card, "Pas de partie" in card) == (True, False)


def test_an_open_pairings_page_lets_go_of_a_round_that_is_taken_back(client):
    day = Day(4).play()
    day.open_round()
    assert "Round 2" in words(client.get("/t/open/pairings/?round=2&poll=1").text)
    day.do(lifecycle.unpublish, 2)
    polled = client.get("/t/open/pairings/?round=2&poll=1")
    assert (polled.status_code, "taken back. Round 1" in words(polled.text)) == (200, True)
    assert client.get("/t/open/pairings/?round=2").status_code == 404


def test_a_phone_shows_every_announcement_whole(read):
    day = Day(2)
    texts = [f"{'mot ' * 74}fin{number}" for number in range(3)]
    for text in texts:
        day.do(notices.announce, text)
    assert all(text in read("/t/open/me/1/") for text in texts)


@pytest.mark.parametrize("route", ["remove_ticked", "withdraw_ticked"])
def test_a_bulk_removal_names_everyone_who_is_ticked_first(organiser, route):
    day = Day(14)
    ticked = [day.state.entrants[number].id for number in (2, 9)]
    asked = organiser.post(reverse(f"desk:{route}", args=["open"]), {"ticked": ticked})
    assert (": B, I." in asked.text, len(day.state.active)) == (True, 14)


def test_the_first_draft_says_who_was_not_checked_in(desk):
    day = Day(4)
    day.do(lifecycle.pair_round)
    assert "not checked in" not in desk.open("round", 1).text
    day.do(attendance.check_in, [1, 2])
    assert "not checked in: C and D" in desk.open("round", 1).text
