"""Every kind of page, on a phone, with very long names: axe's rules, and no sideways scrolling."""

import pytest

from tests.browser.chromium import PHONE
from tests.browser.desk import Desk, at_the_table, send_totals
from tests.browser.page_faults import faults_of
from tests.laptop import Laptop
from tournaments.views.desk.hall.printouts import PRINTOUTS

pytestmark = [pytest.mark.browser, pytest.mark.long]
LONG = "Marie-Antoinette de la Rochefoucauld-Doudeauville et Wolfeschlegelsteinhausenbergerdorff"
PUBLIC = [
    "",
    "me/1/",
    "players/1/",
    "pairings/",
    "pairings/?by=name",
    "standings/",
    "standings/?clubs",
    "more/",
]
PUBLIC += [
    "cross-table/",
    "records/",
    "rules/",
    "judge/?word=jouera",
    "games/1/",
    "games/1/?step=30",
    "screen/",
]
DESK = ["players/", "players/1/", "players/team/", "players/import/", "rounds/4/", "rounds/4/repair/"]
DESK += ["rounds/games/1/", "standings/", "standings/prizes/", "referee/", "referee/words/", "referee/judge/"]
DESK += ["players/entries/", "hall/", "hall/phone/", "export/", "export/import/", "settings/", "log/"]
SITE = ["", "f/demo/", "f/demo/screen/", "r/", "r/none/", "phone/test/", "signin/", "nowhere", "api/v1/docs/"]
SITE += [
    "desk/",
    "desk/new/",
    "desk/account/",
    "desk/backups/",
    "desk/f/demo/",
    "desk/f/demo/referee/",
    "desk/f/demo/referee/photos/",
    "desk/f/demo/staff/",
    "desk/f/demo/people/",
    "desk/f/demo/people/1/",
    "desk/f/demo/tokens/",
]
PATHS = [*SITE, *(f"t/demo/{path}" for path in PUBLIC), *(f"desk/t/demo/{path}" for path in DESK)]
PATHS += [f"t/demo-{slug}/{path}" for slug in ("coupe", "eclair") for path in ("", "stage/", "screen/")]
PATHS += ["t/demo-coupe/standings/", "desk/t/demo-eclair/standings/prizes/ceremony/"]
PATHS += [f"desk/t/demo-coupe/{path}" for path in ("rounds/3/", "live/", "live/commentary/")]
PATHS += ["f/demo/stage/", "f/demo/screen/?programme", "desk/f/demo/settings/"]
PATHS += [f"desk/f/demo/hall/{path}" for path in ("", "emails/", "poster/", "ceremony/")]
PATHS += [f"desk/t/demo/hall/print/{key}/" for key in PRINTOUTS]


def test_every_page_is_accessible_and_fits_a_phone(window, tmp_path):
    laptop, faults = Laptop(tmp_path), []
    with laptop.serving("demo") as server:
        desk = Desk(page := window(PHONE))
        page.goto(server.link)
        page.goto(f"{laptop.address}/desk/t/demo/players/1/")
        desk.fill("Nom de famille", LONG)
        desk.fill("Club", LONG)
        desk.press("Enregistrer")
        for path in PATHS:
            page.goto(f"{laptop.address}/{path}")
            if path == "api/v1/docs/":
                page.locator(".opblock").first.wait_for()
            faults += faults_of(page)

        desk.go(f"{laptop.address}/desk/t/demo-coupe/live/").press("Ouvrir")
        faults += faults_of(page)
        page.goto(f"{laptop.address}/desk/t/demo/rounds/4/")
        phone = at_the_table(window(PHONE), laptop.address, desk.slip_code(8))
        faults += faults_of(phone.page)
        send_totals(phone, 300, 200)
        faults += faults_of(phone.page)
        desk.press("Ouvrir", desk.row(8))
        faults += faults_of(page)
        desk.tab("Rondes")
        desk.unfold("autrement")
        page.get_by_label("Ne pas attendre").check()
        desk.press("Apparier", page.locator("main details"))
        faults += faults_of(page)
        page.goto(f"{laptop.address}/desk/t/demo/players/import/")
        desk.fill("Ou collez les lignes", f"{LONG};Niort")
        desk.press("Voir l’aperçu")
        faults += faults_of(page)
    assert not faults, "\n".join(faults)
