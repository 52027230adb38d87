"""The API for publishing. No call takes a destination or gives its password: those are set at the desk."""

from typing import Any

from django.http import Http404, HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from publishing import services, store
from publishing.copy import Subject
from publishing.hosts.base import Hitch
from publishing.subjects import festival_id_of
from publishing.views import zip_response
from publishing.wording import bulletin
from tournaments.api.base import AnyAccept, Endpoint
from tournaments.models import Role
from tournaments.web.view_traits import takes_long

KIND = OpenApiParameter("subject", str, "path", enum=list(store.KINDS))


class OnlineSerializer(serializers.Serializer[Any]):
    state = serializers.CharField(help_text="off, starting, published, failing, held or removing.")
    message = serializers.CharField()
    address = serializers.CharField(allow_blank=True)
    published_at = serializers.DateTimeField(allow_null=True)
    files_left = serializers.IntegerField()
    problem = serializers.CharField(allow_null=True, help_text=f"One of: {', '.join(Hitch)}.")
    failing_since = serializers.DateTimeField(allow_null=True)


class SubjectEndpoint(Endpoint):
    def subject(self, role: Role) -> Subject:
        actor = self.actor
        if not (model := store.KINDS.get(self.kwargs["subject"])):
            raise Http404
        if not (subject := model.objects.filter(slug=self.kwargs["slug"]).first()):
            raise Http404
        actor.require(role, festival_id_of(subject))
        return subject


@extend_schema(parameters=[KIND])
class OnlineCopy(SubjectEndpoint):
    serializer_class = OnlineSerializer

    def get(self, request: Request, **_path: str) -> Response:
        """Whether the copy on the club's website is up to date, or why not."""
        return self._state(self.subject(Role.SCOREKEEPER))

    @extend_schema(responses={202: OnlineSerializer})
    def delete(self, request: Request, **_path: str) -> Response:
        """Take the copy offline. That is done once its `state` is `off`."""
        services.take_offline(self.actor, subject := self.subject(Role.ORGANISER))
        return self._state(subject, 202)

    def _state(self, subject: Subject, status: int = 200) -> Response:
        known, outlook = store.publication(key := store.key_of(subject)), store.outlook(key)
        state, message = bulletin(known)
        said = {"state": state, "message": message, "address": known.address if known else ""}
        sent = {"published_at": outlook.published, "files_left": outlook.left}
        problem = outlook.hitch or (known.address_hitch if known else None)
        return self.one(said | sent | {"problem": problem, "failing_since": outlook.since}, status)


@takes_long
class OnlineZip(SubjectEndpoint):
    content_negotiation_class = AnyAccept

    @extend_schema(parameters=[KIND], responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, **_path: str) -> HttpResponse:
        """The whole copy, to unpack on any web host."""
        return zip_response(self.subject(Role.ORGANISER))
