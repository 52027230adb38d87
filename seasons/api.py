"""The API for seasons. Their tables are public. A write needs an organiser's token for the home festival."""

from typing import Any

from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.files.limits import IMPORTS
from seasons.exports import SEASON_TABLES
from seasons.models import Season
from seasons.selectors.book import book_of
from seasons.selectors.histories import history_of
from seasons.selectors.regulars import regulars
from seasons.selectors.starting import list_in_force
from seasons.services import events, seasons, starting_ratings
from seasons.services.history import HistoryAnswers, import_history
from seasons.workbook import season_workbook
from tournaments import limits
from tournaments.api.base import AnyAccept, Endpoint
from tournaments.api.tournaments import TournamentSerializer
from tournaments.errors import NotAllowed
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Role, Tournament
from tournaments.transfer.api.tables import RowSerializer, rows_of
from tournaments.transfer.exports.workbooks import XLSX
from tournaments.transfer.imports.file_problems import refusing_bad_file
from tournaments.transfer.imports.result_doubts import Doubts, RowMeaning
from tournaments.transfer.spreadsheets.game_logs import read_game_log
from tournaments.transfer.spreadsheets.grids import Grid, GridRow
from tournaments.transfer.spreadsheets.layout import Layout
from tournaments.web.view_traits import takes_long


class SeasonSettingsSerializer(serializers.ModelSerializer[Season]):
    scale = serializers.ListField(
        child=serializers.IntegerField(), required=False, max_length=limits.ENTRANTS
    )

    class Meta:
        model = Season
        fields: tuple[str, ...] = seasons.SEASON_SETTINGS


class SeasonSerializer(SeasonSettingsSerializer):
    slug = serializers.SlugField(required=False, max_length=60)

    class Meta(SeasonSettingsSerializer.Meta):
        fields = ("slug", *seasons.SEASON_SETTINGS)


class EveningSerializer(serializers.Serializer[Any]):
    date = serializers.DateField()
    name = serializers.CharField(required=False, max_length=limits.NAME)
    present = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="Keys of regulars."
    )
    abandoned = serializers.ListField(
        child=serializers.IntegerField(),
        required=False,
        help_text="Ids of earlier evenings' games that will have no result. Any others stay open.",
    )


class RegularSerializer(serializers.Serializer[Any]):
    key = serializers.CharField()
    name = serializers.CharField(source="entrant.name")


class StartingRatingSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=2 * limits.NAME + 1)
    surname = serializers.CharField(
        max_length=limits.NAME, required=False, allow_blank=True, help_text="The end of `name`."
    )
    club = serializers.CharField(max_length=limits.NAME, required=False, allow_blank=True)
    licence = serializers.CharField(max_length=limits.NAME, required=False, allow_blank=True)
    birth_year = serializers.IntegerField(
        min_value=limits.BIRTH_YEARS[0], max_value=limits.BIRTH_YEARS[1], required=False, allow_null=True
    )
    rating = serializers.IntegerField(min_value=0, max_value=limits.RATING)


class StartingRatingsSerializer(serializers.Serializer[Any]):
    ratings = serializers.ListField(child=StartingRatingSerializer(), max_length=limits.ENTRANTS)


class ImportedRatingsSerializer(serializers.Serializer[Any]):
    count = serializers.IntegerField()
    added = serializers.IntegerField()
    changed = serializers.IntegerField()
    removed = serializers.IntegerField()
    remarks = serializers.ListField(child=serializers.CharField())


class PastGameSerializer(serializers.Serializer[Any]):
    date = serializers.DateField()
    first = serializers.CharField(max_length=limits.NAME)
    second = serializers.CharField(max_length=limits.NAME)
    first_score = serializers.IntegerField(min_value=0, max_value=limits.SCORE)
    second_score = serializers.IntegerField(min_value=0, max_value=limits.SCORE)


class PastGamesSerializer(serializers.Serializer[Any]):
    games = serializers.ListField(child=PastGameSerializer(), allow_empty=False, max_length=IMPORTS.rows)
    repeated = serializers.ChoiceField([RowMeaning.NEW.value, RowMeaning.KNOWN.value], required=False)


class ImportedGamesSerializer(serializers.Serializer[Any]):
    evenings = serializers.IntegerField()
    added = serializers.IntegerField()
    known = serializers.IntegerField()
    remarks = serializers.ListField(child=serializers.CharField())


class HistorySerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    events = serializers.ListField(
        child=serializers.DictField(), help_text="`event`, `place`, `points`, `wins`…"
    )
    opponents = serializers.ListField(
        child=serializers.DictField(), help_text="`name`, `won`, `drawn`, `lost`…"
    )
    best_games = serializers.ListField(
        child=serializers.DictField(), help_text="`event`, `id`, and the two scores."
    )
    best_words = serializers.ListField(child=serializers.CharField())
    ratings = serializers.ListField(
        child=serializers.DictField(), help_text="`event`, `value`, `uncertainty`, `games`."
    )


class SeasonEndpoint(Endpoint):
    serializer_class: Any = SeasonSerializer

    def season(self) -> Season:
        return get_object_or_404(Season, slug=self.kwargs["slug"])


