"""Free play: recording a game, pairing those who wait, and ending play."""

from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits
from tournaments.api.results.games import GameEndpoint, GameSerializer, ScoreSerializer
from tournaments.identity.entries import NewPlayer
from tournaments.services.entrants.on_the_spot import Named
from tournaments.services.rounds import free_play


class FreeGameSerializer(ScoreSerializer):
    first = serializers.CharField(required=False, max_length=limits.NAME, help_text="Who started, by name.")
    second = serializers.CharField(required=False, max_length=limits.NAME, help_text="A new name is entered.")
    first_number = serializers.IntegerField(required=False, min_value=1, max_value=2**31 - 1)
    second_number = serializers.IntegerField(required=False, min_value=1, max_value=2**31 - 1)

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        claim = super().validate(given)["claim"]
        return {side: _named(given, side) for side in ("first", "second")} | {
            "claim": claim if claim.sheet else None
        }


def _named(given: dict[str, Any], side: str) -> Named:
    if (side in given) == (f"{side}_number" in given):
        raise serializers.ValidationError({side: _("Give either a name or an entrant’s number.")})
    return given.get(f"{side}_number") or NewPlayer(given[side])


class Games(GameEndpoint):
    @extend_schema(operation_id="tournaments_games_list", responses=GameSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List every published game, whatever the tournament's format."""
        return self.paged(self.state().games)

    @extend_schema(request=FreeGameSerializer, responses={201: GameSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Record a game of free play or, with no totals and no sheet, give it a table to be played at."""
        game_id = free_play.add_game(self.actor, self.tournament(), **self.given(FreeGameSerializer))
        return self.one(self.state().games_by_id[game_id], 201)


class PairWaiting(GameEndpoint):
    @extend_schema(request=None, responses=GameSerializer(many=True))
    def post(self, request: Request, slug: str) -> Response:
        """Seat the entrants who are waiting in free play, and list the new games."""
        seated = free_play.pair_the_waiting(self.actor, self.tournament())
        games = self.state().games_by_id
        return self.paged([games[game_id] for game_id in seated])


class EndOfPlay(GameEndpoint):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """End free play. A game with no result stays, to be given one or deleted."""
        free_play.set_ended(self.actor, self.tournament())
        return Response(status=204)

    def delete(self, request: Request, slug: str) -> Response:
        """Resume free play after it was ended."""
        free_play.set_ended(self.actor, self.tournament(), ended=False)
        return Response(status=204)
