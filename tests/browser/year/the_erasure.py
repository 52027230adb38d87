"""The open's champion asks to be forgotten. A restore and a file each try to bring the name back."""

import io
import re
import shutil
import sqlite3
import zipfile
from contextlib import closing
from html import unescape
from urllib.parse import urljoin, urlsplit

LINK = re.compile(r'(?:href|src|data-poll)="([^"#]+)')
MOST_ADDRESSES = 600


def anonymise_despite_a_restore(club, name, folder):
    """Return what they are now called."""
    desk = club.desk.go(f"{club.address}/desk/backups/")
    backup = shutil.copy(desk.download("Télécharger une sauvegarde"), folder / "before.sqlite3")
    anonymous = _anonymise(club, name)
    club.restore(backup)
    desk.sees(f"Anonymisation\xa0: {anonymous}.")
    return anonymous


def check_that_nothing_names(club, names, anonymous, slugs):
    """The season, these events with their files, and a new backup."""
    sections = ["/s/club-2026/", "/desk/s/club-2026/", "/desk/f/rentree/people/"]
    sections += [f"{side}/t/{slug}/" for slug in slugs for side in ("", "/desk")]
    texts = _read_all(club.desk.page.request, [club.address + section for section in sections])
    for slug in slugs:
        desk = club.desk.go(f"{club.address}/desk/t/{slug}/hall/")
        desk.unfold("Pour un autre ordinateur")
        desk.page.locator("[name=with_contacts]").check()
        texts[f"{slug}.jarnac"] = _text_of(desk.download("Télécharger le fichier").read_bytes())
    desk = club.desk.go(f"{club.address}/desk/backups/")
    texts["backup"] = _text_of_backup(desk.download("Télécharger une sauvegarde"))

    surnames = re.compile("|".join(name.split()[-1] for name in names), re.IGNORECASE)
    assert [address for address, text in texts.items() if surnames.search(text)] == []
    # The new name is where the old one was, so these were really read.
    theirs = [address for address, text in texts.items() if re.search(rf"{anonymous}\b", text)]
    for place in ("/log/", "/games/", "/stage/", "export.xlsx", "results.csv", ".jarnac", "backup"):
        assert place in " ".join(theirs)
    # A sheet's photo shows the names that were printed on it.
    assert not [address for address in theirs if "/games/" in address and "image.jpg" in texts[address]]


def _read_all(browser, sections):
    """By address, the text of all that links lead to within these sections."""
    queue, texts = list(sections), {}
    for address in queue:
        reply = browser.get(address)
        assert reply.ok, address
        assert len(queue) < MOST_ADDRESSES
        texts[address] = _text_of(reply.body())
        for link in (urljoin(address, one) for one in LINK.findall(texts[address])):
            # A list's other orders and filters show nothing new.
            is_new = link not in queue and not urlsplit(link).query
            if is_new and link.startswith(tuple(sections)) and "/remember/" not in link:
                queue.append(link)
    return texts


def _anonymise(club, name):
    desk = club.person(name)
    desk.press("Anonymiser")
    desk.sees("Le nom est effacé")
    return desk.texts("h1")[0]


def _text_of_backup(path):
    """Its bytes, where a deleted row may linger, then its rows: in bytes, a name runs into its neighbour."""
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as backup:
        return " ".join([_text_of(path.read_bytes()), *backup.iterdump()])


def _text_of(content):
    if zipfile.is_zipfile(file := io.BytesIO(content)):
        with zipfile.ZipFile(file) as workbook:
            content = b" ".join(map(workbook.read, workbook.namelist()))
    return unescape(content.decode(errors="replace"))
