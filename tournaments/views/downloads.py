from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.formats import get_format
from django.utils.http import content_disposition_header

from tournaments.exports.tables import TABLES
from tournaments.exports.workbooks import XLSX, festival_workbook, kept_workbook, tournament_workbook
from tournaments.models import Festival, Logo
from tournaments.selectors.state import State
from tournaments.spreadsheets import writing
from tournaments.view_traits import takes_long
from tournaments.views.caching import public_festival_page, public_page


def download(content: bytes | str, name: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, name) or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def download_table(table: writing.ExportTable, stem: str, kind: str, heading: str) -> HttpResponse:
    if kind == "xlsx":
        return download(kept_workbook([table], heading), f"{stem}.xlsx", XLSX)
    if kind != "csv":
        raise Http404
    content = writing.csv_for_people(table, get_format("DECIMAL_SEPARATOR"))
    return download(content, f"{stem}.csv", "text/csv; charset=utf-8")


@takes_long
@public_page
def workbook(request: HttpRequest, state: State) -> HttpResponse:
    return download(tournament_workbook(state), f"{state.tournament.slug}.xlsx", XLSX)


@takes_long
@public_festival_page
def whole_festival(request: HttpRequest, festival: Festival) -> HttpResponse:
    return download(festival_workbook(festival), f"{festival.slug}.xlsx", XLSX)


@takes_long
@public_page
def one_table(request: HttpRequest, state: State, key: str, kind: str) -> HttpResponse:
    if key not in TABLES:
        raise Http404
    return download_table(TABLES[key](state), f"{state.tournament.slug}-{key}", kind, state.tournament.name)


@public_page
def logo(request: HttpRequest, state: State) -> HttpResponse:
    stored = get_object_or_404(Logo, tournament=state.tournament)
    return HttpResponse(bytes(stored.content), stored.content_type)
