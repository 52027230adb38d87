"""The entry desk, for organisers: its settings, the private list, applications and categories."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments.api.base import Endpoint
from tournaments.api.entrants.roster import EntrantSerializer
from tournaments.models import Category, Tournament
from tournaments.models.festival import Currency
from tournaments.selectors.entrants import entries
from tournaments.services.entrants import applications
from tournaments.services.setup import categories, entry_settings


class EntrySettingsSerializer(serializers.ModelSerializer[Tournament]):
    currency = serializers.ChoiceField(
        Currency.values, source="festival.currency", required=False, help_text="That of the whole festival."
    )

    class Meta:
        model = Tournament
        fields = (*entry_settings.ENTRY_SETTINGS, "currency")


class PrivatePlayerSerializer(serializers.Serializer[Any]):
    person = serializers.IntegerField(source="person_id", allow_null=True)
    name = serializers.CharField()
    club = serializers.CharField()
    licence = serializers.CharField()
    birth_year = serializers.IntegerField(allow_null=True)
    email = serializers.CharField()
    phone = serializers.CharField()


class EntryAccountSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    players = PrivatePlayerSerializer(many=True)
    checked_in = serializers.BooleanField()
    due = serializers.DecimalField(9, 2)
    paid = serializers.DecimalField(9, 2)
    note = serializers.CharField()


class ApplicationSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    status = serializers.CharField(help_text="pending or waiting")
    players = PrivatePlayerSerializer(many=True)


class EntryCategorySerializer(serializers.ModelSerializer[Category]):
    class Meta:
        model = Category
        fields = ("id", "name", "born_from", "born_until", "fee")


class CategoryRemovalSerializer(serializers.Serializer[Any]):
    into = serializers.IntegerField(required=False, min_value=1, max_value=2**31 - 1)


class EntrySettings(Endpoint):
    serializer_class = EntrySettingsSerializer

    def get(self, request: Request, slug: str) -> Response:
        """Read the tournament's settings for entries, such as its fee and capacity. It is for organisers."""
        return self.one(self.organised())

    def patch(self, request: Request, slug: str) -> Response:
        """Change the given settings for entries."""
        given = self.given(EntrySettingsSerializer, partial=True)
        entry_settings.change_entry_settings(
            self.actor, self.tournament(), **given.pop("festival", {}), **given
        )
        return self.one(self.tournament())


class PrivateList(Endpoint):
    serializer_class = EntryAccountSerializer

    @extend_schema(responses=EntryAccountSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List the entrants with their private details, payments and notes. It is for organisers."""
        players = {one.number: one.players for one in entries.as_new_entrants(self.organised())}
        return self.paged(
            [
                {"number": number, "players": players.get(number, ()), "checked_in": one.entrant.checked_in}
                | {"due": one.due, "paid": one.paid, "note": one.note}
                for number, one in entries.entry_accounts(self.state()).items()
            ]
        )


class Applications(Endpoint):
    serializer_class = ApplicationSerializer

    @extend_schema(responses=ApplicationSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List the sign-ups to answer and the waiting list, in the order in which they came."""
        found = entries.open_applications(self.organised())
        return self.paged(
            [{"id": one.pk, "status": one.status, "players": entries.applicant(one).players} for one in found]
        )


class OneApplication(Endpoint):
    serializer_class = EntrantSerializer

    @extend_schema(request=None, responses={201: EntrantSerializer}, operation_id="applications_accept")
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Accept this sign-up, or this place on the waiting list, and enter its players."""
        (entrant,) = applications.accept(self.actor, self.tournament(), [id])
        return self.one(self.state().entrants[entrant.number], 201)

    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Decline this sign-up, or take it off the waiting list."""
        applications.decline(self.actor, self.tournament(), id)
        return Response(status=204)


class Categories(Endpoint):
    serializer_class = EntryCategorySerializer

    @extend_schema(responses=EntryCategorySerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List the tournament's categories. It is for organisers."""
        return self.paged(list(self.organised().categories.all()))

    @extend_schema(responses={201: EntryCategorySerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Add a category."""
        return self.one(
            categories.save_category(
                self.actor, self.organised(), None, **self.given(EntryCategorySerializer)
            ),
            201,
        )


class OneCategory(Endpoint):
    serializer_class = EntryCategorySerializer

    def patch(self, request: Request, slug: str, id: int) -> Response:
        """Change the given fields of a category."""
        given = self.given(EntryCategorySerializer, partial=True)
        return self.one(categories.save_category(self.actor, self.tournament(), id, **given))

    @extend_schema(parameters=[CategoryRemovalSerializer])
    def delete(self, request: Request, slug: str, id: int) -> Response:
        """Remove a category or, with `into`, merge it into another."""
        into = self.given(CategoryRemovalSerializer).get("into")
        categories.merge_categories(self.actor, self.tournament(), id, into)
        return Response(status=204)
