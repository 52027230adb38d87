from django import template
from django.utils.translation import gettext as _

from tournaments import notes
from tournaments.models import Festival
from tournaments.selectors import photos
from tournaments.selectors.games import Game
from tournaments.selectors.state import State

register = template.Library()


@register.simple_tag
def with_awaited_photos(state: State, games: list[Game], count: int) -> list[tuple[Game, int | None]]:
    """Each game, and the id of its photo to confirm. `count` is the tournament's, which spares a query."""
    awaited = photos.awaited_by_game(state) if count else {}
    return [(game, awaited.get(game.id)) for game in games]


register.filter(notes.photo_note)


@register.filter
def anonymising_question(festival: Festival) -> str:
    question = _("This cannot be undone. Go on?")
    if not photos.count_awaited_in(festival.organisation_id):
        return question
    loss = _("Photos of their games are erased too, confirmed or not.")
    return f"{loss} {question}"
