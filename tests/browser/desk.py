"""An organiser's gestures, by the French words on the screen."""

import openpyxl
from django.urls import reverse
from playwright.sync_api import Error, expect

from tests.programs import wait_for


class Desk:
    def __init__(self, page):
        self.page = page

    def press(self, words, within=None):
        scope = within or self.page
        with self.page.expect_navigation():
            scope.locator("a:visible, button:visible", has_text=words).first.click()

    def tab(self, words):
        self.press(words, self.page.locator("nav.tabs"))

    def more(self, words):
        """Follow a link of the top bar's menu."""
        self.page.locator(".more summary").click()
        self.press(words, self.page.locator(".more"))

    def unfold(self, words):
        self.page.locator("summary", has_text=words).click()

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).first.fill(text)

    def choose(self, label, option):
        self.page.get_by_label(label, exact=True).first.select_option(label=option)

    def sees(self, words):
        expect(self.page.locator("main")).to_contain_text(words)

    def lacks(self, words):
        expect(self.page.locator("main")).not_to_contain_text(words)

    def is_asked(self, *sentences):
        for sentence in sentences:
            expect(self.page.locator(".consequences")).to_contain_text(sentence)

    def agree(self, *sentences):
        self.is_asked(*sentences)
        self.press("Oui, continuer")

    def go(self, path):
        self.page.goto(path)
        return self

    def open(self, route, *arguments, query=""):
        """Open a page of the tournament "open" by its route's name."""
        return self.go(reverse(route, args=["open", *arguments]) + query)

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.page.locator(selector).all_inner_texts()]

    def create_account(self, link):
        self.page.goto(link)
        self.page.locator("[name=username]").fill("odile")
        for name in ("password1", "password2"):
            self.page.locator(f"[name={name}]").fill("huit lignes de neuf")
        self.press("Créer mon compte")

    def create_tournament(self, name, rounds="", **choices):
        self.fill("Nom", name)
        self.fill("Nombre de rondes", str(rounds))
        for field, option in choices.items():
            self.page.locator(f"[name={field}]").select_option(label=option)
        self.press("Créer le tournoi")

    def paste_players(self, text):
        self.press("Importer ou coller")
        self.fill("Ou collez les lignes", text)
        self.press("Voir l’aperçu")
        self.press("Importer")

    def next_round(self):
        self.press("Apparier la")
        self.press("Publier l")

    def row(self, table):
        return self.page.locator(f'tr[data-table="{table}"]')

    def names(self, table):
        return self.row(table).locator(".name").all_inner_texts()

    def open_tables(self):
        return self.page.locator("tr[data-status=playing]").evaluate_all(
            "rows => rows.map(row => row.dataset.table)"
        )

    def type_at_the_cursor(self, text):
        """Wait for the page to place the cursor, which it may do just after it has loaded, then type."""
        self.page.locator(":focus").wait_for(state="attached")
        self.page.keyboard.type(text)

    def pause_the_clock(self):
        """Stop the page's fake clock, at a moment that it has not reached yet."""

        def is_paused():
            try:
                self.page.clock.pause_at(self.page.evaluate("Date.now() / 1000") + 1)
            except Error as error:
                if "to the past" not in error.message:
                    raise
                return False
            return True

        wait_for(is_paused)

    def type_totals(self, table, first, second):
        """With no mouse: the table, the two totals, and Enter after each."""
        with self.page.expect_navigation():
            self.type_at_the_cursor(f"{table}\n{first}\n{second}\n")

    def finish_round(self):
        """Each table's names and scores."""
        games = []
        for table in self.open_tables():
            score = 300 + int(table), 250 + 100 * (int(table) % 2)
            games.append((*self.names(table), *score))
            self.type_totals(table, *score)
        return games

    def type_boards(self, table, first, second, totals=("", "")):
        self.press("Ouvrir", self.row(table))
        for side, words in (("A", first), ("B", second)):
            self.page.locator(f"[name={side}1]").focus()
            self.page.keyboard.type("\n".join(words))
        self.choose("Fin de la partie", "Le temps est écoulé")
        for name, total in zip(("first_score", "second_score"), totals, strict=True):
            self.page.locator(f"[name={name}]").fill(str(total))

    def download(self, words):
        with self.page.expect_download() as waiting:
            self.page.locator("a, button", has_text=words).first.click()
        return waiting.value.path()

    def workbook(self):
        with self.download("Télécharger (Excel)").open("rb") as file:
            return openpyxl.load_workbook(file)

    def slip_code(self, table):
        """Read off the scoresheet, as it is printed."""
        with self.page.expect_popup() as waiting:
            self.page.get_by_role("link", name="Imprimer la ronde").click()
        code = (
            waiting.value.locator(".scoresheet", has_text=f"Table {table}")
            .first.locator(".code b")
            .inner_text()
        )
        waiting.value.close()
        return code


def at_the_table(page, address, code):
    phone = Desk(page)
    page.goto(f"{address}/r/")
    phone.fill("Le code de votre feuille de match", code.lower())
    phone.press("Continuer")
    return phone


def send_totals(phone, first, second):
    phone.page.locator("[name=first_score]").fill(str(first))
    phone.page.locator("[name=second_score]").fill(str(second))
    phone.press("Envoyer le résultat")


def recount(games, byes=()):
    totals = {}
    for name, wins, spread in [
        *((name, 1, 50) for name in byes),
        *((first, int(a > b), a - b) for first, _second, a, b in games),
        *((second, int(b > a), b - a) for _first, second, a, b in games),
    ]:
        before = totals.get(name, (0, 0))
        totals[name] = before[0] + wins, before[1] + spread
    return totals
