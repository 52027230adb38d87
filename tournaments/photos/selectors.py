"""The pile of photos to confirm, in the order in which the desk takes them."""

from tournaments.models import Photo
from tournaments.selectors.evidence.photos import AWAITS_A_PERSON, game_of
from tournaments.selectors.evidence.stakes import turn_to_check
from tournaments.selectors.state import State

AFTER_EVERY_GAME = 3, 0, 0


def turn_of(state: State, photo: Photo) -> tuple[int, ...]:
    """Give a photo's sort key in the pile. Photos with no game come last."""
    game = game_of(state, photo)
    return (
        *(turn_to_check(state, game) if game else AFTER_EVERY_GAME),
        photo.state != Photo.State.READ,
        photo.pk,
    )


def to_confirm(state: State) -> list[Photo]:
    return sorted(state.tournament.photos.filter(AWAITS_A_PERSON), key=lambda photo: turn_of(state, photo))


def awaited_by_game(state: State) -> dict[int, int]:
    """The id of the latest photo to confirm, by its game's id."""
    awaited = state.tournament.photos.filter(AWAITS_A_PERSON, pairing__isnull=False)
    return dict(awaited.exclude(problem=Photo.OTHER_GAME).values_list("pairing", "pk"))