class Seasons(SeasonEndpoint):
    @extend_schema(operation_id="seasons_list", responses=SeasonSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the seasons of the listed festivals, and those of the token's festival."""
        visible = Q(festival__listed=True) | Q(festival=self.token.festival_id if self.token else 0)
        return self.paged(list(Season.objects.filter(visible)))

    @extend_schema(responses={201: SeasonSerializer})
    def post(self, request: Request) -> Response:
        """Create a season, whose home is the token's festival."""
        if not self.token:
            raise NotAllowed
        return self.one(
            seasons.create_season(self.actor, self.token.festival, **self.given(SeasonSerializer)), 201
        )


class OneSeason(SeasonEndpoint):
    def get(self, request: Request, slug: str) -> Response:
        return self.one(self.season())

    @extend_schema(request=SeasonSettingsSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        seasons.change_season(self.actor, self.season(), **self.given(SeasonSettingsSerializer, partial=True))
        return self.one(self.season())

    def delete(self, request: Request, slug: str) -> Response:
        """Delete the season. Its tournaments are kept."""
        seasons.delete_season(self.actor, self.season())
        return Response(status=204)


class OneEvent(SeasonEndpoint):
    @extend_schema(request=None, responses={204: None})
    def put(self, request: Request, slug: str, event: str) -> Response:
        """Add a tournament of the token's festival to the season."""
        events.join(self.actor, self.season(), get_object_or_404(Tournament, slug=event))
        return Response(status=204)

    def delete(self, request: Request, slug: str, event: str) -> Response:
        """Take a tournament out of the season. The tournament itself is kept."""
        events.leave(self.actor, self.season(), get_object_or_404(Tournament, slug=event).pk)
        return Response(status=204)


class Regulars(SeasonEndpoint):
    serializer_class = RegularSerializer

    @extend_schema(responses=RegularSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List the players and teams that a new evening can start with."""
        self.actor.require(Role.ORGANISER, (season := self.season()).festival_id)
        return self.paged(regulars(season, self.actor.people_known_to(season.festival)))


class Evenings(SeasonEndpoint):
    serializer_class = TournamentSerializer

    @extend_schema(request=EveningSerializer, responses={201: TournamentSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Create the season's next tournament.

        It has the last evening's settings, and the regulars named in `present` are entered and checked in.
        """
        return self.one(events.start_evening(self.actor, self.season(), **self.given(EveningSerializer)), 201)


@takes_long
class PastGames(SeasonEndpoint):
    serializer_class = ImportedGamesSerializer

    @extend_schema(request=PastGamesSerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Add a club's past games, as one evening of free play for each date. Give all of a date's games."""
        self.actor.require(Role.ORGANISER, (season := self.season()).festival_id)
        given = self.given(PastGamesSerializer)
        rows = [GridRow(number, [*map(str, game.values())]) for number, game in enumerate(given["games"], 1)]
        with refusing_bad_file():
            evenings = read_game_log(Layout(Grid(rows), None, ["date", "name", "name2", "score", "score2"]))
        answers = HistoryAnswers(Doubts(for_all=[given.get("repeated", "")]))
        report = import_history(self.actor, season, evenings, answers)
        return self.one({**report.counts, "remarks": self.remarks})


@takes_long
class StartingRatings(SeasonEndpoint):
    serializer_class = ImportedRatingsSerializer

    @extend_schema(responses=StartingRatingsSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """Return the season's starting ratings, in the form that `PUT` takes."""
        self.actor.require(Role.ORGANISER, (season := self.season()).festival_id)
        listed = [
            {name: getattr(one.person, name) for name in ("name", "surname", "club", "licence", "birth_year")}
            | {"rating": one.rating}
            for one in list_in_force(season).values()
        ]
        return Response(StartingRatingsSerializer({"ratings": listed}).data)

    @extend_schema(request=StartingRatingsSerializer)
    def put(self, request: Request, slug: str) -> Response:
        """Replace the season's starting ratings.

        `remarks` names who is new or in doubt, and each rating that was changed or removed.
        """
        rows = [NewEntrant((NewPlayer(**one),)) for one in self.given(StartingRatingsSerializer)["ratings"]]
        plan = starting_ratings.import_list(self.actor, self.season(), rows)
        return self.one({**plan.counts, "remarks": self.remarks})

    def delete(self, request: Request, slug: str) -> Response:
        starting_ratings.clear_list(self.actor, self.season())
        return Response(status=204)


@takes_long
class SeasonTable(SeasonEndpoint):
    serializer_class = RowSerializer

    @extend_schema(
        parameters=[OpenApiParameter("table", location="path", enum=list(SEASON_TABLES))],
        responses=RowSerializer(many=True),
    )
    def get(self, request: Request, slug: str, table: str) -> Response:
        if table not in SEASON_TABLES:
            raise Http404
        return self.paged(rows_of(SEASON_TABLES[table](book_of(self.season()))))


@takes_long
class SeasonWorkbook(SeasonEndpoint):
    content_negotiation_class = AnyAccept

    @extend_schema(responses={(200, XLSX): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str) -> HttpResponse:
        return HttpResponse(season_workbook(book_of(self.season())), XLSX)


@takes_long
class History(SeasonEndpoint):
    serializer_class = HistorySerializer

    def get(self, request: Request, slug: str, person_id: int) -> Response:
        """Return one person's events, opponents, best games and words, and ratings in the season.

        `person_id` is the number in the `person` column of the season's tables.
        """
        if not (found := history_of(book_of(self.season()), person_id)):
            raise Http404
        return self.one(
            {
                "name": found.person.name,
                "events": [{"event": event.slug, **result._asdict()} for event, result in found.results],
                "opponents": [
                    one._asdict() | {"opponent": one.opponent.id, "name": one.opponent.name}
                    for one in found.rivalries
                ],
                "best_games": [
                    {
                        "event": one.event.slug,
                        "id": one.id,
                        "score": one.score,
                        "opponent_score": one.opponent_score,
                    }
                    for one in found.best_games
                ],
                "best_words": [word for word, _game in found.best_words],
                "ratings": [{"event": event.slug, **rating._asdict()} for event, rating in found.curve],
            }
        )
