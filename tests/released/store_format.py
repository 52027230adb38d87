"""Store today's database, backup, tournament's file and what is read from them, as the fixtures of a format.

python -m tests.released.store_format NUMBER
"""

import gzip
import json
import sqlite3
import sys
from contextlib import closing
from tempfile import TemporaryDirectory

from tests.laptop import ROOT, Laptop

CARRIED = ("final-places", "pairings", "players", "prizes", "results", "standings", "words")


def readings_on(laptop):
    code = "import json; from tests.released.full_site import readings; print(json.dumps(readings()))"
    return json.loads(laptop.run("shell", "-v0", "-c", code))


def store(folder):
    with TemporaryDirectory() as data:
        laptop = Laptop(data)
        laptop.run("signin_link")  # Any of the product's commands makes the database.
        laptop.run("shell", "-c", "from tests.released.full_site import fill; fill()")
        readings = readings_on(laptop)
        laptop.run("backup", "backup.sqlite3")
        carried = {f"{table}.csv": laptop.run("export", "open", table) for table in CARRIED}
        code = "from tests.released.full_site import print_the_file; print_the_file()"
        carried["open.jarnac"] = laptop.run("shell", "-v0", "-c", code)
        with closing(sqlite3.connect(laptop.folder / "jarnac.sqlite3")) as database:
            database.execute("VACUUM INTO ?", [str(laptop.folder / "database.sqlite3")])
        files = {name: (laptop.folder / name).read_bytes() for name in ("database.sqlite3", "backup.sqlite3")}
    (folder / "circuit").mkdir(parents=True, exist_ok=True)
    for name, text in carried.items():
        (folder / "circuit" / name).write_text(text, encoding="utf-8")
    for name, content in {**files, "readings.json": json.dumps(readings, indent=1).encode()}.items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(content, mtime=0))


if __name__ == "__main__":
    store(ROOT / "tests" / "formats" / sys.argv[1])
