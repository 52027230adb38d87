"""Swiss pairing against networkx and py4swiss, at the largest field, and in fields that are easily stranded.

    pip install -r benchmarks/requirements.txt
    python -m benchmarks.pairing

Times are CPU seconds. The exit status is 1 if a target is missed.
"""

import resource
import sys
from collections.abc import Callable, Iterable
from functools import partial
from statistics import median
from time import process_time
from typing import TypeVar

from benchmarks.pairing_peers import networkx_pairing, py4swiss_pairing
from benchmarks.simulated_event import SimulatedEvent
from tournaments.pairing import Pair, PairingRequest, swiss

Value = TypeVar("Value")

TIGHT_EVENTS = ((5, 4), (6, 5), (7, 6), (8, 7), (10, 9), (12, 11))
DRAWS = 0.01


def timed(work: Callable[[], Value]) -> tuple[float, Value]:
    start = process_time()
    value = work()
    return process_time() - start, value


def report(text: str, is_met: bool) -> bool:
    print(f"{'ok  ' if is_met else 'MISS'} {text}", flush=True)
    return is_met


def largest_field() -> list[bool]:
    event = SimulatedEvent(2000, 9, draws=DRAWS)
    times = []
    for _ in range(event.planned_rounds):
        seconds, tables = timed(partial(swiss, event.request()))
        times.append(seconds)
        event.play(tables)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    each = " ".join(f"{seconds:.2f}" for seconds in times)
    return [
        report(f"2,000 entrants, rounds 1 to {len(times)}: {each} s (target: under 3)", max(times) < 3),
        report(f"2,000 entrants, the process's peak: {peak:.0f} MB (target: under 300)", peak < 300),
    ]


def tight_events(entrants: int, rounds: int) -> bool:
    events = [SimulatedEvent(entrants, rounds, seed, DRAWS).play_swiss(rounds) for seed in range(500)]
    rematches = sum(event.rematches() for event in events)
    byes = sum(event.second_byes() for event in events)
    text = f"{len(events)} events of {entrants} × {rounds}: {rematches} rematches, {byes} second byes"
    return report(text, rematches == byes == 0)


def main_costs(pairs: Iterable[Pair], request: PairingRequest) -> tuple[int, float]:
    """Return a pairing's number of rematches, and its sum of squared gaps in wins."""
    games = [(request.competitor(a), request.competitor(b)) for a, b in pairs if b is not None]
    return sum(b.id in a.opponents for a, b in games), sum((a.wins - b.wins) ** 2 for a, b in games)


def against_peers() -> list[bool]:
    event = SimulatedEvent(512, 9, draws=DRAWS)
    history = [event.request()] + [event.play_swiss(1).request() for _ in range(5)]
    request = history[-1]
    ours = median(timed(partial(swiss, event.request()))[0] for _ in range(5))
    our_costs = main_costs([(table.first, table.second) for table in swiss(request)], request)
    print(f"     512 entrants, round {request.round_number}: {ours:.3f} s", flush=True)
    dutch, _ = timed(py4swiss_pairing(event, history))
    complete, pairs = timed(networkx_pairing(request))
    their_costs = main_costs(pairs, request)
    return [
        report(
            f"networkx: {complete:.1f} s, {complete / ours:.0f} times ours (target: 200)",
            complete >= 200 * ours,
        ),
        report(
            f"(rematches, squared gaps): ours {our_costs}, networkx {their_costs}", our_costs == their_costs
        ),
        report(
            f"py4swiss, which solves a richer problem (FIDE Dutch): {dutch:.1f} s, "
            f"{dutch / ours:.0f} times ours (target: 50)",
            dutch >= 50 * ours,
        ),
    ]


def main() -> int:
    # The largest field goes first, so that the peak of memory is its own.
    met = [*largest_field(), *(tight_events(*size) for size in TIGHT_EVENTS), *against_peers()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
