"""What is still to be played in the qualifying rounds."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from math import ceil

from tournaments import limits
from tournaments.models import Round
from tournaments.ranking import OpenGame, ResultKind, ToCome
from tournaments.selectors.finals import finalists
from tournaments.selectors.rounds import schedule
from tournaments.selectors.state import State

# In a larger round robin, listing who has still to meet whom would cost more than it tells.
MOST_WITH_KNOWN_OPPONENTS = limits.ROUNDS + 2


def to_come(state: State, before: int | None = None) -> ToCome:
    """What is to come now or, with `before`, what was to come when that round was paired."""
    tournament = state.tournament
    if before is None and (tournament.closed or finalists.finals_rounds(state)):
        return ToCome(limits.SCORE)
    if tournament.is_free_play:
        has_ended = before is None and schedule.is_qualifying_played(state)
        return ToCome(limits.SCORE, rounds=[] if has_ended else [len(state.qualifying) + 1])
    paired = [round_ for round_ in state.qualifying if before is None or round_.number < before]
    unpaired = range(len(paired) + 1, max(state.planned_rounds, before or 0) + 1)
    games, seats = [], Counter[tuple[int, int]]()
    for round_ in paired:
        missing = state.missing_in(round_)
        games += [
            OpenGame(game.round, game.first.number, game.second.number) for game in missing if game.second
        ]
        seats.update((game.round, game.first.number) for game in missing if not game.second)
        if missing and round_ is state.current:  # Even a latecomer can still be given a table.
            seats.update(
                (round_.number, one.number) for one in state.active if not state.game_of(one, round_)
            )
    for round_, entrants in schedule.owed_a_game(state):
        seats |= Counter((round_.number, one.number) for one in entrants if round_.number <= len(paired))
    if tournament.is_round_robin and (unpaired or schedule.unmet_pairs(state).total):
        return _rest_of_round_robin(state, paired, len(unpaired), games, seats)
    if before and before > len(state.qualifying):
        # A draft seats nobody who has withdrawn, and goes stale if they come back.
        seats.update((before, entrant.number) for entrant in state.active)
        unpaired = unpaired[1:]
    return ToCome(limits.SCORE, games, unpaired, seats)


def _rest_of_round_robin(
    state: State,
    paired: Sequence[Round],
    rounds_left: int,
    games: list[OpenGame],
    seats: Counter[tuple[int, int]],
) -> ToCome:
    """Add the games and byes that are owed, which can take more rounds than were planned."""
    tournament, numbers = state.tournament, sorted(entrant.number for entrant in state.participants)
    cycles, widest = tournament.cycles, _round_with_the_widest_cap(tournament.spread_caps, len(paired) + 1)
    past = [game for round_ in paired for game in state.games_in(round_)]
    met = Counter(tuple(sorted(one.number for one in game.entrants)) for game in past if game.second)
    owed = Counter(dict.fromkeys(numbers, cycles * (len(numbers) - 1)))
    owed.subtract(number for pair, times in met.items() for number in pair * min(times, cycles))
    if len(numbers) <= MOST_WITH_KNOWN_OPPONENTS:
        games += [
            OpenGame(widest, *pair) for pair in combinations(numbers, 2) for _ in range(cycles - met[pair])
        ]
    else:
        seats.update({(widest, number): owed[number] for number in numbers})
    had = Counter(game.first.number for game in past if game.kind == ResultKind.BYE)
    scheduled = cycles * (len(numbers) % 2)
    for number in numbers:
        seats[widest, number] += max(rounds_left - owed[number] - max(scheduled - had[number], 0), 0)
    # Everyone ends with as many byes, and one can be given for a round that is long past.
    each = max(scheduled, *had.values(), scheduled and ceil((tournament.planned_rounds or 0) / len(numbers)))
    any_round = _round_with_the_widest_cap(tournament.spread_caps, 1)
    byes = {(any_round, number): each - had[number] for number in numbers}
    return ToCome(limits.SCORE, games, seats=seats, byes=byes)


def _round_with_the_widest_cap(caps: Sequence[int], first: int) -> int:
    return max(range(first, len(caps) + 1), key=lambda number: caps[number - 1], default=first)
