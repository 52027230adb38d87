"""The calls for a game that is followed live. What the public may read gives no verdict on any word."""

from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.engine import SIDES, End
from games.engine.entries import LONGEST_ENTRY
from games.engine.meanings import StepMeaning
from games.engine.offers import offers_in
from games.engine.steps import Step, write_step
from games.live_words import describe_step, objections_to
from games.messages import Names
from tournaments import limits
from tournaments.api.base import Endpoint
from tournaments.api.results.games import GameSerializer
from tournaments.selectors.evidence.live import Coverage, coverage_of, on_stage
from tournaments.selectors.setup.rule_book import rule_book
from tournaments.stage.selectors.shown_game import ShownGame
from tournaments.stage.services import finishing, moves, staging
from tournaments.web.view_traits import takes_long


class LiveLineSerializer(serializers.Serializer[Any]):
    word = serializers.CharField()
    points = serializers.IntegerField()
    stolen = serializers.BooleanField()


class LiveSideSerializer(serializers.Serializer[Any]):
    side = serializers.ChoiceField(SIDES, help_text="A is who started.")
    number = serializers.IntegerField()
    name = serializers.CharField()
    score = serializers.IntegerField(help_text="With no bonus until the result is confirmed.")
    rows = LiveLineSerializer(many=True)
    rack = serializers.CharField(allow_null=True, help_text="Null unless all its letters are known.")


class LiveGameSerializer(serializers.Serializer[Any]):
    game = GameSerializer()
    version = serializers.IntegerField(help_text="Raised by each move. Every write sends it back.")
    on_stage = serializers.BooleanField()
    turn = serializers.ChoiceField(SIDES, allow_null=True)
    sides = LiveSideSerializer(many=True)
    moves = serializers.ListField(
        child=serializers.CharField(), help_text="In the notation. A swap may lack its letters."
    )

    def to_representation(self, coverage: Coverage) -> dict[str, Any]:
        boards = dict(zip(SIDES, ShownGame(coverage).boards, strict=True))
        sides = [
            {
                "side": side,
                "number": entrant.number,
                "name": board.name,
                "score": board.total,
                "rows": [line for line in board.lines if line.word],
                "rack": board.rack,
            }
            for (side, board), entrant in zip(boards.items(), coverage.entrants, strict=True)
        ]
        return super().to_representation(
            {
                "game": coverage.game,
                "version": coverage.live.version,
                "on_stage": coverage.is_shown,
                "turn": next((side for side, board in boards.items() if board.has_the_turn), None),
                "sides": sides,
                "moves": [write_step(Step(move)) for move in coverage.followed.moves],
            }
        )


class FollowingSerializer(serializers.Serializer[Any]):
    in_front = serializers.BooleanField(default=False, help_text="Show it large, before any other.")


class LiveVersionSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(help_text="The live game's, as last read.")


class CorrectionSerializer(LiveVersionSerializer):
    choice = serializers.CharField(
        max_length=LONGEST_ENTRY, help_text="Such as `A pass, B jarnac OIE > VOIE`."
    )


class LiveMoveSerializer(LiveVersionSerializer):
    text = serializers.CharField(max_length=LONGEST_ENTRY, help_text="As a volunteer would type it.")
    choice = serializers.CharField(
        required=False, max_length=LONGEST_ENTRY, help_text="One of the `choices` that a refusal offered."
    )


class MoveChoiceSerializer(serializers.Serializer[Any]):
    choice = serializers.CharField()
    sentence = serializers.CharField()
    likely = serializers.BooleanField()
    findings = serializers.ListField(
        child=serializers.CharField(), help_text="The codes of what the engine holds against the move."
    )
    objections = serializers.ListField(child=serializers.CharField())


class MoveQuestionSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField()
    choices = MoveChoiceSerializer(
        many=True, required=False, help_text="With `ambiguous` and `illegal-move`."
    )


class LiveEndingSerializer(LiveVersionSerializer):
    game_version = serializers.IntegerField(required=False, help_text="Needed to replace a confirmed result.")
    end = serializers.ChoiceField(
        [end.value for end in End], required=False, help_text="Unless a board is full."
    )
    a_score = serializers.IntegerField(required=False, min_value=0, max_value=limits.SCORE)
    b_score = serializers.IntegerField(required=False, min_value=0, max_value=limits.SCORE)
    with_draws = serializers.BooleanField(default=True)
    reason = serializers.CharField(required=False, allow_blank=True, max_length=limits.TEXT)

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        score = given.pop("a_score", None), given.pop("b_score", None)
        if score.count(None) == 1:
            raise serializers.ValidationError(_("Give both totals."))
        return given | {
            "score": None if None in score else score,
            "end": given.get("end") and End(given["end"]),
        }


