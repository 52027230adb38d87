"""The targets of `benchmarks.everything`, and its report."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

STANDINGS = "GET standings (finished)"
SLIDE = "GET ceremony_slide from the key to the stage (ceremony)"
MOST_SECONDS, TIMES_THE_STANDINGS, SECONDS_FOR_A_SLIDE = 0.15, 3, 0.3
TIMES_WHEN_LARGE, TIMES_WHEN_OLD, TIMES_OPENPYXL = 12, 1.3, 1.5
# Two runs of one step differ by this much, so a smaller difference between two sites says nothing.
NOISE_SECONDS = 0.005
# These list, copy or replace all that the site has ever held.
ABOUT_THE_HISTORY = re.compile(r"GET (desk|api):people |\(history\)|backup|restore ")


@dataclass
class Figures:
    """What was measured of one step on one site.

    `fault` says why the step was not exercised, if it was not.
    """

    seconds: float = 0
    queries: int = 0
    sheets: int = 0
    kind: str = ""
    openpyxl_seconds: float = 0
    fault: str = ""
    # How often each statement ran, by its digest.
    repeats: dict[str, int] = field(default_factory=dict)


def more_often(few: Mapping[str, int], many: Mapping[str, int]) -> dict[str, int]:
    """Find the statements that run more often on a larger site. One extra run is put down to chance."""
    return {sql: times for sql, times in many.items() if times >= few.get(sql, 0) + 2}


def ratios(name: str, on: Mapping[str, Figures], standings: float) -> Iterator[tuple[float, str]]:
    """For each of a step's targets, yield its figure over what is allowed, and the words for a miss."""
    ordinary, large, old = (on.get(site) for site in ("ordinary", "large", "old"))
    for site, one in on.items():
        if one.openpyxl_seconds:
            times = one.seconds / one.openpyxl_seconds
            yield times / TIMES_OPENPYXL, f"{times:.1f} × openpyxl ({site})"
    if name == SLIDE and large:
        yield large.seconds / SECONDS_FOR_A_SLIDE, "over 0.3 s (large)"
    if not ordinary:
        return
    if not (ordinary.kind in ("bulk", "every sheet") or ordinary.openpyxl_seconds or name == SLIDE):
        yield ordinary.seconds / MOST_SECONDS, "over 150 ms"
        if standings:
            yield (times := ordinary.seconds / standings) / TIMES_THE_STANDINGS, f"{times:.1f} × standings"
    if large:
        yield _growth(ordinary, large, TIMES_WHEN_LARGE, "large")
        # A job works in steps, which are its batches.
        if more_often(ordinary.repeats, large.repeats) and not name.startswith("JOB"):
            yield max(large.queries / ordinary.queries, 1.01), "more queries"
    if old and not ABOUT_THE_HISTORY.search(name):
        yield _growth(ordinary, old, TIMES_WHEN_OLD, "old")


def report(figures: Mapping[str, Mapping[str, Figures]]) -> bool:
    """Print a line for each step, the furthest from its targets first, and tell whether all were met."""
    standings = figures.get("ordinary", {}).get(STANDINGS, Figures()).seconds
    lines, faults = [], []
    for name in dict.fromkeys(name for steps in figures.values() for name in steps):
        on = {site: steps[name] for site, steps in figures.items() if name in steps}
        faults += [f"NOT EXERCISED  {name} ({site}): {one.fault}" for site, one in on.items() if one.fault]
        if not (on := {site: one for site, one in on.items() if not one.fault}):
            continue
        held = list(ratios(name, on, standings))
        misses = ", ".join(words for ratio, words in held if ratio > 1)
        cells = "".join(_cells(on.get(site)) for site in figures)
        worst = max((ratio for ratio, _words in held), default=0), max(one.seconds for one in on.values())
        lines.append((worst, f"{cells}  {name}" + (f"  MISS: {misses}" if misses else "")))
    print("".join(f"{site:>21}" for site in figures))
    print("      ms   SQL sheets" * len(figures))
    print(*(line for _worst, line in sorted(lines, reverse=True)), *faults, sep="\n")
    missed = sum(worst[0] > 1 for worst, _line in lines)
    print(f"{len(lines)} steps, of which {missed} miss a target. {len(faults)} were not exercised.")
    return not (missed or faults)


def _growth(ordinary: Figures, other: Figures, allowed: float, site: str) -> tuple[float, str]:
    ratio = other.seconds / (allowed * ordinary.seconds + NOISE_SECONDS)
    return ratio, f"{other.seconds / ordinary.seconds:.1f} × when {site}"


def _cells(one: Figures | None) -> str:
    return f"{1000 * one.seconds:8.0f}{one.queries:6}{one.sheets:7}" if one else " " * 21
