"""Remembering the order in which a form showed a game's entrants, since the seats can be swapped."""

from typing import Any

from games.messages import Names
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.rounds.games import Game


class ShownSides:
    """A game's entrants, in the order in which the form showed them.

    As a string, it is the value of the form's hidden field `sides`.
    """

    def __init__(self, data: Any, game: Game) -> None:
        posted = data.get("sides") if data else None
        self.is_swapped = bool(game.second) and posted == as_posted(game.entrants[::-1])
        self.entrants = game.entrants[::-1] if self.is_swapped else game.entrants
        self.numbers = tuple(entrant.number for entrant in self.entrants)
        self.names: Names = {"A": game.names["B"], "B": game.names["A"]} if self.is_swapped else game.names

    def __str__(self) -> str:
        return as_posted(self.entrants)


def as_posted(entrants: tuple[RosterEntrant, ...]) -> str:
    return ",".join(str(entrant.number) for entrant in entrants)
