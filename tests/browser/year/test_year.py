"""A club's year on one laptop, in French and with its mishaps, checked against a ledger of its own."""

import pytest

from tests.browser.chromium import PHONE
from tests.browser.desk import Desk
from tests.browser.year import the_circuit, the_erasure
from tests.browser.year.club import SEASON, Club
from tests.browser.year.open_entries import FAVOURITE
from tests.browser.year.the_nights import MEMBERS, play_six_nights
from tests.browser.year.the_old_release import take_up_the_old_backup
from tests.browser.year.the_open import play_the_open
from tests.laptop import Laptop

pytestmark = [pytest.mark.browser, pytest.mark.drill]
OPEN = "Open de printemps"


def add_the_open_to_the_season(club, places):
    desk = club.home()
    desk.press(OPEN, desk.page.locator(".menu"))
    desk.tab("Réglages")
    desk.unfold("saison")
    desk.press(f"Ajouter à «\xa0{SEASON}")
    club.ledger.events[OPEN] = list(places)


def count_only_the_best(club, count):
    desk = club.season()
    desk.unfold("Réglages")
    desk.fill("Nombre de meilleurs résultats retenus", str(count))
    desk.press("Enregistrer")
    club.ledger.best = count


def test_a_clubs_year(window, tmp_path):
    laptop = Laptop(tmp_path / "club")
    with laptop.serving() as server:
        club = Club(laptop, Desk(window()), Desk(window(PHONE)))
        club.desk.create_account(server.link)
        take_up_the_old_backup(club, tmp_path)
        play_six_nights(club)

        places = play_the_open(club.home(), window, laptop, tmp_path, MEMBERS)
        add_the_open_to_the_season(club, places)
        club.check_the_table()

        # The open anonymised its favourite. If he won, the other finalist stands for the champion.
        champion = next(name for name in places if not name.startswith("Anonyme"))
        misspelt = champion[:-1] + "x"
        others = [name for name in MEMBERS if name != champion][:3]
        first, corrected = the_circuit.play_elsewhere(window, tmp_path, [misspelt, *others])
        the_circuit.bring_the_file(club, *first, name=champion, misspelt=misspelt)
        club.check_the_table()

        anonymous = the_erasure.anonymise_despite_a_restore(club, champion, tmp_path)
        the_circuit.bring_the_correction(club, *corrected, older=first[0])
        for name in (champion, misspelt):
            club.ledger.rename(name, anonymous)
        count_only_the_best(club, 5)
        club.check_the_table()

        names, events = [champion, misspelt, FAVOURITE], ["open-de-printemps", "etape-de-cognac"]
        the_erasure.check_that_nothing_names(club, names, anonymous, events)
