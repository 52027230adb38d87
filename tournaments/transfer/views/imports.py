"""Importing an entry list or results: a file, its preview, then the import."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from tournaments.errors import Refusal
from tournaments.models import Festival, Tournament
from tournaments.selectors.entrants.roster import roster
from tournaments.transfer.forms.imports import PreviewForm, UploadForm
from tournaments.transfer.imports import result_imports, result_settings
from tournaments.transfer.imports.event_rows import settle_event_column
from tournaments.transfer.imports.file_problems import refusing_bad_file, skipped_rows
from tournaments.transfer.imports.result_doubts import Doubts
from tournaments.transfer.imports.result_settings import KeptSettings
from tournaments.transfer.spreadsheets import entry_lists, result_tables
from tournaments.transfer.spreadsheets.dates import DateOrder
from tournaments.transfer.spreadsheets.layout import Layout
from tournaments.transfer.spreadsheets.one_event import keep_one_event
from tournaments.transfer.spreadsheets.ranking_settings import ranking_settings
from tournaments.transfer.views.entry_list_preview import answers_by_row, run_entry_list
from tournaments.transfer.views.import_preview import (
    ENTRY_COLUMNS,
    RESULT_COLUMNS,
    apply_choices,
    column_choices,
    columns_context,
)
from tournaments.views.actions import action, read_input
from tournaments.views.desk.layout import render_desk
from tournaments.views.guards import DeskRequest, tournament_desk
from tournaments.web.view_traits import takes_long

MOST_RESULTS_SHOWN = 1000


class ImportKind(NamedTuple):
    """What differs between importing an entry list and importing results.

    `find` and `run` are given the tournament or the festival.
    `run` takes the preview's choices, and returns what to show. It writes only if told to save.
    """

    subject: str
    columns: Mapping[str, object]
    find: Callable[[Any, bytes, str], Layout]
    run: Callable[[DeskRequest, Any, Layout, Mapping[str, Any], bool], dict[str, Any]]
    routes: Mapping[str, str]


def find_list(into: Tournament | Festival, data: bytes, sheet: str) -> Layout:
    layout = entry_lists.find_entry_list(data, sheet)
    if isinstance(into, Tournament):
        settle_event_column(layout, into)
    if not layout.header:
        layout.fields = entry_lists.guess_fields(layout)
    return layout


def _run_results(
    request: DeskRequest, tournament: Tournament, layout: Layout, given: Mapping[str, Any], saves: bool
) -> dict[str, Any]:
    own_settings, kept = ranking_settings(layout), given.get("kept_settings", "")
    has_other_settings = bool(result_settings.differing(tournament, own_settings))
    if has_other_settings and not (kept or saves):
        kept = KeptSettings.TOURNAMENT if tournament.rounds.exists() else KeptSettings.FILE
    in_rounds = result_settings.is_in_rounds(tournament, own_settings, kept)
    rows = result_tables.read_results(layout, in_rounds=in_rounds)
    doubts = Doubts(
        answers_by_row(given.get("choice", ())),
        takes_the_likelier=not saves,
        people_answers=given.get("who", {}),
    )
    # Results are of no use to an empty tournament without their players, so its box starts ticked.
    add_players = given["add_players"] if given else not roster(tournament)
    shown: dict[str, Any] = {
        "add_players": add_players,
        "has_other_settings": has_other_settings,
        "kept_settings": kept,
        "doubts": doubts,
        "people_questions": doubts.people_questions,
    }
    try:
        report = result_imports.import_results(
            request.actor,
            tournament,
            rows,
            add_players=add_players,
            own_settings=own_settings,
            kept_settings=kept,
            doubts=doubts,
            dry_run=not saves,
        )
    except Refusal as refusal:
        return shown | {"problems": refusal.message.splitlines()}
    return shown | {
        "summary": report.summary,
        "report": report,
        "result_lines": report.lines[:MOST_RESULTS_SHOWN],
        "unshown_count": len(report.lines[MOST_RESULTS_SHOWN:]),
    }


ENTRY_LIST = ImportKind(
    "players",
    ENTRY_COLUMNS,
    find_list,
    run_entry_list,
    {
        "page": "desk:import_players",
        "preview": "desk:preview_players",
        "save": "desk:save_players",
        "done": "desk:players",
    },
)
RESULTS = ImportKind(
    "results",
    RESULT_COLUMNS,
    lambda _tournament, data, sheet: result_tables.find_results(data, sheet),
    _run_results,
    {
        "page": "desk:import_results",
        "preview": "desk:preview_results",
        "save": "desk:save_results",
        "done": "desk:rounds",
    },
)


@tournament_desk()
def import_players_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return render_import(request, tournament, {"kind": ENTRY_LIST, "form": UploadForm()})


@takes_long
@tournament_desk()
@action("desk:import_players")
def preview_players(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return preview_or_save(request, tournament, ENTRY_LIST, saves=False)


@takes_long
@tournament_desk()
@action("desk:import_players")
def save_players(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return preview_or_save(request, tournament, ENTRY_LIST, saves=True)


@tournament_desk()
def import_results_page(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return render_import(request, tournament, {"kind": RESULTS, "form": UploadForm()})


@takes_long
@tournament_desk()
@action("desk:import_results")
def preview_results(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return preview_or_save(request, tournament, RESULTS, saves=False)


@takes_long
@tournament_desk()
@action("desk:import_results")
def save_results(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    return preview_or_save(request, tournament, RESULTS, saves=True)


def preview_or_save(
    request: DeskRequest, into: Tournament | Festival, kind: ImportKind, *, saves: bool
) -> HttpResponse:
    given = read_input(PreviewForm, request) if "file_data" in request.POST else {}
    form = UploadForm() if given else UploadForm(request.POST, request.FILES)
    context: dict[str, Any] = {"kind": kind, "form": form, "given": given}
    if data := form.content() if form.is_valid() else given.get("file_data"):
        try:
            with refusing_bad_file():
                layout = kind.find(into, data, given.get("sheet", ""))
                if isinstance(into, Tournament):
                    keep_one_event(layout, given.get("event") or into.name)
                columns = column_choices(kind.columns, layout)
                saves &= apply_choices(layout, given, columns)
                context |= columns_context(layout, data, columns)
                context["sheets"] = given.get("sheets") or layout.rival_sheets
                layout.date_order = given.get("date_order") or DateOrder.DAY_FIRST
                context |= kind.run(request, into, layout, given, saves)
            if saves and "problems" not in context:
                messages.success(request, context["summary"])
                return redirect(kind.routes["done"], into.slug)
            context["skipped"] = skipped_rows(layout)
        except Refusal as refusal:
            context["problems"] = refusal.message.splitlines()
    return render_import(request, into, context)


def render_import(request: DeskRequest, into: Tournament | Festival, context: dict[str, Any]) -> HttpResponse:
    if isinstance(into, Tournament):
        return render_desk(request, into, "transfer/import.html", context | {"into": into})
    frame = {"into": into, "festival": into, "base": "desk/setup/festival_base.html"}
    return render(request, "transfer/import.html", context | frame)
