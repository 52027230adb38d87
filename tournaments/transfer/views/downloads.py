"""Workbooks and single tables to download."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.formats import get_format
from django.utils.translation import gettext as _

from tournaments.models import Festival, Tournament
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.transfer.exports.accounts import accounts_workbook
from tournaments.transfer.exports.federation import federation_table
from tournaments.transfer.exports.file_names import accounts_stem, festival_stem, titled, tournament_stem
from tournaments.transfer.exports.for_people import table_for_people
from tournaments.transfer.exports.private_list import private_tables
from tournaments.transfer.exports.tables import TABLES
from tournaments.transfer.exports.workbooks import (
    XLSX,
    festival_workbook,
    kept_workbook,
    printed_heading,
    tournament_workbook,
)
from tournaments.transfer.spreadsheets import writing, xlsx
from tournaments.views.caching import public_festival_page, public_page
from tournaments.views.downloads import download
from tournaments.views.guards import DeskRequest, festival_desk, tournament_desk
from tournaments.web.view_traits import takes_long


def download_table(table: writing.ExportTable, stem: str, kind: str, heading: str) -> HttpResponse:
    stem = titled(stem, table.title)
    if kind == "xlsx":
        return download(kept_workbook([table], heading), f"{stem}.xlsx", XLSX)
    if kind != "csv":
        raise Http404
    content = writing.csv_for_people(table, get_format("DECIMAL_SEPARATOR"))
    return download(content, f"{stem}.csv", "text/csv; charset=utf-8")


@takes_long
@public_page
def workbook(request: HttpRequest, state: State) -> HttpResponse:
    return download(tournament_workbook(state), f"{tournament_stem(state.tournament)}.xlsx", XLSX)


@takes_long
@public_festival_page
def whole_festival(request: HttpRequest, festival: Festival) -> HttpResponse:
    return download(festival_workbook(festival), f"{festival_stem(festival)}.xlsx", XLSX)


@takes_long
@public_page
def one_table(request: HttpRequest, state: State, key: str, kind: str) -> HttpResponse:
    if key not in TABLES:
        raise Http404
    stem = tournament_stem(state.tournament)
    return download_table(table_for_people(state, key), stem, kind, printed_heading(state))


@takes_long
@tournament_desk()
def private_list(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    content = xlsx.workbook(private_tables(state_of(tournament)), tournament.name)
    stem = titled(tournament_stem(tournament), _("Private list"))
    return download(content, f"{stem}.xlsx", XLSX)


@takes_long
@tournament_desk()
def federation_sheet(request: DeskRequest, tournament: Tournament) -> HttpResponse:
    state = state_of(tournament)
    content = xlsx.workbook([table := federation_table(state)], printed_heading(state))
    return download(content, f"{titled(tournament_stem(tournament), table.title)}.xlsx", XLSX)


@takes_long
@festival_desk()
def accounts(request: DeskRequest, festival: Festival) -> HttpResponse:
    return download(accounts_workbook(festival), f"{accounts_stem(festival)}.xlsx", XLSX)
