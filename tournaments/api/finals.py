"""The matches of the finals, and what happens when a finalist leaves."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import Endpoint
from tournaments.pairing import MatchFormat, WonOn
from tournaments.selectors.finals import knockout
from tournaments.selectors.finals.knockout import FinalsMatch
from tournaments.services.finals import forfeits, replacements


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


class Matches(Endpoint):
    serializer_class = MatchSerializer

    @extend_schema(responses=MatchSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List the matches of the finals, stage by stage. It is empty until the finals are published."""
        stages = knockout.sized_stages(self.state())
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
        """Withdraw this finalist, and give their place to a substitute.

        That is the next in the standings or, if the finalist has won a match, the opponent whom they last
        beat.
        """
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
