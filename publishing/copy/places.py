"""Which file of the copy holds each of a tournament's pages.

What one result can change is gathered in a fixed number of files, whatever the size of the field. A file with
several pages shows one of them, by its anchor.
"""

from dataclasses import dataclass
from functools import cached_property

from django.utils.html import format_html

from games.models import Ruling
from publishing.copy.files import INDEX, digest
from publishing.copy.links import LaptopLink, Place
from tournaments.models import Round, Tournament
from tournaments.selectors.entrants.own_entries import player_key
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.evidence import live
from tournaments.selectors.ranks import standings
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State
from tournaments.stage.selectors.ceremony import are_prizes_out

PAGES = {
    "start": INDEX,
    "pairings": "pairings.html",
    "standings": "standings.html",
    "more": "more.html",
    "rules": "rules.html",
    "records": "records.html",
    "cross_table": "cross-table.html",
    "stage": "stage.html",
    "workbook": "results.xlsx",
}
BY_NAME, GROUPS = "pairings-by-name.html", "standings-by-group.html"
# How many entrants in a row share a file, and how many such files there may be.
TABLES, CARDS = (200, 2), (8, 8)
FILES_OF_EARLIER_ROUNDS = 2


def folder_in_festival(tournament: Tournament) -> str:
    return f"t/{tournament.slug}/"


def group_anchor(category: str) -> str:
    return f"category-{digest(category)[:8]}"


