"""Totals and photos of any table, wherever in the festival they are handed in."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.day import plain_image
from tests.festival.divisions import another_event, of_festival, two_divisions
from tests.pages.desk import words
from tournaments.models import Pairing, Photo
from tournaments.services.rounds import lifecycle

pytestmark = pytest.mark.django_db
TOTALS = {"first_score": 312, "second_score": 287}


@pytest.fixture
def both():
    days = two_divisions()
    for day in days:
        day.open_round()
    return days


@pytest.fixture
def sharing(both):
    """Both divisions have a table 1, as stored data may."""
    Pairing.objects.filter(table=101).update(table=1)
    both[1].change(venue="Hall")
    return both


def scores(days):
    return [[game.score for game in day.state.games if game.is_played] for day in days]


def test_divisions_paired_together_share_no_table_even_with_one_first_table(desk):
    days = two_divisions()
    days[1].change(first_table=1)
    desk.press("pair_together", rounds="open:1 b:1")
    assert [game.table for day in days for game in day.tables()] == [1, 2, 3, 4]


def test_one_events_desk_takes_a_table_of_another(both, desk):
    assert 'data-any-table="102"' in desk.open("round", 1).text
    assert "B · Table 102 · " in words(desk.press("enter_totals", 1, table=102, **TOTALS).text)
    assert scores(both) == [[], [(312, 287)]]
    assert "no such table" in desk.post("enter_totals", 1, table=103, **TOTALS).text


def test_a_stand_takes_a_table_of_a_division(both, desk):
    another_event(both[0], "stand", (), format="free-play", planned_rounds=None)
    typed = {f"game-{name}": value for name, value in (TOTALS | {"first": 2}).items()}
    desk.client.post("/desk/t/stand/rounds/free/add/", typed)
    assert scores(both) == [[(312, 287)], []]


@pytest.mark.parametrize("sides", [(201, "Léa Noël"), ("Léa Noël", 287)])
def test_a_number_in_a_names_place_enters_nobody_at_a_stand(both, desk, sides):
    stand = another_event(both[0], "stand", (), format="free-play", planned_rounds=None)
    given = TOTALS | dict(zip(("first", "second"), sides, strict=True))
    typed = {f"game-{name}": value for name, value in given.items()}
    page = desk.client.post("/desk/t/stand/rounds/free/add/", typed)
    assert (stand.state.entrants, "This is a number" in page.text) == ({}, True)


def test_a_number_that_two_games_have_is_asked_about(sharing, desk):
    page = desk.post("enter_festival_totals", table=1, **TOTALS)
    assert ("Which one is it?" in page.text, scores(sharing)) == (True, [[], []])
    desk.click(page, "B · Round 1")
    assert scores(sharing) == [[], [(312, 287)]]
    # B's round goes on, so this may still be a correction of its table 1.
    assert "Which one is it?" in desk.post("enter_festival_totals", table=1, **TOTALS).text


def test_a_forfeit_survives_the_question(sharing, desk):
    desk.click(desk.post("enter_festival_totals", table=1, forfeit="second-forfeit"), "B · Round 1")
    assert [day.tables()[0].kind for day in sharing] == [None, "second-forfeit"]


def test_a_round_that_is_over_has_left_its_tables(sharing, desk):
    sharing[0].finish_round()
    desk.press("enter_festival_totals", table=1, **TOTALS)
    assert scores(sharing)[1] == [(312, 287)]


def test_a_finished_rounds_page_takes_totals_while_another_event_plays(sharing, desk):
    sharing[0].finish_round()
    before = scores(sharing)[0]
    for table in (1, 102):
        page = desk.click(desk.open("round", 1), "Save", table=table, **TOTALS)
    assert (scores(sharing), "data-totals" in page.text) == ([before, [(312, 287)] * 2], False)


def test_a_late_game_at_the_table_of_a_later_round_is_asked_about(both, desk):
    both[0].open_round(despite_missing=True)
    page = desk.post("enter_festival_totals", table=1, **TOTALS)
    assert [one.game.round for one, _choice in page.context["form"].choices] == [1, 2]


def test_totals_follow_the_seats_of_their_own_game_only(both, desk):
    game = both[1].tables()[0]
    for sides, score in ((game.entrants, (312, 287)), (game.entrants[::-1], (312, 287))):
        typed = dict(zip(TOTALS, score if sides == game.entrants else score[::-1], strict=True))
        shown = ",".join(str(one.number) for one in sides)
        page = desk.press("enter_festival_totals", table=101, game=game.id, sides=shown, **typed)
        assert (scores(both)[1], page.request["PATH_INFO"]) == ([score], of_festival())


def test_an_old_tab_cannot_score_the_next_game_at_that_table(both, desk):
    old = both[1].tables()[0]
    both[1].finish_round()
    both[1].do(lifecycle.publish, both[1].do(lifecycle.pair_round).number)
    assert "paired again" in desk.post("enter_festival_totals", table=101, game=old.id, **TOTALS).text


def dropped(desk, shade=200):
    page = desk.press("add_festival_photos", photos=SimpleUploadedFile("sheet.jpg", plain_image(shade)))
    Photo.objects.update(state=Photo.State.UNREAD)
    return desk.open("photo", Photo.objects.latest("pk").pk), page


def test_a_photo_of_the_pile_goes_to_the_event_that_has_its_table(both, desk):
    dropped(desk, 150)
    page = desk.click(dropped(desk)[0], "This is its table", table=102)
    first, moved = Photo.objects.order_by("pk")
    assert (moved.tournament.slug, moved.pairing_id) == ("b", both[1].tables()[1].id)
    assert page.context["following"] == of_festival("festival_photos")
    assert desk.open("photo", first.pk).context["following"] == page.request["PATH_INFO"]
    assert re.search(r"To confirm \(2\).*B · Round 1", words(desk.open("festival_photos").text))


def test_a_photo_whose_numbers_fit_two_games_is_asked_about(sharing, desk):
    page = desk.click(dropped(desk)[0], "This is its table", table=1)
    assert ("fit a game in Open and B" in page.text, Photo.objects.get().pairing) == (True, None)
    desk.click(page, "This is its table", event="b")
    assert Photo.objects.get().pairing_id == sharing[1].tables()[0].id


def test_a_photo_of_the_finals_is_placed_by_the_name_that_its_sheet_bears(desk):
    first, second = two_divisions()
    first.play(2)
    second.change(planned_rounds=1, finalists=4)
    second.play(2)
    semi_final = second.tables()[0]
    second.open_round()
    page = dropped(desk)[0]
    assert '<option value="Semi-finals">' in page.text
    page = desk.click(page, "This is its table", table=semi_final.table, round="Semi-finals")
    assert Photo.objects.get().pairing_id == semi_final.id
    assert '<option value="Semi-finals" selected>' in page.text
