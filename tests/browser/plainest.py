"""The plainest tournament, with its cost counted. Its words suit release 139310c too."""

from dataclasses import dataclass, field

from tests.browser.desk import Desk

NAMES = [
    f"{given} {surname}"
    for given in ("Odile", "Gérard", "Monique", "Karim")
    for surname in ("Aubry", "Fabre", "Morel")
]
# Whatever can be pressed or filled in with nothing unfolded, and each line of a drop-down list.
COUNT_CHOICES = """() => [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
  .filter(control => control.checkVisibility())
  .reduce((count, control) => count + (control.options?.length ?? 1), 0)"""


@dataclass
class CountingDesk(Desk):
    page: object
    clicks: int = 0
    keys: int = 0
    choices: dict = field(default_factory=dict)

    def press(self, words, within=None):
        self.clicks += 1
        super().press(words, within)

    def type(self, text):
        self.keys += len(text)
        self.page.keyboard.type(text)

    def enter(self, text):
        with self.page.expect_navigation():
            self.type(text + "\n")

    def reach(self, selector):
        """A click, unless the cursor is there already."""
        control = self.page.locator(selector).first
        # A page places the cursor when it is first drawn, which may be after it has loaded.
        self.page.evaluate("new Promise(requestAnimationFrame)")
        if not control.evaluate("control => control === document.activeElement"):
            self.clicks += 1
            control.click()

    def look(self, screen):
        self.choices[screen] = self.page.evaluate(COUNT_CHOICES)


def play_the_plainest(desk):
    """From the desk's empty home page to its results: twelve names, four rounds, totals only."""
    desk.look("home")
    desk.press("Nouveau tournoi")
    desk.look("new tournament")
    desk.reach("[name=name]")
    desk.type("Coupe du club")
    desk.reach("[name=planned_rounds]")
    desk.enter("4")
    desk.look("no players")
    for name in NAMES:
        desk.reach("[name=name]")
        desk.enter(name)
    desk.look("twelve players")
    for number in range(1, 5):
        desk.press("Apparier la")
        desk.look(f"draft {number}")
        desk.press("Publier l")
        desk.look(f"round {number}")
        for table in desk.open_tables():
            desk.reach("[name=table]")
            desk.enter(f"{table}\n{300 + 10 * number + int(table)}\n{250 + 100 * (int(table) % 2)}")
        desk.look(f"round {number}, played")
    desk.press("Remettre les prix")
    desk.look("prizes")
    desk.press("Publier les résultats")
    desk.look("results to publish")
