from dataclasses import replace

import pytest

from tests.day import Day, refused
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.selectors.results import cards
from tournaments.services.consequences.asking import Press
from tournaments.services.entrants import attendance, editing, entering, merging
from tournaments.services.results import recording
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import drafts, lifecycle

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("kept", "double"), [(1, 2), (2, 1)])
@pytest.mark.parametrize(("kind", "opponent_gets"), [("alone", (1, 70)), ("double-forfeit", (0, -70))])
def test_a_merge_keeps_the_played_game_and_what_a_forfeit_gave_its_opponent(
    kept, double, kind, opponent_gets
):
    day = Day(4, forfeit_spread=70)
    day.open_round()
    played, forfeited = day.game_of(1), day.game_of(2)
    day.win(played, 1)
    if kind == "alone":
        day.forfeit(forfeited, 2)
    else:
        day.do(recording.enter_result, forfeited.id, Claim(kind))
    day.do(merging.merge, kept, double)
    assert day.totals() == {kept: (1, 50), 3: (0, -50), 4: opponent_gets}
    assert [(game.table, len(game.entrants)) for game in day.games()] == [(played.table, 2), (None, 1)]


def test_a_merge_has_nothing_to_ask_about_a_win_by_forfeit_that_stays_one():
    day = Day(4, bye_worth="nothing").play_by_hand((1, 3, 300, 250), (2, 4))
    day.forfeit(day.game_of(2), 2)
    day.do(editing.edit_entrant, 2, NewEntrant((NewPlayer("A"),)))
    day.actor = replace(day.actor, press=Press())
    day.do(merging.merge, 1, 2)
    assert day.totals()[4] == (1, 50)


def test_someone_paired_with_their_own_double_is_left_without_a_game():
    day = Day(4)
    day.open_round()
    other_table = day.game_of(2).id
    day.do(attendance.check_in, [3])
    day.do(merging.merge, 1, 3)
    assert [game.id for game in day.games()] == [other_table]
    assert [one.number for one in day.state.active if one.checked_in] == [1]


def test_an_entrant_who_was_paired_cannot_be_removed():
    day = Day(4)
    day.do(lifecycle.pair_round)
    day.do(entering.remove_entrant, 4)
    day.do(drafts.redo, 1)
    day.do(lifecycle.publish, 1)
    with refused("already-paired"):
        day.do(entering.remove_entrant, 1)


def test_a_card_has_every_qualifying_round_and_only_the_finals_that_were_played():
    day = Day(4, planned_rounds=2, finalists=2).play()
    late = day.enter("Late")
    day.play(2)
    state = day.state
    for number, has_game in ((1, [True, True, True]), (late, [False, True])):
        assert [bool(one.game) for one in cards.card(state, state.entrants[number])] == has_game
