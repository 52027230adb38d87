"""What the benchmarks of a real server share: a site to serve, and what its processes cost."""

import shutil
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir
from typing import Any

import psutil

from benchmarks.sites import site_in
from tests.laptop import ROOT, Laptop


def arguments(description: str | None) -> ArgumentParser:
    parser, usual = ArgumentParser(description=description), Path(gettempdir(), "jarnac-sites")
    parser.add_argument("--sites", type=Path, default=usual, help="where the sites are built, and kept")
    return parser


@contextmanager
def copy_of(name: str, sites: Path) -> Iterator[Any]:
    """Yield a laptop that holds a copy of one of the three sites, in today's format."""
    sites.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as folder:
        shutil.copytree(site_in(sites, name), folder, dirs_exist_ok=True)
        laptop = Laptop(folder, PYTHONPATH=str(ROOT))
        laptop.run("migrate")
        yield laptop


def open_another_round(laptop: Any, api: Any) -> list[Any]:
    """Add a round to the finished tournament "open" of a site that is being served, and return its games."""
    api.headers["Prefer"] = "accept-consequences"
    number = api.call("GET", "").json()["planned_rounds"] + 1
    api.call("PATCH", "", planned_rounds=number).raise_for_status()
    laptop.run("pair", "open", "--publish")
    return list(api.games(number))


def processes(server: Any) -> list[psutil.Process]:
    parent = psutil.Process(server.pid)
    return [parent, *parent.children(recursive=True)]


def megabytes(server: Any) -> list[float]:
    """Return the memory of each process, with a shared page divided among its sharers (PSS). Linux only."""
    sizes = []
    for process in processes(server):
        with suppress(psutil.NoSuchProcess):
            sizes.append(process.memory_full_info().pss / 2**20)
    return sizes


def processor_seconds(server: Any) -> float:
    return sum(sum(process.cpu_times()[:4]) for process in processes(server))
