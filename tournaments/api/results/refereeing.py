"""The referee's queue, and a game's rulings."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine import SIDES
from games.models import Ruling
from tournaments import limits
from tournaments.api.results.games import GameEndpoint, GameSerializer, VersionSerializer
from tournaments.selectors.results import findings
from tournaments.selectors.state_cache import state_of
from tournaments.services.results import recording, rulings


class RulingSerializer(VersionSerializer):
    kind = serializers.ChoiceField(Ruling.Kind.values)
    side = serializers.ChoiceField(list(SIDES), required=False)
    word = serializers.CharField(required=False, max_length=30)
    previous_word = serializers.CharField(required=False, allow_blank=True, max_length=30)
    line = serializers.IntegerField(
        required=False, min_value=1, help_text="An illegal move's, as the sheet's report gives it."
    )
    reason = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=limits.TEXT,
        help_text="Public: the game's page shows it.",
    )
    was_steal = serializers.BooleanField(
        required=False, help_text="On a stolen row with no moves. By default, true of the row's last word."
    )


class ReviewSerializer(VersionSerializer):
    keep = serializers.BooleanField(required=False, help_text="Let the outdated rulings stand.")


class RespellingSerializer(VersionSerializer):
    side = serializers.ChoiceField(list(SIDES))
    word = serializers.CharField(max_length=30)
    spelling = serializers.CharField(max_length=30)


class MadeRulingSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="ruling.pk")
    kind = serializers.CharField(source="ruling.kind")
    side = serializers.CharField(source="ruling.side")
    word = serializers.CharField(source="ruling.word")
    previous_word = serializers.CharField(source="ruling.previous_word")
    move = serializers.CharField(source="ruling.move", help_text="In the notation, without its side.")
    reason = serializers.CharField(source="ruling.reason")
    points = serializers.ListField(
        child=serializers.IntegerField(), source="ruling.points", help_text="As they count."
    )
    outdated = serializers.BooleanField(source="is_outdated")


class Queue(GameEndpoint):
    @extend_schema(responses=GameSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List the games that await a ruling. It needs a token."""
        state = state_of(self.staffed())
        return self.paged(findings.queue(state))


class Rule(GameEndpoint):
    @extend_schema(request=RulingSerializer)
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Make a ruling on this game.

        To accept or strike a word, give its `side` and the `word`. For an illegal move, give its `line`.
        """
        rulings.make_ruling(self.actor, self.tournament(), id, **self.given(RulingSerializer))
        return self.one(self.game())


class Rulings(GameEndpoint):
    serializer_class = MadeRulingSerializer

    @extend_schema(responses=MadeRulingSerializer(many=True))
    def get(self, request: Request, slug: str, id: int) -> Response:
        """List a game's rulings. It needs a token."""
        state = state_of(self.staffed())
        return self.paged(case.in_force if (case := findings.case_of(state, self.game())) else [])


class OneRuling(GameEndpoint):
    @extend_schema(parameters=[VersionSerializer])
    def delete(self, request: Request, slug: str, id: int, ruling: int) -> Response:
        """Remove a ruling."""
        rulings.remove_ruling(self.actor, self.tournament(), id, ruling, **self.given(VersionSerializer))
        return Response(status=204)


class Review(GameEndpoint):
    @extend_schema(request=ReviewSerializer)
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Work out again the points of this game's outdated rulings or, with `keep`, let them stand."""
        rulings.review_rulings(self.actor, self.tournament(), id, **self.given(ReviewSerializer))
        return self.one(self.game())


class Respell(GameEndpoint):
    @extend_schema(request=RespellingSerializer)
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Correct a typing slip on this game's sheet, by replacing `word` with `spelling`."""
        recording.respell_word(self.actor, self.tournament(), id, **self.given(RespellingSerializer))
        return self.one(self.game())