@dataclass(frozen=True)
class Places:
    """The paths of one tournament's files. `folder` is empty unless the whole festival is copied."""

    state: State
    folder: str
    is_outline: bool

    def page(self, route: str) -> str:
        return self.folder + PAGES[route]

    def table(self, entrant: RosterEntrant) -> str:
        return f"{self.folder}tables-{_share(entrant, *TABLES)}.html"

    def card(self, entrant: RosterEntrant) -> str:
        return f"{self.folder}players-{_share(entrant, *CARDS)}.html"

    def keepsake(self, entrant: RosterEntrant) -> str:
        return f"{self.folder}keep/{entrant.number}.html"

    def earlier_round(self, round_: Round) -> str:
        return f"{self.folder}rounds-{round_.number % FILES_OF_EARLIER_ROUNDS + 1}.html"

    def earlier_standings(self, number: int) -> str:
        return f"{self.folder}standings-{number % FILES_OF_EARLIER_ROUNDS + 1}.html"

    def game(self, game: Game) -> str:
        return f"{self.folder}games/{game.id}.html"

    def moves(self, game: Game) -> str:
        return f"{self.folder}games/{game.id}-moves.html"

    @cached_property
    def routes(self) -> list[str]:
        """Those of `PAGES` that the copy has."""
        left_out = {"cross_table", "workbook", "" if live.is_anything_on_stage(self.state) else "stage"}
        return [route for route in PAGES if not (self.is_outline and route in left_out)]

    @cached_property
    def earlier_rounds(self) -> list[Round]:
        """The rounds before the one on show. Free play is one page, which its first game stands for."""
        if self.is_outline or self.state.is_playing_freely:
            return []
        return [one for one in self.state.published[:-1] if not one.is_free or one is self.state.published[0]]

    @cached_property
    def rounds_of_earlier_standings(self) -> range:
        has_none = self.is_outline or self.state.tournament.is_free_play
        return range(0) if has_none else range(1, standings.round_of_the_standings(self.state))

    @cached_property
    def rulings(self) -> dict[int, list[tuple[object, ...]]]:
        """By sheet, the stored rulings."""
        found: dict[int, list[tuple[object, ...]]] = {}
        sheets = self.state.tournament.rounds.values("pairings__results__sheet")
        for row in Ruling.objects.filter(sheet__in=sheets).order_by("pk").values():
            found.setdefault(row["sheet_id"], []).append(tuple(row.values()))
        return found

    @cached_property
    def games(self) -> dict[int, Game]:
        """The games with a page: those with words or a ruling. Another's would only repeat its score."""
        return {
            game.id: game
            for game in (() if self.is_outline else self.state.games)
            if game.is_confirmed and game.second and (game.has_words or game.sheet_id in self.rulings)
        }

    @cached_property
    def has_keepsakes(self) -> bool:
        """Whether each player has their own file. It holds their place, so it waits until none can change."""
        tournament = self.state.tournament
        is_settled = tournament.closed and are_prizes_out(self.state)
        return is_settled and not self.is_outline and not tournament.is_free_play

    def locate(self, link: LaptopLink) -> Place | None:
        """Find where a link of the laptop leads in the copy, if anywhere."""
        if link.route == "festival":
            return Place(INDEX) if self.folder else None
        if link.arguments.get("slug") != self.state.tournament.slug:
            return None
        if entrant := self.state.entrants.get(link.arguments.get("number", 0)):
            return self._of_entrant(link.route, entrant)
        if link.route == "game":
            return self._of_game(link)
        if link.route == "pairings":
            return self._of_pairings(link)
        if link.route == "standings":
            return self._of_standings(link)
        if link.route == "start" and "q" in link.query:
            return Place(self.page("start"), "?q=")
        if link.route == "stage" and "game" in link.query:
            return Place(self.page("stage"), f"#game-{link.query['game']}")
        return Place(self.page(link.route)) if link.route in self.routes else None

    def _of_entrant(self, route: str, entrant: RosterEntrant) -> Place | None:
        anchor = f"#n{entrant.number}"
        if route == "remember":
            return Place(self.table(entrant), anchor, self._identity(entrant))
        if route == "my_table":
            return Place(self.table(entrant), anchor)
        if route == "card" and not self.is_outline:
            return Place(self.card(entrant), anchor)
        if route == "keepsake" and self.has_keepsakes and entrant.number in self.state.took_part:
            return Place(self.keepsake(entrant), attributes=" download")
        return None

    def _identity(self, entrant: RosterEntrant) -> str:
        """Give the marks by which a phone knows the same people in each event, and their row's key."""
        tournament, first = self.state.tournament, entrant.players[0]
        people = (digest(tournament.festival.slug, one.id, one.name)[:8] for one in entrant.players)
        row = f"{entrant.number}-{player_key(tournament, first.id, first.name)}"
        return format_html(' data-who="{}" data-row="{}"', " ".join(people), row)

    def _of_game(self, link: LaptopLink) -> Place | None:
        if not (game := self.games.get(link.arguments["game_id"])):
            return None
        if step := link.query.get("step"):
            return Place(self.moves(game), f"#step-{step}")
        return Place(self.game(game), "#rulings" if link.fragment == "rulings" else "")

    def _of_pairings(self, link: LaptopLink) -> Place | None:
        round_, is_by_name = self.state.round(int(link.query.get("round", 0))), "by" in link.query
        if round_ is None or round_ is self.state.current:
            return Place(self.folder + BY_NAME if is_by_name else self.page("pairings"))
        if round_ not in self.earlier_rounds:
            return None
        return Place(self.earlier_round(round_), f"#{'names' if is_by_name else 'round'}-{round_.number}")

    def _of_standings(self, link: LaptopLink) -> Place | None:
        category, number = link.query.get("category"), int(link.query.get("round", 0))
        if category or "clubs" in link.query:
            anchor = group_anchor(category) if category else "clubs"
            return None if self.is_outline else Place(self.folder + GROUPS, f"#{anchor}")
        if number:
            is_copied = number in self.rounds_of_earlier_standings
            return Place(self.earlier_standings(number), f"#round-{number}") if is_copied else None
        return Place(self.page("standings"), link.fragment and f"#{link.fragment}")


def _share(entrant: RosterEntrant, in_a_row: int, files: int) -> int:
    """Number an entrant's file. It does not depend on the field, so a latecomer moves nobody's address."""
    return (entrant.number - 1) // in_a_row % files + 1
