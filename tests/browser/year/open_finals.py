"""The finals, one of them live, and the ceremony."""

import re

from playwright.sync_api import expect

from tests.browser.year.open_entries import FAVOURITE
from tests.browser.year.open_hall import anonymise, go_on_if_asked, put, send_keys
from tests.browser.year.open_rounds import WITHOUT_THE_SLIP


def publish(desk, pair, stage):
    """The favourite's photo may be open, and the button then offers to go on all the same."""
    desk.press(re.compile(f"{pair}|quand même"))
    go_on_if_asked(desk)
    desk.press(f"Publier {stage}")
    go_on_if_asked(desk)


def play_the_semi_finals(hall, photographed):
    """A word of round 1 is refused meanwhile, and the bracket stays. Returns the seeds, best first."""
    desk, seeds = hall.desk, hall.standings()[:4]
    publish(desk, "Apparier la phase finale", "les demi-finales")
    desk.tab("Réglages")
    desk.unfold("Rondes et tables")
    desk.page.locator("[name=finals_match]").select_option(label="Au meilleur des trois manches")
    desk.press("Enregistrer")
    desk.sees("La phase finale a commencé")

    desk.tab("Arbitrage")
    desk.press("Refuser le mot MAISOM")
    go_on_if_asked(desk)
    hall.games[1, photographed] = (*hall.games[1, photographed][:2], *WITHOUT_THE_SLIP)

    desk.tab("Rondes")
    assert [{*desk.names(table)} for table in (1, 2)] == [{seeds[0], seeds[3]}, {seeds[1], seeds[2]}]
    for table in (1, 2):
        desk.type_totals(table, *higher_seed_wins(desk.names(table), seeds))
    return seeds


def higher_seed_wins(names, seeds):
    return (300, 250) if seeds.index(names[0]) < seeds.index(names[1]) else (250, 300)


def play_the_final_live(hall, seeds):
    """Whoever starts is robbed, and loses. Returns the winner and the loser."""
    desk, projector = hall.desk, hall.projector.go(hall.in_public("screen/"))
    publish(desk, "Apparier la finale", "la finale")
    loser, winner = desk.names(1)
    assert {winner, loser} == {*seeds[:2]}
    desk.type_totals(2, *higher_seed_wins(desk.names(2), seeds))
    desk.press("Suivre une partie en direct")
    desk.press("Suivre cette partie en direct")
    desk.wait().type("oie - olive olives").undo()
    projector.has_boards("", "OLIVE")
    desk.record()
    projector.sees(f"{winner} gagne 25 à 0")
    prizes = hall.other_tab.go(hall.at_the_desk("standings/prizes/")).page.locator("main").inner_text()
    hall.phone.go(hall.in_public()).sees("Place provisoire" if "photo" in prizes else "Place finale")
    hall.phone.lacks("Le podium")
    return winner, loser


def hold_the_ceremony(hall, winner, loser, third):
    """After third place, the final is corrected and the favourite anonymised. Returns the podium."""
    desk, other_tab = hall.desk.go(hall.at_the_desk("rounds/")), hall.other_tab
    holders = hall.projector.page.locator(".podium .holder b")
    desk.go(hall.at_the_desk("standings/prizes/")).press("Cérémonie")
    other_tab.go(hall.at_the_desk("rounds/"))
    desk.press("Commencer la cérémonie")
    go_on_if_asked(desk)
    while not desk.page.get_by_role("button", name="2e place").count():
        send_keys(desk, " ")
    expect(holders).to_have_text([third])

    other_tab.press("Ouvrir", other_tab.row(1))
    moves = other_tab.page.locator("[name=notation]").input_value().replace("OIE", "OIE\nA pose CHAPEAU", 1)
    put(other_tab, notation=moves, first_score=49, reason="Un mot oublié")
    other_tab.press("Enregistrer")
    other_tab.agree(f"1re place : {loser}")
    other_tab.tab("Joueurs")
    other_tab.sees("1 photo à confirmer")
    unnamed = anonymise(other_tab, FAVOURITE)
    other_tab.lacks("photo à confirmer")
    hall.rename(FAVOURITE, unnamed)
    podium = [unnamed if name == FAVOURITE else name for name in (loser, winner, third)]

    desk.page.reload()
    for count in (2, 3):
        hall.phone.lacks("Le podium")
        send_keys(desk, " ")
        expect(holders).to_have_text(podium[-count:])
    expect(hall.phone.page.locator(".podium .holder b")).to_have_text(podium)
    desk.press("Terminer la cérémonie")
    return podium
