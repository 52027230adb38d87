"""The read-me at the top of a download."""

from pathlib import Path
from string import Template

from jarnac_site import __version__
from scripts.download.workshop import Workshop

READ_ME = "Lisez-moi - Read me.txt"
WITH_MODEL = {
    "photos_fr": "Le lecteur de photos est inclus.",
    "photos_en": "The photo reader is included.",
}
WITHOUT_MODEL = {
    "photos_fr": (
        "IL MANQUE LE MODÈLE DU LECTEUR DE PHOTOS (21 Mo). Tout le reste fonctionne.\n"
        "Pour lire les feuilles sur photo, ouvrez « outils - tools » et double-cliquez sur\n"
        "« Lecteur de photos - Photo reader », une seule fois, chez vous, avec internet."
    ),
    "photos_en": (
        "THE PHOTO READER’S MODEL (21 MB) IS MISSING. All else works.\n"
        "To read sheets from photos, open “outils - tools” and double-click\n"
        "“Lecteur de photos - Photo reader”, once, at home, with the internet."
    ),
}


def read_me_text(shop: Workshop, template: Path) -> str:
    photos = WITH_MODEL if shop.has_model else WITHOUT_MODEL
    return Template(template.read_text(encoding="utf-8")).substitute(photos, version=__version__)
