import pytest
from django.core.management import CommandError

from tests.day import WITH_A_VERB, Day, command, exported, numbers, refused
from tests.finals_day import pairs, play, qualified
from tournaments.selectors.evidence.open_matters import open_matters
from tournaments.selectors.finals import finalists, replacing
from tournaments.selectors.finals.drawn_bracket import drawn_bracket
from tournaments.selectors.finals.final_ranking import final_ranking
from tournaments.selectors.setup.progress import next_step
from tournaments.services.entrants import attendance
from tournaments.services.finals import replacements
from tournaments.services.results import recording
from tournaments.services.rounds import drafts, lifecycle
from tournaments.services.setup import tournaments
from tournaments.wording import finals_notes, labels

pytestmark = pytest.mark.django_db


def reverse(day, game):
    game = day.now(game)
    day.correct(game, game.second_score, game.first_score)


def places(day):
    return list(final_ranking(day.state))


def name(day):
    return labels.round_name(day.state, day.state.rounds[-1])


def test_with_six_finalists_the_top_two_rest():
    day = play(qualified(8, 6, third_place_game=True), 5, 3)
    assert (name(day), pairs(day)) == ("Quarter-finals", [[4, 5], [3, 6]])
    assert (name(play(day, 5, 2)), pairs(day)) == ("Semi-finals", [[1, 5], [2, 3]])
    assert (name(play(day, 5, 3)), pairs(day)) == ("Final and game for third place", [[2, 5], [1, 3]])
    assert places(day) == [5, 2, 3, 1, 4, 6, 7, 8]
    assert next_step(day.state) == "give-prizes"


def test_the_bracket_shows_each_seed_with_their_own_scores():
    day = play(play(qualified(4, 3, finals_match="aggregate"), 3, by=4), 2, by=3)
    (rest, semi_final), (final,) = (stage.matches for stage in drawn_bracket(day.state))
    drawn = [(one.seed, [game.score for game in one.games], one.total, one.won) for one in semi_final.slots]
    assert drawn == [(2, [250, 253], 503, False), (3, [254, 250], 504, True)]
    assert rest.match.is_rest
    assert [slot.entrant.name for slot in final.slots] == ["A", "C"]


def test_in_a_best_of_three_the_start_alternates_and_the_table_stays():
    day = play(qualified(4, 4, finals_match="best-of-three"), 1, 3)
    first = day.game_of(3)
    second = play(day, 1, 2).game_of(3)
    assert finals_notes.match_note(day.state, first) == "C leads the match 1–0."
    assert finals_notes.match_note(day.state, second) == "The match is level at 1–1."
    (third,) = play(day, 3).tables()
    assert name(day) == "Semi-finals, game 3"
    assert numbers(first) == numbers(second)[::-1] == numbers(third)
    assert first.table == second.table == third.table == 2
    assert finals_notes.match_note(day.state, third) == "C wins the match 2–1."
    assert not places(play(day, 3))
    assert places(play(day, 3)) == [3, 1, 2, 4]
    with refused("all-paired"):
        day.open_round()


def test_the_start_alternates_from_whoever_really_started():
    day = qualified(2, 2, finals_match="aggregate")
    (game,) = day.open_round()
    day.win(game, 1)
    day.do(lifecycle.pair_round)
    day.do(recording.fix_starter, game.id)
    day.do(drafts.keep_stale, 3)
    assert numbers(day.tables()[0]) == numbers(game)


def test_third_place_is_one_game_beside_the_first_of_the_final():
    day = qualified(4, 4, finals_match="aggregate", third_place_game=True)
    play(play(play(day, 1, 2), 1, 2), 1, 4)
    assert pairs(play(day, 2, by=51)) == [[1, 2]]
    assert places(day) == [2, 1, 4, 3]
    assert finals_notes.how_far(final_ranking(day.state)[2]) == "Won the final"


