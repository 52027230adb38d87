from django import template

from tournaments.selectors import photos
from tournaments.selectors.games import Game
from tournaments.selectors.state import State

register = template.Library()


@register.simple_tag
def with_awaited_photos(state: State, games: list[Game], count: int) -> list[tuple[Game, int | None]]:
    """Each game, and the id of its photo to confirm. `count` is the tournament's, which spares a query."""
    awaited = photos.awaited_by_game(state) if count else {}
    return [(game, awaited.get(game.id)) for game in games]
