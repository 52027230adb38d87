from django import template
from django.utils.translation import gettext as _

from tournaments.models import Festival, Photo
from tournaments.photos.selectors import awaited_by_game
from tournaments.photos.views.uploads import problem_of
from tournaments.selectors.evidence import photos
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State
from tournaments.wording import notes

register = template.Library()


@register.simple_tag
def with_awaited_photos(state: State, games: list[Game], count: int) -> list[tuple[Game, int | None]]:
    """Pair each game with the id of its photo to confirm, or None.

    `count` is the number of such photos in the tournament. When it is 0, no query is made.
    """
    awaited = awaited_by_game(state) if count else {}
    return [(game, awaited.get(game.id)) for game in games]


register.filter(notes.photo_note)


@register.filter
def anonymising_question(festival: Festival) -> str:
    question = _("This cannot be undone. Go on?")
    if not photos.count_awaited_in(festival.organisation_id):
        return question
    loss = _("Photos of their games are erased too, confirmed or not.")
    return f"{loss} {question}"


@register.filter
def why_unread(photo: Photo | None) -> str:
    return problem_of(photo) if photo and photo.state == Photo.State.UNREAD else ""
