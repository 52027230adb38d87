"""A festival's events as they stand, and the steps that several of them take together."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits
from tournaments.api.base import Endpoint
from tournaments.api.rounds.drafts import RoundSerializer
from tournaments.models import Festival, Role
from tournaments.selectors.entrants.elsewhere import at_two_tables
from tournaments.selectors.evidence import photos
from tournaments.selectors.results import findings
from tournaments.selectors.rounds.field import is_stale
from tournaments.selectors.rounds.in_step import in_step
from tournaments.selectors.setup.festivals import MOST_IN_PLAY, states_now
from tournaments.selectors.setup.progress import NextStep, next_step
from tournaments.selectors.state import State
from tournaments.services.rounds import together
from tournaments.services.rounds.together import CLOCK_ORDERS, EventRound

STEPS = ", ".join(NextStep)


class AwaitedGameSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    round = serializers.IntegerField()
    table = serializers.IntegerField(allow_null=True)


class EventStateSerializer(serializers.Serializer[Any]):
    slug = serializers.CharField()
    name = serializers.CharField()
    next_step = serializers.CharField(help_text=f"One of: {STEPS}.")
    round = RoundSerializer(allow_null=True, help_text="The latest published round. Free play has none.")
    draft = RoundSerializer(allow_null=True)
    draft_is_stale = serializers.BooleanField()
    missing = AwaitedGameSerializer(many=True, help_text="The games with no confirmed result.")
    for_the_referee = serializers.IntegerField()
    photos_to_confirm = serializers.IntegerField()


class InStepSerializer(serializers.Serializer[Any]):
    next_step = serializers.CharField()
    number = serializers.IntegerField()
    tournaments = serializers.ListField(child=serializers.CharField())


class DoubleSeatSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    games = serializers.ListField(child=serializers.IntegerField())


class FestivalStateSerializer(serializers.Serializer[Any]):
    events = EventStateSerializer(many=True)
    in_step = InStepSerializer(many=True)
    at_two_tables = DoubleSeatSerializer(many=True)


class EventRoundSerializer(serializers.Serializer[Any]):
    tournament = serializers.SlugField(max_length=60)
    number = serializers.IntegerField(min_value=1, max_value=limits.ROUNDS + limits.FREE_GAMES)
    version = serializers.IntegerField(required=False, help_text="The draft's, for publishing.")


class TogetherSerializer(serializers.Serializer[Any]):
    rounds = serializers.ListField(child=EventRoundSerializer(), min_length=1, max_length=MOST_IN_PLAY)

    def validate_rounds(self, given: list[dict[str, Any]]) -> list[EventRound]:
        return [EventRound(one["tournament"], one["number"], one.get("version")) for one in given]


class ClocksSerializer(TogetherSerializer):
    order = serializers.ChoiceField(list(CLOCK_ORDERS))


class FestivalStateEndpoint(Endpoint):
    serializer_class = FestivalStateSerializer

    def as_it_stands(self, festival: Festival) -> Response:
        states = states_now(festival)
        groups = [
            {"next_step": step, "number": number, "tournaments": [one.tournament.slug for one in some]}
            for step, number, some in in_step(states)
        ]
        doubles = [
            {"name": player.name, "games": [game.id for _event, game in places]}
            for player, places in at_two_tables(states)
        ]
        return self.one({"events": [*map(_event, states)], "in_step": groups, "at_two_tables": doubles})


class FestivalState(FestivalStateEndpoint):
    def get(self, request: Request, slug: str) -> Response:
        """Read, for staff, where each of the festival's present events stands."""
        return self.as_it_stands(self.staffed_festival())


class PairTogether(FestivalStateEndpoint):
    @extend_schema(request=TogetherSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Pair a round of each of these tournaments, as drafts: all of them, or none."""
        festival = self.staffed_festival(Role.ORGANISER)
        together.pair_together(self.actor, festival, **self.given(TogetherSerializer))
        return self.as_it_stands(festival)


class PublishTogether(FestivalStateEndpoint):
    @extend_schema(request=TogetherSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Publish the draft of each of these tournaments: all of them, or none."""
        festival = self.staffed_festival(Role.ORGANISER)
        together.publish_together(self.actor, festival, **self.given(TogetherSerializer))
        return self.as_it_stands(festival)


class TimeTogether(FestivalStateEndpoint):
    @extend_schema(request=ClocksSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Start, pause, extend or reset the clock of each of these tournaments' latest round."""
        festival = self.staffed_festival()
        together.time_together(self.actor, festival, **self.given(ClocksSerializer))
        return self.as_it_stands(festival)


def _event(state: State) -> dict[str, Any]:
    return {
        "slug": state.tournament.slug,
        "name": state.tournament.name,
        "next_step": next_step(state),
        "round": None if state.is_playing_freely else state.current,
        "draft": state.draft,
        "draft_is_stale": bool(state.draft and is_stale(state, state.draft)),
        "missing": state.missing,
        "for_the_referee": len(findings.queue(state)),
        "photos_to_confirm": photos.count_to_confirm(state),
    }
