"""Builds the three sites on which speed is measured. Every sheet is a different legal game, with its moves.

python -m benchmarks.sites FOLDER [ordinary] [large] [old]

ordinary  A festival of 100 players in three tournaments of 7 rounds, and a club that has had two nights.
large     The same, with ten times the players in the festival.
old       The ordinary site, and a second club with 250 nights, 700 people and 1,000 photos.
"""

import os
import subprocess
import sys
from pathlib import Path

SITES = "ordinary", "large", "old"


def site_in(folder: Path, name: str) -> Path:
    """Return the site's data folder, after building it if it is not there."""
    if not (site := folder / name).exists():
        print(f"Building the {name} site in {site}", file=sys.stderr)
        unfinished = folder / f"{name}.{os.getpid()}"
        program = f"from benchmarks.sites import build; build({name!r}, {str(unfinished)!r})"
        subprocess.run([sys.executable, "-c", program], check=True)
        unfinished.rename(site)
    return site


def build(name: str, data_folder: str) -> None:
    """Fill an empty data folder. Django reads its settings once, so each site needs a process."""
    from benchmarks.field import set_up_django

    set_up_django(data_folder)
    from django.db import connection

    from benchmarks import site_rows
    from tournaments.management.base import database_needed

    database_needed.send(None, only_reads=False)
    builder = site_rows.Builder(Path(data_folder).parent / "games.jsonl")
    builder.festival([size * (10 if name == "large" else 1) for size in site_rows.FIELDS])
    builder.small_club()
    if name == "old":
        builder.old_club()
    connection.close()


if __name__ == "__main__":
    Path(sys.argv[1]).mkdir(parents=True, exist_ok=True)
    for wanted in sys.argv[2:] or SITES:
        site_in(Path(sys.argv[1]), wanted)
