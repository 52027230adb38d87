"""The first release's backup stops in round 4 of its open. The club finishes it there, with no finals."""

import csv
import gzip
from pathlib import Path

from tests.browser.desk import recount
from tests.browser.year.club import change_settings
from tests.browser.year.ledger import by_wins_then_spread
from tests.programs import wait_for

FORMAT_1 = Path(__file__).parents[2] / "formats" / "1"
OLD_OPEN = "Open de Jarnac"
SENT_BY_THE_TABLES = [
    ("Françoise Le Goff", "Étienne Vasseur", 335, 362),
    ("Gérard Lacombe", "Inès Carpentier", 310, 262),
]


def take_up_the_old_backup(club, folder):
    backup = folder / "old.sqlite3"
    backup.write_bytes(gzip.decompress((FORMAT_1 / "backup.sqlite3.gz").read_bytes()))
    club.restore(backup)
    desk = club.desk
    desk.press(OLD_OPEN)
    desk.press("Valider 2 feuilles")
    since = recount([*SENT_BY_THE_TABLES, *desk.finish_round()])
    change_settings(desk, rounds=4, finalists="Pas de phase finale")
    # A job rechecks the old sheets, and the settings' page does not refresh itself.
    wait_for(lambda: "en cours de vérification" not in desk.page.reload().text())
    desk.sees("Remettre les prix")

    totals = {}
    for row in csv.DictReader((FORMAT_1 / "standings.csv").read_text("utf-8").splitlines()):
        wins, spread = since.get(row["player"], (0, 0))
        totals[row["player"]] = int(row["wins"]) + wins, int(row["spread"]) + spread
    club.ledger.events[OLD_OPEN] = by_wins_then_spread(totals)
