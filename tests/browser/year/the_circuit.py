"""Another club's event comes as a file, then corrected, then as the first file again."""

import shutil

from tests.browser.desk import Desk
from tests.browser.year.club import play_the_tables
from tests.browser.year.ledger import Scores
from tests.laptop import Laptop

STAGE = "Étape de Cognac"


def play_elsewhere(window, folder, names):
    """Return the event's file before and after a correction, each with its places."""
    laptop, scores = Laptop(folder / "cognac"), Scores()
    with laptop.serving() as server:
        desk = Desk(window())
        desk.create_account(server.link)
        desk.press("Nouveau tournoi")
        desk.create_tournament(STAGE, 1)
        desk.paste_players("\n".join(["Nom", *names]))
        desk.next_round()
        play_the_tables(desk, scores)
        first = _download(desk, folder / "first.jarnac"), scores.places()
        desk.tab("Rondes")
        desk.press("Ouvrir", desk.row(1))
        desk.press("Les deux tapis sont inversés")
        desk.agree()
        scores.turn_round(0)
        corrected = _download(desk, folder / "corrected.jarnac"), scores.places()
        desk.page.close()
    return first, corrected


def bring_the_file(club, file, places, *, name, misspelt):
    desk = _preview(club, file)
    desk.sees(f"{misspelt} est peut-être {name}")
    desk.press("Ajouter le tournoi")
    desk.lacks("Voir les doublons possibles")
    club.ledger.events[STAGE] = list(places)
    club.ledger.rename(misspelt, name)


def bring_the_correction(club, file, places, *, older):
    desk = _preview(club, file)
    desk.sees("Ces résultats seront corrigés")
    desk.press("Mettre le tournoi à jour")
    _preview(club, older).sees("Ce fichier est plus ancien")
    desk.press("Garder ce qui est ici")
    club.ledger.events[STAGE] = list(places)


def _preview(club, file):
    desk = club.season()
    desk.press("autre ordinateur")
    desk.page.locator("[type=file]").set_input_files(file)
    desk.press("aperçu")
    return desk


def _download(desk, path):
    desk.tab("Affichage et impressions")
    desk.unfold("Pour un autre ordinateur")
    return shutil.copy(desk.download("Télécharger le fichier"), path)
