from datetime import date
from itertools import combinations

import pytest

from tests.day import Day, exported, numbers, refused
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Festival, LogEntry, Person
from tournaments.selectors.setup import progress
from tournaments.services.entrants import attendance, editing, merging
from tournaments.services.people import privacy
from tournaments.services.rounds import drafts, lifecycle, repairs
from tournaments.services.setup import copies, prizes, word_lists

pytestmark = pytest.mark.django_db


def test_seven_players_over_seven_rounds_get_one_bye_each():
    day = Day(7, planned_rounds=7).play(7)
    assert sorted(bye for number in range(1, 8) for bye in day.byes(number)) == list(range(1, 8))


def test_the_bye_can_be_given_to_someone_else_in_a_draft():
    day = Day(9)
    day.do(lifecycle.pair_round)
    assert day.byes() == [9]
    day.do(drafts.give_bye, 1, 8)
    assert (len(day.tables()), day.byes()) == (4, [8])
    assert day.game_of(9).second


def test_a_latecomer_takes_on_the_bye_who_then_has_no_points():
    day = Day(5)
    before = day.open_round()
    day.enter("F")
    day.do(repairs.seat_the_rest, 1)
    assert set(numbers(day.game_of(6))) == {5, 6}
    assert (day.totals()[5], day.byes()) == ((0, 0), [])
    assert [(game.id, game.table) for game in day.tables()[:2]] == [(game.id, game.table) for game in before]


@pytest.mark.parametrize(("given", "tables"), [(1, 2), (4, 0)])
def test_byes_given_beforehand_leave_everyone_listed_once(given, tables):
    day = Day(5)
    for number in range(1, given + 1):
        day.do(attendance.sit_out, number, 1, "bye")
    assert len(day.open_round()) == tables
    assert sorted(number for game in day.games() for number in numbers(game)) == [1, 2, 3, 4, 5]


def test_a_draft_made_before_a_withdrawal_is_refused_until_redone():
    day = Day(8, planned_rounds=5).play(3)
    day.do(lifecycle.pair_round)
    day.do(attendance.set_withdrawn, 1)
    with refused("stale-draft"):
        day.do(lifecycle.publish, 4)
    day.do(drafts.redo, 4)
    day.do(lifecycle.publish, 4)
    assert len(day.byes()) == 1
    assert all(1 not in numbers(game) for game in day.tables())


def test_a_withdrawal_from_the_finals_leaves_the_standings_alone():
    day = Day(8, planned_rounds=3, finalists=4).play(3)
    before = exported("open", "standings")
    day.open_round()
    day.do(attendance.set_withdrawn, int(before[1]["number"]))
    assert exported("open", "standings") == before


def test_the_opponent_of_someone_who_withdraws_keeps_the_result():
    day = Day(6).play()
    loser = max(numbers(day.game_of(1)))
    day.do(attendance.set_withdrawn, loser)
    day.open_round()
    assert sorted(number for game in day.games() for number in numbers(game)) == sorted(
        {*range(1, 7)} - {loser}
    )
    assert day.totals()[1] == (1, 50)


def test_leaving_a_round_robin_forfeits_the_rest_and_moves_no_other_game():
    whole = Day(6, slug="whole", format="round-robin").play(5)
    day = Day(6, format="round-robin").play(2)
    day.do(attendance.set_withdrawn, 6)
    day.play(3)
    for number in (3, 4, 5):
        assert {*map(numbers, day.games(number))} == {*map(numbers, whole.games(number))}
        assert day.game_of(6, number).kind in ("first-forfeit", "second-forfeit")


def test_in_a_double_round_robin_each_pair_swaps_its_starter():
    day = Day(4, format="double-round-robin").play(6)
    assert len({numbers(game) for game in day.state.games}) == 12
    assert progress.is_finished(day.state)


def test_a_seventh_player_joins_after_the_first_round():
    day = Day(6, planned_rounds=3).play()
    day.enter("G")
    day.play(2)
    assert [(len(day.tables(number)), len(day.byes(number))) for number in (2, 3)] == [(3, 1), (3, 1)]


