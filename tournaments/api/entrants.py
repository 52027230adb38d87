from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits
from tournaments.api.base import Endpoint
from tournaments.models import Role
from tournaments.selectors.state import State
from tournaments.services.entrants import attendance, entering
from tournaments.spreadsheets.records import NewEntrant, NewPlayer


class PlayerSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=limits.NAME)
    club = serializers.CharField(max_length=limits.NAME, required=False, allow_blank=True)
    category = serializers.CharField(max_length=limits.NAME, required=False, allow_blank=True)
    rating = serializers.IntegerField(min_value=0, max_value=limits.RATING, required=False, allow_null=True)
    contact = serializers.CharField(max_length=limits.TEXT, required=False, allow_blank=True, write_only=True)


class NewEntrantSerializer(serializers.Serializer[Any]):
    players = serializers.ListField(child=PlayerSerializer(), min_length=1, max_length=limits.TEAM_SIZE)
    team_name = serializers.CharField(max_length=limits.NAME, default="", allow_blank=True)


class EntrantSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    name = serializers.CharField()
    players = PlayerSerializer(many=True)
    withdrawn = serializers.BooleanField()


class AttendanceSerializer(serializers.Serializer[Any]):
    checked_in = serializers.BooleanField(required=False)
    withdrawn = serializers.BooleanField(required=False)


class Entrants(Endpoint):
    serializer_class = EntrantSerializer

    @extend_schema(responses=EntrantSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.paged([entrant for _number, entrant in sorted(self.state().entrants.items())])

    @extend_schema(request=NewEntrantSerializer, responses={201: EntrantSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Enter one player, or a team."""
        given = self.given(NewEntrantSerializer)
        new = NewEntrant(tuple(NewPlayer(**player) for player in given["players"]), given["team_name"])
        number = entering.enter_entrant(self.actor, self.tournament(), new).number
        return self.one(self.state().entrants[number], 201)


class OneEntrant(Endpoint):
    serializer_class = EntrantSerializer

    @extend_schema(request=AttendanceSerializer)
    @transaction.atomic
    def patch(self, request: Request, slug: str, number: int) -> Response:
        """Check an entrant in, withdraw them, or bring them back."""
        given, tournament = self.given(AttendanceSerializer), self.tournament()
        self.actor.require(Role.SCOREKEEPER, tournament.festival_id)
        entering.find_entrant(tournament, number)
        if "checked_in" in given:
            attendance.check_in(self.actor, tournament, [number], given["checked_in"])
        if "withdrawn" in given:
            attendance.set_withdrawn(self.actor, tournament, number, given["withdrawn"])
        # Not the shared state, which must never hold what is not yet committed.
        return self.one(State(tournament).entrants[number])
