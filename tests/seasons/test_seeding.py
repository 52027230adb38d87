"""Which rating seeds a player: a typed one, or else the newest that is known."""

from datetime import date

import pytest

from seasons.services import events, ratings, seasons
from tests.built_once import built_once
from tests.day import Day, command, exported, refused
from tests.seasons.club import Club, person
from tests.tournament_file.laptops import add, saved
from tournaments.models import Member
from tournaments.selectors.rounds.field import is_stale
from tournaments.services.rounds import drafts, free_play, lifecycle
from tournaments.services.setup import copies
from tournaments.services.writing import COMMAND

pytestmark = pytest.mark.django_db
NAMES = ["Ana", "Bo", "Cy", "Di"]


@pytest.fixture
@built_once
def club():
    club = Club()
    club.first = club.event()
    for name, rating in zip(NAMES, (1530, 1520, 1510, 1500), strict=True):
        club.first.enter(name, rating=rating)
    club.first.record("Ana", "Bo", 200, 300)
    club.first.record("Cy", "Di", 200, 400)
    return club


def of_the_season(club):
    return dict(row.split() for row in club.table("player", "rating", name="ratings"))


def listed(day):
    return {row["name"]: row["rating"] for row in exported(day.fresh.slug, "players")}


def made_ahead(club, **settings):
    day = Day.of(
        club.do(events.start_evening, date=date(2026, 3, 1), present=[str(person(one)) for one in NAMES])
    )
    day.change(**settings)
    return day


def upset(club):
    before = of_the_season(club)
    club.first.record("Cy", "Bo", 600, 100)
    assert of_the_season(club) != before


def test_a_tournament_that_joins_after_its_players_takes_the_seasons_ratings_and_keeps_typed_ones(club, desk):
    day = Day(festival=club.festival)
    for name in NAMES:
        desk.click(desk.open("players"), "Enter this player", name=name, rating=1530 if name == "Ana" else "")
    assert listed(day)["Di"] == "1500"
    club.do(events.join, day.fresh)
    assert listed(day) == of_the_season(club) | {"Ana": "1530"}
    upset(club)
    day.open_round()
    assert listed(day) == of_the_season(club) | {"Ana": "1530"}


def test_an_evening_made_ahead_is_paired_on_the_ratings_of_the_day_and_then_keeps_them(club):
    day = made_ahead(club, format="swiss")
    upset(club)
    day.play()
    assert listed(day) == (seeded := of_the_season(club))
    best_first = sorted(day.state.active, key=lambda one: -one.rating)
    assert {one.name for one in day.game_of(best_first[0].number).entrants} == {
        one.name for one in best_first[::2]
    }
    upset(club)
    day.open_round()
    assert listed(day) == seeded


def test_free_play_made_ahead_takes_them_too_after_a_game_recorded_by_hand(club):
    day = made_ahead(club)
    upset(club)
    expected = of_the_season(club)
    day.record("Ana", "Bo")
    day.do(free_play.pair_the_waiting)
    assert listed(day) == expected


@pytest.mark.parametrize("mend", [drafts.redo, drafts.keep_stale])
def test_a_draft_paired_on_ratings_that_have_changed_is_stale(club, mend):
    day = made_ahead(club, format="swiss")
    day.do(lifecycle.pair_round)
    assert not is_stale(day.state, day.state.draft)
    upset(club)
    assert is_stale(day.state, day.state.draft)
    with refused("stale-draft"):
        day.do(lifecycle.publish, 1)
    day.do(mend, 1)
    day.do(lifecycle.publish, 1)
    assert listed(day) == of_the_season(club)


def test_a_latecomer_is_brought_up_to_date_when_first_paired(club):
    day = Day(2, festival=club.festival, planned_rounds=3).play()
    day.enter("Cy", rating=1510, is_rating_recalled=True)
    club.do(events.join, day.fresh)
    upset(club)
    day.open_round()
    assert listed(day)["Cy"] == of_the_season(club)["Cy"]


def test_with_no_season_a_copy_follows_the_latest_entry():
    first = Day(2, date=date(2025, 1, 1))
    copy = Day.of(
        copies.copy_festival(COMMAND, first.fresh.festival, "Next", with_players=True).tournaments.get()
    )
    Day(slug="between", festival=first.fresh.festival, date=date(2025, 6, 1)).enter("B", rating=1234)
    copy.open_round()
    assert listed(copy) == {"A": "3000", "B": "1234"}


def test_a_list_types_a_rating_even_the_same_and_saving_the_entrant_does_not(club, desk, tmp_path):
    day = made_ahead(club, format="swiss")
    before, slug = listed(day), day.fresh.slug
    (tmp_path / "list.csv").write_text(f"Name,Rating\nBo,{before['Bo']}")
    command("import_players", slug, tmp_path / "list.csv")
    number = next(one.number for one in day.state.active if one.name == "Cy")
    desk.click(desk.client.get(f"/desk/t/{slug}/players/{number}/"), "Save", club="Pau")
    upset(club)
    day.open_round()
    assert listed(day) == of_the_season(club) | {"Bo": before["Bo"]}
    assert day.state.entrants[number].club == "Pau"


def test_ratings_taken_from_a_season_that_does_not_seed_stay(club):
    club.do(seasons.change_season, seeds_by_rating=False)
    day = made_ahead(club, format="swiss")
    assert listed(day)["Di"] == "1500"
    club.do(ratings.take_ratings, day.fresh)
    day.open_round()
    assert listed(day) == of_the_season(club)


def test_a_tournaments_file_keeps_what_was_typed_apart(club):
    day = made_ahead(club)
    data = saved(day)
    (members := Member.objects.filter(entrant__tournament=day.tournament)).update(rating_source="typed")
    add(data, overwrite=True)
    assert {one.rating_source for one in members} == {"season"}
