"""The people of a tournament's festival, for its organisers."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import Endpoint
from tournaments.models import Leftover, Person, Role
from tournaments.selectors.entrants.entries import PRIVATE_DETAILS
from tournaments.selectors.people.known import by_surname
from tournaments.selectors.people.leftovers import shown
from tournaments.services.people import directory, privacy


class PersonSerializer(serializers.ModelSerializer[Person]):
    class Meta:
        model = Person
        fields = ("id", "name", "given_name", "surname", "club", "is_unlisted", *PRIVATE_DETAILS)


class DoubleSerializer(serializers.Serializer[Any]):
    double = serializers.IntegerField(min_value=1, max_value=2**31 - 1)


class LeftoverSerializer(serializers.Serializer[Any]):
    place = serializers.CharField()
    text = serializers.CharField()
    path = serializers.CharField(help_text="The path of the desk's page where it is corrected.")


class LeftoversSerializer(serializers.Serializer[Any]):
    to_check = LeftoverSerializer(many=True)
    elsewhere = serializers.IntegerField(help_text="How many more there are, in other festivals.")


class People(Endpoint):
    serializer_class = PersonSerializer

    @extend_schema(responses=PersonSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List the people whom the festival's organiser knows, by surname. It is for organisers."""
        return self.paged(by_surname(self.actor.people_known_to(self.organised().festival)))


class MergePeople(Endpoint):
    @extend_schema(request=DoubleSerializer, responses={204: None})
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Merge the person whose id is `double` into this one."""
        directory.merge_people(
            self.actor, self.organised().festival, id, self.given(DoubleSerializer)["double"]
        )
        return Response(status=204)


class Anonymise(Endpoint):
    @extend_schema(request=None, responses={204: None, 200: LeftoversSerializer})
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Erase this person's name and private details, on the whole site.

        The answer is 204, or 200 with a list of the texts that may still name them. Calling it again lists
        those that remain.
        """
        festival = self.organised().festival
        privacy.anonymise(self.actor, festival, id)
        found = shown(Leftover.objects.filter(person=id))
        own = [one for one in found if self.actor.role(one.festival.pk) == Role.ORGANISER]
        if not found:
            return Response(status=204)
        return Response(LeftoversSerializer({"to_check": own, "elsewhere": len(found) - len(own)}).data)


class Unlisted(Endpoint):
    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, slug: str, id: int) -> Response:
        """Keep this person off the seasons' public pages."""
        directory.set_unlisted(self.actor, self.organised().festival, id, unlisted=True)
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Show this person on the seasons' public pages again."""
        directory.set_unlisted(self.actor, self.organised().festival, id, unlisted=False)
        return Response(status=204)
