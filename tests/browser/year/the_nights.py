"""Six club nights, each with its own mishap."""

from playwright.sync_api import expect

from tests.browser.desk import Desk
from tests.browser.year.club import SEASON, change_settings, play_the_tables, record
from tests.browser.year.ledger import Scores
from tests.browser.year.the_old_release import OLD_OPEN

ODILE, GERARD, MONIQUE, THEO = REGULARS = [
    "Odile Marchais",
    "Gérard Lacombe",
    "Monique Prévôt",
    "Théo Garnier",
]
LUCIEN, YVES, MISSPELT = "Lucien Fabre", "Yves Marchand", "Yves Marchant"
MEMBERS = [*REGULARS, LUCIEN, YVES]


def play_six_nights(club):
    for night in (_first, _with_a_latecomer, _with_a_double, _with_a_final, _in_rounds, _with_a_wrong_game):
        club.ledger.events[night.__name__] = night(club, Scores())
        if night is _with_a_double:
            _merge_part_and_merge(club)
        club.check_the_table()


def _start(club, date, like=None):
    desk = club.home()
    desk.press("Nouvelle soirée")
    desk.fill("Date", date)
    for name in REGULARS:
        desk.page.get_by_label(name).check()
    if like:
        desk.unfold("Reprendre ceux d’une autre épreuve")
        desk.page.get_by_label(like).check()
    desk.press("Lancer la soirée")
    return desk


def _play_whoever_waits(desk, scores):
    desk.press("Apparier ceux qui attendent")
    play_the_tables(desk, scores)


def _press_twice(desk, words):
    """The first click reaches the server, though its reply never shows."""
    with desk.page.expect_navigation():
        # A copy, since the page may redraw the button between the two.
        desk.page.get_by_role("button", name=words).evaluate(
            """async button => {
                const form = document.body.appendChild(button.form.cloneNode(true));
                await fetch(form.action, {method: 'POST', body: new FormData(form), redirect: 'manual'});
                setTimeout(() => form.submit());
            }"""
        )
    desk.sees("second clic")


def _first(club, scores):
    desk = club.home()
    desk.press("Nouveau tournoi")
    desk.fill("Date", "2026-01-09")
    desk.create_tournament("Rentrée", format="Jeu libre, sans rondes")
    record(desk, "odile marchais", GERARD, scores.play(ODILE, GERARD))
    record(desk, MONIQUE, "Theo", scores.play(MONIQUE, THEO))
    desk.agree(THEO)
    record(desk, YVES, LUCIEN, scores.play(YVES, LUCIEN))
    desk.tab("Réglages")
    desk.unfold("saison")
    desk.press("Commencer une saison")
    desk.fill("Nom de la saison", SEASON)
    desk.page.get_by_label(OLD_OPEN).check()
    desk.press("Créer la saison")
    return scores.places()


def _with_a_latecomer(club, scores):
    desk = _start(club, "2026-02-06")
    desk.page.go_back()
    desk.fill("Date", "2026-02-06")
    desk.press("Lancer la soirée")
    desk.sees("Ce jour a déjà sa soirée")
    desk.press("Soirée du 6 février 2026")
    desk.press("Apparier ceux qui attendent")
    desk.fill("Table, ou qui a commencé", LUCIEN)
    desk.press("Enregistrer", desk.page.locator("form", has_text="Adversaire"))
    play_the_tables(desk, scores)
    # His rating follows the season's until his own first game.
    phone = club.phone.go(f"{club.address}/s/club-2026/ratings/")
    rating = phone.page.locator("tr", has_text=LUCIEN).locator("b").last.inner_text()
    _play_whoever_waits(desk, scores)
    desk.tab("Joueurs")
    for detail in ("Saintes", rating):
        expect(desk.page.locator("tr", has_text=LUCIEN)).to_contain_text(detail)
    return scores.places()


def _with_a_double(club, scores):
    desk = _start(club, "2026-03-01")
    expect(desk.page.locator(".brand")).to_contain_text("Soirée du 1er mars 2026")
    _play_whoever_waits(desk, scores)
    record(desk, MISSPELT, ODILE, scores.play(MISSPELT, ODILE))
    desk.press("est quelqu’un d’autre")
    return scores.places()


def _merge_part_and_merge(club):
    def merge():
        desk = club.person(YVES)
        desk.choose("La même personne a aussi été inscrite comme", MISSPELT)
        desk.press("Fusionner")
        desk.sees("ne font plus qu’un")

    desk = club.person(MISSPELT)
    old_tab = desk.page.url
    merge()
    desk.press("C’était quelqu’un d’autre", desk.page.locator(".row", has_text="Rentrée"))
    club.check_the_table()
    merge()
    club.ledger.rename(MISSPELT, YVES)
    expect(desk.go(old_tab).page.locator("h1")).to_have_text(YVES)


def _with_a_final(club, scores):
    desk = _start(club, "2026-04-03")
    _play_whoever_waits(desk, scores)
    change_settings(desk, finalists="Les 2 premiers")
    desk.press("Terminer le jeu")
    desk.next_round()
    first, second = desk.names(table := desk.open_tables()[0])
    desk.type_totals(table, 250, 300)
    desk.more("Journal")
    desk.sees(f"Finale, table {table} ({first} – {second})")
    desk.lacks("Ronde 3")
    return [second, first, *scores.places()[2:]]


def _in_rounds(club, scores):
    desk = _start(club, "2026-05-08")
    change_settings(desk, format="Système suisse", finalists="Pas de phase finale")
    change_settings(desk, rounds=2)
    desk.next_round()
    old_tab = Desk(desk.page.context.new_page()).go(desk.page.url)
    old_tab.press("Ouvrir", old_tab.row(desk.open_tables()[0]))
    play_the_tables(desk, scores)
    for side, total in (("first", "100"), ("second", "400")):
        old_tab.page.locator(f"[name={side}_score]").fill(total)
    old_tab.press("Enregistrer")
    expect(old_tab.page.get_by_role("alert").first).to_be_visible()
    old_tab.page.close()
    desk.next_round()
    play_the_tables(desk, scores)
    return scores.places()


def _with_a_wrong_game(club, scores):
    desk = _start(club, "2026-06-05", like="Rentrée")
    record(desk, ODILE, THEO, (500, 100))
    desk.press("Ouvrir", desk.page.locator("#over"))
    desk.press("Supprimer")
    desk.agree()
    _press_twice(desk, "Apparier ceux qui attendent")
    assert len(desk.open_tables()) == 2
    play_the_tables(desk, scores)
    desk.press("Terminer le jeu")
    desk.press("Reprendre le jeu")
    record(desk, YVES, THEO, scores.play(YVES, THEO))
    return scores.places()
