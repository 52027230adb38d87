from datetime import date

import pytest
from django.contrib.auth.models import User

from tests.day import WITH_A_VERB, Day, command, exported, numbers, refused
from tournaments.identity.entries import NewPlayer
from tournaments.models import Person, Role, Staff
from tournaments.selectors.finals.final_ranking import final_ranking
from tournaments.selectors.ranks import standings
from tournaments.selectors.results import findings
from tournaments.selectors.rounds import free_play
from tournaments.selectors.setup import progress
from tournaments.services.entrants import attendance
from tournaments.services.results import recording
from tournaments.services.rounds import free_play as playing
from tournaments.services.rounds import lifecycle, repairs
from tournaments.services.writing import Actor

pytestmark = pytest.mark.django_db


def evening(size=4, **settings):
    return Day(size, format="free-play", **settings)


def ranked(day):
    return [(line.rank, line.entrant.name) for line in standings.standings(day.state)]


def test_games_are_recorded_by_name_and_new_names_are_entered():
    day = evening(0)
    day.record("Odile Marchais", "Paul Roux", 300, 250)
    day.record("ROUX Paul", "odile marchais", 280, 200)
    day.record("Odile Marchais", "Léa Blanc", 310, 300)
    rows = [
        (row["player"], row["wins"], row["spread"], row["games"]) for row in exported("open", "standings")
    ]
    assert rows == [
        ("Odile Marchais", "2", "-20", "3"),
        ("Paul Roux", "1", "30", "2"),
        ("Léa Blanc", "0", "-10", "1"),
    ]


def test_a_refused_game_enters_nobody():
    day = evening(0)
    with refused("invalid", "two different"):
        day.record("Odile Marchais", "MARCHAIS Odile", 300, 250)
    assert not day.state.entrants


def test_someone_who_has_not_played_is_ranked_below_someone_who_lost():
    day = evening(3)
    day.record(1, 3, 300, 200)
    assert ranked(day) == [(1, "A"), (2, "C"), (3, "B")]


def test_an_evening_of_pairing_has_no_rematch_and_even_starts():
    day = evening(6)
    for _ in range(3):
        day.do(playing.pair_the_waiting)
        assert sorted(game.table for game in day.state.missing) == [1, 2, 3]
        day.finish_round()
    games = day.state.games
    assert len({frozenset(numbers(game)) for game in games}) == 9
    assert {sum(game.first.number == one for game in games) for one in range(1, 7)} <= {1, 2}


def test_only_those_who_are_here_and_free_are_paired():
    day = evening(6)
    day.record(1, 2)
    day.do(attendance.set_withdrawn, 3)
    day.record(4, 5, 300, 200)
    [game_id] = day.do(playing.pair_the_waiting)
    game = day.state.games_by_id[game_id]
    assert (game.table, 6 in numbers(game), len(free_play.waiting(day.state))) == (2, True, 1)
    with refused("too-few"):
        day.do(playing.pair_the_waiting)
    day.do(playing.arrive, NewPlayer("C"))
    assert len(day.do(playing.pair_the_waiting)) == 1


def test_scores_for_two_who_are_seated_go_to_their_game_whoever_is_named_first():
    day = evening(2)
    seated = day.record(1, 2)
    game = day.record(2, 1, 300, 200)
    assert (game.id, numbers(game), game.score, len(day.state.games)) == (seated.id, (2, 1), (300, 200), 1)


def test_a_cleared_game_does_not_take_a_table_that_is_in_use():
    day = evening(4)
    day.score(first := day.record(1, 2), 300, 200)
    day.record(3, 4)
    day.do(recording.clear_result, first.id)
    assert sorted(game.table for game in day.state.missing) == [1, 2]


def test_a_cleared_game_does_not_take_a_table_that_is_kept_for_someone_else():
    day = evening(3)
    day.score(first := day.record(1, 2), 300, 200)
    day.tournament.entrants.filter(number=3).update(fixed_table=1)
    day.do(recording.clear_result, first.id)
    assert [game.table for game in day.state.missing] == [2]


def test_a_removed_game_leaves_the_standings_and_its_number_is_not_given_again():
    day = evening(2)
    day.do(playing.remove_game, day.record(1, 2, 300, 200).id)
    assert (day.totals(), standings.last_counted_round(day.state)) == ({1: (0, 0), 2: (0, 0)}, 0)
    assert day.record(1, 2, 200, 300).round == 2


