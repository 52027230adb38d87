"""A season's public pages. Like a tournament's, each is built once for each revision."""

import time
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from seasons import wording
from seasons.exports import SEASON_TABLES
from seasons.models import Season
from seasons.selectors import table
from seasons.selectors.book import SeasonBook, revision_of, shared_book
from seasons.selectors.histories import history_of
from seasons.views.contexts import curve_of, table_context, with_cells
from seasons.workbook import season_stem, season_workbook, table_for_people
from tournaments.models import Person
from tournaments.transfer.exports.workbooks import XLSX
from tournaments.transfer.views.downloads import download_table
from tournaments.views.downloads import download
from tournaments.web.page_cache import respond_from_cache
from tournaments.web.view_traits import takes_long

EVENTS_ON_A_LEAF = 10


def season_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorate a public view: cache its page, and pass it the season's book in place of the slug.

    The view must not read the visitor's session or cookies.
    """

    @wraps(view)
    def cached(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        read_at, found = time.monotonic(), get_object_or_404(Season, slug=slug)
        revision = revision_of(found)
        return respond_from_cache(
            request, revision, read_at, lambda: view(request, shared_book(found.pk, revision), **kwargs)
        )

    return require_safe(cached)


@takes_long
@season_page
def standings(request: HttpRequest, book: SeasonBook) -> HttpResponse:
    context = table_context(book, request.GET)
    return _render(request, book, "table", context | {"rows": with_cells(context["lines"], book.counted)})


@takes_long
@season_page
def ratings(request: HttpRequest, book: SeasonBook) -> HttpResponse:
    everyone = table.rating_table(book)
    lines = table.listed(everyone)
    return _render(request, book, "ratings", {"lines": lines, "unlisted": len(everyone) - len(lines)})


@takes_long
@season_page
def events(request: HttpRequest, book: SeasonBook) -> HttpResponse:
    return _render(request, book, "events", {"events": book.events[::-1]})


@takes_long
@season_page
def person(request: HttpRequest, book: SeasonBook, person_id: int) -> HttpResponse:
    if not (history := history_of(book, person_id)):
        # A phone may have kept the address of a double.
        kept = Person.objects.filter(pk=person_id).values_list("merged_into", flat=True).first()
        if not (history := history_of(book, kept) if kept else None):
            raise Http404
    if "brief" in request.GET:  # For the person's day, which must not wait for a whole season to be read.
        return HttpResponse(wording.standing(book.season, history.line), "text/plain; charset=utf-8")
    context = {
        "history": history,
        "curve": curve_of(history.curve),
        "rating": history.curve[-1][1] if history.curve else None,
        "merit_name": wording.merit_name(book.season),
    }
    return _render(request, book, "person", context)


@takes_long
@season_page
def printout(request: HttpRequest, book: SeasonBook) -> HttpResponse:
    context = table_context(book, request.GET)
    groups = [
        book.counted[start : start + EVENTS_ON_A_LEAF]
        for start in range(0, len(book.counted), EVENTS_ON_A_LEAF)
    ]
    leaves = [(group, with_cells(context["lines"], group)) for group in groups or [[]]]
    return _render(request, book, "print", context | {"leaves": leaves, "has_links": False})


@takes_long
@season_page
def workbook(request: HttpRequest, book: SeasonBook) -> HttpResponse:
    return download(season_workbook(book), f"{season_stem(book.season)}.xlsx", XLSX)


@takes_long
@season_page
def one_table(request: HttpRequest, book: SeasonBook, key: str, kind: str) -> HttpResponse:
    if key not in SEASON_TABLES:
        raise Http404
    return download_table(table_for_people(book, key), season_stem(book.season), kind, book.season.name)


def _render(request: HttpRequest, book: SeasonBook, name: str, context: dict[str, Any]) -> HttpResponse:
    shared = {"request": request, "season": book.season, "has_links": True}
    return HttpResponse(render_to_string(f"seasons/{name}.html", shared | context))
