"""Imports, with a preview first. The preview carries the file, so the server keeps nothing meanwhile."""

import base64
import binascii
from collections.abc import Callable, Mapping
from string import digits
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from tournaments.errors import Refusal
from tournaments.models import Tournament
from tournaments.services.imports import player_imports, result_imports
from tournaments.services.imports.file_problems import refusing_bad_file, skipped_rows
from tournaments.spreadsheets import entry_lists, result_tables
from tournaments.spreadsheets.grids import MOST_BYTES
from tournaments.spreadsheets.layout import Layout
from tournaments.views.desk.layout import posted, posted_numbers, render_desk
from tournaments.views.desk.player_forms import UploadForm
from tournaments.views.guards import DeskRequest, tournament_desk

ENTRY_COLUMNS = {
    "name": _("Given name, then family name"),
    "reversed": _("Family name, then given name"),
    "given": _("Given name"),
    "family": _("Family name"),
    "club": _("Club"),
    "category": _("Category"),
    "rating": _("Rating"),
    "contact": _("Contact (never public)"),
    "partner": _("Partner"),
    "team": _("Team"),
    "number": _("Entrant number"),
    "withdrawn": _("Withdrawn"),
}
RESULT_COLUMNS = {
    "round": _("Round"),
    "table": _("Table"),
    "name": _("First"),
    "name2": _("Second"),
    "score": _("First score"),
    "score2": _("Second score"),
    "number": _("First number"),
    "number2": _("Second number"),
    "kind": _("Kind"),
    "stage": _("Stage"),
}
SAMPLE_ROWS = 2
# Given the layout, and whether to write. It gives what the preview shows, and a summary.
Step = Callable[[Layout, bool], tuple[dict[str, Any], str]]


@tournament_desk()
def entry_list(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    def find(data: bytes, sheet: str) -> Layout:
        layout = entry_lists.find_entry_list(data, sheet)
        if not layout.header:
            layout.fields = entry_lists.guess_fields(layout)
        return layout

    def step(layout: Layout, writes: bool) -> tuple[dict[str, Any], str]:
        rows = entry_lists.read_entry_list(layout)
        if writes:
            lines = player_imports.import_players(
                request.actor, tournament, rows, posted_numbers(request, "left_out")
            )
        else:
            lines = player_imports.plan(tournament, rows)
        return {"lines": lines}, player_imports.summary(lines)

    return _import(request, tournament, "players", find, ENTRY_COLUMNS, step)


@tournament_desk()
def results(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    def step(layout: Layout, writes: bool) -> tuple[dict[str, Any], str]:
        rows, add_players = result_tables.read_results(layout), "add_players" in request.POST
        done = result_imports.import_results(
            request.actor, tournament, rows, add_players=add_players, dry_run=not writes
        )
        return {}, done.summary

    return _import(request, tournament, "rounds", result_tables.find_results, RESULT_COLUMNS, step)


def _import(
    request: DeskRequest,
    tournament: Tournament,
    subject: str,
    find: Callable[[bytes, str], Layout],
    columns: Mapping[str, object],
    step: Step,
) -> HttpResponse:
    form = UploadForm(posted(request, "read"), request.FILES if posted(request, "read") else None)
    context: dict[str, Any] = {"form": form, "subject": subject}
    if data := _data(request, form):
        try:
            with refusing_bad_file():
                layout = find(data, request.POST.get("sheet", ""))
                columns = _with_partners(columns, layout)
                is_as_previewed = _apply_choices(request, layout, columns)
                context |= _preview(layout, data, columns)
                context["sheets"] = request.POST.getlist("sheets") or layout.rival_sheets
                writes = is_as_previewed and bool(posted(request, "import"))
                shown, summary = step(layout, writes)
            if writes:
                messages.success(request, summary)
                return redirect(f"desk:{subject}", tournament.slug)
            context |= shown | {"summary": summary, "skipped": skipped_rows(layout)}
        except Refusal as refusal:
            context["problems"] = refusal.message.splitlines()
    return render_desk(request, tournament, "import", context)


def _data(request: DeskRequest, form: UploadForm) -> bytes:
    if form.is_valid():
        file = form.cleaned_data["file"]
        return bytes(
            file.read(MOST_BYTES + 1) if file else form.cleaned_data["text"].encode(errors="replace")
        )
    try:
        return base64.b64decode(request.POST.get("data", "").encode())
    except binascii.Error as error:
        raise BadRequest from error


def _with_partners(columns: Mapping[str, object], layout: Layout) -> dict[str, object]:
    """The choices, and the numbered ones that this file uses, such as a second player's club."""
    numbered = {name: name.rstrip(digits) for name in layout.fields if name and name not in columns}
    return {
        **columns,
        **{
            name: f"{columns[bare]} ({name.removeprefix(bare)})"
            for name, bare in numbered.items()
            if bare in columns
        },
    }


def _apply_choices(request: DeskRequest, layout: Layout, columns: Mapping[str, object]) -> bool:
    """False on a first reading of this sheet, which nobody has seen yet."""
    chosen = request.POST.getlist("column")
    if request.POST.get("shown_sheet") != layout.grid.sheet or len(chosen) != len(layout.fields):
        return False
    layout.fields = [name if name in columns else "" for name in chosen]
    if "no_header" in request.POST:
        layout.header = None
    return True


def _preview(layout: Layout, data: bytes, columns: Mapping[str, object]) -> dict[str, Any]:
    samples = [
        ", ".join(filter(None, ("".join(row.cells[at : at + 1])[:40] for row in layout.rows[:SAMPLE_ROWS])))
        for at in range(len(layout.fields))
    ]
    return {
        "read": layout,
        "data": base64.b64encode(data).decode(),
        "choices": columns,
        "columns": list(zip(layout.titles, layout.fields, samples, strict=True)),
    }