def test_an_excused_round_costs_no_spread_and_a_return_is_paired():
    day = Day(6, planned_rounds=3)
    day.do(attendance.sit_out, 2, 1, "absent")
    day.do(attendance.set_withdrawn, 3)
    day.play()
    assert (day.game_of(2).kind, day.totals()[2]) == ("absent", (0, 0))
    day.do(attendance.set_withdrawn, 3, False)
    assert len(day.open_round()) == 3


def test_two_fixed_tables_that_meet_use_one_and_leave_the_other_free():
    day = Day(6)
    for number in (1, 4):
        new = NewEntrant((NewPlayer(chr(64 + number), rating=3001 - number),))
        day.do(editing.edit_entrant, number, new, fixed_table=1 if number == 1 else 2)
    draft = day.do(lifecycle.pair_round)
    assert set(numbers(day.game_of(1))) == {1, 4}
    assert [game.table for game in day.tables()] == [1, 3, 4]
    assert draft.pairings.get(table=1).notes


def test_two_tables_are_crossed_without_moving_anyone_else():
    day = Day(16)
    before = {game.table: numbers(game) for game in day.open_round()}
    day.do(repairs.free_tables, 1, [3, 5])
    for one, other in zip(before[3], before[5], strict=True):
        day.do(repairs.seat_by_hand, 1, one, other)
    after = {game.table: numbers(game) for game in day.tables()}
    assert after.keys() == before.keys()
    assert [table for table in after if after[table] != before[table]] == [3, 5]


def test_locked_tables_survive_a_new_pairing_and_a_swap_moves_two():
    day = Day(8)
    day.do(lifecycle.pair_round)
    partner = max(numbers(day.game_of(2)))
    day.do(drafts.swap_entrants, 1, 1, 2)
    assert set(numbers(day.game_of(1))) == {1, partner}
    day.do(drafts.set_locked, 1, day.game_of(1).id, True)
    day.do(drafts.redo, 1)
    assert set(numbers(day.game_of(1))) == {1, partner}


def test_an_avoided_pair_does_not_meet():
    day = Day(6)
    day.do(attendance.keep_apart, 1, 4)
    day.open_round()
    assert 4 not in numbers(day.game_of(1))


def test_two_tournaments_of_a_festival_share_no_table():
    day = Day(8)
    juniors = Day(8, slug="juniors", festival=day.tournament.festival, first_table=3)
    assert not {game.table for game in day.open_round()} & {game.table for game in juniors.open_round()}


def test_a_player_entered_twice_is_merged_with_their_games():
    day = Day(4, planned_rounds=3).play()
    double = day.enter("A bis")
    day.do(attendance.sit_out, 1, 2, "absent")
    day.play()
    wins = day.totals()[1][0] + day.totals()[double][0]
    day.do(merging.merge, 1, double)
    assert double not in day.state.entrants
    assert day.totals()[1][0] == wins
    with refused("both-played"):
        day.do(merging.merge, 2, 3)


def test_a_rehearsal_plays_out_on_a_copy_and_a_copied_festival_has_no_results():
    day = Day(6, spread_caps=[100])
    rehearsal = copies.rehearse(day.actor, day.fresh)
    lifecycle.publish(day.actor, rehearsal, lifecycle.pair_round(day.actor, rehearsal).number)
    copies.draw_results(day.actor, rehearsal)
    assert len(exported(rehearsal.slug, "results")) == 3
    day.open_round()
    with refused("not-a-rehearsal"):
        day.do(copies.draw_results)
    copy = copies.copy_festival(
        day.actor, day.tournament.festival, "Next", with_players=True
    ).tournaments.get()
    assert (copy.spread_caps, copy.entrants.count(), copy.rounds.count()) == ([100], 6, 0)


def test_an_anonymised_name_is_nowhere_and_its_results_stay():
    day = Day(3)
    number = day.enter("Odile Marchay", email="odile@example.org")
    day.do(editing.edit_entrant, number, NewEntrant((NewPlayer("Odile Marchais"),)))
    day.play()
    day.correct(day.game_of(number), 100, 400)
    before = day.totals()
    privacy.anonymise(day.actor, Festival.objects.get(), Person.objects.get(name="Odile Marchais").pk)
    assert "odile" not in str([*LogEntry.objects.values(), *Person.objects.values()]).lower()
    assert day.totals() == before


