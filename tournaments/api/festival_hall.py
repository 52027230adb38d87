"""A festival's programme, its list of e-mails, its press text and its volunteers."""

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import Endpoint
from tournaments.models import Role
from tournaments.selectors.entrants.emails import mailing_list
from tournaments.selectors.hall.programme import Progress, programme
from tournaments.selectors.setup.access import volunteers_of
from tournaments.selectors.setup.festivals import events_now, states_now
from tournaments.services.setup import staff, volunteers
from tournaments.web.network import public_url
from tournaments.wording.press import festival_press_text
from tournaments.wording.programme import what_starts

ROLES = {"scorekeeper": Role.SCOREKEEPER, "referee": Role.REFEREE}


class ProgrammeLineSerializer(serializers.Serializer[Any]):
    day = serializers.DateField(allow_null=True)
    time = serializers.DateTimeField(allow_null=True, help_text="Null for an event with no timetable.")
    starts = serializers.CharField(help_text="The round's name, or nothing for a whole event.")
    tournaments = serializers.ListField(child=serializers.CharField())
    progress = serializers.ChoiceField([one.value for one in Progress])


class MailingListSerializer(serializers.Serializer[Any]):
    entered = serializers.ListField(child=serializers.CharField())
    waiting = serializers.ListField(child=serializers.CharField())
    unreachable = serializers.ListField(child=serializers.CharField(), help_text="Names with no address.")


class PressTextSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()


class VolunteerCodeSerializer(serializers.Serializer[Any]):
    role = serializers.ChoiceField(list(ROLES))
    address = serializers.CharField(read_only=True, help_text="It works once, for ten minutes.")


class VolunteerSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    role = serializers.ChoiceField(list(ROLES))


class Programme(Endpoint):
    serializer_class = ProgrammeLineSerializer

    @extend_schema(responses=ProgrammeLineSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List what starts when, in all the festival's events."""
        rows = [
            vars(line)
            | {"starts": what_starts(line), "tournaments": [one.tournament.slug for one in line.states]}
            for line in programme(states_now(self.festival()))
        ]
        return self.paged(rows)


class Emails(Endpoint):
    serializer_class = MailingListSerializer

    def get(self, request: Request, slug: str) -> Response:
        """Read the addresses of everyone in the festival's events, each once."""
        return self.one(mailing_list(events_now(self.staffed_festival(Role.ORGANISER))))


class PressText(Endpoint):
    serializer_class = PressTextSerializer

    def get(self, request: Request, slug: str) -> Response:
        """Read the festival's text for the press."""
        festival = self.staffed_festival(Role.SCOREKEEPER)
        return self.one({"text": festival_press_text(festival, states_now(festival))})


class Volunteers(Endpoint):
    serializer_class = VolunteerSerializer

    @extend_schema(responses=VolunteerSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List the festival's volunteers."""
        posts = volunteers_of(self.staffed_festival(Role.ORGANISER))
        return self.paged(
            [
                {"id": one.user_id, "name": one.user.username, "role": Role(one.role).name.lower()}
                for one in posts
            ]
        )

    @extend_schema(request=VolunteerCodeSerializer, responses={201: VolunteerCodeSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Make the address by which one volunteer joins."""
        festival = self.staffed_festival(Role.ORGANISER)
        role = self.given(VolunteerCodeSerializer)["role"]
        address = public_url(request, volunteers.new_code(self.actor, festival, ROLES[role]))
        return Response(VolunteerCodeSerializer({"role": role, "address": address}).data, 201)


class OneVolunteer(Endpoint):
    serializer_class = VolunteerSerializer

    def delete(self, request: Request, slug: str, user_id: int) -> Response:
        """Remove a volunteer, and close their account."""
        festival = self.staffed_festival(Role.ORGANISER)
        post = get_object_or_404(volunteers_of(festival), user__pk=user_id)
        staff.set_role(self.actor, festival, post.user_id, None)
        return Response(status=204)
