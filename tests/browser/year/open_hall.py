"""The open's screens, and a ledger of what they should say."""

from dataclasses import dataclass, field

from tests.browser.desk import recount
from tests.browser.volunteer import Spectator, Volunteer
from tests.laptop import Laptop


@dataclass
class Hall:
    """`games` holds each qualifying game's names and scores, by round and table."""

    laptop: Laptop
    desk: Volunteer
    other_tab: Volunteer
    phone: Spectator
    projector: Spectator
    slug: str
    games: dict = field(default_factory=dict)

    def at_the_desk(self, path):
        return f"{self.laptop.address}/desk/t/{self.slug}/{path}"

    def in_public(self, path=""):
        return f"{self.laptop.address}/t/{self.slug}/{path}"

    def totals(self):
        return recount(self.games.values())

    def standings(self):
        totals = self.totals()
        assert len({*totals.values()}) == len(totals), "the margins are chosen so that nobody is level"
        return sorted(totals, key=totals.get, reverse=True)

    def rename(self, old, new):
        for place, game in self.games.items():
            self.games[place] = tuple(new if one == old else one for one in game)


def put(desk, **fields):
    for name, value in fields.items():
        desk.page.locator(f"main [name={name}]").first.fill(str(value))


def send_keys(desk, keys):
    with desk.page.expect_navigation():
        # The space bar leads a ceremony, whose page has no field for the cursor.
        (desk.page.keyboard.type if keys == " " else desk.type_at_the_cursor)(keys)


def go_on_if_asked(desk):
    """Whether an edit moves a qualifier or a prize depends on the draw."""
    if desk.page.locator(".consequences").count():
        desk.agree()


def anonymise(desk, name):
    """From the list of players. Returns what they are called now."""
    desk.press(name)
    desk.unfold("Avancé")
    desk.press("Anonymiser")
    desk.lacks(name)
    return desk.texts("h1")[0]
