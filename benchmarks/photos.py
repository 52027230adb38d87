"""The photo reader's accuracy, time and memory, on the simulated photos of JARNAC_PHOTOS_DIR.

python -m benchmarks.photos                its own photos
python -m benchmarks.photos --fresh 48     new sheets, composed from its letters
"""

import argparse
import os
import resource
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import mean

from games.lexicon import french
from games.photos import SheetReading, UnusablePhoto, read_sheet_photo
from games.photos.files import page_as_jpeg
from tests.photos.model_files import hand_over_the_model
from tests.photos.samples import fresh_samples, listed_samples, tally

OUT_OF = {
    "refused": "sheets",
    "codes right": "sheets",
    "pairs of totals right": "sheets",
    "totals sure": "boards",
    "totals sure and wrong": "totals sure",
    "boards of the right shape": "boards",
    "struck seen": "struck",
    "ticks seen": "ticks",
    "false ticks": "words",
    "words right": "words",
    "sure": "words",
    "sure and wrong": "sure",
    "misspelt read as written": "misspelt",
    "misread, offered first": "misread",
    "misread, offered": "misread",
}


def read(photo: bytes, as_stored: bool) -> tuple[SheetReading | None, float, float]:
    wall, processor = time.perf_counter(), time.process_time()
    try:
        reading = read_sheet_photo(page_as_jpeg(photo) if as_stored else photo, french())
    except UnusablePhoto:
        reading = None
    return reading, time.perf_counter() - wall, time.process_time() - processor


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fresh", type=int, default=0, metavar="SHEETS")
    parser.add_argument("--seed", type=int, default=1000, help="of the first fresh sheet")
    parser.add_argument("--stored", action="store_true", help="read each photo as the site stores it")
    options = parser.parse_args()
    folder = Path(os.environ.get("JARNAC_PHOTOS_DIR") or sys.exit("JARNAC_PHOTOS_DIR is not set"))
    hand_over_the_model()
    seeds = range(options.seed, options.seed + options.fresh)
    counts: Counter[str] = Counter()
    walls, processors = [], []
    # The reader has a process to itself, started first, so that composing sheets adds nothing to it.
    with ProcessPoolExecutor(1, get_context("spawn")) as reader:
        reader.submit(peak_megabytes).result()
        for sample in fresh_samples(folder, french(), seeds) if seeds else listed_samples(folder):
            reading, wall, processor = reader.submit(read, sample.photo, options.stored).result()
            counts.update(tally(sample, reading))
            walls.append(wall)
            processors.append(processor)
        peak = reader.submit(peak_megabytes).result()
    for name, whole in OUT_OF.items():
        print(f"{name:28}{counts[name]:5} of {counts[whole]:<5}{counts[name] / max(counts[whole], 1):7.1%}")
    print(f"Keys to confirm a sheet, by count: {counts['keys'] / counts['sheets']:.1f}")
    for name, times in [("Wall", walls), ("CPU", processors)]:
        first, later = times[0], times[1:] or times
        print(
            f"{name} time: first sheet {first:.2f} s, then {mean(later):.2f} s, at worst {max(later):.2f} s"
        )
    print(f"Peak memory: {peak:.0f} MB")


if __name__ == "__main__":
    main()
