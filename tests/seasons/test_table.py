import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from seasons.models import Event, Season
from seasons.selectors.book import SeasonBook
from seasons.selectors.table import rating_table, table
from seasons.services import events, seasons
from tests.built_once import built_once
from tests.day import WITH_A_VERB, Day, command, refused
from tests.seasons.club import Club, person, season_rows
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Festival, Tournament
from tournaments.services.entrants import editing, entering
from tournaments.services.people import directory, parting, privacy
from tournaments.services.results import recording
from tournaments.services.setup import tournaments
from tournaments.services.writing import COMMAND

pytestmark = pytest.mark.django_db


@pytest.fixture
@built_once
def club():
    club = Club()
    club.first = club.event(("Ana", "Bo", 300, 200), ("Cy", "Di", 250, 240))
    club.second = club.event(("Bo", "Ana", 400, 200))
    return club


def test_a_place_is_worth_more_in_a_larger_field(club):
    assert command("export_season", "club").startswith("rank,player,points,events,")
    assert club.table() == ["1 Ana 5 2", "2 Bo 3 2", "2 Cy 3 1", "4 Di 2 1"]


def test_own_scale_gives_its_last_figure_to_the_rest_and_ties_share():
    club = Club(scale=[10, 5, 1])
    club.event(("Ana", "Bo", 300, 200), ("Cy", "Di", 300, 200))
    assert club.table() == ["1 Ana 7.5 1", "1 Cy 7.5 1", "3 Bo 1 1", "3 Di 1 1"]
    with refused("invalid", "more than the one above"):
        club.do(seasons.change_season, scale=[1, 5])


def test_only_the_best_results_count_by_points_or_by_wins(club):
    club.do(seasons.change_season, best_results=1)
    assert club.table() == ["1 Ana 4 2", "2 Cy 3 1", "3 Bo 2 2", "3 Di 2 1"]
    club.do(seasons.change_season, ranking="wins")
    assert club.table("player", "points", "spread") == ["Bo 1 200", "Ana 1 100", "Cy 1 10", "Di 0 -10"]


@pytest.mark.parametrize("spreads", [(10, 90), (90, 10)])
def test_of_two_results_with_as_many_wins_the_better_spread_counts(spreads):
    club = Club(ranking="wins", best_results=1)
    for spread in spreads:
        club.event(("Ana", "Bo", 200 + spread, 200))
    assert club.table("player", "points", "spread") == ["Ana 1 90", "Bo 0 -10"]


def test_ranked_by_rating_it_is_the_table_of_ratings(club):
    club.do(seasons.change_season, ranking="rating")
    assert club.table("rank", "player", "points") == club.table("rank", "player", "rating", name="ratings")


def test_an_event_counts_only_while_its_results_are_all_in():
    club = Club()
    day = club.event(size=4, format="swiss", planned_rounds=2, finalists=2).play(2)
    assert club.table() == []
    [final] = day.open_round()
    day.win(final, 2)
    assert club.table()[:2] == ["1 B 4 1", "2 A 3 1"]
    day.do(recording.clear_result, final.id)
    assert club.table() == []


def test_results_from_a_file_count_unless_more_rounds_were_planned(tmp_path):
    file = tmp_path / "results.csv"
    file.write_text("round,first,second,first_score,second_score\n1,Ana,Bo,3,2\n1,Cy,Di,9,2")
    for slug, more in (("whole", []), ("half", ["--rounds", 2])):
        command("create", slug, "--season", "tour", *more)
        command("import_results", slug, file, "--add-players")
    assert season_rows("tour", "standings") == ["1 Cy 4 1", "2 Ana 3 1", "3 Bo 2 1", "4 Di 1 1"]


def test_a_correction_and_a_ruling_reach_the_public_page_at_once(club, client):
    def leader():
        return client.get("/s/club/").context["lines"][0].name

    assert leader() == "Ana"
    club.first.correct(club.first.state.games[0], 200, 300)
    assert leader() == "Bo"
    club.first.retype(game := club.first.state.games[0], WITH_A_VERB)
    assert "Ana 3" in club.table("player", "event_e1")
    club.first.strike(game, "JOUERA")
    assert leader() == "Bo"


def test_someone_who_never_came_has_no_points_and_does_not_swell_the_field():
    club = Club()
    day = club.event(size=4, format="swiss", planned_rounds=1)
    day.open_round()
    day.forfeit(day.game_of(4), 4)
    day.finish_round()
    assert ([row.split()[1] for row in club.table()], club.table()[-1]) == (["A", "B", "C"], "3 C 1 1")


def test_each_of_a_team_has_its_points_and_its_games_rate_nobody():
    club = Club()
    day = club.event()
    for names in (("Ana", "Bo"), ("Cy", "Di")):
        day.do(entering.enter_entrant, NewEntrant(tuple(map(NewPlayer, names))))
    day.record(1, 2, 300, 200)
    day.do(editing.substitute, 1, person("Bo"), NewPlayer("Eva"), 2)
    day.record(1, 2, 210, 200)
    assert club.table("player", "points", "wins")[:3] == ["Ana 2 2", "Bo 2 1", "Eva 2 1"]
    assert club.table(name="ratings") == []


def test_merging_parting_and_anonymising_change_the_names_and_not_the_sums(club):
    club.event(("Anna", "Zed", 300, 200))
    directory.merge_people(COMMAND, club.festival, person("Ana"), person("Anna"))
    assert club.table()[0] == "1 Ana 7 3"
    entry = Tournament.objects.get(slug="e3").entrants.get(number=1).members.get().pk
    parting.part_person(COMMAND, club.festival, person("Ana"), entry)
    privacy.anonymise(COMMAND, club.festival, ana := person("Ana"))
    assert club.table()[0].endswith(f" {ana} 5 2")


def test_a_result_stays_with_the_club_of_its_day():
    club = Club()
    for own in ("Pau", "Dax"):
        day = club.event()
        day.enter("Ana", club=own, licence="7", category="Vermeil")
        day.enter("Bo", club="Pau")
        day.record(1, 2, 300, 200)
    assert club.table("rank", "club", "points", name="clubs") == ["1 Pau 4", "2 Dax 2"]
    assert club.table("player", "club", "category") == ["Ana Dax Vermeil", "Bo Pau "]


def test_leaving_or_deleting_an_event_takes_it_out_and_the_season_outlives_its_last(club):
    club.do(events.leave, club.second.tournament.pk)
    assert club.table()[0] == "1 Ana 4 1"
    for day in (club.first, club.second):
        day.do(tournaments.delete_tournament)
    assert club.table() == []
    club.do(seasons.delete_season)
    assert not Festival.objects.exists()


def test_joining_twice_counts_once_and_another_clubs_event_is_refused(club):
    club.do(events.join, club.first.fresh)
    assert club.table()[0] == "1 Ana 5 2"
    with refused("invalid", "another club"):
        club.do(events.join, Day(slug="far", is_for_another_club=True).fresh)


def test_a_summary_from_another_version_is_not_trusted(club):
    expected = club.table(), club.table("player", "rating", name="ratings")
    Event.objects.update(summary_version=0, places=[], games=[])
    assert (club.table(), club.table("player", "rating", name="ratings")) == expected


def test_the_count_of_queries_does_not_grow_with_the_events(club):
    def queries():
        with CaptureQueriesContext(connection) as made:
            book = SeasonBook(Season.objects.get())
            assert table(book)
            assert rating_table(book)
        return len(made)

    before = queries()
    for _ in range(3):
        club.event(("Ana", "Eva", 300, 200))
    assert queries() == before
