import re

import pytest
from django.test import Client

from tests import finals_day
from tests.built_once import built_once
from tests.day import WITH_A_VERB, Day, refused
from tests.pages.desk import words
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.services.entrants import editing
from tournaments.services.hall import notices
from tournaments.services.setup import prizes, tournaments
from tournaments.stage.selectors.ceremony import ceremony_slides
from tournaments.stage.selectors.highlights import finest_words
from tournaments.stage.services import screens, staging

pytestmark = pytest.mark.django_db
BEST_GAME = "end: time\nboard A:\nMAISON\nWAGONS\nLIBERTE\nboard B:\nCHAPEAU"


@built_once
def finished(**settings):
    """A, C, D and B finish in that order, and A made the best game."""
    return Day(4, planned_rounds=1, **settings).play_by_hand((1, 2, 400, 200), (3, 4, 300, 290))


def told(day):
    slides = ceremony_slides(day.state)
    return [(one.kind, "".join(map(str, one.winners)), len(one.awards)) for one in slides[1:]]


def kinds(client, path="/t/open/screen/"):
    return [slide.kind for slide in client.get(path).context["slides"]]


def test_the_lesser_prizes_come_first_and_the_podium_last():
    day = finished()
    for number in (2, 4):
        day.do(editing.edit_entrant, number, NewEntrant((NewPlayer(chr(64 + number), category="Junior"),)))
    for prize in ({"place": 4}, {"category": "Junior"}, {"category": "Junior", "place": 2}):
        day.do(prizes.add_prize, kind="place", **prize)
    day.do(prizes.add_prize, kind="best-game")
    assert told(day) == [
        ("best-game", "A", 1),
        *[("prize", name, 1) for name in "BDB"],
        *[("podium", name, 1) for name in "DCA"],
    ]


def test_every_slide_can_be_drawn_with_no_prize_at_all(client):
    day = finished()
    day.fresh.prizes.all().delete()
    replies = [client.get(f"/t/open/stage/ceremony/{step}/") for step in range(6)]
    assert [reply.status_code for reply in replies] == [200] * 5 + [404]
    assert 'aria-label="400"' in replies[1].text


def test_those_who_are_tied_share_a_step_and_its_prizes():
    day = Day(4, planned_rounds=1).play_by_hand((1, 2, 400, 200), (3, 4, 400, 200))
    assert told(day)[-2:] == [("podium", "BD", 1), ("podium", "AC", 2)]


def test_a_prize_that_passes_down_is_not_given_on_the_podium():
    day = finished(one_prize_each=True)
    day.fresh.prizes.create(order=0, kind="best-game")
    day.fresh.prizes.filter(kind="place").update(order=5)
    assert told(day) == [
        ("best-game", "A", 1),
        *[("prize", name, 1) for name in "BDC"],
        *[("podium", name, 0) for name in "DCA"],
    ]


def test_the_finest_words_are_the_longest_and_none_is_in_doubt():
    day = Day(4, planned_rounds=1)
    one, other = day.open_round()
    day.type_sheet(one, BEST_GAME.replace("LIBERTE", "XYZQWKJAA"))
    day.type_sheet(other, "end: time\nboard A:\nCHAPEAU\nboard B:\nCHAMOZZX")
    day.strike(other, "CHAMOZZX", "B")
    assert [(fine.word, fine.entrant.number) for fine in finest_words(day.state)] == [
        ("CHAPEAU", one.second.number),
        ("WAGONS", one.first.number),
    ]


def test_phones_open_on_the_podium_but_not_while_it_is_being_revealed(client):
    def podium():
        pages = (client.get(path).text for path in ("/t/open/", "/t/open/me/2/"))
        return [re.findall(r'class="holder">.*?>(\w)</a>', page, re.S) for page in pages]

    day = finished()
    assert podium() == [["A", "C", "D"]] * 2
    day.do(screens.show_ceremony_step, 2)
    assert podium() == [[], []]
    assert "1st place" not in client.get("/t/open/records/").text
    assert len(client.get("/api/v1/tournaments/open/ceremony/").json()["slides"]) == 3
    day.do(screens.show_ceremony_step, 99)
    assert podium() == [["A", "C", "D"]] * 2


def test_provisional_prizes_are_shown_only_after_asking_and_say_so(organiser):
    day = Day(2, planned_rounds=1, rules="festival")
    with refused("invalid", "no result yet"):
        day.do(screens.show_ceremony_step, 0)
    day.type_sheet(day.open_round()[0], WITH_A_VERB)
    assert Client().get("/t/open/stage/ceremony/0/").status_code == 404
    assert "podium" not in organiser.get("/t/open/").text
    address = "/desk/t/open/standings/prizes/ceremony/step/"
    asked = organiser.post(address, {"step": 0})
    assert "A ruling could still change a prize" in asked.text
    organiser.post(address, {"step": 0, "agreed": asked.context["agreed"]})
    assert "Provisional results" in organiser.get("/t/open/stage/").text


def test_a_projector_keeps_its_subject_until_the_next_round_unless_it_is_pinned(organiser):
    day = Day(4, planned_rounds=3).play(1)
    day.do(notices.announce, "Lunch")
    organiser.post("/desk/t/open/hall/projector/", {"projector": 1, "shows": "announcements"})
    organiser.post("/desk/t/open/hall/projector/", {"projector": 2, "shows": "standings", "is_pinned": "on"})
    assert kinds(organiser) == kinds(organiser, "/f/open/screen/") == ["announcement"]
    day.open_round()
    assert kinds(organiser) == ["pairings"]
    assert kinds(organiser, "/t/open/screen/?projector=2") == ["standings"]


