"""The photos that wait for a person, and those that are kept with their games."""

from collections.abc import Iterable

from django.db.models import F, Q, QuerySet

from tournaments.models import Member, Pairing, Person, Photo
from tournaments.models.log_events import LogEvent
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State, cached_per_state

AWAITS_A_PERSON = Q(state__in=Photo.TO_CONFIRM) | Q(state=Photo.State.KEPT, pairing=None)


def game_of(state: State, photo: Photo) -> Game | None:
    """Return the game whose sheet a photo shows.

    It is None until someone has said which game that is, and if that game is no longer played.
    """
    game = state.games_by_id.get(photo.pairing_id or 0)
    return game if game and game.second and photo.problem != Photo.OTHER_GAME else None


def count_to_confirm(state: State) -> int:
    return state.tournament.photos.filter(AWAITS_A_PERSON).count()


def count_awaited_in(organisation_id: int) -> int:
    return Photo.objects.filter(AWAITS_A_PERSON, tournament__festival__organisation=organisation_id).count()


def of_games(games: Iterable[Game]) -> dict[int, list[Photo]]:
    """Give these games' photos, by game id. Confirmed ones come first, then read ones, then the newest."""
    found: dict[int, list[Photo]] = {}
    photos = Photo.objects.filter(pairing__in=[game.id for game in games]).exclude(problem=Photo.OTHER_GAME)
    for photo in sorted(photos, key=lambda one: (one.state != Photo.State.KEPT, not one.reading, -one.pk)):
        found.setdefault(photo.pairing_id or 0, []).append(photo)
    return found


def game_of_code(state: State, photo: Photo) -> Game | None:
    """Return the game whose code is printed on the paper, even if the photo was filed under another."""
    return state.games_by_id.get(_game_ids_by_code(state).get(photo.code, 0)) if photo.code else None


def paper_order(state: State, photo: Photo, game: Game) -> tuple[RosterEntrant, ...] | None:
    """Give the entrants as the paper has them from left to right, or None if a person must look.

    That includes a game whose starter was corrected, since its sheet may have been printed before or after.
    """
    for order in (game.entrants, game.entrants[::-1]):
        if order[0].id == photo.left_entrant_id:
            return order
    is_as_printed = game_of_code(state, photo) is game and game.id not in _with_a_corrected_starter(state)
    return game.entrants if is_as_printed else None


@cached_per_state
def _game_ids_by_code(state: State) -> dict[str, int]:
    photographed = Pairing.objects.filter(link_code__in=state.tournament.photos.values("code"))
    return dict(photographed.values_list("link_code", "pk"))


@cached_per_state
def _with_a_corrected_starter(state: State) -> set[int]:
    swaps = state.tournament.log.filter(code=LogEvent.RESULT_OTHER_STARTED)
    return {values.get("game") for values in swaps.values_list("values", flat=True)}


def games_that_name(people: Iterable[Person]) -> QuerySet[Pairing]:
    """Find the games whose scoresheets may bear these people's names.

    The round after someone was replaced counts, since its sheets may have been printed before.
    """
    number = F("entrant__seats__round__number")
    seats = Member.objects.filter(
        Q(last_round=None) | Q(last_round__gte=number - 1), person__in=people, first_round__lte=number
    )
    return Pairing.objects.filter(pk__in=seats.values("entrant__seats__pairing"))
