"""The tables that a tournament exports, and its workbook."""

import time
from typing import Any

from django.http import Http404, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import AnyAccept, Endpoint
from tournaments.selectors.state_cache import state_of
from tournaments.transfer.exports.tables import TABLES
from tournaments.transfer.exports.workbooks import XLSX, tournament_workbook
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
