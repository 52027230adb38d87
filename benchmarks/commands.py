"""Whole commands, start-up included: time and peak memory. Linux only.

python -m benchmarks.commands
"""

import os
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.field import write_results
from tests.laptop import ROOT, Laptop


def measure(laptop: Laptop, title: str, *arguments: object) -> None:
    started = time.perf_counter()
    command = [*laptop.program, *map(str, arguments)]
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, env=laptop.variables, cwd=laptop.folder, stdout=quiet, stderr=quiet)
    _pid, status, usage = os.wait4(process.pid, 0)
    assert status == 0, title
    print(f"{title}: {time.perf_counter() - started:.2f} s, {usage.ru_maxrss / 1024:.0f} MB")


def main() -> None:
    with TemporaryDirectory() as folder:
        laptop = Laptop(folder)
        laptop.run("create", "open")
        measure(laptop, "Recheck one sheet", "recheck", ROOT / "tests/cases/sheets/009-legal.txt")
        results = write_results(Path(folder, "results.csv"), 1000, 10)
        measure(
            laptop, "Import 1,000 entrants × 10 rounds", "import_results", "open", results, "--add-players"
        )
        measure(laptop, "Write their workbook", "export", "open", "--output", "open.xlsx")


if __name__ == "__main__":
    main()
