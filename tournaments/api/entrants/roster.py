from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits
from tournaments.api.base import Endpoint
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.identity.names import split_contact
from tournaments.models import Application, Role
from tournaments.models.lock import write_lock
from tournaments.selectors.state import State
from tournaments.services.entrants import applications, attendance, editing, entering, fees, moving


def _text(longest: int, **options: Any) -> serializers.CharField:
    return serializers.CharField(max_length=longest, required=False, allow_blank=True, **options)


class PlayerSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=limits.NAME)
    given_name = serializers.CharField(read_only=True)
    surname = _text(limits.NAME, help_text="The end of the name, where it would be split wrongly.")
    club = _text(limits.NAME)
    category = _text(limits.NAME)
    rating = serializers.IntegerField(min_value=0, max_value=limits.RATING, required=False, allow_null=True)
    contact = _text(limits.TEXT, write_only=True, help_text="An e-mail address, a phone number, or both.")
    email = _text(limits.TEXT, write_only=True)
    phone = _text(limits.TEXT, write_only=True)
    licence = _text(limits.NAME, write_only=True)
    birth_year = serializers.IntegerField(required=False, allow_null=True, write_only=True)


def new_player(given: dict[str, Any]) -> NewPlayer:
    email, phone = split_contact(given.pop("contact", ""))
    details: dict[str, Any] = {"email": email, "phone": phone} | given
    return NewPlayer(**details)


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
    has_paid = serializers.BooleanField(required=False)
    note = _text(limits.TEXT)


class SubstitutionSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField(
        min_value=1, default=1, help_text="The leaver's position in `players`, from 1."
    )
    from_round = serializers.IntegerField(min_value=1, max_value=limits.FREE_GAMES + 1)
    player = PlayerSerializer()


class MoveSerializer(serializers.Serializer[Any]):
    to = serializers.SlugField(help_text="The slug of another tournament of the festival.")


class QueuedSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    status = serializers.CharField()
    detail = serializers.CharField()


class Entrants(Endpoint):
    serializer_class = EntrantSerializer

    @extend_schema(responses=EntrantSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List the entrants by number, including those who withdrew."""
        return self.paged([entrant for _number, entrant in sorted(self.state().entrants.items())])

    @extend_schema(request=NewEntrantSerializer, responses={201: EntrantSerializer, 202: QueuedSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Enter a player or a team.

        If every place is taken or has someone waiting for it, they join the waiting list and the answer is
        202.
        """
        given = self.given(NewEntrantSerializer)
        new = NewEntrant(tuple(map(new_player, given["players"])), given["team_name"])
        entered = applications.enter_or_queue(self.actor, self.tournament(), new)
        if isinstance(entered, Application):
            detail = applications.why_queued(self.tournament(), new)
            queued = {"id": entered.pk, "status": entered.status, "detail": detail}
            return Response(QueuedSerializer(queued).data, 202)
        return self.one(self.state().entrants[entered.number], 201)


class OneEntrant(Endpoint):
    serializer_class = EntrantSerializer

    @extend_schema(request=AttendanceSerializer)
    @write_lock()
    def patch(self, request: Request, slug: str, number: int) -> Response:
        """Check an entrant in, note their payment, withdraw them, or bring them back."""
        given, tournament = self.given(AttendanceSerializer), self.tournament()
        self.actor.require(Role.SCOREKEEPER, tournament.festival_id)
        entering.find_entrant(tournament, number)
        if "checked_in" in given:
            attendance.check_in(self.actor, tournament, [number], given["checked_in"])
        if "withdrawn" in given:
            attendance.set_withdrawn(self.actor, tournament, number, given["withdrawn"])
        if "has_paid" in given:
            fees.set_paid(self.actor, tournament, [number], given["has_paid"])
        if "note" in given:
            editing.edit_details(self.actor, tournament, number, note=given["note"])
        # Not the shared state, which must never hold what is not yet committed.
        return self.one(State(tournament).entrants[number])


class Substitute(Endpoint):
    serializer_class = EntrantSerializer

    @extend_schema(request=SubstitutionSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Put a substitute in the place of one of the entrant's players, from a given round on."""
        tournament = self.organised()
        given, entrant = self.given(SubstitutionSerializer), self.state().entrants.get(number)
        if not entrant or given["place"] > len(entrant.players):
            raise Http404
        leaver = entrant.players[given["place"] - 1].id
        editing.substitute(
            self.actor, tournament, number, leaver, new_player(given["player"]), given["from_round"]
        )
        return self.one(self.state().entrants[number])


class Move(Endpoint):
    serializer_class = EntrantSerializer

    @extend_schema(request=MoveSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Move an entrant to another tournament of the festival, and answer with their entry there.

        Their details, check-in and payments follow. One who has been paired also stays here, as withdrawn.
        """
        tournament = self.organised()
        target = moving.find_destination(tournament, self.given(MoveSerializer)["to"])
        entrant = moving.move_entrant(self.actor, tournament, number, target)
        return self.one(State(target).entrants[entrant.number])
