"""What an automatic backup costs, with a second folder: the first one, then after a result or a photo.

python -m benchmarks.backups SITE [--postgresql]

SITE is a folder built by `benchmarks.sites`, which is left as it is. The time is this process's processor
time, so it leaves out PostgreSQL's own.
"""

import argparse
import os
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import django

from tests.programs import postgresql

PHOTO_BYTES = 75_000


def files_in(folder: Path) -> set[tuple[Path, int, int]]:
    statuses = ((path, path.stat()) for path in folder.rglob("*") if path.is_file())
    return {(path, status.st_mtime_ns, status.st_size) for path, status in statuses}


def measure(database: Path, stick: Path) -> None:
    from jarnac_site.storage import folders, kept_backups
    from jarnac_site.storage.restore import restore
    from tournaments.models import Pairing, Photo, PhotoImage, Tournament
    from tournaments.services.results import claims, recording
    from tournaments.services.writing import COMMAND

    def back_up(name: str) -> Path:
        before, started = files_in(stick), time.process_time()
        backup = folders.keep_backup("timed")
        seconds, written = time.process_time() - started, sum(size for *_, size in files_in(stick) - before)
        print(f"{name:<16} {seconds:5.2f} s  {written / 1e6:6.2f} MB written in each folder")
        return backup

    restore(database, overwrite=True)
    back_up("The first")
    tournament = Tournament.objects.get(slug="open")
    game = Pairing.objects.filter(round__tournament=tournament).earliest("pk")
    claim = claims.Claim.totals(301, 250)
    recording.enter_result(COMMAND, tournament, game.pk, claim, version=game.version, reason="A slip")
    back_up("After a result")
    photo = Photo.objects.create(tournament=tournament, state=Photo.State.KEPT)
    PhotoImage.objects.create(photo=photo, content=Random(0).randbytes(PHOTO_BYTES))
    size = back_up("After a photo").stat().st_size
    print(f"The limit on size has room for {kept_backups.MOST_BYTES // size} backups.")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("site", type=Path)
    parser.add_argument("--postgresql", action="store_true")
    options = parser.parse_args()
    with TemporaryDirectory() as folder, ExitStack() as servers:
        (stick := Path(folder, "stick")).mkdir()
        os.environ.update(
            JARNAC_DATA_DIR=str(Path(folder, "data")),
            JARNAC_BACKUP_DIR=str(stick),
            DATABASE_URL=servers.enter_context(postgresql()) if options.postgresql else "",
            DJANGO_SETTINGS_MODULE="jarnac_site.settings",
        )
        django.setup()
        measure(options.site / "jarnac.sqlite3", stick)


if __name__ == "__main__":
    main()
