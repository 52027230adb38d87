"""A club night, where it meets the season: starting it, latecomers, its dates and its log."""

from datetime import date

import pytest
from django.utils import translation

from seasons.models import Season
from seasons.selectors.regulars import regulars
from seasons.services import events, seasons
from tests.built_once import built_once
from tests.day import Day
from tests.pages.desk import alerts, words
from tests.seasons.club import Club, person
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Person, Tournament
from tournaments.services.entrants import entering
from tournaments.services.rounds import free_play, lifecycle
from tournaments.services.writing import COMMAND
from tournaments.wording import labels
from tournaments.wording.log_lines import LogReader

pytestmark = pytest.mark.django_db
MARCH = date(2026, 3, 1)


@pytest.fixture
@built_once
def club():
    club = Club()
    club.first = club.event()
    club.first.enter("Ana", club="Pau", category="Vermeil", rating=1200)
    for game in (("Ana", "Bo", 300, 200), ("Cy", "Di", 250, 240)):
        club.first.record(*game)
    return club


def evening_of(club, *names):
    return Day.of(club.do(events.start_evening, date=MARCH, present=[str(person(name)) for name in names]))


def season_rating(club, name):
    return int(dict(row.split() for row in club.table("player", "rating", name="ratings"))[name])


def log_of(day):
    reader = LogReader(day.state)
    return [reader.sentence(entry) for entry in day.fresh.log.order_by("pk")]


def test_those_ticked_and_those_who_come_later_are_checked_in(club):
    evening = evening_of(club, "Bo", "Cy")
    evening.record("Ana", "Zoé")
    assert [one.checked_in for one in evening.state.active] == [True] * 4


def test_a_latecomer_has_their_club_category_and_season_rating(club):
    ana = evening_of(club, "Bo", "Cy").record("Ana", "Bo").first
    assert (ana.club, ana.category, ana.rating) == ("Pau", "Vermeil", season_rating(club, "Ana"))


@pytest.mark.parametrize("has_begun", [False, True])
def test_the_season_replaces_a_recalled_rating_and_not_a_typed_one(club, desk, has_begun):
    club.do(events.join, (day := Day(2, planned_rounds=1)).fresh)
    if has_begun:
        day.open_round()
    desk.press("enter_player", name="Ana (Pau)")
    desk.press("enter_player", name="Bo", rating=900)
    ratings = {one.name: one.rating for one in day.state.active}
    assert (ratings["Ana"], ratings["Bo"]) == (season_rating(club, "Ana"), 900)
    assert ratings["Ana"] != 1200


def test_going_back_does_not_start_the_same_evening_unasked(club, desk):
    evening_of(club, "Ana")
    page = desk.click(desk.client.get("/desk/s/club/evening/"), "Start the evening", date=MARCH)
    assert ("has its evening already" in alerts(page)[0], Tournament.objects.count()) == (True, 2)
    assert 'href="/desk/t/club-2026-03-01/"' in page.text
    desk.click(page, "Start the evening")
    assert Tournament.objects.count() == 3


def test_another_clubs_event_on_the_same_day_is_not_taken_for_the_evening(club, desk):
    club.do(events.join, Day(date=MARCH).fresh)
    assert not alerts(desk.click(desk.client.get("/desk/s/club/evening/"), "Start the evening", date=MARCH))


def test_the_evening_after_an_open_of_several_days_is_not_a_copy_of_it(club, desk):
    club.event(format="swiss", last_date=date(2025, 9, 14))
    assert "the settings of “E1”: Free play" in words(desk.client.get("/desk/s/club/evening/").text)
    assert evening_of(club).fresh.is_free_play


def test_a_season_is_at_home_where_it_was_started_and_is_not_made_twice(desk):
    night, later = Day(slug="night", date=MARCH).fresh, Day(date=date(2026, 5, 1)).fresh
    for _ in range(2):
        page = desk.client.get(f"/desk/new-season/?with={night.pk}")
        page = desk.click(page, "Create", name="Club", tournaments=[night.pk, later.pk])
    assert Season.objects.get().festival == night.festival
    assert "There is already a season called" in page.text


def test_an_old_tab_does_not_start_the_next_season_twice(club, desk):
    club.do(seasons.start_next_season, "Next")
    page = desk.click(desk.client.get("/desk/s/club/"), "Create the season", name="Next")
    assert ("already a season called" in alerts(page)[0], Season.objects.count()) == (True, 2)


