from dataclasses import replace
from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine import Sheet, Unreadable, read_sheet
from games.engine.notation import MAX_BYTES
from games.messages import describe_at_line, for_scripts
from tournaments import limits
from tournaments.api.base import Endpoint
from tournaments.api.results.checks import ReportSerializer
from tournaments.errors import Refusal, RefusalCode
from tournaments.ranking import ResultKind
from tournaments.selectors.results import findings
from tournaments.selectors.rounds.games import Game, GameProgress
from tournaments.services.results import recording, submissions
from tournaments.services.results.claims import Claim
from tournaments.services.rounds import free_play
from tournaments.wording import labels


class VersionSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(
        required=False, help_text="The version last read. If it has changed since, nothing is saved."
    )


class SeatedSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    name = serializers.CharField()


class GameSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    round = serializers.IntegerField()
    name = serializers.SerializerMethodField(help_text="As the pages call it, in the language asked for.")
    table = serializers.IntegerField(allow_null=True)
    first = SeatedSerializer(source="seated_first")
    second = SeatedSerializer(source="seated_second", allow_null=True)
    version = serializers.IntegerField()
    status = serializers.ChoiceField([one.value for one in GameProgress], source="progress")
    kind = serializers.CharField(
        allow_null=True, help_text="Null, like the scores, until the result is confirmed."
    )
    first_score = serializers.IntegerField(allow_null=True)
    second_score = serializers.IntegerField(allow_null=True)
    contested = serializers.BooleanField(help_text="The table disputes this confirmed result.")

    def get_name(self, game: Game) -> str:
        return labels.game_name(game)

    def to_representation(self, game: Game) -> dict[str, Any]:
        hidden = {} if game.is_confirmed else dict.fromkeys(("kind", "first_score", "second_score"))
        return super().to_representation(game) | hidden


class ScoreSerializer(serializers.Serializer[Any]):
    first_score = serializers.IntegerField(required=False, min_value=0, max_value=limits.SCORE)
    second_score = serializers.IntegerField(required=False, min_value=0, max_value=limits.SCORE)
    sheet = serializers.CharField(
        required=False,
        max_length=MAX_BYTES,
        trim_whitespace=False,
        help_text="In the notation. Side A is `first`.",
    )

    def validate_sheet(self, text: str) -> Sheet:
        try:
            return read_sheet(text)
        except Unreadable as error:
            raise serializers.ValidationError(describe_at_line(error.finding)) from None

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        sheet, score = given.get("sheet"), (given.get("first_score"), given.get("second_score"))
        if score.count(None) == 1:
            raise serializers.ValidationError(_("Give both totals."))
        if None not in score:
            sheet = replace(sheet or Sheet(), score=score)
        claim = Claim(
            given.get("kind", ResultKind.PLAYED), sheet, given.get("spread"), keeps_words="sheet" not in given
        )
        return {"claim": claim} | {name: given[name] for name in ("version", "reason") if name in given}


class ResultSerializer(ScoreSerializer, VersionSerializer):
    kind = serializers.ChoiceField([kind.value for kind in ResultKind], required=False)
    spread = serializers.IntegerField(required=False, min_value=-limits.SCORE, max_value=limits.SCORE)
    reason = serializers.CharField(required=False, allow_blank=True, max_length=limits.TEXT)


class SheetSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    report = ReportSerializer(allow_null=True, help_text="Only with a token.")


class GameEndpoint(Endpoint):
    serializer_class: Any = GameSerializer

    def game(self) -> Game:
        if not (game := self.state().games_by_id.get(self.kwargs["id"])):
            raise Http404
        return game


class OneGame(GameEndpoint):
    def get(self, request: Request, slug: str, id: int) -> Response:
        """Read a published game, with its result once that is confirmed."""
        return self.one(self.game())

    @extend_schema(parameters=[VersionSerializer])
    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Remove a game of free play."""
        free_play.remove_game(self.actor, self.tournament(), id, **self.given(VersionSerializer))
        return Response(status=204)


class GameSheet(GameEndpoint):
    serializer_class = SheetSerializer

    def get(self, request: Request, slug: str, id: int) -> Response:
        """Read a game's sheet, in the notation. It is public once its result is confirmed."""
        game, is_staff = self.game(), self.is_staff(self.state())
        if (game.is_confirmed or is_staff) and (sheet := findings.sheet_of(game)):
            return self.one({"text": sheet.text, "report": for_scripts(sheet.report) if is_staff else None})
        raise Http404


class GameResult(GameEndpoint):
    @extend_schema(request=ResultSerializer)
    def put(self, request: Request, slug: str, id: int) -> Response:
        """Enter a confirmed result. To change one, send the game's `version` and a `reason`."""
        recording.enter_result(self.actor, self.tournament(), id, **self.given(ResultSerializer))
        return self.one(self.game())

    @extend_schema(parameters=[VersionSerializer])
    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Clear this game's result."""
        recording.clear_result(self.actor, self.tournament(), id, **self.given(VersionSerializer))
        return Response(status=204)


class Submit(GameEndpoint):
    @extend_schema(request=ScoreSerializer)
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Send a result as a table would. It counts once it is confirmed."""
        if submissions.send_result(self.actor, self.tournament(), id, **self.given(ScoreSerializer)):
            message = _("This result is confirmed, and still counts. The desk has been given your sheet.")
            raise Refusal(RefusalCode.CONFIRMED, message)
        return self.one(self.game())


class Confirm(GameEndpoint):
    @extend_schema(request=VersionSerializer)
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Confirm the result that the table sent, so that it counts."""
        submissions.confirm_result(self.actor, self.tournament(), id, **self.given(VersionSerializer))
        return self.one(self.game())


class Uphold(GameEndpoint):
    @extend_schema(request=VersionSerializer)
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Leave a contested result as it is."""
        recording.uphold_result(self.actor, self.tournament(), id, **self.given(VersionSerializer))
        return self.one(self.game())
