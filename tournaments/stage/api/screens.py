"""The ceremony and the projectors."""

from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits
from tournaments.api.base import Endpoint
from tournaments.stage.selectors import ceremony
from tournaments.stage.selectors.projectors import Subject, choice_for
from tournaments.stage.services import screens


class CeremonySlideSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField()
    winners = serializers.ListField(child=serializers.IntegerField())
    clubs = serializers.ListField(child=serializers.CharField(), help_text="The winners of a club's prize.")


class CeremonyStepSerializer(serializers.Serializer[Any]):
    step = serializers.IntegerField(min_value=0, help_text="The slide to show, from 0.")


class CeremonySerializer(serializers.Serializer[Any]):
    step = serializers.IntegerField(allow_null=True, help_text="Null unless the ceremony is on.")
    slides = CeremonySlideSerializer(many=True)


class ProjectorSerializer(serializers.Serializer[Any]):
    shows = serializers.ChoiceField(Subject.values)
    is_pinned = serializers.BooleanField(default=False)


def slide_row(slide: ceremony.CeremonySlide) -> dict[str, Any]:
    return {"kind": slide.kind, "winners": [one.number for one in slide.winners], "clubs": slide.clubs}


class Ceremony(Endpoint):
    serializer_class = CeremonySerializer

    def get(self, request: Request, slug: str) -> Response:
        """Read the ceremony's slides, and which is on show. Without a token, only revealed ones are given."""
        state = self.state()
        step, slides = ceremony.ceremony_step(state), ceremony.ceremony_slides(state)
        if not (self.is_staff(state) or ceremony.are_prizes_out(state)):
            slides = [] if step is None else slides[: step + 1]
        return self.one({"step": step, "slides": [slide_row(slide) for slide in slides]})

    @extend_schema(request=CeremonyStepSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Begin the ceremony, or move it to the slide `step`."""
        screens.show_ceremony_step(self.actor, self.tournament(), **self.given(CeremonyStepSerializer))
        return self.get(request, slug)

    def delete(self, request: Request, slug: str) -> Response:
        """End the ceremony."""
        screens.end_ceremony(self.actor, self.tournament())
        return Response(status=204)


class Projector(Endpoint):
    serializer_class = ProjectorSerializer

    def get(self, request: Request, slug: str, number: int) -> Response:
        """Read what a projector has been told to show."""
        if not 1 <= number <= limits.PROJECTORS:
            raise Http404
        return self.one(choice_for(self.state(), number))

    def put(self, request: Request, slug: str, number: int) -> Response:
        """Choose what a projector shows, until the next round is published or, if pinned, for good."""
        screens.choose_subject(self.actor, self.tournament(), number, **self.given(ProjectorSerializer))
        return self.get(request, slug, number)
