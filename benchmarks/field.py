"""Invented tournaments of any size, loaded through the commands."""

from pathlib import Path
from random import Random


def write_results(path: Path, entrants: int, rounds: int) -> Path:
    random, lines = Random(entrants), ["round,first,second,first_score,second_score"]
    names = [f"Prénom{number} Nom de famille{number}" for number in range(entrants)]
    for number in range(1, rounds + 1):
        random.shuffle(names)
        for first, second in zip(names[::2], names[1::2], strict=True):
            lines.append(f"{number},{first},{second},{random.randint(200, 450)},{random.randint(200, 450)}")
    path.write_text("\n".join(lines), encoding="utf-8")
    return path
