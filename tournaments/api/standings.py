"""The standings, and the other tables that a tournament exports."""

import time
from typing import Any

from django.http import Http404, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits, notes
from tournaments.api.base import Endpoint
from tournaments.exports.tables import TABLES
from tournaments.exports.workbooks import XLSX, tournament_workbook
from tournaments.page_cache import respond_from_cache
from tournaments.selectors import race, records, standings
from tournaments.selectors.completeness import are_provisional
from tournaments.selectors.final_ranking import final_ranking_of
from tournaments.selectors.open_matters import open_matters
from tournaments.selectors.state_cache import state_of
from tournaments.spreadsheets.writing import ExportTable, in_codes
from tournaments.view_traits import takes_long


class StandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player = serializers.CharField(source="entrant.name")
    wins = serializers.FloatField(source="totals.wins")
    spread = serializers.IntegerField(source="totals.spread")
    number = serializers.IntegerField(source="entrant.number")
    club = serializers.CharField(source="entrant.club")
    category = serializers.CharField(source="entrant.category")
    match_points = serializers.IntegerField(source="totals.match_points")
    points_scored = serializers.IntegerField(source="totals.points_scored")
    games = serializers.IntegerField(source="totals.games")
    win_rate = serializers.FloatField(source="totals.win_rate")
    withdrawn = serializers.BooleanField()
    best_rank = serializers.IntegerField(
        source="bounds.best", help_text="They cannot finish the qualifying rounds higher."
    )
    worst_rank = serializers.IntegerField(source="bounds.worst", help_text="Nor lower.")
    provisional = serializers.BooleanField(help_text="A result is missing in this round, or an earlier one.")


class StandingsChoiceSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField(
        required=False, min_value=1, max_value=limits.ROUNDS, help_text="As of it."
    )
    category = serializers.CharField(required=False)


class ClubSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    club = serializers.CharField()
    wins = serializers.FloatField()
    spread = serializers.IntegerField()
    provisional = serializers.BooleanField(help_text="A result is missing in this round, or an earlier one.")


class RecordSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField()
    rank = serializers.IntegerField()
    player = serializers.CharField(source="entrant.name")
    number = serializers.IntegerField(source="entrant.number")
    value = serializers.IntegerField()


class RowSerializer(serializers.Serializer[Any]):
    cells = serializers.DictField(help_text="By the headers that `jarnac export` prints.")


class Standings(Endpoint):
    serializer_class = StandingSerializer

    @extend_schema(parameters=[StandingsChoiceSerializer], responses=StandingSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        state, given = self.state(), self.given(StandingsChoiceSerializer)
        as_of, category = given.get("round"), given.get("category", "")
        lines = (
            standings.category_standings(state, category, as_of)
            if category
            else standings.standings(state, as_of)
        )
        bounds = race.rank_bounds(state, as_of, category)
        return self.paged(
            [
                {
                    "rank": line.rank,
                    "entrant": line.entrant,
                    "totals": line.totals,
                    "withdrawn": line.withdrawn,
                    "bounds": bounds[line.entrant.number],
                    "provisional": are_provisional(state, as_of),
                }
                for line in lines
            ]
        )


class FinalPlaceSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField(source="rank")
    player = serializers.CharField(source="entrant.name")
    number = serializers.IntegerField(source="entrant.number")
    club = serializers.CharField(source="entrant.club")
    provisional = serializers.BooleanField(help_text="A result of the qualifying rounds is missing.")


class CategorySerializer(serializers.Serializer[Any]):
    category = serializers.CharField(required=False)


class OpenMatterSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField()
    games = serializers.ListField(child=serializers.IntegerField())
    entrants = serializers.ListField(child=serializers.IntegerField())


class FinalPlaces(Endpoint):
    serializer_class = FinalPlaceSerializer

    @extend_schema(parameters=[CategorySerializer], responses=FinalPlaceSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The final ranking. It is empty until finals are played."""
        state = self.state()
        places = final_ranking_of(state, **self.given(CategorySerializer))
        return self.paged(
            [
                {"rank": one.rank, "entrant": one.entrant, "provisional": are_provisional(state)}
                for one in places
            ]
        )


class OpenMatters(Endpoint):
    serializer_class = OpenMatterSerializer

    @extend_schema(responses=OpenMatterSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """What keeps the prizes provisional. It needs a token."""
        state = state_of(self.staffed())
        return self.paged(
            [
                {
                    "code": matter.kind,
                    "detail": notes.matter_sentence(state, matter),
                    "games": [game.id for game in matter.games],
                    "entrants": [entrant.number for entrant in matter.entrants],
                }
                for matter in open_matters(state)
            ]
        )


class Clubs(Endpoint):
    serializer_class = ClubSerializer

    @extend_schema(responses=ClubSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        state = self.state()
        provisional = are_provisional(state)
        clubs = standings.club_standings(state)
        return self.paged([club._asdict() | {"provisional": provisional} for club in clubs])


class Records(Endpoint):
    serializer_class = RecordSerializer

    @extend_schema(responses=RecordSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        lists = records.records(self.state()).items()
        return self.paged([{"kind": kind, **vars(record)} for kind, best in lists for record in best])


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


class AnyAccept(DefaultContentNegotiation):
    """Errors are JSON, whatever kind of file was asked for."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: str | None = None) -> Any:
        return renderers[0], renderers[0].media_type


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
