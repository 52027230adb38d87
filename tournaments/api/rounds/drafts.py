from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import Endpoint
from tournaments.api.results.games import GameSerializer, VersionSerializer
from tournaments.models import Round
from tournaments.services.rounds import drafts, lifecycle

METHODS = [
    Round.Method.FORMAT.value,
    Round.Method.KING_OF_THE_HILL.value,
    Round.Method.KING_WITH_REMATCHES.value,
]


class RoundSerializer(serializers.ModelSerializer[Round]):
    class Meta:
        model = Round
        fields = ("number", "stage", "leg", "published", "version", "clock_ends_at")


class PairingOrderSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(
        required=False,
        min_value=1,
        help_text="The round to pair. If it is given, asking twice pairs only once.",
    )
    method = serializers.ChoiceField(METHODS, required=False)
    despite_missing = serializers.BooleanField(required=False)


class RoundEndpoint(Endpoint):
    serializer_class: Any = RoundSerializer

    def round(self) -> Round:
        state = self.state()
        round_ = state.round(self.kwargs["number"])
        if not round_ or not (round_.published or self.is_staff(state)):
            raise Http404
        return round_


class Rounds(RoundEndpoint):
    @extend_schema(operation_id="tournaments_rounds_list", responses=RoundSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List the published rounds and, with a token, the draft."""
        state = self.state()
        return self.paged(state.rounds if self.is_staff(state) else state.published)

    @extend_schema(request=PairingOrderSerializer, responses={201: RoundSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Pair the next round, as a draft."""
        return self.one(
            lifecycle.pair_round(self.actor, self.tournament(), **self.given(PairingOrderSerializer)), 201
        )


class OneRound(RoundEndpoint):
    def get(self, request: Request, slug: str, number: int) -> Response:
        """Read a round. A draft needs a token."""
        return self.one(self.round())

    def delete(self, request: Request, slug: str, number: int) -> Response:
        """Throw a draft away."""
        drafts.discard(self.actor, self.tournament(), number)
        return Response(status=204)


class RoundGames(RoundEndpoint):
    serializer_class = GameSerializer

    @extend_schema(responses=GameSerializer(many=True))
    def get(self, request: Request, slug: str, number: int) -> Response:
        """List a round's games by table. Those of a draft need a token."""
        return self.paged(self.state().games_in(self.round()))


class Publish(RoundEndpoint):
    @extend_schema(request=VersionSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Publish a draft, so that players see their tables."""
        lifecycle.publish(self.actor, self.tournament(), number, **self.given(VersionSerializer))
        return self.one(self.round())


class Unpublish(RoundEndpoint):
    @extend_schema(request=VersionSerializer)
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Turn the latest published round back into a draft. Its results must be cleared first."""
        lifecycle.unpublish(self.actor, self.tournament(), number, **self.given(VersionSerializer))
        return self.one(self.round())
