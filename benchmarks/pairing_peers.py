"""The same round, paired by networkx and by py4swiss (see benchmarks/requirements.txt)."""

import tempfile
from collections.abc import Callable
from importlib import import_module
from itertools import combinations
from pathlib import Path

from benchmarks.simulated_event import SimulatedEvent
from tournaments.pairing import Pair, PairingRequest
from tournaments.pairing.swiss_costs import SwissCosts


def networkx_pairing(request: PairingRequest) -> Callable[[], list[Pair]]:
    """Return a function that pairs an even field with networkx, using our costs on the complete graph.

    The graph is built beforehand, so that this is not timed.
    """
    networkx = import_module("networkx")
    costs = SwissCosts(request).of(combinations(range(len(request.field)), 2))
    graph = networkx.Graph()
    graph.add_weighted_edges_from((a, b, cost) for (a, b), cost in costs.items())
    return lambda: request.pairs(networkx.min_weight_matching(graph))


def py4swiss_pairing(event: SimulatedEvent, history: list[PairingRequest]) -> Callable[[], object]:
    """Return a function that pairs the round by FIDE's Dutch system. Reading the games is not timed."""
    lines = [_report_line(number, history) for number in event.competitors]
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "event.trf")
        report.write_text("\n".join([*lines, f"XXR {event.planned_rounds}", "XXC white1"]), encoding="utf-8")
        parsed = import_module("py4swiss.trf").TrfParser.parse(report)
    engine = import_module("py4swiss.engines").DutchEngine
    return lambda: engine.generate_pairings(parsed)


def _report_line(number: int, history: list[PairingRequest]) -> str:
    """Write an entrant's line of a FIDE tournament report. `history` holds the state before each round."""
    wins = [request.competitor(number).wins for request in history]
    entrant = history[-1].competitor(number)
    line = f"001 {number:4}      Entrant {number}".ljust(80) + f"{entrant.wins:4.1f} {number:4}"
    for index, (opponent, started) in enumerate(zip(entrant.opponents, entrant.starts, strict=True)):
        result = "0=1"[round(2 * (wins[index + 1] - wins[index]))]
        line += f"  {opponent:4} {'w' if started else 'b'} {result}"
    return line
