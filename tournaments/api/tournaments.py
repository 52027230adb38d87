from typing import Any

from django.db.models import Q
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits
from tournaments.api.base import Endpoint
from tournaments.models import Tournament
from tournaments.ranking import TIE_BREAKS
from tournaments.services.setup import tournament_settings, tournaments


class SettingsSerializer(serializers.ModelSerializer[Tournament]):
    spread_caps = serializers.ListField(
        child=serializers.IntegerField(), required=False, max_length=limits.ROUNDS
    )
    tie_breaks = serializers.ListField(child=serializers.ChoiceField(list(TIE_BREAKS)), required=False)

    class Meta:
        model = Tournament
        fields: tuple[str, ...] = tournament_settings.SETTINGS


class NewTournamentSerializer(SettingsSerializer):
    slug = serializers.SlugField(required=False, max_length=60)
    festival_name = serializers.CharField(
        required=False, max_length=limits.NAME, help_text="A name for the festival that it joins."
    )

    class Meta(SettingsSerializer.Meta):
        fields = ("slug", "festival_name", *tournament_settings.SETTINGS)


class TournamentSerializer(SettingsSerializer):
    festival = serializers.CharField(source="festival.slug")

    class Meta(SettingsSerializer.Meta):
        fields = ("slug", "festival", "closed", "play_has_ended", *tournament_settings.SETTINGS)


class AnnouncementSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    created_at = serializers.DateTimeField()


class Tournaments(Endpoint):
    serializer_class = TournamentSerializer

    @extend_schema(operation_id="tournaments_list", responses=TournamentSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List the tournaments of the listed festivals, and those of the token's festival."""
        visible = Q(festival__listed=True) | Q(festival=self.token.festival_id if self.token else 0)
        return self.paged(list(Tournament.objects.filter(visible).select_related("festival")))

    @extend_schema(request=NewTournamentSerializer, responses={201: TournamentSerializer})
    def post(self, request: Request) -> Response:
        """Create a tournament in the token's festival."""
        festival = self.token.festival if self.token else None
        return self.one(
            tournaments.create_tournament(
                self.actor, festival=festival, **self.given(NewTournamentSerializer)
            ),
            201,
        )


class OneTournament(Endpoint):
    serializer_class = TournamentSerializer

    def get(self, request: Request, slug: str) -> Response:
        """Read a tournament and its settings."""
        return self.one(self.tournament())

    @extend_schema(request=SettingsSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Change the given settings of a tournament."""
        tournament_settings.change_settings(
            self.actor, self.tournament(), **self.given(SettingsSerializer, partial=True)
        )
        return self.one(self.tournament())


class Announcements(Endpoint):
    serializer_class = AnnouncementSerializer

    @extend_schema(responses=AnnouncementSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List the announcements for this tournament, with those for its whole festival."""
        return self.paged(self.state().announcements)
