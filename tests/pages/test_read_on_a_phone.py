"""The cross-table's key, lists in the order of surnames, and dates in the reader's language."""

from datetime import date

import pytest
from django.utils import translation

from seasons.services import events
from tests.day import Day
from tests.pages.phone import Phone, text_of
from tests.seasons.club import Club, person
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.services.entrants import editing, entering

pytestmark = pytest.mark.django_db


def test_the_cross_table_reads_out_one_of_its_cells_and_each_letter_that_it_uses():
    Day(2).play_by_hand((1, 2, 300, 200))
    key = Phone().day("/t/open/cross-table/").partition("Tap a name")[0]
    assert "W2 +100 Win against no. 2 of this table (B), with a spread of +100. W Win L Loss" in key
    assert "Draw" not in key


def test_a_wall_list_prints_the_surname_first_and_is_in_that_order(desk):
    day = Day()
    for name in ("Zoé Arnaud", "Anne Vidal", "Yann Le Goff"):
        day.enter(name)
    day.do(entering.enter_entrant, NewEntrant((NewPlayer("Paul Roux"), NewPlayer("Odile Marchais"))))
    day.open_round()
    names = ["Arnaud, Zoé", "Le Goff, Yann", "Roux, Paul & Marchais, Odile", "Vidal, Anne"]

    def listed(page):
        return sorted(names, key=text_of(page.text).index)

    pages = [
        desk.open("print", "by-name"),
        desk.open("print", "check-in"),
        desk.client.get("/t/open/screen/"),
    ]
    assert [listed(page) for page in pages] == [names] * 3
    day.finish_round()
    day.do(editing.substitute, 1, person("Zoé Arnaud"), NewPlayer("Léa Weber"), 2)
    assert listed(desk.client.get("/t/open/pairings/?by=name&round=1")) == names


@pytest.mark.parametrize(
    ("made_in", "read_in", "name", "column", "foreign"),
    [
        ("fr", "en", "Evening of Aug. 1, 2025", "Aug. 1", "août"),
        ("en", "fr", "Soirée du 1er août 2025", "1er août", "Aug"),
    ],
)
def test_an_evening_is_dated_in_the_readers_language(organiser, made_in, read_in, name, column, foreign):
    club = Club()
    with translation.override(made_in):
        evening = Day.of(club.do(events.start_evening, date=date(2025, 8, 1)))
    evening.record("Anne", "Paul", 300, 200)
    slug, phone = evening.fresh.slug, Phone(read_in)
    phone.cookies = organiser.cookies
    phone.choose(slug, 1)
    of_the_season = ("events/", f"people/{person('Anne')}/")
    of_the_evening = ("", "more/", "players/1/keep/", "screen/")
    for path in (
        *("/", "/?page=1", "/f/home/?q=", f"/desk/t/{slug}/players/", "/desk/s/club/"),
        *(f"/s/club/{page}" for page in of_the_season),
        *(f"/t/{slug}/{page}" for page in of_the_evening),
    ):
        assert name in phone.day(path), path
        assert foreign not in phone.words, path
    assert column in phone.day("/s/club/")
