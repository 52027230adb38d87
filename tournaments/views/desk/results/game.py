"""One game at the desk: its sheet, what the table sent, and the ways to put it right."""

from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from games.display import draw_boards
from games.engine import Unreadable, decode
from games.engine.notation import MAX_BYTES
from games.refereeing import Case
from games.ruling_words import sentence_in_case
from tournaments.errors import Refusal, RefusalCode
from tournaments.forms.fields import VersionForm
from tournaments.forms.results.desk import ConfirmationForm, ResultForm, UnplayedForm
from tournaments.forms.results.table_number import TableNumberForm
from tournaments.models import Role, Submission, Tournament
from tournaments.selectors.evidence import photos, stakes
from tournaments.selectors.results import findings
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import latest_state, state_of
from tournaments.services.results import recording, submissions
from tournaments.services.results.claims import Claim
from tournaments.views import sheet_preview
from tournaments.views.actions import action, read_input, refusal_shown_on, say_saved
from tournaments.views.desk.layout import render_desk, say_result
from tournaments.views.desk.results.case_files import case_files
from tournaments.views.guards import DeskRequest, tournament_desk
from tournaments.web.view_traits import checks_typing
from tournaments.wording import labels


@tournament_desk(Role.SCOREKEEPER)
def game_page(request: DeskRequest, tournament: Tournament, game_id: int) -> HttpResponse:
    if tournament.is_free_play and game_id not in state_of(tournament).games_by_id:
        messages.warning(request, _("This game was removed."))
        return redirect("desk:free_play", tournament.slug)
    return render_game(request, tournament, _find_game(tournament, game_id))


@tournament_desk(Role.SCOREKEEPER)
def go_to_table(request: DeskRequest, tournament: Tournament, game_id: int) -> HttpResponse:
    """Go from the sheet being typed to that of another table or, with no number, to the next in turn."""
    state, game = state_of(tournament), _find_game(tournament, game_id)
    if not request.GET.get("table"):
        return redirect(_next_to_type(state, game))
    form = TableNumberForm(request.GET, state, game.round)
    if not (wanted := form.game if form.is_valid() else None):
        messages.error(request, _("No game has these numbers."))
    return redirect(reverse("desk:game", args=[tournament.slug, (wanted or game).id]) + "?typing")


@checks_typing
@tournament_desk(Role.SCOREKEEPER)
@action("desk:game")
def preview_sheet(request: DeskRequest, tournament: Tournament, game_id: int) -> HttpResponse:
    return sheet_preview.preview(
        request, sheet_form(tournament, _find_game(tournament, game_id), request.POST)
    )


@tournament_desk(Role.SCOREKEEPER)
@action("desk:game")
def save_sheet(request: DeskRequest, tournament: Tournament, game_id: int) -> HttpResponse:
    game = _find_game(tournament, game_id)
    _take_file_as_text(request)
    form = sheet_form(tournament, game, request.POST, request.FILES)
    if form.is_valid():
        with refusal_shown_on(form):
            _record(request, tournament, game, form.claim(), form.cleaned_data)
            return _after_saving(request, tournament, game)
    return render_game(request, tournament, game, form=form)


@tournament_desk(Role.SCOREKEEPER)
@action("desk:game")
def record_unplayed(request: DeskRequest, tournament: Tournament, game_id: int) -> HttpResponse:
    game = _find_game(tournament, game_id)
    form = UnplayedForm(request.POST, game)
    if form.is_valid():
        with refusal_shown_on(form):
            _record(request, tournament, game, form.claim(), form.cleaned_data)
            return _after_saving(request, tournament, game)
    return render_game(request, tournament, game, unplayed_form=form)


