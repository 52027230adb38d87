"""Free play at the desk: who waits, who is playing, and the games that are over."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournaments.forms.entrants.players import OtherEntrantForm, WithdrawalForm
from tournaments.forms.fields import VersionForm
from tournaments.forms.results.totals import TablesTotalsForm
from tournaments.forms.rounds.free_play import StandForm
from tournaments.models import Pairing, Role, Tournament
from tournaments.pairing import NoteCode
from tournaments.selectors.evidence.photo_evidence import clean_sheets
from tournaments.selectors.rounds.free_play import at_the_tables, games_over, waiting
from tournaments.selectors.rounds.tables import EventGame
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import latest_state, state_of
from tournaments.services.entrants import attendance
from tournaments.services.rounds import free_play
from tournaments.views.actions import action, read_input, refusal_shown_on
from tournaments.views.desk.layout import render_desk, say_result
from tournaments.views.desk.results.totals import hall_context, other_tables, save_totals
from tournaments.views.guards import DeskRequest, tournament_desk
from tournaments.wording import labels

GAMES_PER_PAGE = 50


@tournament_desk(Role.SCOREKEEPER)
def free_play_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return (
        _render(request, tournament) if tournament.is_free_play else redirect("desk:rounds", tournament.slug)
    )


@tournament_desk(Role.SCOREKEEPER)
@action("desk:free_play")
def pair_the_waiting(request: DeskRequest, tournament: Tournament) -> None:
    free_play.pair_the_waiting(request.actor, tournament)


@tournament_desk(Role.SCOREKEEPER)
@action("desk:free_play")
def add_game(request: DeskRequest, tournament: Tournament) -> HttpResponse | None:
    """Take the stand's one form: a table's totals, a game between two names, or someone who arrives."""
    before = state_of(tournament)
    form = StandForm(request.POST, request.actor, before)
    if not form.is_valid():
        return _render(request, tournament, form)
    if form.names_a_table:
        return _take_totals(request, tournament, form)
    with refusal_shown_on(form):
        if not form.cleaned_data["second"]:
            number = free_play.arrive(request.actor, tournament, form.named("first"))
            name = latest_state(tournament).entrants[number]
            messages.success(request, _("%(name)s is here.") % {"name": name})
            return None
        sides = form.named("first"), form.named("second")
        game_id = free_play.add_game(request.actor, tournament, *sides, form.claim())
        _say_added(request, before, latest_state(tournament), game_id)
        return redirect("desk:game", tournament.slug, game_id) if "with_sheet" in request.POST else None
    return _render(request, tournament, form)


@tournament_desk(Role.SCOREKEEPER)
@action("desk:free_play")
def remove_game(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    free_play.remove_game(request.actor, tournament, game_id, **read_input(VersionForm, request))
    messages.success(request, _("The game was removed."))


@tournament_desk(Role.SCOREKEEPER)
@action("desk:free_play")
def go_away(request: DeskRequest, tournament: Tournament, number: int) -> None:
    attendance.set_withdrawn(request.actor, tournament, number, **read_input(WithdrawalForm, request))


@tournament_desk(Role.SCOREKEEPER)
@action("desk:free_play")
def come_back(request: DeskRequest, tournament: Tournament, number: int) -> None:
    attendance.set_withdrawn(request.actor, tournament, number, withdrawn=False)


@tournament_desk()
@action("desk:free_play")
def give_free_bye(request: DeskRequest, tournament: Tournament) -> None:
    free_play.give_bye(request.actor, tournament, read_input(OtherEntrantForm, request)["other"])


@tournament_desk()
@action("desk:free_play")
def end_play(request: DeskRequest, tournament: Tournament) -> None:
    free_play.set_ended(request.actor, tournament)


@tournament_desk()
@action("desk:free_play")
def resume_play(request: DeskRequest, tournament: Tournament) -> None:
    free_play.set_ended(request.actor, tournament, ended=False)


def _take_totals(request: DeskRequest, tournament: Tournament, form: StandForm) -> HttpResponse | None:
    state = state_of(tournament)
    own = [EventGame(state, game) for game in at_the_tables(state)]
    totals = TablesTotalsForm(form.as_totals(), own, other_tables(tournament))
    if totals.is_valid():
        with refusal_shown_on(totals):
            instead = save_totals(request, totals, tournament)
            if instead or "with_sheet" not in request.POST:
                return instead
            return redirect("desk:game", totals.chosen.state.tournament.slug, totals.chosen.game.id)
    form.take_errors_of(totals)
    return _render(request, tournament, form, totals)


def _say_added(request: DeskRequest, before: State, after: State, game_id: int) -> None:
    game = after.games_by_id[game_id]
    if game.is_confirmed:
        say_result(request, after, game, game)
    else:
        messages.success(request, f"{_('Table')} {game.table} · {game.first} – {game.second}")
    if newcomers := [one for one in game.entrants if one.number not in before.entrants]:
        messages.info(request, _("Entered: %(players)s.") % {"players": labels.listed(newcomers)})


def _render(
    request: DeskRequest,
    tournament: Tournament,
    form: StandForm | None = None,
    totals: TablesTotalsForm | None = None,
) -> HttpResponse:
    state = state_of(tournament)
    playing = at_the_tables(state)
    notes = dict(Pairing.objects.filter(pk__in=[game.id for game in playing]).values_list("pk", "notes"))
    over = games_over(state)[::-1]
    context = {
        "form": form or StandForm(None, request.actor, state),
        "totals": totals or TablesTotalsForm(None),
        "playing": playing,
        "rematches": {
            pk for pk, held in notes.items() if any(code == NoteCode.REMATCH for code, _params in held)
        },
        "clean_sheets": [game.id for game in clean_sheets(state)],
        "waiting": waiting(state),
        "away": [entrant for entrant in state.entrants.values() if entrant.withdrawn],
        "page": Paginator(over, GAMES_PER_PAGE).get_page(request.GET.get("page")),
        "takes_games": not (tournament.closed or state.real_rounds),
    }
    return render_desk(request, tournament, "desk/rounds/free_play.html", context | hall_context(tournament))
