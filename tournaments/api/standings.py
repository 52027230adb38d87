"""The standings, the final places, the records, and what is still open."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits
from tournaments.api.base import Endpoint
from tournaments.selectors.evidence.open_matters import open_matters
from tournaments.selectors.finals.final_ranking import final_ranking_of
from tournaments.selectors.ranks import race, records, standings
from tournaments.selectors.ranks.completeness import are_provisional
from tournaments.selectors.state_cache import state_of
from tournaments.wording import notes


class StandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    player = serializers.CharField(source="entrant.name")
    wins = serializers.FloatField(source="totals.wins")
    spread = serializers.IntegerField(source="totals.spread")
    number = serializers.IntegerField(source="entrant.number")
    club = serializers.CharField(source="entrant.club")
    category = serializers.CharField(source="entrant.category")
    match_points = serializers.IntegerField(source="totals.match_points")
    points_scored = serializers.IntegerField(source="totals.points_scored")
    games = serializers.IntegerField(source="totals.games")
    win_rate = serializers.FloatField(source="totals.win_rate")
    withdrawn = serializers.BooleanField()
    best_rank = serializers.IntegerField(
        source="bounds.best", help_text="The best rank on which they can end the qualifying rounds."
    )
    worst_rank = serializers.IntegerField(
        source="bounds.worst", help_text="The worst rank on which they can end the qualifying rounds."
    )
    provisional = serializers.BooleanField(help_text="A result is missing in this round, or an earlier one.")


class StandingsChoiceSerializer(serializers.Serializer[Any]):
    round = serializers.IntegerField(
        required=False,
        min_value=1,
        max_value=limits.ROUNDS,
        help_text="Give the standings as they were after this round.",
    )
    category = serializers.CharField(required=False)


class ClubSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    club = serializers.CharField()
    wins = serializers.FloatField()
    spread = serializers.IntegerField()
    provisional = serializers.BooleanField(help_text="A result is missing in this round, or an earlier one.")


class RecordSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField()
    rank = serializers.IntegerField()
    player = serializers.CharField(source="entrant.name")
    number = serializers.IntegerField(source="entrant.number")
    value = serializers.IntegerField()


class Standings(Endpoint):
    serializer_class = StandingSerializer

    @extend_schema(parameters=[StandingsChoiceSerializer], responses=StandingSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List the standings of the qualifying rounds, overall or in one category."""
        state, given = self.state(), self.given(StandingsChoiceSerializer)
        as_of, category = given.get("round"), given.get("category", "")
        lines = (
            standings.category_standings(state, category, as_of)
            if category
            else standings.standings(state, as_of)
        )
        bounds = race.rank_bounds(state, as_of, category)
        return self.paged(
            [
                {
                    "rank": line.rank,
                    "entrant": line.entrant,
                    "totals": line.totals,
                    "withdrawn": line.withdrawn,
                    "bounds": bounds[line.entrant.number],
                    "provisional": are_provisional(state, as_of),
                }
                for line in lines
            ]
        )


class FinalPlaceSerializer(serializers.Serializer[Any]):
    place = serializers.IntegerField(source="rank")
    player = serializers.CharField(source="entrant.name")
    number = serializers.IntegerField(source="entrant.number")
    club = serializers.CharField(source="entrant.club")
    provisional = serializers.BooleanField(help_text="A result of the qualifying rounds is missing.")


class CategorySerializer(serializers.Serializer[Any]):
    category = serializers.CharField(required=False)


class OpenMatterSerializer(serializers.Serializer[Any]):
    code = serializers.CharField()
    detail = serializers.CharField()
    games = serializers.ListField(child=serializers.IntegerField())
    entrants = serializers.ListField(child=serializers.IntegerField())


class FinalPlaces(Endpoint):
    serializer_class = FinalPlaceSerializer

    @extend_schema(parameters=[CategorySerializer], responses=FinalPlaceSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List the final places. The list is empty until the finals are played."""
        state = self.state()
        places = final_ranking_of(state, **self.given(CategorySerializer))
        return self.paged(
            [
                {"rank": one.rank, "entrant": one.entrant, "provisional": are_provisional(state)}
                for one in places
            ]
        )


class OpenMatters(Endpoint):
    serializer_class = OpenMatterSerializer

    @extend_schema(responses=OpenMatterSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List the open matters that keep the prizes provisional. It needs a token."""
        state = state_of(self.staffed())
        return self.paged(
            [
                {
                    "code": matter.kind,
                    "detail": notes.matter_sentence(state, matter),
                    "games": [game.id for game in matter.games],
                    "entrants": [entrant.number for entrant in matter.entrants],
                }
                for matter in open_matters(state)
            ]
        )


class Clubs(Endpoint):
    serializer_class = ClubSerializer

    @extend_schema(responses=ClubSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List the standings by club."""
        state = self.state()
        provisional = are_provisional(state)
        clubs = standings.club_standings(state)
        return self.paged([club._asdict() | {"provisional": provisional} for club in clubs])


class Records(Endpoint):
    serializer_class = RecordSerializer

    @extend_schema(responses=RecordSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List the entrants' ranks for each record: best game, 9-letter words and Jarnacs."""
        lists = records.records(self.state()).items()
        return self.paged(
            [
                {"kind": kind, **vars(record), "entrant": record.holder}
                for kind, best in lists
                for record in best
            ]
        )