def test_a_correction_that_levels_a_match_reopens_it():
    day = play(play(qualified(2, 2, finals_match="best-of-three"), 2), 2)
    reverse(day, day.game_of(2, 2))
    assert (places(day), next_step(day.state)) == ([], "pair-finals")
    assert places(play(day, 1)) == [1, 2]


def test_a_correction_that_settles_the_final_drops_the_draft_of_its_third_game():
    day = play(play(qualified(2, 2, finals_match="best-of-three"), 2), 1)
    day.do(lifecycle.pair_round)
    reverse(day, day.game_of(2, 3))
    assert (places(day), next_step(day.state)) == ([2, 1], "give-prizes")


def test_a_correction_adds_or_calls_off_a_third_game_in_the_published_round():
    day = play(play(qualified(4, 4, finals_match="best-of-three"), 1, 2), 1, 3)
    assert [sorted(numbers(game)) for game in day.open_round()] == [[2, 3]]
    reverse(day, day.game_of(1, 3))
    assert pairs(day) == [[1, 4], [2, 3]]
    reverse(day, day.game_of(2, 3))
    assert pairs(day) == [[1, 4]]
    reverse(day, day.game_of(1, 3))
    assert (len(day.state.rounds), next_step(day.state)) == (3, "pair-finals")


def test_a_correction_cannot_turn_an_aggregate_on_which_the_final_rests():
    day = play(play(qualified(4, 4, finals_match="aggregate"), 1, 2), 4, 2, by=40)
    day.open_round()
    game = day.game_of(1, 2)
    with refused("finals-winner"):
        day.correct(game, *((251, 250) if game.first.number == 1 else (250, 251)))


def test_a_ruling_that_could_tip_an_aggregate_keeps_the_prizes_open():
    day = qualified(2, 2, finals_match="aggregate")
    (first,) = day.open_round()
    day.win(first, first.first.number, by=30)
    (second,) = day.open_round()
    day.type_sheet(second, WITH_A_VERB.replace("MER\n", "MER\nCHEVAL\n").replace("45-41", "81-41"))
    assert day.now(second).stake < 2
    assert [matter.kind for matter in open_matters(day.state)] == ["rulings"]


def test_closing_gives_an_unfinished_match_to_whoever_leads():
    day = play(qualified(2, 2, finals_match="best-of-three"), 2)
    day.do(tournaments.set_closed, True)
    assert places(day) == [2, 1]
    assert [matter.kind for matter in open_matters(day.state)] == ["rounds-to-play"]


def test_the_kind_of_match_cannot_change_once_the_finals_have_begun():
    day = play(qualified(2, 2), 2)
    with refused("finals-begun"):
        day.change(finals_match="aggregate")


def offers(day):
    return {one.leaver.number: one.substitute.number for one in replacing.on_offer(day.state)}


def test_the_next_in_the_standings_takes_a_leavers_place_but_not_their_seed():
    day = qualified(6, 4)
    other = day.open_round()[1]
    day.do(replacements.replace_finalist, 1)
    assert pairs(day) == [[4, 5], [2, 3]]
    assert day.tables()[1].id == other.id
    assert day.state.entrants[1].withdrawn
    day.score(day.game_of(5), 300, 300)
    day.win(other, 2)
    assert places(play(day, 4)) == [4, 2, 3, 5, 1, 6]
    assert finals_notes.bracket_notes(day.state) == [
        "A draw: the game goes to D, who was the higher seed.",
        "A has left, and is replaced by E.",
    ]


def test_a_resting_seed_can_be_replaced_and_so_can_their_substitute():
    day = play(qualified(6, 3), 2)
    assert offers(day) == {1: 4, 2: 3}
    day.do(replacements.replace_finalist, 1)
    day.do(replacements.replace_finalist, 4)
    day.open_round()
    assert pairs(day) == [[2, 5]]


def test_a_forfeit_by_someone_who_has_left_gives_way_to_their_substitute():
    day = qualified(4, 2)
    day.open_round()
    day.do(attendance.set_withdrawn, 2, forfeits=True)
    day.do(replacements.replace_finalist, 2)
    assert (pairs(day), len(day.state.missing)) == ([[1, 3]], 1)


