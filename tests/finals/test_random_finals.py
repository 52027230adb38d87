"""Finals with changes of mind, which must always come to an end that their games bear out."""

import os
from contextlib import suppress
from random import Random

import pytest

from tests.finals_day import qualified
from tournaments.errors import Refusal
from tournaments.selectors.finals import knockout, replacing
from tournaments.selectors.finals.final_ranking import final_ranking
from tournaments.selectors.setup.progress import next_step
from tournaments.services.entrants import attendance
from tournaments.services.finals import replacements
from tournaments.services.results import recording
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import drafts, lifecycle

pytestmark = pytest.mark.django_db
CLAIMS = [Claim.totals(*score) for score in ((300, 200), (250, 260), (200, 330), (250, 250))]
CLAIMS += [Claim("first-forfeit"), Claim("double-forfeit")]


def take_the_next_step(day, random):
    state = day.state
    if next_step(state) == "publish":
        day.do(drafts.keep_stale, state.draft.number)
        day.do(lifecycle.publish, state.draft.number)
    elif state.missing:
        day.do(recording.enter_result, random.choice(state.missing).id, random.choice(CLAIMS))
    else:
        day.do(lifecycle.pair_round)


def meddle(day, random):
    state = day.state
    game, entrant = random.choice(state.games[-5:]), random.choice([*state.entrants.values()])
    choices = [
        (
            recording.enter_result,
            game.id,
            random.choice(CLAIMS),
            {"version": game.version, "reason": "Misread"},
        ),
        (recording.clear_result, game.id, {"reason": "Wrong table"}),
        (attendance.set_withdrawn, entrant.number, not entrant.withdrawn, {"forfeits": True}),
        *((replacements.replace_finalist, one.leaver.number, {}) for one in replacing.on_offer(state)[:2]),
        *((replacements.restore_finalist, one.leaver.number, {}) for one in replacing.undoable(state)),
        *([(lifecycle.unpublish, state.current.number, {})] if len(state.published) > 2 else []),
    ]
    service, *arguments, options = random.choice(choices)
    with suppress(Refusal):
        day.do(service, *arguments, **options)


@pytest.mark.parametrize("seed", range(int(os.environ.get("JARNAC_MESSY_DAYS", 3))))
def test_messy_finals_come_to_an_end(seed):
    random = Random(seed)
    matches = ("best-of-three", "aggregate", "one-game")[seed % 3]
    day = qualified(8, random.randint(2, 6), finals_match=matches, third_place_game=True)
    day.open_round()
    for turn in range(200):
        if next_step(day.state) == "give-prizes":
            break
        (meddle if turn < 40 and random.random() < 0.45 else take_the_next_step)(day, random)
        state = day.state
        assert {game.id for game in state.games if game.round > 1} == {*knockout.matches_by_game(state)}
    final = knockout.bracket(day.state)[-1][0]
    assert [*final_ranking(day.state)][:2] == [final.winner.number, final.opponent_of(final.winner).number]