def test_a_sheet_is_rechecked_and_no_deadline_in_rounds_shuts_it():
    day = evening(2, ruling_deadline=0)
    day.type_sheet(game := day.record(1, 2), WITH_A_VERB)
    day.record(1, 2, 300, 200)
    assert [one.id for one in findings.queue(day.state)] == [game.id]
    day.strike(game, "JOUERA")
    assert day.now(game).winner.number == 2


def test_prizes_are_final_once_play_has_ended_and_a_forgotten_game_can_still_be_added():
    day = evening(2)
    day.record(1, 2, 300, 200)
    assert not progress.is_finished(day.state)
    day.do(playing.set_ended)
    assert (progress.next_step(day.state), day.fresh.is_over) == ("give-prizes", True)
    with refused("play-ended"):
        day.do(playing.pair_the_waiting)
    day.record(2, 1, 400, 200)
    assert ranked(day)[0] == (1, "B")


def test_finals_follow_the_end_of_play():
    day = evening(3, finalists=2)
    day.record(1, 2, 300, 200)
    day.record(3, 2, 250, 200)
    with refused("free-play"):
        day.do(lifecycle.pair_round)
    day.do(playing.set_ended)
    [final] = day.open_round()
    with refused("finals-begun"):
        day.record(1, 2, 300, 100)
    with refused("finals-begun"):
        day.do(playing.set_ended, False)
    day.win(final, 3)
    assert [place.entrant.name for place in final_ranking(day.state).values()] == ["C", "A", "B"]


def test_what_is_meant_for_rounds_is_refused_and_the_reverse():
    day = evening(4)
    day.record(1, 2)
    for service in (lifecycle.unpublish, repairs.seat_the_rest):
        with refused("free-play"):
            day.do(service, 1)
    with refused("has-results"):
        day.change(format="swiss")
    with refused("not-free-play"):
        Day(2, slug="swiss").record(1, 2, 300, 200)


def test_a_scorekeeper_enters_a_regular_of_the_festival_as_the_same_person():
    first = evening(0)
    first.enter("Odile Marchais")
    second = evening(0, slug="next", festival=first.fresh.festival)
    second.actor = Actor(user := User.objects.create_user("keeper"))
    Staff.objects.create(user=user, festival=first.fresh.festival, role=Role.SCOREKEEPER)
    second.record("Odile Marchais", "Paul Roux", 300, 200)
    assert Person.objects.filter(surname="Marchais").count() == 1


def test_results_need_no_rounds_and_a_longer_file_adds_only_what_is_new(tmp_path):
    rows = ["first,second,first_score,second_score", "Ana,Bo,300,200", "Ana,Bo,300,200", "Bo,Cy,250,260"]
    day, file = evening(0), tmp_path / "games.csv"
    for count in (3, 3, 4):
        file.write_text("\n".join(rows[:count]))
        command("import_results", "open", file, "--add-players")
        assert len(day.state.games) == count - 1
    assert [row["player"] + row["wins"] for row in exported("open", "standings")] == ["Ana2", "Cy1", "Bo0"]


def test_its_exported_results_give_the_same_standings_elsewhere_finals_included(tmp_path):
    day = evening(3, finalists=2)
    day.do(playing.remove_game, day.record(1, 2).id)
    for index in range(62):
        day.record(1 + index % 3, 1 + (index + 1) % 3, 200 + index, 230)
    day.do(playing.set_ended)
    day.play()
    (file := tmp_path / "results.csv").write_text(command("export", "open", "results"))
    evening(3, slug="copy")
    for slug in ("copy", "copy", "open"):
        command("import_results", slug, file)
    for table in ("standings", "final-places"):
        assert exported("copy", table) == exported("open", table)
    assert len(exported("copy", "results")) == 63


def test_a_later_evening_of_one_festival_starts_again_at_table_1():
    festival = evening(0, date=date(2026, 9, 4)).fresh.festival
    later = [evening(0, slug=slug, festival=festival, date=date(2026, 9, 11)) for slug in ("a", "b")]
    assert [day.fresh.first_table for day in later] == [1, 101]
