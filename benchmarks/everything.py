"""Every route, desk action, API call and command, cold, on the ordinary, large and old sites.

python -m benchmarks.everything [PATTERN] [--scenes PATTERN] [--sites FOLDER] [--on SITE,…] [--profile]

It prints the worst first, and exits with 1 if a target is missed or something was not exercised.
"""

import argparse
import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.sites import SITES, site_in
from benchmarks.targets import Figures, report


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pattern", nargs="?", default="", help="take only the steps whose names match")
    parser.add_argument("--scenes", default="", help="set up only the scenes whose titles match")
    parser.add_argument("--sites", type=Path, help="keep the sites here, and build only those that it lacks")
    parser.add_argument("--on", default=",".join(SITES), help="the sites, with commas between them")
    parser.add_argument("--runs", type=int, default=2, help="keep the best of so many, for a quick step")
    parser.add_argument("--kept", type=Path, help="a JSON file of earlier figures, which this run adds to")
    parser.add_argument("--profile", action="store_true", help="print each step's costliest functions")
    parser.add_argument("--sql", action="store_true", help="print each step's most repeated queries")
    return parser.parse_args()


def measure(site: Path, options: argparse.Namespace) -> Any:
    """Take the tour on a copy of the site, in a process of its own."""
    with TemporaryDirectory() as folder:
        shutil.copytree(site, Path(folder, "data"))
        given = vars(options) | {"folder": folder, "sites": str(site.parent), "title": site.name}
        subprocess.run(
            [sys.executable, "-m", "benchmarks.touring", json.dumps(given, default=str)], check=True
        )
        return json.loads(Path(folder, "figures.json").read_text())


def main() -> None:
    options = arguments()
    with TemporaryDirectory() as folder:
        (sites := options.sites or Path(folder)).mkdir(parents=True, exist_ok=True)
        new = {name: measure(site_in(sites, name), options) for name in options.on.split(",")}
    old = json.loads(options.kept.read_text()) if options.kept and options.kept.exists() else {}
    both = {site: old.get(site, {}) | new.get(site, {}) for site in SITES if site in old | new}
    if options.kept:
        options.kept.write_text(json.dumps(both))
    figures = {site: {name: Figures(**one) for name, one in steps.items()} for site, steps in both.items()}
    sys.exit(0 if report(figures) else 1)


if __name__ == "__main__":
    main()
