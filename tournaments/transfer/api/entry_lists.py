"""The call that imports one entry list into the tournaments of a festival."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.files.limits import IMPORTS
from tournaments import limits
from tournaments.api.base import Endpoint
from tournaments.models import Festival, Role
from tournaments.transfer.api.tournament_files import BYTES
from tournaments.transfer.imports.entry_reports import report
from tournaments.transfer.imports.event_rows import Directions
from tournaments.transfer.imports.festival_files import import_festival_list
from tournaments.transfer.imports.file_problems import refusing_bad_file
from tournaments.transfer.spreadsheets.dates import DateOrder
from tournaments.transfer.spreadsheets.entry_lists import find_entry_list
from tournaments.transfer.spreadsheets.layout import require_no_doubt
from tournaments.web.view_traits import takes_long


class EntryListQuerySerializer(serializers.Serializer[Any]):
    dry_run = serializers.BooleanField(default=False)
    sheet = serializers.CharField(default="", help_text="The sheet to read, where a workbook has several.")
    dates = serializers.ChoiceField(
        [order.value for order in DateOrder], default="", help_text="How to read a date such as 04/03/2026."
    )
    split = serializers.CharField(
        default="", help_text="The slugs of the divisions to fill by rating, strongest first, with commas."
    )
    cut = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=limits.RATING),
        default=list,
        help_text="The lowest rating of each division but the last.",
    )
    unrated = serializers.CharField(default="", help_text="The division of those with no rating.")


class ImportedEventSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    summary = serializers.CharField()
    rows = serializers.ListField(child=serializers.CharField(), help_text="What becomes of each unusual row.")


class ImportedListSerializer(serializers.Serializer[Any]):
    tournaments = ImportedEventSerializer(many=True)
    notes = serializers.ListField(child=serializers.CharField())


@takes_long
class EntryList(Endpoint):
    serializer_class = ImportedListSerializer

    @extend_schema(parameters=[EntryListQuerySerializer], request={BYTES: OpenApiTypes.BINARY})
    def post(self, request: Request, slug: str) -> Response:
        """Import the entry list that is the request's body, each row into the tournaments that it names."""
        festival = get_object_or_404(Festival, slug=slug)
        self.actor.require(Role.ORGANISER, festival.pk)
        (query := EntryListQuerySerializer(data=request.query_params)).is_valid(raise_exception=True)
        given = query.validated_data
        told = Directions([*filter(None, given["split"].split(","))], given["cut"], unrated=given["unrated"])
        with refusing_bad_file():
            data = request.stream.read(IMPORTS.most_bytes + 1) if request.stream else b""
            layout = require_no_doubt(
                find_entry_list(data, given["sheet"]), is_sheet_chosen=bool(given["sheet"])
            )
        layout.date_order = given["dates"]
        whole, notes = import_festival_list(self.actor, festival, layout, told, dry_run=given["dry_run"])
        events = [
            {"slug": event.slug, "summary": one.summary, "rows": [*report(one, every_row=given["dry_run"])]}
            for event, one in whole.plans.items()
        ]
        return self.one({"tournaments": events, "notes": notes})
