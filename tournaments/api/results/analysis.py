"""What a game's public page says: its rulings explained, and what it could have been."""

from typing import Any

from django.http import Http404
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine import SIDES
from games.engine.lead import TurnKind
from games.models import Ruling
from tournaments.api.results.games import GameEndpoint
from tournaments.wording.game_account import GameAccount


def _sentences(help_text: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), help_text=help_text)


def _pair(source: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.IntegerField(), source=source, help_text="A's, then B's.")


class ExplainedRulingSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(source="ruling.kind", help_text=", ".join(Ruling.Kind.values))
    side = serializers.CharField(source="ruling.side")
    word = serializers.CharField(source="ruling.ruled_word")
    points = _pair("ruling.points")
    decision = serializers.CharField()
    findings = _sentences("What the engine had found.")
    rules = _sentences("The rules that it rests on.")
    effects = _sentences("What it did to the row and to the score.")
    reason = serializers.CharField(source="ruling.reason")


class GrowthSerializer(serializers.Serializer[Any]):
    base = serializers.CharField()
    word = serializers.CharField()
    letters = serializers.CharField(help_text="Those that are added.")
    gain = serializers.IntegerField()
    from_leftovers = serializers.BooleanField()
    everyday = serializers.BooleanField(source="is_everyday")


class RowLessonSerializer(serializers.Serializer[Any]):
    word = serializers.CharField()
    with_leftovers = GrowthSerializer(many=True)
    with_one_letter = GrowthSerializer(many=True)


class BoardLessonSerializer(serializers.Serializer[Any]):
    side = serializers.ChoiceField(list(SIDES))
    leftovers = serializers.CharField()
    best = GrowthSerializer(many=True)
    rows = RowLessonSerializer(many=True)


class MissedJarnacSerializer(serializers.Serializer[Any]):
    step = serializers.IntegerField(help_text="It could be called after this many moves.")
    side = serializers.ChoiceField(list(SIDES))
    base = serializers.CharField(allow_null=True)
    word = serializers.CharField()


class MomentSerializer(serializers.Serializer[Any]):
    step = serializers.IntegerField(allow_null=True, help_text="Null for a score that the moves do not give.")
    lead = serializers.IntegerField(help_text="A's points less B's.")


class LeadSerializer(serializers.Serializer[Any]):
    moments = MomentSerializer(many=True)
    description = serializers.CharField()
    turning_point = MomentSerializer(source="turn.moment")
    kind = serializers.CharField(source="turn.kind", help_text=", ".join(TurnKind))
    sentence = serializers.CharField()
    move = serializers.CharField()


class AnalysisSerializer(serializers.Serializer[Any]):
    signed_score = _pair("case.signed")
    score = _pair("game.score")
    rulings = ExplainedRulingSerializer(many=True)
    how_to_contest = serializers.CharField()
    lead = LeadSerializer(source="curve", allow_null=True, help_text="Null without the moves.")
    suggests_words = serializers.BooleanField(help_text="False while the word judge is closed to the public.")
    suggestions = BoardLessonSerializer(source="lessons", many=True)
    missed_jarnacs = MissedJarnacSerializer(source="missed", many=True)
    stopped_at = serializers.IntegerField(
        source="analysis.stopped_at",
        allow_null=True,
        help_text="In a very long game, the moves that were searched for missed Jarnacs.",
    )


class GameAnalysis(GameEndpoint):
    serializer_class = AnalysisSerializer

    def get(self, request: Request, slug: str, id: int) -> Response:
        """Read a confirmed game's rulings explained, its lead, and the words that it could have had."""
        if not (account := GameAccount.of(self.state(), self.game())):
            raise Http404
        return self.one(account)
