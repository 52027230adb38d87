"""Invented tournaments of any size, loaded through the commands."""

import os
from pathlib import Path
from random import Random
from typing import Any

import django


def write_results(path: Path, entrants: int, rounds: int) -> Path:
    random, lines = Random(entrants), ["round,first,second,first_score,second_score"]
    names = [f"Prénom{number} Nom de famille{number}" for number in range(entrants)]
    for number in range(1, rounds + 1):
        random.shuffle(names)
        for first, second in zip(names[::2], names[1::2], strict=True):
            lines.append(f"{number},{first},{second},{random.randint(200, 450)},{random.randint(200, 450)}")
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def start_next_round(laptop: Any, entrants: int, played: int, planned: int) -> None:
    """Create the tournament "open", with so many rounds played and the next one published."""
    results = write_results(laptop.folder / "results", entrants, played)
    laptop.run("create", "open", "--rounds", planned)
    laptop.run("import_results", "open", results, "--add-players")
    laptop.run("pair", "open", "--publish")


def set_up_django(folder: str) -> None:
    """Set Django up on SQLite in this folder, for a benchmark that runs the site in its own process."""
    os.environ.update(JARNAC_DATA_DIR=folder, DATABASE_URL="", DJANGO_SETTINGS_MODULE="jarnac_site.settings")
    django.setup()