def test_the_first_of_a_month_is_written_as_the_french_do_and_once(club, desk):
    with translation.override("fr"):
        evening = evening_of(club, "Ana", "Bo")
        assert (evening.fresh.name, labels.dates(evening.fresh)) == (
            "Soirée du 1er mars 2026",
            "1er mars 2026",
        )
    evening.record("Ana", "Bo", 300, 200)
    club.event(("Ana", "Bo", 300, 200), date=date(2026, 4, 1))
    for path in ("/", "/desk/", "/desk/s/club/", "/s/club/events/", f"/desk/f/home/people/{person('Ana')}/"):
        text = words(desk.client.get(path, HTTP_ACCEPT_LANGUAGE="fr").text)
        assert (text.count("1er mars 2026"), "1er avril 2026" in text, "1 mars" in text) == (1, True, False)


def test_finals_after_free_play_are_named_and_not_numbered(club):
    day = club.first
    day.change(finalists=2)
    day.do(free_play.set_ended)
    [final] = day.open_round()
    assert (log_of(day)[-1], labels.game_place(final)) == (
        "Final: the pairings were published.",
        "table 1 (Final)",
    )
    day.do(lifecycle.unpublish, final.round)
    day.do(lifecycle.publish, final.round)
    day.score(day.tables()[0], 300, 200)
    assert log_of(day)[-1].startswith("Final, table 1 (")
    assert not any("Round" in line for line in log_of(day))


def test_a_season_and_the_next_lead_to_each_other(club, desk):
    club.do(seasons.start_next_season, "Next")
    assert 'href="/desk/s/next/evening/"' in desk.client.get("/desk/s/club/evening/").text
    assert 'href="/s/club/ratings/"' in desk.client.get("/s/next/ratings/").text


def test_a_game_left_open_last_week_keeps_nobody_from_playing_tonight(club, desk):
    club.first.record("Ana", "Bo")
    evening = evening_of(club, "Ana", "Bo")
    desk.click(desk.client.get(f"/desk/t/{evening.fresh.slug}/", follow=True), "Pair those")
    assert len(evening.state.missing) == 1


def test_the_evenings_of_two_seasons_are_not_listed_under_the_name_of_the_first():
    first = Day(name="First night")
    season = events.start_season(COMMAND, first.fresh, "Club 2026")
    events.start_evening(COMMAND, Season.objects.get(), date=MARCH)
    assert first.fresh.festival.name == "Club 2026"
    events.start_evening(COMMAND, seasons.start_next_season(COMMAND, season, "Club 2027"), date=MARCH)
    assert first.fresh.festival.name == "Club nights"


def test_after_a_doubles_event_a_singles_night_offers_its_players_one_by_one(club):
    doubles = club.event()
    doubles.do(entering.enter_entrant, NewEntrant((NewPlayer("Eve"), NewPlayer("Flo")), "Duo"))

    def seen_lately():
        return {one.entrant.name for one in regulars(club.season, Person.objects.all()) if one.came_lately}

    assert seen_lately() == {"Ana", "Bo", "Cy", "Di", "Duo"}
    club.event(("Ana", "Bo", 300, 200))
    assert seen_lately() == {"Ana", "Bo", "Cy", "Di", "Eve", "Flo"}


def test_a_long_standing_club_reads_its_past_visitors_only_when_asked(organiser, monkeypatch):
    monkeypatch.setattr("seasons.forms.EVENINGS_OFFERED", 3)
    monkeypatch.setattr("seasons.selectors.regulars.LATELY", 2)
    club = Club()
    for opponent in ("Bob", "Cyril", "Denise"):
        club.event(("Ana", opponent, 300, 200))

    def offered(query):
        page = organiser.get(f"/desk/s/club/evening/{query}").context
        return [[one.entrant.name for one, *_tick in page[part]] for part in ("regulars", "others")]

    assert offered("") == [["Ana", "Cyril", "Denise"], []]
    assert offered("?everyone") == [["Ana", "Cyril", "Denise"], ["Bob"]]
    organiser.post("/desk/s/club/evening/start/", {"date": "2026-01-09", "present": [person("Bob")]})
    assert [one.name for one in Day.of(club.festival.tournaments.latest("pk")).state.active] == ["Bob"]
