"""Results sent from the table. The slip's code is the only credential, and no cookie is used."""

import re

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from games.display import draw_boards
from tournaments import limits
from tournaments.errors import Refusal
from tournaments.forms.results.sending import CodeForm, TableSheetForm
from tournaments.models import Pairing, Tournament
from tournaments.models.rounds import CODE_LENGTH
from tournaments.selectors.results import findings
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.services.results import submissions
from tournaments.services.writing import TABLE
from tournaments.views.actions import refusal_shown_on
from tournaments.views.sheet_preview import preview, sheet_context
from tournaments.web.throttle import client_address, is_throttled, note_try
from tournaments.web.view_traits import checks_typing
from tournaments.wording import labels

# Only wrong codes count, and the QR codes are never held back: a hall behind one address keeps working.
WRONG_CODES, WINDOW_SECONDS = 30, 60
OPEN_TO_TABLES = Pairing.objects.filter(round__published=True, table__isnull=False).exclude(
    round__tournament__table_entry=Tournament.TableEntry.PAPER
)


@csrf_exempt
@never_cache
def typed_code(request: HttpRequest) -> HttpResponse:
    form, status = CodeForm(request.POST if request.method == "POST" else None), 200
    if form.is_valid():
        key, code = f"code:{client_address(request)}", re.sub(r"[\W_]", "", form.cleaned_data["code"]).upper()
        if is_throttled(key, WRONG_CODES, WINDOW_SECONDS):
            form.add_error("code", _("Too many wrong codes. Wait a minute, or scan the QR code."))
            status = 429
        elif pairing := OPEN_TO_TABLES.filter(typed_code=code[: CODE_LENGTH + 1]).first():
            return redirect("send_result", pairing.link_code)
        else:
            note_try(key, WINDOW_SECONDS)
            form.add_error("code", _("No game has this code. Check it, or ask at the desk."))
    return render(request, "sending/code.html", {"form": form}, status=status)


@checks_typing
@csrf_exempt
@never_cache
def send_result(request: HttpRequest, code: str) -> HttpResponse:
    pairing = OPEN_TO_TABLES.select_related("round__tournament__festival").filter(link_code=code).first()
    state = state_of(pairing.round.tournament) if pairing else None
    if not (pairing and state and (game := state.games_by_id.get(pairing.pk)) and game.second):
        return render(request, "sending/gone.html", status=404)
    # Not the state's own row, which other threads share and a write reads again.
    tournament, button = pairing.round.tournament, request.POST.get("action")
    form = TableSheetForm(request.POST if button in ("check", "send") else None, game, tournament)
    if button == "check" and "HX-Request" in request.headers:
        return preview(request, form)
    if button == "send" and form.is_valid():
        with refusal_shown_on(form):
            submissions.send_result(TABLE, tournament, game.id, form.claim())
            return redirect(reverse("send_result", args=[code]) + "?sent")
    if button == "dispute":
        try:
            submissions.dispute_result(TABLE, tournament, game.id, request.POST.get("objection", ""))
        except Refusal as refusal:
            messages.error(request, refusal.message)
        return redirect("send_result", code)
    context = {
        "state": state,
        "tournament": state.tournament,
        "game": game,
        "round": pairing.round,
        "most_text": limits.TEXT,
        "code": code,
        "photo": pairing.photos.filter(is_from_table=True).last(),
    }
    return render(request, "sending/sheet.html", context | sheet_context(form) | _sent(state, game))


def _sent(state: State, game: Game) -> dict[str, object]:
    case = findings.case_of(state, game)
    return {
        "sent": labels.result_sentence(game) if game.kind else "",
        "boards": case and draw_boards(case, game.names),
    }