@tournament_desk(Role.SCOREKEEPER)
@action("desk:game")
def confirm_result(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    submissions.confirm_result(request.actor, tournament, game_id, **read_input(ConfirmationForm, request))
    say_saved(request)


@tournament_desk(Role.SCOREKEEPER)
@action("desk:game")
def uphold_result(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    recording.uphold_result(request.actor, tournament, game_id, **read_input(VersionForm, request))
    say_saved(request)


@tournament_desk(Role.SCOREKEEPER)
@action("desk:game")
def clear_result(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    recording.clear_result(request.actor, tournament, game_id, **read_input(VersionForm, request))
    say_saved(request)


@tournament_desk(Role.SCOREKEEPER)
@action("desk:game")
def fix_wrong_names(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    recording.fix_wrong_names(request.actor, tournament, game_id, **read_input(VersionForm, request))
    say_saved(request)


@tournament_desk(Role.SCOREKEEPER)
@action("desk:game")
def fix_starter(request: DeskRequest, tournament: Tournament, game_id: int) -> None:
    recording.fix_starter(request.actor, tournament, game_id, **read_input(VersionForm, request))
    say_saved(request)


def _find_game(tournament: Tournament, game_id: int) -> Game:
    if not (game := state_of(tournament).games_by_id.get(game_id)):
        raise (
            Refusal(RefusalCode.NOT_FOUND, _("Nothing was changed.")) if tournament.is_free_play else Http404
        )
    return game


def sheet_form(tournament: Tournament, game: Game, data: Any, files: Any = None) -> ResultForm:
    book, ruled_on = rule_book(tournament), findings.last_sheet(game.id)
    return ResultForm(data, files, game, book, Case.of(ruled_on, book) if ruled_on else None)


def _take_file_as_text(request: DeskRequest) -> None:
    """Move an uploaded sheet into the text field: a page that is drawn again cannot hold on to a file."""
    if file := request.FILES.get("file"):
        with suppress(Unreadable):
            text = decode(file.read(MAX_BYTES + 1))
            fields = request.POST.copy()
            fields["notation"] = text
            request.POST = fields  # type: ignore[assignment]
            del request.FILES["file"]
            return
        file.seek(0)


def _record(
    request: DeskRequest, tournament: Tournament, game: Game, claim: Claim, given: dict[str, Any]
) -> None:
    version, reason = read_input(VersionForm, request)["version"], given.get("reason", "")
    recording.enter_result(request.actor, tournament, game.id, claim, version=version, reason=reason)


def render_game(
    request: DeskRequest,
    tournament: Tournament,
    game: Game,
    *,
    form: ResultForm | None = None,
    unplayed_form: UnplayedForm | None = None,
) -> HttpResponse:
    state = state_of(tournament)
    context = {
        "game": game,
        "is_typing": "typing" in request.GET,
        "round": state.round(game.round),
        "photos": photos.of_games([game]).get(game.id, []),
        "going": TableNumberForm(None, state, game.round),
        "following": _next_to_type(state, game) if "typing" in request.GET else "",
        "waiting_rulings": [] if game.sheet_id else _waiting_rulings(tournament, game),
        "unplayed": unplayed_form or UnplayedForm(None, game),
        "cases": case_files(state, [game] if game.is_confirmed else []),
        "sent": _submissions(state, game) if game.contested or not game.is_confirmed else [],
    }
    form = form or _stored_sheet_form(request, tournament, game)
    return render_desk(
        request, tournament, "desk/results/game.html", context | sheet_preview.sheet_context(form)
    )


def _stored_sheet_form(request: DeskRequest, tournament: Tournament, game: Game) -> ResultForm:
    """Fill the form as if the stored sheet had just been typed, so that it shows its sums and findings."""
    stored = ResultForm.values_of(sheet.parsed) if (sheet := findings.sheet_of(game)) else {}
    offered = {name: request.GET[name] for name in ("first_score", "second_score") if name in request.GET}
    form = sheet_form(tournament, game, stored | offered or None)
    if offered and game.is_confirmed:
        # The totals were typed on the round's page, so only the reason is left to give.
        form.fields["reason"].widget.attrs["autofocus"] = True
    return form


def _after_saving(request: DeskRequest, tournament: Tournament, game: Game) -> HttpResponse:
    state = latest_state(tournament)
    say_result(request, state, state.games_by_id[game.id], game)
    if "typing" in request.GET:
        return redirect(_next_to_type(state, game))
    return redirect("desk:round", tournament.slug, game.round)


def _next_to_type(state: State, game: Game) -> str:
    """Give the address of the next sheet to type or, after the last, of the list of those left."""
    turn, slug = stakes.turn_to_check(state, game), state.tournament.slug
    for later in stakes.sheets_in_turn(state):
        if stakes.turn_to_check(state, later) > turn:
            return reverse("desk:game", args=[slug, later.id]) + "?typing"
    return reverse("desk:referee", args=[slug])


def _waiting_rulings(tournament: Tournament, game: Game) -> list[str]:
    sheet = findings.last_sheet(game.id)
    case = sheet and Case.of(sheet, rule_book(tournament))
    return [sentence_in_case(one.ruling, case) for one in case.in_force] if case else []


def _submissions(state: State, game: Game) -> list[dict[str, Any]]:
    """What the table sent, as it was written, before any ruling."""
    book, shown = rule_book(state.tournament), []
    for sent in Submission.objects.filter(pairing=game.id).select_related("sheet"):
        case = sent.sheet and Case(sent.sheet.parsed, sent.sheet.report, [], book)
        shown.append(
            {
                "row": sent,
                "echo": case and labels.score_sentence(game.entrants, case.signed),
                "boards": case and draw_boards(case, game.names, with_findings=True),
                "other_started": sent.starter not in (None, game.first.number),
                "counts": game.is_confirmed and sent.sheet_id == game.sheet_id,
            }
        )
    return shown
