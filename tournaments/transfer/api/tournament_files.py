"""The calls that download a tournament's .jarnac file, and add or update a tournament from one."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import WAY_OUT, AnyAccept, Endpoint
from tournaments.errors import NotAllowed, Refusal
from tournaments.models import Role
from tournaments.transfer.imports.tournament_files import WouldLose, add_tournament, read_tournament_file
from tournaments.transfer.tournament_file.tables import MOST_BYTES
from tournaments.transfer.tournament_file.writing import file_of
from tournaments.web.view_traits import takes_long

BYTES = "application/octet-stream"


class FileQuerySerializer(serializers.Serializer[Any]):
    with_contacts = serializers.BooleanField(default=False)


class AddingQuerySerializer(serializers.Serializer[Any]):
    overwrite = serializers.BooleanField(default=False)
    dry_run = serializers.BooleanField(default=False)


class AddedTournamentSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField(source="tournament.slug")
    is_update = serializers.BooleanField()
    is_unchanged = serializers.BooleanField()
    summary = serializers.CharField()
    warnings = serializers.ListField(child=serializers.CharField())
    losses = serializers.ListField(child=serializers.CharField())


@takes_long
class OwnFile(Endpoint):
    content_negotiation_class = AnyAccept

    @extend_schema(parameters=[FileQuerySerializer], responses={(200, BYTES): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str) -> HttpResponse:
        """Download the whole tournament as a .jarnac file. It needs an organiser's token."""
        content = file_of(self.organised(), **self.given(FileQuerySerializer))
        return HttpResponse(content, BYTES, headers={"Cache-Control": "no-store"})


@takes_long
class AddedFiles(Endpoint):
    serializer_class = AddedTournamentSerializer

    @extend_schema(
        parameters=[AddingQuerySerializer],
        request={BYTES: OpenApiTypes.BINARY},
        responses={200: AddedTournamentSerializer, 201: AddedTournamentSerializer},
    )
    def post(self, request: Request) -> Response:
        """Add a tournament to the token's festival, from the .jarnac file that is the request's body.

        If the tournament is already on the site, it is updated.
        """
        if not self.token:
            raise NotAllowed
        self.actor.require(Role.ORGANISER, self.token.festival_id)
        (query := AddingQuerySerializer(data=request.query_params)).is_valid(raise_exception=True)
        file = read_tournament_file(request.stream.read(MOST_BYTES + 1) if request.stream else b"")
        choices = query.validated_data | ({} if self.actor.lookout else {"overwrite": True})
        try:
            added = add_tournament(self.actor, file, festival=self.token.festival, **choices)
        except WouldLose as refusal:
            raise Refusal(refusal.code, f"{refusal.message}\n{WAY_OUT}") from None
        return self.one(added, 200 if added.is_update or query.validated_data["dry_run"] else 201)
