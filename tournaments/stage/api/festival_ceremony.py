"""The festival's prize-giving."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import Endpoint
from tournaments.models import Role
from tournaments.stage.api.screens import CeremonySlideSerializer, CeremonyStepSerializer, slide_row
from tournaments.stage.selectors.ceremony import are_prizes_out, ceremony_slides
from tournaments.stage.selectors.festival_ceremony import running_order
from tournaments.stage.services import festival_ceremony


class FestivalSlideSerializer(CeremonySlideSerializer):
    tournament = serializers.CharField()


class RunningOrderSerializer(serializers.Serializer[Any]):
    events = serializers.ListField(child=serializers.SlugField(), help_text="Tournaments' slugs, in order.")


class FestivalCeremonySerializer(RunningOrderSerializer):
    step = serializers.IntegerField(allow_null=True, help_text="Null unless the prize-giving is on.")
    slides = FestivalSlideSerializer(many=True)


class FestivalCeremony(Endpoint):
    serializer_class = FestivalCeremonySerializer

    def get(self, request: Request, slug: str) -> Response:
        """Read the prize-giving's order and slides. Without a token, only revealed slides are given."""
        order = running_order(self.festival())
        slides = order.slides
        if not all(self.is_staff(state) or are_prizes_out(state) for state in order.events):
            slides = [] if order.step is None else slides[: order.step + 1]
        rows = [
            slide_row(ceremony_slides(state)[step]) | {"tournament": state.tournament.slug}
            for state, step in slides
        ]
        events = [state.tournament.slug for state in order.events]
        return self.one({"events": events, "step": order.step, "slides": rows})

    @extend_schema(request=RunningOrderSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Choose the order of the events. Those that are not named are left out."""
        festival_ceremony.set_order(
            self.actor, self.staffed_festival(Role.ORGANISER), self.given(RunningOrderSerializer)["events"]
        )
        return self.get(request, slug)

    @extend_schema(request=CeremonyStepSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Begin the prize-giving, or move it to the slide `step`."""
        festival_ceremony.show_step(
            self.actor, self.staffed_festival(Role.ORGANISER), **self.given(CeremonyStepSerializer)
        )
        return self.get(request, slug)

    def delete(self, request: Request, slug: str) -> Response:
        """End the prize-giving."""
        festival_ceremony.end(self.actor, self.festival())
        return Response(status=204)