def test_a_second_thought_about_the_bye_leaves_one_bye_and_no_trace():
    day = Day(7)
    day.do(lifecycle.pair_round)
    for entrant in (1, 2):
        day.do(drafts.give_bye, 1, entrant)
    assert day.byes() == [2]
    day.do(drafts.discard, 1)
    day.do(lifecycle.pair_round)
    assert day.byes() == [7]


def test_a_withdrawal_does_not_shorten_the_suggested_rounds():
    day = Day(9).play(4)
    day.do(attendance.set_withdrawn, 9)
    assert progress.next_step(day.state) == "pair"


@pytest.mark.parametrize(("size", "played"), [(3, 1), (4, 1), (4, 2), (5, 2), (6, 2), (6, 4)])
def test_a_latecomer_to_a_round_robin_meets_everyone_and_nobody_meets_twice(size, played):
    day = Day(size, format="round-robin").play(played)
    day.enter("Z")
    for _ in range(12):
        if not progress.is_finished(day.state):
            day.play()
    meetings = sorted(tuple(sorted(numbers(game))) for game in day.state.games if game.second)
    assert meetings == list(combinations(range(1, size + 2), 2))
    assert progress.is_finished(day.state)


def test_a_substitute_in_one_tournament_does_not_rename_the_player_in_another():
    singles = Day()
    pairs = Day(slug="pairs", festival=singles.tournament.festival)
    for day in (singles, pairs):
        day.enter("Anne Royer")
    for typed, elsewhere in (("Anne Royère", "Anne Royère"), ("Zoé Neuve", "Anne Royère")):
        pairs.do(editing.edit_entrant, 1, NewEntrant((NewPlayer(typed),)))
        assert (pairs.state.entrants[1].name, singles.state.entrants[1].name) == (typed, elsewhere)


def test_a_merge_keeps_the_details_and_the_presence_of_either():
    day = Day(1)
    day.do(attendance.set_withdrawn, 1)
    day.do(merging.merge, 1, day.enter("A bis", club="Jarnac", rating=5))
    (entrant,) = day.state.active
    assert (entrant.name, entrant.club, entrant.rating) == ("A", "Jarnac", 3000)


@pytest.mark.parametrize("write", [lifecycle.publish, drafts.redo, drafts.discard])
def test_a_round_is_not_written_from_an_old_version(write):
    day = Day(4)
    seen = day.do(lifecycle.pair_round).version
    day.do(drafts.set_locked, 1, day.tables()[0].id, True, seen)
    with refused("conflict"):
        day.do(write, 1, seen)
    assert day.state.draft.version == seen + 1


def test_a_swap_at_one_table_changes_who_starts_and_locks_it():
    day = Day(4)
    day.do(lifecycle.pair_round)
    before = day.tables()[0]
    day.do(drafts.swap_entrants, 1, *numbers(before))
    after = day.tables()[0]
    assert (numbers(after), after.table, after.locked, after.kind) == (numbers(before)[::-1], 1, True, None)


def test_the_bye_is_not_given_to_someone_who_does_not_play():
    day = Day(7)
    day.do(attendance.set_withdrawn, 1)
    day.do(attendance.sit_out, 2, 1, "absent")
    day.do(lifecycle.pair_round)
    for number in (1, 2, 99):
        with refused("invalid"):
            day.do(drafts.give_bye, 1, number)


@pytest.mark.parametrize("table", [0, 2, 10_000])
def test_a_game_is_not_moved_to_a_table_that_is_taken_or_cannot_exist(table):
    day = Day(4)
    day.open_round()
    with refused("table-taken"):
        day.do(repairs.move_table, 1, 1, table)


def test_a_copy_has_the_prizes_and_words_of_its_original_and_no_date():
    day = Day(2, date=date(2027, 3, 6))
    day.do(prizes.add_prize, kind="best-game", place=2, category="Junior", reward="A cup")
    day.do(word_lists.accept_words, ["zorg"])
    copy = copies.rehearse(day.actor, day.fresh)
    ours, theirs = (
        list(one.prizes.values("kind", "place", "category", "reward")) for one in (day.fresh, copy)
    )
    copy.refresh_from_db()
    assert (theirs, copy.accepted_words, copy.date) == (ours, ["ZORG"], None)
