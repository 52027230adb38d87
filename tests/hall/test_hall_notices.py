"""What the desk and the phones are told beside the round in play."""

import pytest

from tests.day import Day
from tests.pages.desk import words
from tournaments.models import Photo
from tournaments.services.hall import notices

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("letters", "above"), [(20, 3), (140, 1), (290, 1)])
def test_long_announcements_leave_room_for_the_players_table(client, letters, above):
    day = Day(2)
    for number in range(3):
        day.do(notices.announce, f"Notice{number} ".ljust(letters, "x"))
    unfolded = client.get("/t/open/me/1/").text.partition("<details")[0]
    assert (unfolded.count("Notice"), "Notice2" in unfolded) == (above, True)


def test_the_rounds_page_leads_to_a_tables_photo(desk):
    day = Day(4)
    one, other = day.open_round()
    photo = day.fresh.photos.create(pairing_id=one.id, state=Photo.State.READ)
    day.fresh.photos.create(pairing_id=other.id, state=Photo.State.KEPT)
    page = desk.open("round", 1)
    assert words(page.text).count("Photo to confirm") == 1
    assert desk.address("photo", photo.pk) in page.text


def test_open_games_are_named_round_by_round(desk):
    day = Day(6, planned_rounds=2)
    day.open_round()
    for game in day.open_round(despite_missing=True)[1:]:
        day.score(game, 300, 200)
    assert "for tables 1, 2 and 3 of round 1 and table 1 of round 2." in words(desk.open("prizes").text)


def test_open_games_of_the_finals_are_named_by_their_stage(desk):
    Day(4, planned_rounds=1, finalists=4).play().open_round()
    assert "for tables 1 and 2 (Semi-final)." in words(desk.open("prizes").text)


def test_a_sheet_of_moves_opens_on_its_boards_and_not_on_empty_ones(desk):
    day = Day(2)
    [game] = day.open_round()
    day.type_sheet(game, "score: 25-0\nend: time\nA play OLIVE")
    above, _summary, folded = desk.open("game", game.id).text.partition("Type the two boards instead")
    assert ("O L I V E" in words(above), 'name="A1"' in above, 'name="A1"' in folded) == (True, False, True)
