"""Takes the tour on one site, for `benchmarks.everything`, and writes its figures."""

import cProfile
import gc
import json
import logging
import pstats
import re
import sys
import time
import traceback
from argparse import Namespace
from dataclasses import asdict
from hashlib import blake2s
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

import openpyxl

from benchmarks.field import set_up_django
from benchmarks.targets import STANDINGS, Figures
from jarnac_site.translations import compile_catalogue
from tests.photos.model_files import hand_over_the_model

if TYPE_CHECKING:
    from benchmarks.tour.meter import Meter
    from benchmarks.tour.steps import Step

# The first run also compiles templates and loads modules, which only matters to a step quicker than this.
SECONDS_FOR_ONE_RUN = 1.5


def main(options: Namespace) -> None:
    compile_catalogue()
    hand_over_the_model()
    set_up_django(f"{options.folder}/data")
    from benchmarks.site_rows import Builder
    from benchmarks.tour import route
    from benchmarks.tour.meter import Meter, NotExercised
    from benchmarks.tour.steps import Scene
    from tournaments.management.base import database_needed

    database_needed.send(None, only_reads=False)
    logging.disable(logging.WARNING)
    scene = Scene(Builder(Path(options.sites, "games.jsonl")), Path(options.folder))
    meter, figures, taken = Meter(scene), dict[str, Figures](), set[str]()

    def take(name: str, step: "Step") -> None:
        is_wanted = re.search(options.pattern, name)
        try:
            if is_wanted or name == STANDINGS:
                figures[name] = measured(meter, step, options.runs * (5 if name == STANDINGS else 1))
                taken.add(step.call)
            if is_wanted and (options.profile or options.sql):
                print(f"\n{name}, on the {options.title} site", flush=True)
                explain(meter, step, options)
        except NotExercised as reason:
            if not step.is_a_guess:
                figures[name] = Figures(fault=str(reason))

    for title, steps in route.scenes_of(scene).items():
        if re.search(options.scenes, title):
            print(f"{options.title}: {title}", file=sys.stderr)
            try:
                for name, step in steps:
                    take(name, step)
            except Exception as error:
                traceback.print_exc()
                steps.close()
                figures[f"The rest of the scene ({title})"] = Figures(fault=repr(error))
    for call in [] if options.pattern or options.scenes else route.left_out(scene, taken):
        figures[call] = Figures(fault="no step of benchmarks/tour takes it")
    Path(options.folder, "figures.json").write_text(json.dumps(figures, default=asdict))


def measured(meter: "Meter", step: "Step", runs: int) -> Figures:
    # What the scenes left behind is not the step's to collect.
    gc.freeze()
    readings = [meter.take(step)]
    while len(readings) < runs and readings[-1].seconds < SECONDS_FOR_ONE_RUN:
        readings.append(meter.take(step))
    gc.unfreeze()
    last, seconds = readings[-1], min(one.seconds for one in readings)
    is_workbook = step.path.endswith(".xlsx") and last.content.startswith(b"PK")
    plain = openpyxl_seconds(last.content, len(readings)) if is_workbook else 0
    repeats = {blake2s(sql.encode(), digest_size=6).hexdigest(): times for sql, times in last.shapes.items()}
    return Figures(seconds, last.queries, last.sheets, step.kind, plain, repeats=repeats)


def openpyxl_seconds(content: bytes, runs: int) -> float:
    """How long openpyxl takes to write a workbook's cells again, in write-only mode."""
    from benchmarks.tour.meter import processor_time

    sheets = [list(sheet.values) for sheet in openpyxl.load_workbook(BytesIO(content), read_only=True)]
    times = []
    for _run in range(runs):
        started, workbook = processor_time(), openpyxl.Workbook(write_only=True)
        for rows in sheets:
            sheet = workbook.create_sheet()
            for row in rows:
                sheet.append(row)
        workbook.save(BytesIO())
        times.append(processor_time() - started)
    return min(times)


def explain(meter: "Meter", step: "Step", options: Namespace) -> None:
    profile, plain = cProfile.Profile(time.process_time), meter.around
    meter.around = lambda: profile
    reading, meter.around = meter.take(step), plain
    if options.sql:
        for shape, count in reading.shapes.most_common(12):
            print(f"{count:6}  {re.sub(r'SELECT .*? FROM', 'SELECT … FROM', shape)[:220]}")
    if options.profile:
        stats = pstats.Stats(profile).sort_stats("cumulative")
        stats.print_stats(r"/(games|tournaments|seasons|publishing|jarnac_site)/|loader\.py", 35)
        stats.sort_stats("tottime").print_stats(10)
    sys.stdout.flush()


if __name__ == "__main__":
    main(Namespace(**json.loads(sys.argv[1])))
