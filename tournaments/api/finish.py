"""The finals' matches, the ceremony and the projectors."""

from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits
from tournaments.api.base import Endpoint
from tournaments.pairing import MatchFormat, WonOn
from tournaments.selectors import ceremony, finals
from tournaments.selectors.finals import FinalsMatch
from tournaments.selectors.projectors import Subject, choice_for
from tournaments.services import screens
from tournaments.services.rounds import forfeits, replacements


class MatchSerializer(serializers.Serializer[Any]):
    stage = serializers.IntegerField(help_text="2 for the final, 4 for the semi-finals, and so on.")
    is_third_place = serializers.BooleanField()
    is_rest = serializers.BooleanField()
    format = serializers.ChoiceField(list(MatchFormat))
    entrants = serializers.ListField(child=serializers.IntegerField(), help_text="The higher seed first.")
    games = serializers.ListField(child=serializers.IntegerField())
    wins = serializers.ListField(child=serializers.FloatField())
    points = serializers.ListField(child=serializers.IntegerField())
    won_on = serializers.ChoiceField(list(WonOn), allow_null=True)
    goes_through = serializers.IntegerField(allow_null=True)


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


class Matches(Endpoint):
    serializer_class = MatchSerializer

    @extend_schema(responses=MatchSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """The bracket, stage by stage. It is empty until the finals are published."""
        stages = finals.sized_stages(self.state())
        return self.paged([_match(size, match) for size, matches in stages for match in matches])


def _match(stage: int, match: FinalsMatch) -> dict[str, object]:
    return {
        **vars(match),
        **match.score._asdict(),
        "stage": stage,
        "entrants": [entrant.number for entrant in match.entrants],
        "games": [game.id for game in match.games],
        "goes_through": match.goes_through and match.goes_through.number,
    }


class FinalistsSubstitute(Endpoint):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Withdraw this finalist, and give their place to the next."""
        replacements.replace_finalist(self.actor, self.tournament(), number)
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, slug: str, number: int) -> Response:
        """Bring this finalist back, unless their substitute has played."""
        replacements.restore_finalist(self.actor, self.tournament(), number)
        return Response(status=204)


class FinalistsForfeits(Endpoint):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """Pair and publish the coming rounds of the finals that hold nothing but forfeits."""
        forfeits.record_forfeits(self.actor, self.tournament())
        return Response(status=204)


class Ceremony(Endpoint):
    serializer_class = CeremonySerializer

    def get(self, request: Request, slug: str) -> Response:
        """The slide on show, and the slides. With no token, only those that are revealed."""
        state = self.state()
        step, slides = ceremony.ceremony_step(state), ceremony.ceremony_slides(state)
        if not (self.is_staff(state) or ceremony.are_prizes_out(state)):
            slides = [] if step is None else slides[: step + 1]
        rows = [
            {"kind": slide.kind, "winners": [one.number for one in slide.winners], "clubs": slide.clubs}
            for slide in slides
        ]
        return self.one({"step": step, "slides": rows})

    @extend_schema(request=CeremonyStepSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Begin the ceremony, or move it on."""
        screens.show_ceremony_step(self.actor, self.tournament(), **self.given(CeremonyStepSerializer))
        return self.get(request, slug)

    def delete(self, request: Request, slug: str) -> Response:
        """End the ceremony."""
        screens.end_ceremony(self.actor, self.tournament())
        return Response(status=204)


class Projector(Endpoint):
    serializer_class = ProjectorSerializer

    def get(self, request: Request, slug: str, number: int) -> Response:
        if not 1 <= number <= limits.PROJECTORS:
            raise Http404
        return self.one(choice_for(self.state(), number))

    def put(self, request: Request, slug: str, number: int) -> Response:
        """Choose what it shows, until the next round is published or, if it is pinned, for good."""
        screens.choose_subject(self.actor, self.tournament(), number, **self.given(ProjectorSerializer))
        return self.get(request, slug, number)