class OfferSerializer(serializers.Serializer[Any]):
    base = serializers.CharField(allow_null=True)
    word = serializers.CharField()
    gain = serializers.IntegerField(help_text="What it adds to the lead of whoever makes it.")


class OffersSerializer(serializers.Serializer[Any]):
    plays = serializers.DictField(child=OfferSerializer(many=True), help_text="By side.")
    steals = OfferSerializer(many=True, help_text="The Jarnacs that the side in turn can call now.")
    threats = OfferSerializer(many=True, help_text="Those that it leaves if it passes now.")


class LiveEndpoint(Endpoint):
    serializer_class: Any = LiveGameSerializer

    def coverage(self) -> Coverage:
        if not (coverage := coverage_of(self.state(), self.kwargs["id"])):
            raise Http404
        return coverage


class GamesOnStage(LiveEndpoint):
    @extend_schema(responses=LiveGameSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List the games that the stage shows, starting with the one in front."""
        return self.paged(on_stage(self.state()))


class OneLiveGame(LiveEndpoint):
    def get(self, request: Request, slug: str, id: int) -> Response:
        """Read a live game's boards and moves. They are public while the game is on the stage."""
        coverage = self.coverage()
        if not (coverage.is_shown or self.is_staff(coverage.state)):
            raise Http404
        return self.one(coverage)

    @extend_schema(request=FollowingSerializer)
    def put(self, request: Request, slug: str, id: int) -> Response:
        """Follow a game: put it on the stage."""
        tournament, in_front = self.staffed(), self.given(FollowingSerializer)["in_front"]
        staging.follow_game(self.actor, tournament, id)
        if in_front:
            staging.bring_to_front(self.actor, tournament, id)
        return self.one(self.coverage())

    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Take the game off the stage. Its moves are kept."""
        staging.take_off(self.actor, self.tournament(), id)
        return Response(status=204)


class LiveMoves(LiveEndpoint):
    @extend_schema(
        request=LiveMoveSerializer, responses={200: LiveGameSerializer, 409: MoveQuestionSerializer}
    )
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Record a word, a draw, a swap or a pass. Sent twice, it is recorded once."""
        try:
            moves.enter_move(self.actor, self.staffed(), id, **self.given(LiveMoveSerializer))
        except moves.NeedsChoice as question:
            names, meanings = self.coverage().names, question.meanings
            choices = [_choice(one, names) | {"likely": one in meanings.likely} for one in meanings.all]
            answer = {"code": question.code, "detail": question.message, "choices": choices}
            return Response(MoveQuestionSerializer(answer).data, 409)
        return self.one(self.coverage())

    @extend_schema(request=CorrectionSerializer)
    def put(self, request: Request, slug: str, id: int) -> Response:
        """Correct the last entry, by choosing another of the moves that it could mean."""
        moves.correct_move(self.actor, self.staffed(), id, **self.given(CorrectionSerializer))
        return self.one(self.coverage())

    @extend_schema(parameters=[LiveVersionSerializer], responses=LiveGameSerializer)
    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Undo the last entry."""
        moves.undo_move(self.actor, self.staffed(), id, **self.given(LiveVersionSerializer))
        return self.one(self.coverage())


class SwapNames(LiveEndpoint):
    @extend_schema(request=LiveVersionSerializer)
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Swap the two names, if it was the other entrant who started. Side A is the starter."""
        moves.swap_names(self.actor, self.staffed(), id, **self.given(LiveVersionSerializer))
        return self.one(self.coverage())


class FinishLiveGame(LiveEndpoint):
    @extend_schema(request=LiveEndingSerializer)
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Record the moves as the game's sheet, and its result. The totals are by default the boards' sum."""
        finishing.finish_game(self.actor, self.staffed(), id, **self.given(LiveEndingSerializer))
        return self.one(self.coverage())


@takes_long
class LiveOffers(LiveEndpoint):
    serializer_class = OffersSerializer

    def get(self, request: Request, slug: str, id: int) -> Response:
        """List the words that each side could play or steal with the known letters, the best first.

        It needs a token.
        """
        lexicon = rule_book(self.staffed()).lexicon
        return self.one(offers_in(self.coverage().followed.position, lexicon))


def _choice(meaning: StepMeaning, names: Names) -> dict[str, Any]:
    return {
        "choice": write_step(meaning.step),
        "sentence": describe_step(meaning.step, names),
        "findings": [fault.code for fault in meaning.faults],
        "objections": objections_to(meaning, names),
    }
