"""A volunteer who follows a game by keyboard, and someone who watches the stage."""

from playwright.sync_api import expect

from tests.browser.desk import Desk


class Volunteer(Desk):
    """Make it from a signed-in page. `origin` is for a page that has no base address."""

    def follow(self, origin="", slug="open", place=0):
        """Follow one of the games that have no result and are not on the stage, by default the first."""
        self.go(f"{origin}/desk/t/{slug}/live/")
        self.press(
            "Suivre cette partie en direct", self.page.locator(".card:has([action*=follow])").nth(place)
        )
        return self.wait()

    def type(self, entries, waits=True):
        """Type entries with spaces between, where "-" is a pass. Without `waits`, the server may be down."""
        for entry in entries.split():
            self.page.keyboard.type(" " if entry == "-" else f"{entry}\n")
        return self.wait() if waits else self

    def undo(self):
        self.page.keyboard.press("ArrowUp")
        return self.wait()

    def answer(self, words):
        """Press the key of the first choice that has these words."""
        choice = self.page.locator("#answer [data-number]", has_text=words).first
        self.page.keyboard.press(choice.get_attribute("data-number"))
        return self.wait()

    def wait(self):
        """Until every entry is recorded, or one is asked about."""
        self.page.locator("#entry[data-state=ready], #entry[data-state=held]").wait_for()
        return self

    def record(self, end="Le temps est écoulé"):
        """End the game. `end` is used unless a board is full."""
        self.press("Terminer la partie")
        if self.page.locator("[name=end]").count():
            self.page.get_by_label(end).check()
        self.press("Enregistrer la feuille")
        return self

    def has_boards(self, first, second):
        has_boards(self.page, first, second)


class Spectator(Desk):
    def watch(self, origin="", slug="open"):
        return self.go(f"{origin}/t/{slug}/stage/")

    def has_boards(self, first, second):
        has_boards(self.page, first, second)

    def has_scores(self, first, second):
        expect(self.page.locator(".live-score")).to_have_text([str(first), str(second)])

    def sees_a_jarnac(self, word):
        """It shows for four seconds, so look straight after typing it."""
        expect(self.page.locator("#jarnac:visible .jarnac-word .live-tile")).to_have_text([*word])


def has_boards(page, first, second):
    """Each board's words, with spaces between. The starter's is first."""
    for side, words in enumerate((first, second)):
        tiles = page.locator(".live-mat").nth(side).locator(".live-tile")
        expect(tiles).to_have_text([*words.replace(" ", "")])
