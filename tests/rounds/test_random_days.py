"""Seeded random days through the services, checked after every step."""

from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

import pytest

from tests.day import Day, numbers
from tournaments.errors import Refusal
from tournaments.models import Result, Seat
from tournaments.services.entrants import attendance
from tournaments.services.results import recording
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import drafts, lifecycle

FORFEITS = {
    "first-forfeit": ((0, -50), (1, 50)),
    "second-forfeit": ((1, 50), (0, -50)),
    "double-forfeit": ((0, -50), (0, -50)),
}
ALONE = {"bye": (1, 50), "absent": (0, 0), "forfeit": (0, -50)}


def recount():
    totals, seated = {}, defaultdict(list)
    for game_id, number in Seat.objects.values_list("pairing", "entrant__number"):
        seated[game_id].append(number)
    for result in Result.objects.filter(is_current=True, status="confirmed", pairing__round__published=True):
        if result.kind == "played":
            margin = result.first_score - result.second_score
            won = 0.5 if margin == 0 else int(margin > 0)
            gains = (won, margin), (1 - won, -margin)
        else:
            gains = FORFEITS.get(result.kind) or (ALONE[result.kind],)
        for number, (wins, spread) in zip(seated[result.pairing_id], gains, strict=True):
            before = totals.get(number, (0, 0))
            totals[number] = before[0] + wins, before[1] + spread
    return totals


def can_be_paired(free, met, had_bye):
    if len(free) % 2:
        return any(can_be_paired(free - {one}, met, had_bye) for one in free - had_bye)
    if not free:
        return True
    one = min(free)
    partners = (other for other in free - {one} if frozenset((one, other)) not in met)
    return any(can_be_paired(free - {one, other}, met, had_bye) for other in partners)


def pair_and_check(day):
    day.finish_round()
    earlier = day.state.games
    day.open_round()
    state, games = day.state, day.games()
    seated = Counter(number for game in games for number in numbers(game))
    assert seated == Counter(entrant.number for entrant in state.active)
    met = {frozenset(numbers(game)) for game in earlier if game.kind == "played"}
    scheduled = {frozenset(numbers(game)) for game in earlier if game.second}
    had_bye = {game.first.number for game in earlier if game.kind == "bye"}
    free_wins = {
        numbers(game)[game.kind == "first-forfeit"] for game in earlier if game.kind in [*FORFEITS][:2]
    }
    playing = {number for game in games if game.kind != "absent" for number in numbers(game)}
    if can_be_paired(playing, scheduled, had_bye | free_wins):
        assert not met & {frozenset(numbers(game)) for game in games}
        assert not had_bye & set(day.byes())


def take_a_step(day, random):
    state = day.state
    entrant = random.choice(sorted(state.entrants))
    game = random.choice([game for game in state.games if game.second] or [None])
    match random.choice(
        ["pair"] * 3 + ["enter", "leave", "excuse", "score", "score", "forfeit", "clear", "undo"]
    ):
        case "pair":
            pair_and_check(day)
        case "enter":
            day.enter(f"Late {len(state.entrants)}")
        case "leave":
            day.do(attendance.set_withdrawn, entrant, not state.entrants[entrant].withdrawn)
        case "excuse":
            day.do(attendance.sit_out, entrant, len(state.rounds) + 1, "absent")
        case "score" if game:
            day.correct(game, random.choice([200, 300, 400]), random.choice([250, 300]))
        case "forfeit" if game:
            claim = Claim(random.choice([*FORFEITS]))
            day.do(recording.enter_result, game.id, claim, version=game.version, reason="Late")
        case "clear" if game:
            day.do(recording.clear_result, game.id)
        case "undo" if state.current:
            for table in day.tables():
                day.do(recording.clear_result, table.id)
            day.do(lifecycle.unpublish, state.current.number)
            day.do(drafts.discard, state.current.number)


@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.long
def test_a_random_day_keeps_its_invariants(seed):
    random = Random(seed)
    day = Day(random.randint(5, 9), planned_rounds=9)
    pair_and_check(day)
    for _ in range(30):
        with suppress(Refusal):
            take_a_step(day, random)
        counted, shown = recount(), day.totals()
        assert shown == {number: counted.get(number, (0, 0)) for number in shown.keys() | counted.keys()}
    assert day.state.published
