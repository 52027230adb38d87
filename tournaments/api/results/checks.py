"""Calls that store nothing: rechecking a sheet, and judging a word."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import Throttled
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine import Rules, Unreadable, Verdict, check_text, parse_rules
from games.engine.notation import MAX_BYTES
from games.judge import JudgeForm, WordVerdict
from games.messages import describe, for_scripts
from tournaments.api.base import Endpoint
from tournaments.errors import NotAllowed, Refusal, RefusalCode
from tournaments.selectors.evidence.live import is_judge_open
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.web.throttle import client_address, is_throttled, note_try
from tournaments.wording.ruled_words import rulings_on
from tournaments.wording.settings_words import dictionary_name

MOST_CHECKS, WINDOW_SECONDS = 600, 60


class FindingSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    line = serializers.IntegerField(allow_null=True)
    side = serializers.CharField(allow_null=True)
    word = serializers.CharField(allow_null=True)
    message = serializers.CharField()


class ReportSerializer(serializers.Serializer[Any]):
    verdict = serializers.ChoiceField([verdict.value for verdict in Verdict])
    scores = serializers.DictField(child=serializers.IntegerField(), allow_null=True)
    findings = FindingSerializer(many=True)
    unchecked = serializers.ListField(child=serializers.CharField())


class RecheckSerializer(serializers.Serializer[Any]):
    sheet = serializers.CharField(max_length=MAX_BYTES, allow_blank=True, trim_whitespace=False)
    rules = serializers.CharField(required=False, max_length=200, help_text="Overrides the sheet's own.")

    def validate_rules(self, text: str) -> Rules:
        try:
            return parse_rules(text)
        except Unreadable as error:
            raise serializers.ValidationError(describe(error.finding)) from None


class WordSerializer(serializers.Serializer[Any]):
    word = serializers.CharField()
    base = serializers.CharField(required=False, help_text="The word that it grows from.")


class WordRulingSerializer(serializers.Serializer[Any]):
    game = serializers.IntegerField(source="game.id")
    sentence = serializers.CharField()


class JudgementSerializer(serializers.Serializer[Any]):
    allowed = serializers.BooleanField()
    verdict = serializers.CharField(help_text=", ".join(WordVerdict))
    objections = serializers.ListField(child=serializers.CharField())
    notes = serializers.ListField(child=serializers.CharField())
    advice = serializers.ListField(child=serializers.CharField(), help_text="What the verdict leaves open.")
    rulings = WordRulingSerializer(
        many=True, help_text="On this word, in the latest five games that have any."
    )


class Check(Endpoint):
    permission_classes = [AllowAny]

    def check_throttles(self, request: Request) -> None:
        if is_throttled(key := f"check:{client_address(request)}", MOST_CHECKS, WINDOW_SECONDS):
            raise Throttled(WINDOW_SECONDS)
        note_try(key, WINDOW_SECONDS)


class Recheck(Check):
    serializer_class = ReportSerializer

    @extend_schema(request=RecheckSerializer)
    def post(self, request: Request) -> Response:
        """Check a sheet against the rules and the default dictionary."""
        given = self.given(RecheckSerializer)
        return self.one(for_scripts(check_text(given["sheet"], given.get("rules"))))


class Judge(Check):
    serializer_class = JudgementSerializer

    @extend_schema(parameters=[WordSerializer])
    def get(self, request: Request, slug: str) -> Response:
        """Tell whether this tournament allows a word, and why not if it does not."""
        state = self.state()
        form = JudgeForm(request.query_params, rule_book(state.tournament))
        if not (is_judge_open(state) or self.is_staff(state)):
            raise NotAllowed
        if state.tournament.missing_word_list:
            raise Refusal(RefusalCode.NO_WORD_LIST, dictionary_name(state.tournament))
        if not form.is_valid():
            raise serializers.ValidationError(
                {name: list(map(str, said)) for name, said in form.errors.items()}
            )
        said = {name: getattr(form, name) for name in ("verdict", "objections", "notes", "advice")}
        rulings = rulings_on(state, form.judged_words)
        return self.one(said | {"allowed": not form.objections, "rulings": rulings})
