"""Sign-ups, the waiting list, fees and the door."""

import datetime

from playwright.sync_api import expect

from tests.browser.year.open_hall import put, send_keys

FAVOURITE = "Gaston Wurtz"
LISTED = [FAVOURITE, "Irma Kowalski", "Octave Zeller", "Ursule Quintard"]
JUNIOR, TWICE, ABSENT = "Zélie Yvetot", "Firmin Dujardin", "Hector Xavérien"
WAITING = ["Blandine Oberkampf", "Prosper Jaouen", "Noémie Esquirol"]
PLACES, FEE, JUNIORS_FEE = 14, 15, 5


def day(offset):
    """Today is the second of the three."""
    return datetime.date.today() + datetime.timedelta(days=offset)


def open_the_sign_ups(hall, members):
    desk = hall.desk
    desk.paste_players("\n".join([*members, *LISTED]))
    desk.tab("Réglages")
    desk.unfold("Dates et lieu")
    desk.unfold("Rondes et tables")
    put(desk, date=day(-1), last_date=day(1), venue="Salle des fêtes")
    desk.page.locator("[name=third_place_game]").check()
    desk.press("Enregistrer")
    desk.press("Inscriptions")
    put(desk, capacity=PLACES, fee=FEE)
    desk.choose("Formulaire d’inscription public", "Ouvert, aux joueurs")
    desk.press("Enregistrer")
    put(desk, name="Junior", born_from=day(0).year - 17)
    desk.page.locator("[name=fee]").last.fill(str(JUNIORS_FEE))
    desk.press("Ajouter")


def sign_up(hall, name, **details):
    """Returns the private link."""
    phone = hall.phone.go(hall.in_public("sign-up/"))
    given_name, surname = name.split()
    put(phone, given_name=given_name, surname=surname, club="Pau", **details)
    send_keys(phone, "\n")
    return phone.page.url


def take_the_sign_ups(hall):
    """Someone signs up twice, and pays on the wrong line. Returns the links of those who wait."""
    desk, other_tab = hall.desk, hall.other_tab
    sign_up(hall, JUNIOR, birth_year=day(0).year - 12)
    for name in (ABSENT, TWICE, TWICE):
        sign_up(hall, name)
    links = [sign_up(hall, name) for name in WAITING]
    hall.phone.sees("numéro 3 sur la liste d’attente")

    desk.tab("Joueurs")
    desk.press("Accepter ces 3 demandes")
    desk.sees("Doublon")
    desk.press("Accepter")
    desk.agree(f"{TWICE} figure déjà dans le tournoi")
    other_tab.go(hall.at_the_desk("players/"))
    desk.page.locator(f"#fee-{PLACES} button").click()
    desk.sees(f"Reçu : {FEE}")
    desk.press(f"{TWICE} (n° {PLACES - 1})")
    desk.unfold("Avancé")
    desk.page.locator("#double").select_option(label=f"{TWICE} (n°\xa0{PLACES})")
    desk.press("Fusionner")

    other_tab.page.locator(f"#here-{PLACES} button").click()
    expect(other_tab.page.locator("main [role=alert]")).to_be_visible()
    other_tab.page.wait_for_load_state()
    other_tab.page.locator("[name=q]").fill("wurtz")
    expect(other_tab.page.locator(".players tbody tr:visible")).to_have_count(1)
    desk.tab("Joueurs")
    desk.press("Lui donner la place")
    other_tab.press("Lui donner la place")
    other_tab.sees("traitée entre-temps")
    other_tab.sees(f"Dû : {13 * FEE + JUNIORS_FEE} € · Reçu : {FEE}")
    hall.phone.go(links[0]).sees("Votre inscription est acceptée")
    return links


def check_in(hall):
    """One never comes, and the place goes to the next who waits."""
    desk = hall.desk
    send_keys(desk, "yvetot\n")
    desk.press("Espèces", desk.page.locator(".notice.warning"))
    desk.type_at_the_cursor("jaouen")
    expect(desk.page.locator("tbody tr:visible")).to_contain_text([WAITING[1]])
    expect(desk.page.locator("[data-no-match]")).to_be_hidden()
    desk.page.locator("[name=q]").fill("")

    desk.page.locator("[data-tick-all]").check()
    desk.page.get_by_label(ABSENT).uncheck()
    desk.press("Club", desk.page.locator(".players thead"))
    desk.press("Pointer", desk.page.locator("#ticked"))
    desk.sees(f"Présents : {PLACES - 1} sur {PLACES}")
    assert desk.texts("[aria-sort=other]") == ["Club"]

    desk.press("Apparier la ronde 1")
    desk.sees(f"sans avoir été pointés : {ABSENT}")
    hall.other_tab.go(hall.at_the_desk("players/")).press("Retirer les non pointés")
    hall.other_tab.agree(ABSENT)
    hall.other_tab.press("Lui donner la place")
    hall.other_tab.sees(f"Dû : {13 * FEE + JUNIORS_FEE} € · Reçu : {FEE + JUNIORS_FEE}")
    desk.press("Publier la ronde 1")
    desk.sees("ont changé depuis ce brouillon")
    desk.press("Refaire les appariements")
    desk.press("Publier la ronde 1")


def begin_a_new_morning(hall):
    """The server's clock cannot be moved, so the check-in is put back by a day."""
    tournament = f"Tournament.objects.filter(slug='{hall.slug}')"
    code = f"from tournaments.models import Tournament; {tournament}.update(check_in_date='{day(-1)}')"
    hall.laptop.run("shell", "-v0", "-c", code)
    desk = hall.desk.go(hall.at_the_desk("players/"))
    desk.sees("Nouvelle journée")
    send_keys(desk, "1\n")
    desk.sees(f"Présents : 1 sur {PLACES}")
