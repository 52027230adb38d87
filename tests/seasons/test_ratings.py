import csv
import io
from datetime import date

import pytest

from seasons.services import events, ratings, seasons, starting_ratings
from tests.built_once import built_once
from tests.day import Day, command, refused
from tests.seasons.club import Club, person, season_rows
from tournaments.services.rounds import free_play, lifecycle

pytestmark = pytest.mark.django_db
NIGHTS = [
    [("Ana", "Bo", 400, 200), ("Cy", "Di", 250, 240), ("Bo", "Di", 300, 210)],
    [("Ana", "Cy", 330, 250), ("Di", "Bo", 200, 200)],
]


def rated(club):
    return dict(row.split() for row in club.table("player", "rating", name="ratings"))


@pytest.fixture
@built_once
def club():
    club = Club()
    club.days = [club.event(*games) for games in NIGHTS]
    return club


def test_the_site_gives_the_figures_of_the_command_and_byes_and_forfeits_change_nothing(club, tmp_path):
    club.days[0].do(free_play.give_bye, 4)
    club.days[1].forfeit(club.days[1].record("Ana", "Di"), 1)
    rows = [
        (day.fresh.slug, day.fresh.date, *game)
        for day, games in zip(club.days, NIGHTS, strict=True)
        for game in games
    ]
    lines = ["event,date,first,second,first_score,second_score", *(",".join(map(str, row)) for row in rows)]
    (file := tmp_path / "games.csv").write_text("\n".join(lines))
    assert rated(club) == {
        row["player"]: row["after"] for row in csv.DictReader(io.StringIO(command("rate", file)))
    }
    assert command("export_season", "club", "ratings").startswith("rank,player,rating,games,")
    assert club.table("player", "games", "provisional", name="ratings")[0] == "Ana 2 yes"


def test_events_are_rated_by_date_whenever_they_joined(club):
    expected = rated(club)
    club.do(events.leave, club.days[0].tournament.pk)
    assert rated(club) != expected
    club.do(events.join, club.days[0].fresh)
    assert rated(club) == expected


def test_ratings_start_from_an_imported_list_even_for_someone_not_yet_seen(club, tmp_path):
    before = rated(club)
    (file := tmp_path / "cotes.csv").write_text("Nom;Cote\nDi;2000\nEva;1000\n")
    for _twice in range(2):
        command("import_ratings", "club", file)
    late = club.event(("Eva", "Ana", 250, 250))
    assert (int(rated(club)["Di"]) > 1850, int(rated(club)["Eva"]) < 1200) == (True, True)
    club.do(events.leave, late.tournament.pk)
    club.do(starting_ratings.clear_list)
    assert rated(club) == before


def test_a_rating_of_0_is_no_rating_here_as_for_the_command(club, tmp_path):
    (file := tmp_path / "cotes.csv").write_text("Nom;Cote\nDi;2000\nBo;NC\n")
    command("import_ratings", "club", file)
    unrated = rated(club)
    file.write_text("Nom;Cote\nDi;2000\nBo;0\n")
    command("import_ratings", "club", file)
    assert rated(club) == unrated


def test_ratings_start_from_the_first_entry_list_unless_told_not_to():
    club = Club()
    club.event((1, 2, 250, 250), size=2)
    assert int(rated(club)["A"]) > 2900
    club.do(seasons.change_season, starts_from_entry_ratings=False)
    assert rated(club) == {"A": "1500", "B": "1500"}


def test_round_1_is_seeded_by_the_season_and_a_typed_rating_is_kept(club):
    day, known = club.event(format="swiss"), rated(club)
    for name in ("Di", "Cy", "Bo"):
        day.enter(name)
    day.enter("Ana", rating=100)
    day.open_round()
    assert {one.name: str(one.rating) for one in day.state.active} == known | {"Ana": "100"}
    best_first = [one.number for one in sorted(day.state.active, key=lambda one: -one.rating)]
    assert {one.number for one in day.game_of(best_first[0]).entrants} == {best_first[0], best_first[2]}
    with refused("published"):
        club.do(ratings.take_ratings, day.fresh)
    day.do(lifecycle.unpublish, 1)
    assert club.do(ratings.take_ratings, day.fresh) == 1


def test_a_rating_that_the_season_wrote_is_never_taken_for_an_imported_one(club):
    present = [str(person(one)) for one in ("Ana", "Di")]
    evening = club.do(events.start_evening, date=date(2025, 10, 3), present=present)
    Day.of(evening).record("Ana", "Di", 250, 250)
    for day in club.days:
        club.do(events.leave, day.tournament.pk)
    assert rated(club) == {"Ana": "1500", "Di": "1500"}
    for service, argument in ((events.leave, evening.pk), (events.join, evening)):
        club.do(service, argument)
    assert rated(club) == {"Ana": "1500", "Di": "1500"}


def test_the_next_season_starts_a_new_table_and_carries_the_ratings_on(club):
    club.season, earlier = club.do(seasons.start_next_season, "Next"), club.season
    club.event(("Ana", "Di", 300, 250))
    assert club.table() == ["1 Ana 2 1", "2 Di 1 1"]
    assert club.table("player", "games", name="ratings") == ["Ana 3", "Di 4"]
    assert season_rows(earlier.slug, "ratings", "player", "games")[0] == "Ana 2"


def test_a_rating_imported_for_the_next_season_moves_nobody_else(club, desk):
    before = rated(club)
    club.season = club.do(seasons.start_next_season, "Next")
    page = desk.click(desk.client.get("/desk/s/next/ratings/"), "Preview", text="Di;1900\nEva;1200")
    assert page.text.count("Someone new") == 1
    desk.click(page, "Import")
    evening = club.do(
        events.start_evening, date=date(2026, 9, 4), present=[str(person(one)) for one in before]
    )
    assert {one.name: str(one.rating) for one in Day.of(evening).state.active} == before | {"Di": "1900"}
