"""The API for photos of scoresheets, for the staff. What was read counts only once it is confirmed."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.photos.limits import MAX_BYTES
from tournaments import limits
from tournaments.api.base import AnyAccept, Endpoint
from tournaments.api.results.games import ScoreSerializer, VersionSerializer
from tournaments.models import Photo, PhotoImage
from tournaments.photos.services import deciding, receiving
from tournaments.web.view_traits import takes_long


class PhotoSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    game = serializers.IntegerField(source="pairing_id", allow_null=True)
    state = serializers.ChoiceField(Photo.State.values)
    problem = serializers.CharField()
    reading = serializers.DictField(
        source="stored_reading", help_text="Side A is the paper's left. It may be empty."
    )


class ReceivedSerializer(serializers.Serializer[Any]):
    photos = PhotoSerializer(many=True)
    known = serializers.IntegerField(help_text="Pages that had been sent before.")
    refusals = serializers.ListField(child=serializers.CharField())


class PlaceSerializer(serializers.Serializer[Any]):
    game = serializers.IntegerField(min_value=1, max_value=2**31 - 1)


class ConfirmedSheetSerializer(ScoreSerializer, VersionSerializer, PlaceSerializer):
    reason = serializers.CharField(required=False, allow_blank=True, max_length=limits.TEXT)

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        checked = super().validate(given)
        return checked | {
            "game_id": given["game"],
            "claim": checked["claim"] if checked["claim"].sheet else None,
        }


class PhotoEndpoint(Endpoint):
    serializer_class: Any = PhotoSerializer

    def photo(self) -> Photo:
        return get_object_or_404(self.staffed().photos, pk=self.kwargs["id"])


class Photos(PhotoEndpoint):
    @extend_schema(operation_id="tournaments_photos_list", responses=PhotoSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        return self.paged(list(self.staffed().photos.all()))

    @extend_schema(operation_id="tournaments_photos_clear")
    def delete(self, request: Request, slug: str) -> Response:
        """Delete all of the tournament's photos."""
        deciding.clear_photos(self.actor, self.tournament())
        return Response(status=204)


@takes_long
class AddedPhotos(PhotoEndpoint):
    serializer_class = ReceivedSerializer

    @extend_schema(
        request={"application/octet-stream": OpenApiTypes.BINARY}, responses={202: ReceivedSerializer}
    )
    def post(self, request: Request, slug: str) -> Response:
        """Upload an image or a PDF, sent as the body. Each page becomes a photo, which is read afterwards."""
        tournament = self.staffed()
        data = request.stream.read(MAX_BYTES + 1) if request.stream else b""
        return self.one(receiving.add_photos(self.actor, tournament, data), 202)


class OnePhoto(PhotoEndpoint):
    def get(self, request: Request, slug: str, id: int) -> Response:
        return self.one(self.photo())

    @extend_schema(request=PlaceSerializer)
    def patch(self, request: Request, slug: str, id: int) -> Response:
        """Assign the photo to a game."""
        deciding.assign(self.actor, self.staffed(), id, self.given(PlaceSerializer)["game"])
        return self.one(self.photo())

    def delete(self, request: Request, slug: str, id: int) -> Response:
        deciding.delete_photo(self.actor, self.tournament(), id)
        return Response(status=204)


class ConfirmPhoto(PhotoEndpoint):
    @extend_schema(request=ConfirmedSheetSerializer, responses={200: PhotoSerializer, 204: None})
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Enter the sheet as a person read it, and keep the photo. With no sheet or totals, only keep it.

        If one of the game's players was anonymised, the photo is erased instead, and the status is 204.
        """
        deciding.confirm(self.actor, self.staffed(), id, **self.given(ConfirmedSheetSerializer))
        return self.one(self.photo()) if Photo.objects.filter(pk=id).exists() else Response(status=204)


class ImageOfPhoto(PhotoEndpoint):
    content_negotiation_class = AnyAccept

    @extend_schema(responses={(200, "image/jpeg"): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str, id: int) -> HttpResponse:
        stored = get_object_or_404(PhotoImage, photo=self.photo())
        return HttpResponse(bytes(stored.content), "image/jpeg", headers={"Cache-Control": "no-store"})