@pytest.mark.parametrize("is_published", [False, True])
def test_someone_who_leaves_after_a_win_hands_over_to_whom_they_beat(is_published):
    day = play(qualified(6, 4, third_place_game=True), 1, 2)
    if is_published:
        day.open_round()
    day.do(replacements.replace_finalist, 1, 4)
    if not is_published:
        day.open_round()
    day.win(day.game_of(4), 4)
    assert (day.game_of(4).table, places(day)) == (1, [4, 2, 3, 1, 5, 6])


def test_a_place_is_not_offered_to_someone_who_was_beaten_and_has_withdrawn():
    day = play(qualified(6, 4), 1, 2)
    assert offers(day) == {1: 4, 2: 3}
    day.do(attendance.set_withdrawn, 4)
    assert offers(day) == {2: 3}
    with refused("finals-begun"):
        day.do(replacements.replace_finalist, 1, 4)


def test_a_replacement_is_refused_once_the_match_has_begun_or_from_an_old_page():
    day = play(qualified(6, 2, finals_match="best-of-three"))
    with refused("finals-begun"):
        day.do(replacements.replace_finalist, 1, 4)
    day.win(day.game_of(1), 2)
    with refused("finals-begun"):
        day.do(replacements.replace_finalist, 1)


@pytest.mark.parametrize("rounds_played", [0, 1])
def test_a_replacement_can_be_undone_until_the_substitute_has_played(rounds_played):
    day = qualified(6, 4, third_place_game=True).play(rounds_played)
    day.open_round()
    before = pairs(day)
    day.do(replacements.replace_finalist, 1)
    day.do(replacements.restore_finalist, 1)
    assert (pairs(day), len(day.state.missing), len(day.state.active)) == (before, 2, 6)
    day.do(replacements.replace_finalist, 1)
    day.finish_round()
    with refused("finals-begun"):
        day.do(replacements.restore_finalist, 1)


def test_unpublishing_the_finals_forgets_a_replacement_and_seeds_them_afresh():
    day = play(qualified(6, 4))
    day.do(replacements.replace_finalist, 1)
    day.do(lifecycle.unpublish, 2)
    with refused("stale-draft"):
        day.do(lifecycle.publish, 2)
    day.do(drafts.redo, 2)
    day.do(lifecycle.publish, 2)
    assert (pairs(day), finalists.replacements(day.state)) == ([[2, 5], [3, 4]], [])


@pytest.mark.parametrize("rounds", [1, 7])
def test_results_of_matches_with_rests_are_read_back(rounds, tmp_path):
    day = qualified(8, 6, finals_match="best-of-three", third_place_game=True).play(1)
    for winners in [(5, 3), (5,), (5, 2), (5, 2), (2, 3), (2,)][: rounds - 1]:
        play(day, *winners)
    (file := tmp_path / "results.csv").write_text(command("export", "open", "results"))
    copy = Day(8, slug="copy")
    if rounds > 1:
        with pytest.raises(CommandError, match="two finalists meet again"):
            command("import_results", "copy", file)
    copy.change(finals_match="best-of-three")
    command("import_results", "copy", file)
    assert exported("copy", "final-places") == exported("open", "final-places")
    assert (copy.fresh.finalists, name(copy)) == (6, name(day))


def test_a_substitute_stays_in_the_final_if_they_turn_out_to_have_won():
    day = play(qualified(4, 4), 1, 2)
    day.do(replacements.replace_finalist, 1)
    reverse(day, day.game_of(1))
    assert pairs(play(day)) == [[2, 4]]


def test_closing_gives_each_unplayed_match_to_the_higher_seed():
    day = play(qualified(4, 4), 4)
    day.do(tournaments.set_closed, True)
    reached = {one: finals_notes.how_far(place) for one, place in final_ranking(day.state).items()}
    assert list(reached.items()) == [(2, "Finalist"), (4, "Finalist"), (1, "Semi-finals"), (3, "Semi-finals")]
