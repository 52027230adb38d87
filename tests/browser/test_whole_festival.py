"""Two divisions, a pairs event and a stand, from one list to one prize-giving."""

from itertools import product

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.desk import recount
from tests.browser.importing import confirm_import
from tests.festival.lists import event, field, settle
from tournaments.selectors.ranks.standings import standings
from tournaments.services.setup import tournaments
from tournaments.services.writing import COMMAND
from tournaments.stage.selectors.ceremony import ceremony_slides

pytestmark = [pytest.mark.browser, pytest.mark.long]
GIVEN = "Odile Gérard Monique Karim Yves Brigitte Luc Solange Thierry Hélène Pascal Zoé"
SURNAMES = "Aubry Fabre Morel Lacombe Nguyen Roux Texier Vidal Delmas"
NAMES = [" ".join(name) for name in product(GIVEN.split(), SURNAMES.split())]
PARTNERS = dict(zip(NAMES[:4], NAMES[-4:], strict=True))
IN_TWO_EVENTS, MOVER = NAMES[0], NAMES[53]
OVERVIEW = "/desk/f/fest/"


def four_events():
    festival = tournaments.create_festival(COMMAND, "Festival de Cognac", slug="fest")
    for slug, name, settings in (
        ("open", "Open A", {"planned_rounds": 2}),
        ("open-b", "Open B", {"planned_rounds": 2}),
        ("paires", "Coupe des paires", {"planned_rounds": 1}),
        ("stand", "Stand", {"format": "free-play"}),
    ):
        today = timezone.localdate()
        tournaments.create_tournament(
            COMMAND, festival=festival, slug=slug, name=name, date=today, **settings
        )
    for slug, fee in (("open", 15), ("open-b", 15), ("paires", 6)):
        settle(slug, fee=fee)


def one_list():
    rows = ["Nom;Division;Partenaire"]
    for index, name in enumerate(NAMES):
        events = ("A" if index < 55 else "B") + (" + Paires" if name in PARTNERS else "")
        rows.append(f"{name};{events};{PARTNERS.get(name, '')}")
    return "\n".join(rows)


def type_every_table(desk):
    """Give each game's names and scores, as the festival's page shows its tables."""
    tiles = desk.page.locator(".table-tiles a.is-playing")
    games = []
    for table, title in tiles.evaluate_all("all => all.map(tile => [tile.textContent, tile.title])"):
        score = 300 + int(table) % 100, 250 + 130 * (int(table) % 2)
        games.append((*title.split(" · ")[0].split(" – "), *score))
        desk.type_totals(table, *score)
    return games


def test_a_festival_goes_from_one_list_to_one_prize_giving(at_desk):
    four_events()
    desk, page = at_desk.go(OVERVIEW), at_desk.page
    desk.press("Importer une liste")
    desk.fill("Ou collez les lignes", one_list())
    desk.press("Voir l’aperçu")
    confirm_import(desk)
    assert [len(field(slug)) for slug in ("open", "open-b", "paires", "stand")] == [55, 53, 4, 0]

    desk.go(OVERVIEW).tab("Accueil")
    for name, owed in ((IN_TWO_EVENTS, "21 €"), (MOVER, "15 €")):
        with page.expect_navigation():
            page.locator("[name=q]").fill(name)
            page.keyboard.press("Enter")
        expect(page.locator(".owed")).to_contain_text(owed)
        desk.press("Espèces")
    desk.press("A", page.locator(".visitor .entry"))
    desk.choose("Changer de tournoi", "Open B")
    desk.press("Transférer")
    desk.press("Tout le festival")
    desk.tab("Accueil")
    expect(page.locator(".door-totals")).to_contain_text("Espèces 36 €")
    assert desk.texts(f".visitors tr:has-text('{MOVER}')") == [f"{MOVER} Open B ✓ Présent Payé"]

    desk.tab("Tournois")
    visited, games = set(), []
    page.on("framenavigated", lambda frame: visited.add(frame.url.partition("?")[0].partition("#")[0]))
    for number in (1, 2):
        desk.press(f"Apparier la ronde {number} ensemble")
        desk.press(f"Publier la ronde {number} ensemble")
        games += type_every_table(desk)
    for step in ("Apparier la", "Publier l"):
        desk.press(step, page.locator("#event-paires"))
    games += type_every_table(desk)
    assert (len(games), visited) == (110, {page.url.partition("/desk/")[0] + OVERVIEW})

    desk.press("Stand", page.locator(".switch"))
    for keys in (f"{IN_TWO_EVENTS}\n\n\n", f"{IN_TWO_EVENTS}\n\nLéa Noël\n\n", "301\n250\n260\n"):
        with page.expect_navigation():
            desk.type_at_the_cursor(keys)
    assert [game.score for game in event("stand").state.games] == [(250, 260)]

    on_paper, winners, slides = recount(games), [], 0
    for slug in ("paires", "open-b", "open"):
        state = event(slug).state
        ranked = {row.entrant.name: (row.totals.wins, row.totals.spread) for row in standings(state)}
        assert ranked == {name: on_paper[name] for name in field(slug)}
        winners.append(max(ranked, key=on_paper.get))
        slides += len(ceremony_slides(state))

    desk.press("Tout le festival")
    desk.press("Remise des prix du festival")
    desk.sees("Le jeu libre n’est pas terminé.")
    desk.press("Laisser de côté")
    desk.go("/f/fest/stage/")
    crowned = []
    for step in range(slides):
        page.keyboard.press("Space")
        expect(page.locator(f'[data-step="{step}"]')).to_be_visible()
        crowned += desk.texts(".show-podium .place-1 b")
    assert crowned == winners
