"""The qualifying rounds, with photographed sheets and a stand of free play beside them."""

import pytest
from playwright.sync_api import expect

from tests.browser.year.open_entries import FAVOURITE, WAITING, begin_a_new_morning, day
from tests.browser.year.open_hall import anonymise, put, send_keys

paper = pytest.importorskip("tests.photos.paper", reason="the photos extra is not installed")
pdfium = pytest.importorskip("pypdfium2")
BOARDS = {
    "A": ["TRACE", "MAISOM", "BUTS", "PAPE", "RATEAU", "SAC", "TERRE", "MARE"],
    "B": ["PORTE", "ARBRE", "TASSE"],
}
SIGNED, WITHOUT_THE_SLIP = (179, 75), (143, 75)
# No two of round 1, with the photographed game's, are close enough for round 2 to bring anyone level.
MARGINS = {1: [165, 145, 125, 50, 30, 10], 2: [7, 6, 5, 4, 3, 2, 1]}
LONG_NOTICE = "Le repas est servi au restaurant du Château, place du Marché. " * 3


def post_the_timetable(hall):
    desk = hall.other_tab.go(hall.at_the_desk("settings/"))
    desk.unfold("Horaires")
    times = {
        "Ronde 1": (-1, "14"),
        "Ronde 2": (0, "09"),
        "Demi-finales": (1, "10"),
        "Finale et petite finale": (1, "15"),
    }
    for label, (offset, hour) in times.items():
        desk.fill(label, f"{day(offset)}T{hour}:30")
    desk.press("Enregistrer", desk.page.locator("details", has_text="Horaires"))
    desk.go(hall.at_the_desk("hall/"))
    for _ in range(3):
        put(desk, text=LONG_NOTICE)
        desk.press("Annoncer")

    phone = hall.phone.go(hall.in_public())
    phone.press(FAVOURITE)
    phone.sees("14:30")
    phone.lacks("09:30")
    expect(phone.page.locator(".situation .opponent")).to_be_in_viewport()


def tables_by_turn(desk):
    """The favourite's comes first."""
    return sorted(desk.open_tables(), key=lambda table: FAVOURITE not in desk.names(table))


def photograph_two_sheets(hall, folder):
    """The favourite's is never confirmed. Returns the other's table."""
    tables = tables_by_turn(hall.desk.go(hall.at_the_desk("rounds/1/")))[:2]
    desk = hall.other_tab.go(hall.at_the_desk("hall/print/scoresheets/"))
    printed = pdfium.PdfDocument(desk.page.pdf(prefer_css_page_size=True))
    files = [folder / f"table-{table}.jpg" for table in tables]
    for table, file in zip(tables, files, strict=True):
        blank = printed[int(table) - 1].render(scale=3).to_pil()
        file.write_bytes(paper.photograph(paper.fill_in(blank, BOARDS, dict(zip("AB", SIGNED, strict=True)))))
    desk.go(hall.at_the_desk("referee/photos/"))
    desk.page.locator("[type=file]").nth(1).set_input_files(files)
    desk.sees(f"{files[-1].name} · Photos reçues")
    return tables[1]


def run_the_stand(hall, link):
    """Someone on the waiting list plays there, and then asks to be forgotten."""
    desk = hall.desk
    desk.more("Organisation et autres tournois")
    desk.press("Ajouter un second tournoi")
    desk.create_tournament("Stand de découverte", format="Jeu libre, sans rondes")
    send_keys(desk, f"{WAITING[2]}\n210\n{FAVOURITE}\n180\n")
    desk.sees(f"{WAITING[2]} gagne 210 à 180")
    desk.tab("Joueurs")
    anonymise(desk, WAITING[2])
    hall.phone.go(link).sees("Votre inscription est annulée")


def enter_results(hall, number, tables):
    """The favourite wins, and elsewhere whoever starts."""
    for table, margin in zip(tables, MARGINS[number], strict=True):
        names = hall.desk.names(table)
        score = (200, 200 + margin) if names[1] == FAVOURITE else (200 + margin, 200)
        hall.desk.type_totals(table, *score)
        if number == 1 and FAVOURITE in names:
            hall.desk.agree("La photo de la feuille indique 179–75.")
        hall.games[number, table] = (*names, *score)


def play_round_one(hall, photographed):
    desk = hall.desk.go(hall.at_the_desk("rounds/1/"))
    # The reader gives way to every other process.
    expect(desk.page.locator("#next-step")).to_contain_text("2 photos à confirmer", timeout=120_000)
    enter_results(hall, 1, [table for table in tables_by_turn(desk) if table != photographed])
    hall.games[1, photographed] = (*desk.names(photographed), *SIGNED)
    desk.press("Photo à confirmer", desk.row(photographed))
    hall.other_tab.go(desk.page.url)
    for tab in (desk, hall.other_tab):
        tab.press("Valider")
    desk.go(hall.at_the_desk("rounds/1/"))
    expect(desk.row(photographed)).to_contain_text("179–75")
    expect(desk.row(photographed)).to_contain_text("Pour l’arbitre")


def play_round_two(hall):
    desk = hall.desk
    begin_a_new_morning(hall)
    desk.press("Apparier la ronde 2")
    desk.sees("sans avoir été pointés")
    desk.press("Publier la ronde 2")
    enter_results(hall, 2, tables_by_turn(desk))
    assert hall.phone.go(hall.in_public("standings/")).texts("tbody th a") == hall.standings()
