"""The page on which a person confirms one photo: first its game, then each word beside its handwriting."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from games.photos import layout
from tournaments.errors import Refusal, RefusalCode
from tournaments.forms.fields import VersionForm
from tournaments.forms.results.desk import ResultForm
from tournaments.models import Photo, Role, Tournament
from tournaments.photos.forms import LeftEntrantForm, PlacingForm, ShownGameForm, StarterForm
from tournaments.photos.selectors import to_confirm, turn_of
from tournaments.photos.services import deciding
from tournaments.photos.views.paper_form import sheet_beside_paper
from tournaments.photos.views.uploads import problem_of
from tournaments.selectors.evidence import photos
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.setup.festivals import events_now, events_with
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import latest_state, state_of
from tournaments.services.consequences.asking import AlreadyDone
from tournaments.views.actions import action, read_input, refusal_shown_on
from tournaments.views.desk.layout import render_desk, say_result
from tournaments.views.desk.results.game import render_game, sheet_form
from tournaments.views.guards import DeskRequest, tournament_desk


@tournament_desk(Role.SCOREKEEPER)
def photo_page(request: DeskRequest, tournament: Tournament, photo_id: int) -> HttpResponse:
    if not (photo := tournament.photos.filter(pk=photo_id).first()):
        messages.warning(request, _("This photo is no longer here."))
        return redirect("desk:photos", tournament.slug)
    return _render(request, tournament, photo)


@tournament_desk(Role.SCOREKEEPER)
@action("desk:photo")
def assign_photo(request: DeskRequest, tournament: Tournament, photo_id: int) -> HttpResponse | None:
    photo = deciding.find_photo(tournament, photo_id)
    form = PlacingForm(request.POST, state_of(tournament), [state_of(one) for one in events_with(tournament)])
    if form.is_valid():
        with refusal_shown_on(form):
            [(state, game)] = form.found
            if state.tournament == tournament:
                deciding.assign(request.actor, tournament, photo_id, game.id)
                return None
            deciding.assign_elsewhere(request.actor, tournament, photo_id, game.id)
            return redirect("desk:photo", state.tournament.slug, photo_id)
    return _render(request, tournament, photo, placing=form)


@tournament_desk(Role.SCOREKEEPER)
@action("desk:photo")
def say_who_is_left(request: DeskRequest, tournament: Tournament, photo_id: int) -> None:
    given = read_input(LeftEntrantForm, request)
    deciding.say_who_is_left(request.actor, tournament, photo_id, given["game"], given["entrant"])


@tournament_desk(Role.SCOREKEEPER)
@action("desk:photo")
def confirm_photo(request: DeskRequest, tournament: Tournament, photo_id: int) -> HttpResponse:
    game = _shown_game(request, state := state_of(tournament))
    form = sheet_form(tournament, game, request.POST)
    if not (photo := tournament.photos.filter(pk=photo_id).first()):
        messages.warning(
            request, _("This photo is no longer here. What you typed is below, and is not saved.")
        )
        return render_game(request, tournament, game, form=form)
    if form.is_valid():
        with refusal_shown_on(form):
            given = read_input(VersionForm, request) | {"reason": form.cleaned_data["reason"]}
            starter = read_input(StarterForm, request)["starter"] or game.first.number
            claim = replace(form.claim(), starter=starter)
            with suppress(AlreadyDone):
                deciding.confirm(request.actor, tournament, photo_id, game.id, claim, **given)
                saved = latest_state(tournament)
                say_result(request, saved, saved.games_by_id[game.id], game)
            return redirect(_following(state, photo))
    if photo.pairing_id != game.id:
        raise deciding.given_to_another_table()
    return _render(request, tournament, photo, form=form)


@tournament_desk(Role.SCOREKEEPER)
@action("desk:photo")
def keep_photo(request: DeskRequest, tournament: Tournament, photo_id: int) -> HttpResponse:
    photo, state = deciding.find_photo(tournament, photo_id), state_of(tournament)
    with suppress(AlreadyDone):
        deciding.confirm(request.actor, tournament, photo_id, _shown_game(request, state).id, None)
    return redirect(_following(state, photo))


@tournament_desk(Role.SCOREKEEPER)
@action("desk:photos")
def delete_photo(request: DeskRequest, tournament: Tournament, photo_id: int) -> None:
    deciding.delete_photo(request.actor, tournament, photo_id)
    messages.success(request, _("The photo was deleted."))


def _shown_game(request: DeskRequest, state: State) -> Game:
    if game := state.games_by_id.get(read_input(ShownGameForm, request)["game"]):
        return game
    raise Refusal(
        RefusalCode.NOT_FOUND, _("This game is not in a published round. It may have been re-paired.")
    )


def _following(state: State, photo: Photo, events: Sequence[Tournament] = ()) -> str:
    """The address of the next photo in turn, in this event and then in the festival's later ones.

    After the last comes the list, with any that were skipped.
    """
    turn, here = turn_of(state, photo), state.tournament
    if following := next((one for one in to_confirm(state) if turn_of(state, one) > turn), None):
        return reverse("desk:photo", args=[here.slug, following.pk])
    if len(events := events or events_with(here)) < 2 or here not in events_now(here.festival):
        return reverse("desk:photos", args=[here.slug])
    for event in events:
        if event.pk > here.pk and not event.closed and (pile := to_confirm(state_of(event))):
            return reverse("desk:photo", args=[event.slug, pile[0].pk])
    return reverse("desk:festival_photos", args=[here.festival.slug])


def _render(
    request: DeskRequest,
    tournament: Tournament,
    photo: Photo,
    *,
    form: ResultForm | None = None,
    placing: PlacingForm | None = None,
) -> HttpResponse:
    state = state_of(tournament)
    game, printed_for = photos.game_of(state, photo), photos.game_of_code(state, photo)
    events = events_with(tournament)
    offered = None if printed_for is game else printed_for
    context: dict[str, Any] = {
        "photo": photo,
        "image": reverse("desk:photo_image", args=[tournament.slug, photo.pk]),
        "game": game,
        "printed_for": offered,
        "problem": "" if printed_for and not game else problem_of(photo),
        "placing": placing or PlacingForm(None, state, [state_of(one) for one in events], game, offered),
        "following": _following(state, photo, events),
        "switch_events": events,
        "names_on_paper": layout.NAMES if photo.reading else {},
    }
    if game:
        context |= sheet_beside_paper(request, state, photo, game, form)
    return render_desk(request, tournament, "photos/photo.html", context)
