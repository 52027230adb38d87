"""Importing a club's past games into a season: a file, its preview, then the import."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from seasons.models import Season
from seasons.services.history import HistoryAnswers, import_history
from seasons.views.desk import season_desk
from tournaments.errors import Refusal
from tournaments.transfer.forms.imports import PreviewForm, UploadForm
from tournaments.transfer.imports.file_problems import refusing_bad_file, skipped_rows
from tournaments.transfer.imports.result_doubts import Doubts
from tournaments.transfer.spreadsheets.dates import DateOrder
from tournaments.transfer.spreadsheets.game_logs import (
    UNREAD_FIELDS,
    find_game_log,
    has_doubtful_dates,
    read_game_log,
)
from tournaments.transfer.views.entry_list_preview import answers_by_row
from tournaments.transfer.views.import_preview import (
    RESULT_COLUMNS,
    apply_choices,
    column_choices,
    columns_context,
)
from tournaments.views.actions import action, read_input
from tournaments.views.guards import DeskRequest
from tournaments.web.view_traits import takes_long

COLUMNS = {"date": _("Date"), "time": _("Time"), "stamp": _("Date, failing another")} | {
    name: words for name, words in RESULT_COLUMNS.items() if name not in UNREAD_FIELDS
}


@season_desk
def history_page(request: DeskRequest, season: Season) -> HttpResponse:
    return render(request, "seasons/history.html", {"season": season, "form": UploadForm()})


@takes_long
@season_desk
@action("desk:history")
def preview_history(request: DeskRequest, season: Season) -> HttpResponse:
    return _import(request, season, saves=False)


@takes_long
@season_desk
@action("desk:history")
def save_history(request: DeskRequest, season: Season) -> HttpResponse:
    return _import(request, season, saves=True)


def _import(request: DeskRequest, season: Season, *, saves: bool) -> HttpResponse:
    given = read_input(PreviewForm, request) if "file_data" in request.POST else {}
    form = UploadForm() if given else UploadForm(request.POST, request.FILES)
    context: dict[str, Any] = {"season": season, "form": form, "given": given}
    if data := form.content() if form.is_valid() else given.get("file_data"):
        try:
            with refusing_bad_file():
                layout = find_game_log(data, given.get("sheet", ""))
                columns = column_choices(COLUMNS, layout)
                is_as_shown = apply_choices(layout, given, columns)
                context |= columns_context(layout, data, columns)
                context["sheets"] = given.get("sheets") or layout.rival_sheets
                if has_doubtful_dates(layout):
                    context["date_order"] = given.get("date_order") or DateOrder.DAY_FIRST
                evenings = read_game_log(layout, context.get("date_order", ""))
            saves, chosen = saves and is_as_shown, given if is_as_shown else {}
            doubts = Doubts(
                answers_by_row(chosen.get("choice", ())),
                takes_the_likelier=not saves,
                people_answers=chosen.get("who", {}),
            )
            answers = HistoryAnswers(doubts)
            context |= {"doubts": doubts, "people_questions": answers.people_questions}
            context["skipped"] = skipped_rows(layout)
            context["report"] = import_history(request.actor, season, evenings, answers, dry_run=not saves)
            if saves:
                messages.success(request, context["report"].summary)
                return redirect("desk:season", season.slug)
        except Refusal as refusal:
            context["problems"] = refusal.message.splitlines()
    return render(request, "seasons/history.html", context)
