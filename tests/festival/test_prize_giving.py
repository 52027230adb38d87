"""One prize-giving for a festival's events: its order, its screens, and its guards."""

import re
from html import unescape

import pytest
from django.contrib.auth.models import User

from tests.built_once import built_once
from tests.day import Day, refused
from tests.pages.desk import asked, words
from tournaments.models import Festival
from tournaments.services.results import recording
from tournaments.services.setup import prizes, staff
from tournaments.services.writing import COMMAND, Actor
from tournaments.stage.selectors.ceremony import are_prizes_out, ceremony_slides
from tournaments.stage.selectors.festival_ceremony import running_order
from tournaments.stage.services import festival_ceremony, screens

pytestmark = pytest.mark.django_db
PAGE = "/desk/f/open/hall/ceremony/"


@pytest.fixture
@built_once
def events():
    first = Day(4, planned_rounds=1).play()
    shared = {"festival": first.fresh.festival, "planned_rounds": 1}
    return first, Day(4, slug="b", **shared).play(), Day(2, slug="pairs", **shared).play()


def festival():
    return Festival.objects.get()


def show(step):
    festival_ceremony.show_step(COMMAND, festival(), step)


def on_show():
    order = running_order(festival())
    state, step = order.slides[order.step]
    return state.tournament.slug, ceremony_slides(state)[step].subject


def slugs():
    return [state.tournament.slug for state in running_order(festival()).events]


def length(day):
    return len(ceremony_slides(day.state))


def sent_to(client, path):
    found = re.search(r'data-go href="([^"]*)"', client.get(path).text)
    return found and unescape(found[1])


def test_it_runs_through_every_event_and_phones_learn_each_ones_prizes_only_then(events, client):
    show(0)
    seen = []
    for step in range(sum(map(length, events))):
        show(step)
        assert f'data-step="{step}"' in client.get("/f/open/stage/").text
        seen.append((on_show()[0], [are_prizes_out(day.state) for day in events]))
    assert list(dict.fromkeys(slug for slug, _out in seen)) == ["pairs", "b", "open"]
    assert seen[0][1] == [False] * 3
    assert seen[length(events[2])] == ("b", [False, False, True])
    assert [out for _slug, out in seen[-2:]] == [[False, True, True], [True] * 3]
    show(1)
    assert (on_show()[0], [are_prizes_out(day.state) for day in events]) == ("pairs", [False] * 3)
    assert len(client.get("/api/v1/festivals/open/ceremony/").json()["slides"]) == 2
    assert client.get("/api/v1/tournaments/open/ceremony/").json()["slides"] == []


def test_the_organiser_changes_the_order_but_not_what_the_hall_has_seen(events, desk):
    page = desk.click(desk.client.get(PAGE), "Give earlier")
    assert slugs() == ["b", "pairs", "open"]
    page = desk.click(page, "Set aside")
    page = desk.click(page, "Begin the ceremony")
    assert (slugs(), are_prizes_out(events[1].state)) == (["pairs", "open"], True)
    desk.click(desk.click(page, "Put back in"), "Give earlier")
    assert (slugs(), are_prizes_out(events[1].state)) == (["pairs", "b", "open"], False)
    for wrong in (["b", "pairs"], ["pairs", "pairs"], ["pairs", "unknown"], []):
        with refused("invalid"):
            festival_ceremony.set_order(COMMAND, festival(), wrong)


def test_provisional_prizes_are_asked_about_once_and_no_screen_shows_them_before(events, desk):
    for day in events[:2]:
        day.change(planned_rounds=2)
    assert desk.client.get("/f/open/stage/ceremony/0/").status_code == 404
    assert "data-slides" not in desk.client.get("/f/open/stage/").text
    question = desk.click(desk.client.get(PAGE), "Begin the ceremony")
    assert [sentence.split(" · ")[0] for sentence in asked(question)] == ["B", "Open"]
    assert not running_order(festival()).is_on
    desk.agree(question)
    assert "Provisional results" in desk.client.get(f"/f/open/stage/ceremony/{length(events[2])}/").text


def test_a_correction_reveals_nothing_and_an_event_with_a_game_to_replay_leaves(events):
    first, second, pairs = events
    show(length(pairs) + 1)
    before = on_show()
    pairs.do(prizes.add_prize, kind="best-game", place=2)
    assert on_show() == before
    game = first.tables()[0]
    first.do(recording.clear_result, game.id, version=game.version, reason="Wrong table")
    assert (on_show(), slugs()) == (before, ["pairs", "b"])
    with refused("conflict", "the festival’s prize-giving"):
        second.do(screens.show_ceremony_step, 99)
    with refused("conflict", "another screen"):
        festival_ceremony.show_step(COMMAND, festival(), 1, seen=0)


def test_a_round_elsewhere_ends_it_only_once_all_is_revealed(events):
    late = Day(2, slug="late", festival=festival(), planned_rounds=2)
    show(length(events[2]) - 1)
    late.play()
    assert on_show()[0] == "pairs"
    show(99)
    late.open_round()
    assert not running_order(festival()).is_on


@pytest.mark.parametrize("screen", ["/f/open/screen/?projector=1", "/t/b/screen/?projector=1", "/t/b/stage/"])
def test_every_screen_follows_it_and_goes_back_when_it_ends(events, client, screen):
    show(0)
    stage = sent_to(client, screen)
    assert (stage.split("?")[0], sent_to(client, stage)) == ("/f/open/stage/", None)
    festival_ceremony.end(COMMAND, festival())
    assert (sent_to(client, stage), sent_to(client, screen)) == (screen, None)


def test_certificates_are_printed_together_in_the_order_of_giving(events, organiser):
    token = staff.create_token(Actor(User.objects.get()), festival(), "Script")
    order = {"events": ["b", "open", "pairs"]}
    headers = {"Authorization": f"Bearer {token}"}
    organiser.patch("/api/v1/festivals/open/ceremony/", order, "application/json", headers=headers)
    page = organiser.get("/desk/f/open/hall/certificates/").text
    printed = map(words, re.findall(r'<p class="event">(.*?)</p>', page, re.S))
    assert list(printed) == ["B"] * 4 + ["Open"] * 4 + ["Pairs"] * 2  # Third place is shared.
