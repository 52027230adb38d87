"""Sixty-six sign-ups for sixty places, from the form to round 1."""

from itertools import product

import pytest

from tests.day import Day, exported
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.services.entrants import applications

pytestmark = [pytest.mark.browser, pytest.mark.long]
GIVEN = ("Odile", "Lucien", "Anne", "Gérard", "Hélène", "Yves")
SURNAMES = (
    "Aubry",
    "Blanc",
    "Caron",
    "Dupond",
    "Étienne",
    "Fabre",
    "Garnier",
    "Huet",
    "Imbert",
    "Joly",
    "Klein",
)
PEOPLE = [(given, surname) for surname, given in product(SURNAMES, GIVEN)]


def sign_up(tablet, given, surname):
    tablet.page.locator("[name=given_name]").focus()
    with tablet.page.expect_navigation():
        tablet.page.keyboard.insert_text(given)
        tablet.page.keyboard.press("Tab")
        tablet.page.keyboard.insert_text(surname)
        tablet.page.keyboard.press("Enter")
    return tablet.page.url


def test_sign_ups_go_through_a_cancellation_a_corrected_list_payment_and_check_in(at_desk, phone):
    day = Day()
    desk = at_desk.open("desk:settings")
    desk.press("Inscriptions")
    desk.fill("Nombre de places", "60")
    desk.page.locator("[name=fee]").first.fill("12,50")
    desk.choose("Formulaire d’inscription public", "Ouvert, aux joueurs")
    desk.press("Enregistrer")

    phone.open("start").press("S’inscrire")
    first_link = sign_up(phone, *PEOPLE[0])
    for given, surname in PEOPLE[1:-1]:
        applications.sign_up(day.fresh, NewEntrant((NewPlayer(f"{given} {surname}", surname=surname),)), "x")
    last_link = sign_up(phone.open("sign_up"), *PEOPLE[-1])
    phone.sees("numéro 6 sur la liste d’attente")
    desk.tab("Joueurs")
    desk.press("Accepter ces 60 demandes")

    phone.go(first_link).sees("Votre inscription est acceptée")
    phone.unfold("Je ne peux pas venir")
    phone.press("Annuler mon inscription")
    desk.tab("Joueurs")
    desk.sees("Odile Klein est en tête de la liste d’attente")
    desk.press("Lui donner la place")
    phone.go(last_link).sees("numéro 5 sur la liste d’attente")

    entered = [
        (given, "Dupont" if (given, surname) == ("Anne", "Dupond") else surname)
        for given, surname in PEOPLE[1:61]
    ]
    desk.press("Importer ou coller")
    desk.fill(
        "Ou collez les lignes", "\n".join(["Prénom;Nom;Club", *(f"{a};{b};Jarnac" for a, b in entered)])
    )
    desk.press("Voir l’aperçu")
    desk.sees("Anne Dupond → Anne Dupont")
    desk.press("Importer")
    desk.sees("Dû : 750 € · Reçu : 0 €")

    desk.page.locator("[name=q]").focus()
    for letters in ("an dupont", "hel etie"):
        with desk.page.expect_navigation():
            desk.page.keyboard.type(f"{letters}\n")
        desk.press("Espèces", desk.page.locator(".notice.warning"))
    desk.page.locator("#fee-2 button").click()
    desk.sees("2 sur 60 · Dû : 750 € · Reçu : 37,50 €")
    with desk.page.expect_response(lambda reply: "paid=2" in reply.url):
        desk.page.locator("#fee-2 select").select_option(label="Chèque")
    assert day.fresh.entrants.get(number=2).ledger[0].means == "cheque"

    Day(slug="pairs", festival=day.fresh.festival)
    back = desk.page.url
    desk.open("desk:door")
    for keys in (["odile", " huet", "\n"], ["\t", "\t", "\t", "\n"]):
        with desk.page.expect_navigation():
            for key in keys:
                desk.page.keyboard.press("Tab") if key == "\t" else desk.page.keyboard.type(key)
    desk.sees("Odile Huet a payé 12,50 € (Chèque)")
    desk.go(back)
    desk.press("Tout le monde est là")
    desk.next_round()

    assert len(day.tables()) == 30
    assert sorted(row["name"] for row in exported("open", "players")) == sorted(map(" ".join, entered))
    phone.open("sign_up").sees("Les inscriptions sont fermées")


def test_the_second_click_of_a_double_click_does_not_undo_a_check_in(at_desk):
    day = Day(2)
    page = at_desk.open("desk:players").page
    page.locator("#here-1 button").hover()
    page.mouse.down()
    page.mouse.up()
    # A laptop answers between the two clicks.
    page.locator("#here-1 button.done").hover()
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.locator("#here-2 button").click()
    page.locator("#here-2 button.done").wait_for()
    assert (len(sent), [one.checked_in for one in day.state.active]) == (1, [True, True])
