"""A photo of the festival's pile is held by one event, and may be the sheet of any other."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.day import plain_image
from tests.festival.divisions import of_festival, two_divisions
from tests.pages.desk import asked
from tournaments.models import Leftover, Photo
from tournaments.services.people import privacy
from tournaments.services.writing import COMMAND
from tournaments.stage.services import festival_ceremony

pytestmark = pytest.mark.django_db
HELD = "Open · Still open: 1 photo of a sheet has no table yet, and could be of any game."


@pytest.fixture
def b(desk):
    """Division B has played its one round, and Open holds a photo that nobody has placed."""
    first, second = two_divisions()
    for day in (first, second):
        day.change(planned_rounds=1)
        day.play()
    desk.press("add_festival_photos", photos=SimpleUploadedFile("sheet.jpg", plain_image()))
    assert Photo.objects.get().tournament.slug == "open"
    return second


def test_anonymising_someone_of_another_event_lists_it(b):
    privacy.anonymise(COMMAND, b.fresh.festival, b.state.active[0].players[0].id)
    assert [key for one in Leftover.objects.all() for key, _pks in one.places] == ["doubtful photo"]


@pytest.mark.parametrize("step", ["Pair the finals", "Close the tournament"])
def test_another_event_asks_before_its_results_are_fixed(b, desk, step):
    if step == "Pair the finals":
        b.change(finalists=2)
    page = desk.client.get("/desk/t/b/settings/")
    assert asked(desk.click(page, step)) == [HELD]
    desk.press("delete_photo", Photo.objects.get().pk)
    assert asked(desk.click(page, step)) == []


@pytest.mark.parametrize("events", [["b"], ["b", "open"]])
def test_the_prize_giving_asks_once_even_if_its_holder_is_set_aside(b, desk, events):
    festival_ceremony.set_order(COMMAND, b.fresh.festival, events)
    assert "data-slides" not in desk.client.get("/f/open/stage/").text
    page = desk.client.get(of_festival("festival_ceremony"))
    assert asked(desk.click(page, "Begin the ceremony")) == [HELD]
    desk.press("delete_photo", Photo.objects.get().pk)
    assert "data-slides" in desk.client.get("/f/open/stage/").text
