"""Finds the pages and the API's reads from the routes, so that a new one joins the tour by itself."""

import re
from collections.abc import Iterable
from dataclasses import replace

from django.urls import resolve

from benchmarks.tour.steps import Scene, Steps
from seasons.exports import SEASON_TABLES
from tournaments.transfer.exports.tables import TABLES
from tournaments.views.desk.hall.printouts import PRINTOUTS

# The routes that serve several things, with the argument that chooses.
CHOICES: dict[str, tuple[str, Iterable[str]]] = {
    "one_table": ("key", TABLES),
    "api:table": ("table", TABLES),
    "desk:print": ("key", PRINTOUTS),
    "season_table": ("key", SEASON_TABLES),
    "api:season_table": ("table", SEASON_TABLES),
}
QUERIES = {name: {"word": "CARTES", "base": "TRACE"} for name in ("judge", "desk:judge", "api:judge")}
# They only lead to another page.
SIGNPOSTS = (
    "remember",
    "switch_person",
    "forget_person",
    "day_keepsake",
    "language",
    "desk:start",
    "desk:rounds",
    "desk:go_to_table",
)
OF_EVERY_SHEET = "desk:tournament_file", "api:file"


def methods_of(pattern: str) -> list[str]:
    """List a route's methods: POST for an action, those of its class for an API call, and otherwise GET."""
    view = resolve(re.sub(r"<[\w:]+>", "1", pattern)).func
    if hasattr(view, "cls"):
        return [one for one in ("GET", "POST", "PUT", "PATCH", "DELETE") if hasattr(view.cls, one.lower())]
    return ["POST" if hasattr(view, "is_action") else "GET"]


def pages(scene: Scene, among: str = "") -> Steps:
    """Yield a GET of each route whose name or address matches `among`, and whose arguments are known."""
    for name, pattern in scene.patterns.items():
        if "GET" not in methods_of(pattern) or not re.search(among, f"{name} {pattern}"):
            continue
        argument, choices = CHOICES.get(name, ("", [""]))
        for choice in choices:
            try:
                step = scene(f"GET {name}", **QUERIES.get(name, {}), **({argument: choice} if choice else {}))
            except KeyError:
                continue
            step = step.showing("^/") if name in SIGNPOSTS else step
            step = step.of_every_sheet() if name in OF_EVERY_SHEET else step
            yield replace(step, label=choice, is_a_guess=True)


def main_pages(scene: Scene) -> Steps:
    """The pages that look different at each stage of a tournament."""
    public = "start|my_table|card|pairings|standings|cross_table|screen|stage|festival_screen"
    return pages(scene, f"^({public}|desk:(round|standings|prizes|hall|players|referee|free_play)) ")


def look_at_the_last_round(scene: Scene) -> None:
    """Point the addresses at the first entrant, and at the first game of the last round."""
    state = scene.state
    game = state.games_in(state.published[-1])[0] if state.published else None
    person = state.entrants[1].players[0].id
    scene.known |= {"number": 1, "person_id": person, "player_id": person, "kind": "csv"}
    scene.known |= {"round": state.rounds[-1].number} if state.rounds else {}
    scene.known |= {"game_id": game.id} if game else {}
