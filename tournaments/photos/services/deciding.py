"""What a person decides about a photo: which game it shows, what it says, or that it is deleted."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.errors import Conflict, Refusal, RefusalCode
from tournaments.models import Pairing, Person, Photo, Role, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.photos.services import foretelling, reading
from tournaments.selectors.evidence.photos import games_that_name, paper_order
from tournaments.selectors.state_cache import state_of
from tournaments.services.results import recording
from tournaments.services.results.claims import Claim
from tournaments.services.results.game_change import GameChange, changing_game, log_game
from tournaments.services.writing import Actor, changing, locked


def assign(actor: Actor, tournament: Tournament, photo_id: int, game_id: int) -> None:
    with changing_game(actor, tournament, game_id) as game:
        photo = find_photo(tournament, photo_id)
        if len(game.seats) < 2:
            raise Refusal(
                RefusalCode.INVALID,
                _("This entrant has no opponent. Change the result, or repair the round."),
            )
        if photo.state == Photo.State.KEPT and photo.pairing_id not in (None, game_id):
            foretelling.result_left_behind(game.change, photo)
        if photo.problem == Photo.OTHER_GAME or photo.state == Photo.State.KEPT:
            photo.state = Photo.State.READ if photo.reading else Photo.State.UNREAD
            photo.problem = "" if photo.problem == Photo.OTHER_GAME else photo.problem
        if photo.pairing_id != game_id:
            photo.left_entrant = None
        photo.pairing = game.pairing
        photo.save()
        game.change.touch()


def assign_elsewhere(actor: Actor, tournament: Tournament, photo_id: int, game_id: int) -> None:
    """Give a photo that this tournament holds to a game of another of the festival's."""
    with locked(tournament.festival_id):
        with changing(actor, tournament, Role.SCOREKEEPER, stays_in_it=True) as change:
            photo = find_photo(tournament, photo_id)
            if not (other := tournament.festival.tournaments.filter(rounds__pairings=game_id).first()):
                raise Refusal(RefusalCode.NOT_FOUND, _("No game has these numbers."))
            if photo.state == Photo.State.KEPT and photo.pairing_id:
                foretelling.result_left_behind(change, photo)
            photo.tournament, photo.pairing, photo.left_entrant = other, None, None
            photo.save()
            change.touch()
        assign(actor, other, photo_id, game_id)
        if photo.state == Photo.State.WAITING:
            reading.read_again(actor, other)


def say_who_is_left(actor: Actor, tournament: Tournament, photo_id: int, game_id: int, entrant: int) -> None:
    """Record whose board is on the left of the paper. `entrant` is their number.

    A confirmed photo that turns out to be the other way round has to be confirmed again.
    """
    with changing_game(actor, tournament, game_id) as game:
        photo = _photo_of(game, photo_id)
        if entrant not in game.numbers:
            raise given_to_another_table()
        state = state_of(tournament)
        order = paper_order(state, photo, state.games_by_id[game_id])
        if photo.state == Photo.State.KEPT and photo.reading and order and order[0].number != entrant:
            photo.state = Photo.State.READ
        photo.left_entrant_id = game.seats[game.numbers.index(entrant)].entrant_id
        photo.save(update_fields=["left_entrant", "state"])
        game.change.touch()


def confirm(
    actor: Actor,
    tournament: Tournament,
    photo_id: int,
    game_id: int,
    claim: Claim | None,
    *,
    version: int | None = None,
    reason: str = "",
) -> None:
    """Enter the sheet as a person has read it, and keep its photo. With no claim, only keep it.

    The paper of someone who was anonymised bears their name, so its photo is erased instead.
    """
    with changing_game(actor, tournament, game_id) as game:
        photo = _photo_of(game, photo_id)
        if claim:
            foretelling.what_a_sheet_replaces(game, claim)
            recording.enter_result(actor, tournament, game_id, claim, version=version, reason=reason)
            recording.uphold_result(actor, tournament, game_id)  # The same score also answers a dispute.
        else:
            foretelling.results_kept_against(game.change, tournament, [photo])
        others = game.pairing.photos.filter(state__in=Photo.TO_CONFIRM).exclude(pk=photo.pk)
        # The table and the desk may each have sent this sheet. An unread photo may show a different one.
        repeats = [
            one.pk
            for one in others
            if one.problem != Photo.OTHER_GAME and one.reading and _writing(one) == _writing(photo)
        ]
        served = Photo.objects.filter(pk__in=[photo.pk, *repeats])
        if _may_name_someone_erased(game.pairing, photo):
            _delete(served)
        else:
            served.update(state=Photo.State.KEPT, file_name="")
        game.change.touch()


def given_to_another_table() -> Conflict:
    return Conflict(_("Someone else has just given this photo to another table. Nothing was saved."))


def delete_photo(actor: Actor, tournament: Tournament, photo_id: int) -> None:
    """Delete a photo. One that is kept with its game is evidence, which only a referee may delete."""
    with changing(actor, tournament, Role.SCOREKEEPER, even_closed=True, stays_in_it=True) as change:
        if not (photo := tournament.photos.filter(pk=photo_id).first()):
            return
        if photo.state == Photo.State.KEPT and photo.pairing:
            actor.require(Role.REFEREE, tournament.festival_id)
            log_game(change, photo.pairing, LogEvent.PHOTO_DELETED)
        foretelling.results_kept_against(change, tournament, [photo])
        photo.delete()
        change.touch()


def clear_photos(actor: Actor, tournament: Tournament, *, up_to: int | None = None) -> None:
    """Delete a tournament's photos.

    `up_to` is the id of the last photo that the page counted, so that any that came since are kept.
    """
    with changing(actor, tournament, even_closed=True, stays_in_it=True) as change:
        photos = tournament.photos.filter(pk__lte=up_to) if up_to else tournament.photos.all()
        if count := photos.count():
            foretelling.results_kept_against(change, tournament, photos)
            _delete(photos)
            change.log(LogEvent.PHOTOS_CLEARED, count=count)


def _delete(photos: QuerySet[Photo]) -> None:
    Photo.objects.filter(pk__in=list(photos.values_list("pk", flat=True))).delete()


def _may_name_someone_erased(game: Pairing, photo: Photo) -> bool:
    """Whether an anonymised person played in this game, or in the one for which the sheet was printed."""
    games = games_that_name(Person.objects.filter(is_anonymous=True))
    return games.filter(Q(pk=game.pk) | Q(link_code=photo.code)).exists()


def _writing(photo: Photo) -> list[tuple[int | None, list[str]]] | None:
    sides = photo.reading.sides.values() if photo.reading else ()
    return [(side.total, [row.word for row in side.rows]) for side in sides] or None


def _photo_of(game: GameChange, photo_id: int) -> Photo:
    photo = find_photo(game.tournament, photo_id)
    if photo.pairing_id != game.pairing.pk:
        raise given_to_another_table()
    return photo


def find_photo(tournament: Tournament, photo_id: int) -> Photo:
    if photo := tournament.photos.filter(pk=photo_id).first():
        return photo
    raise Refusal(RefusalCode.NOT_FOUND, _("This photo is no longer here."))
