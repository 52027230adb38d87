"""The tables that a tournament exports, and its workbook."""

import time
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import AnyAccept, Endpoint
from tournaments.models import Festival, Role
from tournaments.selectors.state_cache import state_of
from tournaments.transfer.exports.accounts import accounts_workbook
from tournaments.transfer.exports.federation import federation_table
from tournaments.transfer.exports.tables import TABLES
from tournaments.transfer.exports.workbooks import XLSX, festival_workbook, tournament_workbook
from tournaments.transfer.spreadsheets.writing import ExportTable, in_codes
from tournaments.web.page_cache import respond_from_cache
from tournaments.web.view_traits import takes_long


class RowSerializer(serializers.Serializer[Any]):
    cells = serializers.DictField(help_text="By the headers that `jarnac export` prints.")


@takes_long
class OneTable(Endpoint):
    serializer_class = RowSerializer

    @extend_schema(
        parameters=[OpenApiParameter("table", location="path", enum=list(TABLES))],
        responses=RowSerializer(many=True),
    )
    def get(self, request: Request, slug: str, table: str) -> Response:
        if table not in TABLES:
            raise Http404
        return self.paged(rows_of(TABLES[table](self.state())))


def rows_of(table: ExportTable) -> list[dict[str, Any]]:
    return [{"cells": dict(zip(table.columns, row, strict=True))} for row in in_codes(table)]


@takes_long
class Workbook(Endpoint):
    content_negotiation_class = AnyAccept

    @extend_schema(responses={(200, XLSX): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str) -> HttpResponse:
        read_at, tournament = time.monotonic(), self.tournament()
        return respond_from_cache(
            request,
            tournament.revision,
            read_at,
            lambda: HttpResponse(tournament_workbook(state_of(tournament)), XLSX),
        )


@takes_long
class Federation(Endpoint):
    serializer_class = RowSerializer

    @extend_schema(responses=RowSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List the final places with each player's names, licence, club and e-mail. It is for organisers."""
        return self.paged(rows_of(federation_table(state_of(self.organised()))))


@takes_long
class FestivalWorkbook(Endpoint):
    content_negotiation_class = AnyAccept

    @extend_schema(responses={(200, XLSX): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str) -> HttpResponse:
        """Give the public workbook of all a festival's events."""
        read_at, festival = time.monotonic(), get_object_or_404(Festival, slug=slug)
        return respond_from_cache(
            request, festival.revision, read_at, lambda: HttpResponse(festival_workbook(festival), XLSX)
        )


@takes_long
class Accounts(Endpoint):
    content_negotiation_class = AnyAccept

    @extend_schema(responses={(200, XLSX): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str) -> HttpResponse:
        """Give the treasurer's workbook, for all a festival's events. It is for organisers."""
        festival = get_object_or_404(Festival, slug=slug)
        self.actor.require(Role.ORGANISER, festival.pk)
        return HttpResponse(accounts_workbook(festival), XLSX)
