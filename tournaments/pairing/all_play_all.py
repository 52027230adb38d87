"""Round robins, single or double."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from .field import Edge, Pair, PairingRequest, edge
from .look_ahead import far_sighted_round
from .matching import weigh
from .notes import NoteCode, Why, repeat_notes
from .planning import games_per_seat
from .seating import PlannedTable, numbered
from .starts import starter_first

# Two positions in the field, the starter's first.
Fixture = tuple[int, int]

# How far down the field an opponent is sought. No event has enough rounds for a larger field to all meet.
REACH = 80


def round_robin_rounds(entrants: int, double: bool = False) -> int:
    cycle = entrants - 1 + entrants % 2 if entrants > 1 else 0
    return 2 * cycle if double else cycle


def round_robin(
    request: PairingRequest, earlier: Sequence[Sequence[Pair]], double: bool
) -> list[PlannedTable]:
    """Pair the round that follows the `earlier` ones, by the schedule or else from the games still owed.

    The pairs of `earlier` have the starter first, and include forfeited games. The request's field is in the
    order of entrant numbers, and includes those who left.
    """
    if not request.field:
        return []
    history = [_fixtures(pairs, request) for pairs in earlier]
    cycles = 2 if double else 1
    if _follows_schedule(history, request) and not _is_catching_up(history, request, cycles):
        pairs = _from_schedule(history, request)
    else:
        pairs = _from_games_owed(history, request, cycles)
    started = Counter((first, second) for played in earlier for first, second in played)
    by_wins = sorted(request.field, key=lambda competitor: -competitor.wins)
    return numbered([_table(pair, started, cycles) for pair in pairs], replace(request, field=by_wins))


def fixtures_ahead(
    numbers: Sequence[int], earlier: Sequence[Sequence[Pair]], double: bool
) -> list[dict[int, int]]:
    """Give each entrant's opponent in each round to come, by entrant number.

    Whoever has the bye is left out. The list is empty once a round has departed from the schedule, since the
    rest are then decided one at a time.
    """

    def opponents(index: int) -> dict[int, int]:
        fixtures = _schedule(len(numbers) + len(numbers) % 2, index)
        games = [(numbers[a], numbers[b]) for a, b in fixtures if max(a, b) < len(numbers)]
        return dict(games) | {second: first for first, second in games}

    if len(earlier) >= (rounds := round_robin_rounds(len(numbers), double)):
        return []
    for index, pairs in enumerate(earlier):
        scheduled = opponents(index)
        if any(second is not None and scheduled.get(first) != second for first, second in pairs):
            return []
    return [*map(opponents, range(len(earlier), min(rounds, len(earlier) + REACH)))]


def _schedule(seats: int, index: int) -> list[Fixture]:
    """Give one round's fixtures by the circle method.

    The last seat stays put while the others turn. It is the bye's, or that of a latecomer who fills it.
    """
    circle = seats - 1
    cycle, turn = divmod(index, circle)
    fixtures = [(turn, circle) if turn % 2 == 0 else (circle, turn)]
    for step in range(1, seats // 2):
        ahead, behind = (turn + step) % circle, (turn - step) % circle
        fixtures.append((ahead, behind) if step % 2 else (behind, ahead))
    return [(second, first) for first, second in fixtures] if cycle % 2 else fixtures


def _fixtures(pairs: Sequence[Pair], request: PairingRequest) -> set[Edge]:
    at = request.positions
    return {edge(at[a], at[b]) for a, b in pairs if b is not None and a in at and b in at}


def _follows_schedule(history: Sequence[set[Edge]], request: PairingRequest) -> bool:
    return all(
        games <= {edge(*fixture) for fixture in _schedule(request.seats, index)}
        for index, games in enumerate(history)
    )


def _is_catching_up(history: Sequence[set[Edge]], request: PairingRequest, cycles: int) -> bool:
    """Whether the schedule has run out while some of its games were never played."""
    entrants = len(request.field)
    is_over = len(history) >= cycles * (request.seats - 1)
    return is_over and sum(map(len, history)) < cycles * entrants * (entrants - 1) // 2


def _from_schedule(history: Sequence[set[Edge]], request: PairingRequest) -> list[Pair]:
    fixtures = _schedule(request.seats, len(history))
    bye_second = [edge(*fixture) if request.bye in fixture else fixture for fixture in fixtures]
    return request.pairs(bye_second)


def _from_games_owed(history: Sequence[set[Edge]], request: PairingRequest, cycles: int) -> list[Pair]:
    """The round that plays the most of the games still owed, and lets the rest of them be played."""
    met = _meetings(history, request)
    cycles = max(cycles, min(times for (_, b), times in met.items() if b != request.bye) + 1)
    owed = +Counter({game: cycles - times for game, times in met.items()})
    backlog = games_per_seat(owed, request.seats)
    most = 2 * max(backlog)
    costs = {
        (a, b): (times >= cycles, times, most - backlog[a] - backlog[b] if times < cycles else most)
        for (a, b), times in met.items()
    }
    edges = far_sighted_round(weigh(costs, request.seats), owed, request.seats, rounds_left=max(backlog))
    return [(a, b) if b is None else starter_first(a, b, request) for a, b in request.pairs(edges)]


def _meetings(history: Sequence[set[Edge]], request: PairingRequest) -> dict[Edge, int]:
    """How often each pair has met. Any round without an opponent counts as meeting the bye."""
    met = Counter(game for games in history for game in games)
    played = games_per_seat(met, request.seats)
    return {
        (a, b): len(history) - played[a] if b == request.bye else met[a, b]
        for a in range(request.seats)
        for b in range(a + 1, min(a + 1 + REACH, request.seats))
    }


def _table(pair: Pair, started: Counter[Pair], cycles: int) -> PlannedTable:
    """Plan a pair's table. When two meet again, the one who started less often against the other starts."""
    first, second = pair
    code, times = NoteCode.SECOND_BYE, started[pair]
    if second is not None:
        code, times = NoteCode.REMATCH, times + started[second, first]
        if started[pair] > started[second, first]:
            first, second = second, first
    return PlannedTable(
        first, second, None, repeat_notes(code, times, Why.UNAVOIDABLE) if times >= cycles else ()
    )
