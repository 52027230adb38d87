"""A season's starting ratings at the desk: the list in force, its file, and the preview of another."""

from collections.abc import Mapping
from string import digits
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from seasons import exports
from seasons.models import Season
from seasons.selectors.starting import list_in_force
from seasons.services import starting_ratings
from seasons.services.rating_plans import plan_ratings
from seasons.views.desk import season_desk
from tournaments.errors import Refusal
from tournaments.transfer.forms.imports import PreviewForm, UploadForm
from tournaments.transfer.imports.file_problems import refusing_bad_file, skipped_rows
from tournaments.transfer.spreadsheets.entry_lists import guess_fields
from tournaments.transfer.spreadsheets.entry_name_order import order_taken
from tournaments.transfer.spreadsheets.layout import Layout
from tournaments.transfer.spreadsheets.rating_lists import find_rating_list, read_rating_list
from tournaments.transfer.views.downloads import download_table
from tournaments.transfer.views.import_preview import (
    ENTRY_COLUMNS,
    apply_choices,
    column_choices,
    columns_context,
)
from tournaments.views.actions import action, read_input, say_saved
from tournaments.views.guards import DeskRequest
from tournaments.web.view_traits import takes_long

USEFUL_COLUMNS = ("name", "reversed", "given", "family", "club", "rating", "licence", "birth")


@season_desk
def starting_ratings_page(request: DeskRequest, season: Season) -> HttpResponse:
    return _render_list(request, season, {"form": UploadForm()})


@takes_long
@season_desk
def starting_ratings_file(request: DeskRequest, season: Season, kind: str) -> HttpResponse:
    return download_table(exports.starting_ratings(season), season.slug, kind, season.name)


@takes_long
@season_desk
@action("desk:starting_ratings")
def preview_ratings(request: DeskRequest, season: Season) -> HttpResponse:
    return _import(request, season, saves=False)


@takes_long
@season_desk
@action("desk:starting_ratings")
def import_ratings(request: DeskRequest, season: Season) -> HttpResponse:
    return _import(request, season, saves=True)


@season_desk
@action("desk:starting_ratings")
def clear_ratings(request: DeskRequest, season: Season) -> None:
    starting_ratings.clear_list(request.actor, season)
    say_saved(request)


def _import(request: DeskRequest, season: Season, *, saves: bool) -> HttpResponse:
    given = read_input(PreviewForm, request) if "file_data" in request.POST else {}
    form = UploadForm() if given else UploadForm(request.POST, request.FILES)
    context: dict[str, Any] = {"season": season, "form": form, "given": given}
    if data := form.content() if form.is_valid() else given.get("file_data"):
        try:
            with refusing_bad_file():
                layout = find_rating_list(data, given.get("sheet", ""))
                if not layout.header:
                    layout.fields = guess_fields(layout)
                columns = _columns(layout)
                is_as_shown = apply_choices(layout, given, columns)
                context |= columns_context(layout, data, columns)
                context["sheets"] = given.get("sheets") or layout.rival_sheets
                rows = read_rating_list(layout, is_surname_first=given.get("surname_first"))
                context |= {"capitals": order_taken(layout), "skipped": skipped_rows(layout)}
            answers = given["who"] if is_as_shown else {}
            plan = plan_ratings(request.actor, season, rows, answers)
            context |= {"plan": plan, "problems": plan.problems}
            if saves and is_as_shown:
                saved = starting_ratings.import_list(request.actor, season, rows, answers, given["shown"])
                messages.success(request, saved.summary)
                return redirect("desk:starting_ratings", season.slug)
        except Refusal as refusal:
            context["problems"] = refusal.message.splitlines()
    if "read" not in context:
        return _render_list(request, season, context)
    return render(request, "seasons/ratings_preview.html", context)


def _columns(layout: Layout) -> Mapping[str, object]:
    offered = {*USEFUL_COLUMNS, *(name.rstrip(digits) for name in layout.fields)}
    return column_choices({name: words for name, words in ENTRY_COLUMNS.items() if name in offered}, layout)


def _render_list(request: DeskRequest, season: Season, context: dict[str, Any]) -> HttpResponse:
    listed = list(list_in_force(season).values())
    return render(request, "seasons/starting_ratings.html", context | {"season": season, "listed": listed})
