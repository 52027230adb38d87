import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE
from tests.browser.desk import Desk, at_the_table, recount, send_totals
from tests.laptop import Laptop

pytestmark = [pytest.mark.browser, pytest.mark.long]
NAMES = ["Éloïse Lœuillet", "Gérard", "Monique", "Étienne", "Françoise", "Bernard", "Hélène", "Karim"]


def test_nine_players_go_from_a_new_account_to_the_workbook(window, tmp_path):
    with Laptop(tmp_path).serving() as server:
        desk = Desk(window())
        desk.create_account(server.link)
        desk.press("Nouveau tournoi")
        desk.create_tournament("Coupe d’été", 3)
        desk.fill("Nom", "=1+1")
        desk.press("Inscrire ce joueur")
        desk.paste_players("\n".join(NAMES))

        desk.next_round()
        games = [(*desk.names(1), 34, 41), (*desk.names(2), 25, 16)]
        desk.type_boards(1, ["jouer > jouera", "mer"], ["trace", "buts"])
        desk.sees("JOUERA est un verbe conjugué")
        desk.sees(f"{games[0][0]} gagne 45 à 41 (+4)")
        desk.press("Enregistrer")
        desk.type_boards(2, ["carte"], ["zèle"], totals=(52, 16))
        desk.sees("les mots font 25–16")
        desk.press("Enregistrer")
        games += desk.finish_round()
        byes = [desk.page.locator("tr", has_text="Exempt").locator(".name").first.inner_text()]

        desk.press("peut encore changer le vainqueur d’une partie")
        desk.sees("Change le vainqueur")
        desk.press("Refuser le mot JOUERA")
        desk.press("Retenir le score recalculé")
        desk.sees("Aucune feuille n’attend")

        for _ in range(2):
            desk.next_round()
            games += desk.finish_round()
            byes.append(desk.page.locator("tr", has_text="Exempt").locator(".name").first.inner_text())
        desk.press("Ouvrir", desk.row(4))
        desk.page.locator("[name=first_score]").fill("111")
        desk.press("Enregistrer")
        desk.sees("indiquez le motif")
        desk.fill("Motif, si le résultat change", "Mal lu")
        desk.press("Enregistrer")
        desk.agree(f"{games[-1][1]} gagne 250 à 111")
        games[-1] = (*games[-1][:2], 111, games[-1][3])

        desk.tab("Affichage et impressions")
        book = desk.workbook()
    rows = list(book["Classement"].iter_rows(min_row=2, values_only=True))
    assert {row[1]: row[2:4] for row in rows} == recount(games, byes)
    assert [row[2:4] for row in rows] == sorted((row[2:4] for row in rows), reverse=True)
    assert len(set(byes)) == 3
    assert {row[1:5] for row in book["Résultats"].iter_rows(min_row=2, values_only=True) if row[2]} == set(
        games
    )
    assert {cell.value: cell.data_type for cell in book["Joueurs"]["A"][1:]} == dict.fromkeys(
        ["=1+1", *NAMES], "s"
    )


def test_two_phones_send_and_dispute_and_the_projector_follows(window, tmp_path):
    laptop = Laptop(tmp_path).with_a_round(4)
    with laptop.serving() as server:
        desk, projector, watcher = Desk(window()), Desk(window()), Desk(window(PHONE))
        desk.create_account(server.link)
        desk.press("Open")
        projector.page.goto(f"{laptop.address}/t/open/screen/")
        first = desk.names(1)[0]
        watcher.page.goto(f"{laptop.address}/t/open/")
        watcher.press(first)
        watcher.page.goto(f"{laptop.address}/t/open/")
        watcher.sees("Vous commencez")

        one = at_the_table(window(PHONE), laptop.address, desk.slip_code(1))
        one.page.locator("[name=first_score]").fill("412")
        one.page.context.set_offline(True)
        one.page.locator("[name=second_score]").fill("205")
        one.page.get_by_text("Envoyer le résultat").click()
        one.sees("pas de connexion")
        one.page.context.set_offline(False)
        one.page.reload()
        one.sees(f"{first} gagne 412 à 205")
        one.press("Envoyer le résultat")
        expect(desk.row(1)).to_contain_text("Envoyé")

        other = Desk(window(PHONE, java_script_enabled=False))
        other.page.goto(one.page.url)
        other.sees("412 à 205")
        other.unfold("Envoyer une autre feuille")
        send_totals(other, 312, 205)
        expect(desk.row(1)).to_contain_text("Contesté")
        one.sees("Résultat contesté")
        desk.press("Ouvrir", desk.row(1))
        desk.press("Valider cette feuille", desk.page.locator("section", has_text="312 à 205"))
        one.sees("Résultat validé")
        watcher.sees("Victoire, 312–205")

        send_totals(at_the_table(other.page, laptop.address, desk.slip_code(2)), 250, 280)
        expect(desk.row(2)).to_contain_text("Envoyé")
        desk.press("Valider 1 feuille")
        expect(projector.page.locator(".slide.standings:visible li").first).to_contain_text("+107")
    expect(watcher.page.locator("#offline")).to_be_visible()