def test_projectors_go_to_the_stage_for_the_ceremony_and_come_back_for_a_new_round(client):
    def told_to_go(path):
        return "".join(re.findall(r'data-go href="([^"]*)"', client.get(path).text))

    day = finished()
    day.do(screens.choose_subject, 2, "standings", is_pinned=True)
    day.do(screens.show_ceremony_step, 0)
    assert told_to_go("/t/open/screen/") == "/t/open/stage/?projector=1"
    assert told_to_go("/t/open/screen/?projector=2") == told_to_go("/t/open/stage/?projector=1") == ""
    day.open_round(number=2, one_more=True)
    assert told_to_go("/t/open/stage/?projector=1") == "/t/open/screen/?projector=1"
    assert told_to_go("/t/open/stage/?projector=1&festival=1") == "/f/open/screen/?projector=1"
    assert told_to_go("/t/open/stage/") == ""


def test_at_the_end_the_projector_shows_no_rank_but_the_final_one(client):
    day = finished(finalists=2)
    day.win(day.open_round()[0], 3)
    assert kinds(client) == ["winners", "places", "bracket"]
    day.do(screens.choose_subject, 1, "standings")
    assert kinds(client) == ["places"]


@pytest.mark.parametrize(("shown", "seen"), [(3, 1), (3, -1), (None, 1)])
def test_a_press_from_a_page_that_is_behind_moves_nothing(organiser, shown, seen):
    day = finished()
    if shown:
        day.do(screens.show_ceremony_step, shown)
    fields = {"step": seen + 1, "seen": seen}
    reply = organiser.post("/desk/t/open/standings/prizes/ceremony/step/", fields, follow=True)
    assert ("has moved on another screen" in reply.text, day.fresh.ceremony_step) == (True, shown)


def test_a_ceremony_left_on_its_podium_gives_way_to_the_festivals_next_round(client):
    day = finished()
    other = Day(2, slug="other", festival=day.fresh.festival, planned_rounds=2)
    day.do(screens.show_ceremony_step, 1)
    other.play(1)
    assert day.fresh.ceremony_step == 1
    day.do(screens.show_ceremony_step, 99)
    assert "data-go" not in client.get("/t/open/stage/?projector=1&festival=1").text
    other.open_round()
    assert "data-go" in client.get("/t/open/stage/?projector=1&festival=1").text


def test_the_best_game_names_who_played_it_and_not_their_substitute():
    day = Day(4, planned_rounds=2).play_by_hand((1, 2, 400, 200), (3, 4, 300, 290))
    day.do(editing.substitute, 1, day.state.entrants[1].players[0].id, NewPlayer("Zoé"), 2)
    assert told(day.play(1))[0] == ("best-game", "A", 0)


def test_after_a_live_final_phones_keep_the_podium_for_the_ceremony(client):
    def read():
        return words(client.get("/t/open/").text)

    day = finished(finalists=2)
    [final] = day.open_round()
    day.do(staging.follow_game, final.id)
    assert "Follow the game live" in read()
    day.win(final, 1)
    assert ("The podium" in read(), "See how the game ended" in read()) == (False, True)
    day.do(screens.show_ceremony_step, 0)
    day.do(screens.end_ceremony)
    assert "The podium" in read()


def test_a_correction_in_mid_ceremony_reveals_nothing_and_takes_nothing_back():
    def on_show():
        slide = ceremony_slides(day.state)[day.fresh.ceremony_step]
        return slide.kind, slide.place

    day = finished()
    day.do(prizes.add_prize, kind="place", place=4)
    day.do(screens.show_ceremony_step, 4)
    assert on_show() == ("podium", 2)
    day.do(prizes.remove_prize, day.fresh.prizes.get(place=4).pk)
    assert on_show() == ("podium", 2)
    day.retype(day.game_of(1), f"score: 400-200\n{BEST_GAME}")
    assert on_show() == ("podium", 2)
    # C is now level with A, so there is no second place.
    day.correct(day.game_of(3), 400, 200)
    assert on_show() == ("podium", 3)


def test_a_correction_that_reopens_the_final_ends_the_ceremony():
    day = finals_day.qualified(4, 2, finals_match="best-of-three")
    finals_day.play(finals_day.play(day, 1), 1)
    day.do(screens.show_ceremony_step, len(ceremony_slides(day.state)) - 2)
    game = day.game_of(1)
    day.correct(game, *(score + 1 for score in game.score))
    assert day.fresh.ceremony_step is not None
    day.correct(game, *reversed(game.score))
    assert day.fresh.ceremony_step is None


@pytest.mark.parametrize(("wins", "step"), [(1, None), (2, 3)])
def test_reopening_ends_the_ceremony_only_if_a_game_is_left_to_play(wins, step):
    day = finals_day.qualified(4, 2, finals_match="best-of-three")
    for _ in range(wins):
        finals_day.play(day, 2)
    day.do(tournaments.set_closed, True)
    day.do(screens.show_ceremony_step, 3)
    day.do(tournaments.set_closed, False)
    assert day.fresh.ceremony_step == step
