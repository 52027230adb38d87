"""The clicks, keys and choices of the plainest tournament, against release 2. It needs git's history.

python -m benchmarks.plainest
"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tests.browser.chromium import LAPTOP, chromium
from tests.browser.desk import Desk
from tests.browser.plainest import CountingDesk, play_the_plainest
from tests.laptop import ROOT, Laptop

RELEASE = "b1aa274"


def count(source: Path, data: Path) -> Any:
    with Laptop(data, (sys.executable, source / "manage.py")).serving() as server, chromium() as browser:
        page = browser.new_page(viewport=LAPTOP, locale="fr-FR")
        Desk(page).create_account(server.link)
        desk = CountingDesk(page)
        play_the_plainest(desk)
        return desk


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        subprocess.run(["git", "clone", "-q", ROOT, folder / "source"], check=True)
        subprocess.run(["git", "checkout", "-q", RELEASE], cwd=folder / "source", check=True)
        then, now = count(folder / "source", folder / "then"), count(ROOT, folder / "now")
    rows = [
        ("", RELEASE, "now"),
        ("Clicks", then.clicks, now.clicks),
        ("Keys", then.keys, now.keys),
        ("Choices", sum(then.choices.values()), sum(now.choices.values())),
        *((f"  {screen}", choices, now.choices[screen]) for screen, choices in then.choices.items()),
    ]
    for row in rows:
        print("{:22}{:>8}{:>8}".format(*row))


if __name__ == "__main__":
    main()
