"""A two-day festival, in French, with most of what goes wrong on the day."""

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.desk import Desk, at_the_table, send_totals
from tests.laptop import Laptop

pytestmark = [pytest.mark.browser, pytest.mark.drill]
GIVEN = ["Éloïse", "Gérard", "Monique", "Étienne", "Françoise", "Bernard", "Hélène"]
FAMILY = ["LŒUILLET", "Prévôt", "Le Goff", "N’Diaye", "Aubry", "Tessier"]


def messy_list(path):
    book = openpyxl.Workbook()
    book.active.append(["Repas du samedi"])
    sheet = book.create_sheet("Inscrits")
    for row in (["Open 2027 : les inscrits"], [], [None, "NOM", "Prénom", "Payé ?", "club", "Cote"]):
        sheet.append(row)
    for index in range(42):
        sheet.append(
            [
                None,
                f" {FAMILY[index % 6]}",
                GIVEN[index % 7],
                "oui",
                f"Club {index % 5}",
                f"1 {900 - index},00",
            ]
        )
    for row in (
        [],
        ["", "Martin", "Marie", "", "Cognac"],
        ["", "Martin", "Marie", "", "Saintes"],
        ["", "Absent", "Luc"],
    ):
        sheet.append(row)
    book.save(path)
    return path


def set_up_the_open(desk, entry_list):
    desk.press("Nouveau tournoi")
    desk.create_tournament("Open", 7, finalists="Les 4 premiers")
    desk.press("Importer ou coller")
    desk.page.locator("[type=file]").set_input_files(entry_list)
    desk.press("Voir l’aperçu")
    desk.sees("homonyme")
    desk.press("Importer")
    desk.sees("Marie Martin (Saintes)")
    desk.press("Tout le monde est là")
    desk.page.locator("tr", has_text="Luc Absent").get_by_role("button").click()
    desk.sees("Présents : 44 sur 45")
    desk.press("Retirer les non pointés")
    desk.agree("1 sur 45\xa0: Luc Absent")


def play_the_pairs(desk):
    desk.more("Organisation et autres tournois")
    desk.press("Ajouter un second tournoi")
    desk.create_tournament("Paires", format="Toutes rondes")
    desk.paste_players("Joueur;Partenaire\n" + "\n".join(f"{name} Morel;{name} Perrin" for name in GIVEN[:6]))
    met = set()
    for _ in range(5):
        desk.next_round()
        assert min(map(int, desk.open_tables())) > 23
        met |= {frozenset(game[:2]) for game in desk.finish_round()}
    assert len(met) == 15
    desk.more("Organisation et autres tournois")
    desk.press("Open")


def first_day(desk, phone, address):
    desk.next_round()
    desk.tab("Joueurs")
    desk.press("Inscrire un joueur")
    desk.fill("Nom", "Paul Tardif")
    desk.press("Inscrire ce joueur")
    desk.tab("Rondes")
    desk.sees("Sans partie · Paul Tardif")
    desk.press("Ouvrir", desk.row(22))
    desk.page.get_by_label("Double forfait").check()
    desk.press("Déclarer")
    desk.finish_round()

    desk.next_round()
    at_table = at_the_table(phone, address, desk.slip_code(1))
    send_totals(at_table, 400, 200)
    at_table.unfold("Je ne suis pas d’accord")
    at_table.fill("Qu’est-ce qui ne va pas\xa0?", "C’est l’inverse")
    at_table.press("Contester")
    expect(desk.row(1)).to_contain_text("Contesté")
    desk.type_totals(1, 200, 400)
    desk.type_boards(2, ["zorglub"], ["buts"])
    desk.sees("ZORGLUB n’est pas dans le dictionnaire")
    desk.press("Enregistrer")
    desk.finish_round()
    desk.tab("Arbitrage")
    desk.press("L’accepter pour tout le tournoi")
    desk.sees("Aucune feuille n’attend")


def set_table_entry(desk, option):
    desk.tab("Réglages")
    desk.unfold("Rondes et tables")
    desk.page.get_by_label(option).check()
    desk.press("Enregistrer")


def round_on_paper(desk):
    set_table_entry(desk, "Sur papier\xa0: le secrétariat saisit tout")
    desk.next_round()
    with desk.page.expect_popup() as waiting:
        desk.page.get_by_role("link", name="Imprimer la ronde").click()
    expect(waiting.value.locator(".scoresheet")).to_have_count(22)
    # The QR code stays, to tell a photo's game. Nothing invites the table to send.
    expect(waiting.value.locator(".code")).to_have_count(0)
    waiting.value.close()
    desk.finish_round()
    set_table_entry(desk, "Envoyés par les tables, validés au secrétariat")


def correct_round_one(desk):
    desk.press("1", desk.page.locator("nav.pills"))
    desk.press("Ouvrir", desk.row(3))
    desk.press("Les deux tapis sont inversés")
    desk.agree("gagne 350 à 303")
    desk.more("Journal")
    desk.sees("303–350 devient 350–303")
    desk.tab("Rondes")


def test_a_festival_runs_from_the_entry_list_to_the_prizes_on_two_laptops(window, tmp_path):
    first, second, phone = Laptop(tmp_path / "first"), Laptop(tmp_path / "second"), window(PHONE)
    with first.serving() as server:
        desk = Desk(window())
        desk.create_account(server.link)
        set_up_the_open(desk, messy_list(tmp_path / "inscrits.xlsx"))
        play_the_pairs(desk)
        first_day(desk, phone, first.address)
        round_on_paper(desk)
        desk.next_round()
        correct_round_one(desk)
        desk.type_totals(1, 333, 222)
        code = desk.slip_code(2)
        desk.more("Sauvegardes")
        backup = desk.download("Télécharger une sauvegarde")

    with second.serving() as server:
        desk = Desk(window())
        desk.create_account(server.link)
        desk.press("Reprendre la sauvegarde")
        desk.page.locator("[name=file]").set_input_files(backup)
        desk.press("Restaurer")
        desk.press("Open", desk.page.locator(".menu"))
        expect(desk.row(1)).to_contain_text("333–222")
        send_totals(at_the_table(phone, second.address, code), 310, 290)
        expect(desk.row(2)).to_contain_text("Envoyé")
        desk.press("Valider 1 feuille")
        desk.finish_round()
        for _ in range(3 + 2):
            desk.next_round()
            *_, (finalist, opponent, score, other_score) = desk.finish_round()
        champion = finalist if score > other_score else opponent
        desk.press("Remettre les prix")
        expect(desk.page.locator("tr", has_text="1re place")).to_contain_text(champion)
        desk.press("Publier les résultats")
        assert champion in desk.page.locator("#press").input_value()
        book = desk.workbook()
    assert champion.startswith(book["Classement final"]["B2"].value)
    standings = list(book["Classement"].iter_rows(min_row=2, values_only=True))
    assert len(standings) == 45
    assert sum(row[2] for row in standings) == 21 + 6 * 23
