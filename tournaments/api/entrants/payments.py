"""An entrant's payments, and the festival's door."""

from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from tournaments import limits
from tournaments.api.base import Endpoint
from tournaments.identity.payments import Account, Means
from tournaments.selectors.entrants import door, entries
from tournaments.selectors.entrants.festival_entries import Attendee, entries_of, visitors
from tournaments.selectors.setup.festivals import states_now
from tournaments.services.entrants import arrivals, fees

MEANS = [one.value for one in Means]


def _sum(**options: Any) -> serializers.DecimalField:
    return serializers.DecimalField(7, 2, min_value=0, max_value=limits.FEE, **options)


class PaymentSerializer(serializers.Serializer[Any]):
    position = serializers.IntegerField()
    amount = serializers.DecimalField(
        9, 2, allow_null=True, help_text="Null for “paid”, until there is a fee."
    )
    means = serializers.CharField(help_text="Empty if nobody gave it.")
    date = serializers.DateField(allow_null=True)
    is_from_a_list = serializers.BooleanField()
    is_cancelled = serializers.BooleanField()


class AccountSerializer(serializers.Serializer[Any]):
    due = serializers.DecimalField(9, 2)
    paid = serializers.DecimalField(9, 2)
    balance = serializers.DecimalField(9, 2, help_text="Negative for someone who paid too much.")
    payments = serializers.SerializerMethodField()

    @extend_schema_field(PaymentSerializer(many=True))
    def get_payments(self, account: Account) -> Any:
        rows = [vars(one) | {"position": place} for place, one in enumerate(account.payments, 1)]
        return PaymentSerializer(rows, many=True).data


class NewPaymentSerializer(serializers.Serializer[Any]):
    amount = _sum()
    means = serializers.ChoiceField(MEANS, required=False)
    date = serializers.DateField(required=False, help_text="Today by default.")


class PaymentMeansSerializer(serializers.Serializer[Any]):
    means = serializers.ChoiceField(MEANS)


class DoorEntrySerializer(serializers.Serializer[Any]):
    tournament = serializers.CharField(source="tournament.slug")
    number = serializers.IntegerField(allow_null=True)
    name = serializers.CharField()
    status = serializers.CharField(source="standing", help_text="entered, withdrawn, pending or waiting")
    checked_in = serializers.BooleanField(source="is_here")
    account = AccountSerializer()


class VisitorSerializer(serializers.Serializer[Any]):
    person = serializers.IntegerField(source="player.person_id", allow_null=True)
    name = serializers.CharField()
    club = serializers.CharField()
    owed = serializers.DecimalField(9, 2, help_text="With the whole fee of each team, as for each partner.")
    entries = DoorEntrySerializer(many=True)


class DoorSearchSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(required=False, allow_blank=True, max_length=limits.NAME)


class ArrivalSerializer(serializers.Serializer[Any]):
    checked_in = serializers.BooleanField(required=False)
    means = serializers.ChoiceField(MEANS, required=False, help_text="Takes a payment.")
    amount = _sum(required=False, help_text="All that is owed by default.")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "amount" in attrs and "means" not in attrs:
            raise serializers.ValidationError({"means": [_("This value is missing.")]})
        return attrs


class _OfAnEntrant(Endpoint):
    serializer_class = AccountSerializer

    def account(self, number: int, status: int = 200) -> Response:
        if not (account := entries.entry_accounts(self.state()).get(number)):
            raise Http404
        return self.one(account, status)


class Payments(_OfAnEntrant):
    def get(self, request: Request, slug: str, number: int) -> Response:
        """Read what an entrant is due to pay, and their payments. It is for the staff."""
        self.staffed()
        return self.account(number)

    @extend_schema(request=NewPaymentSerializer, responses={201: AccountSerializer})
    def post(self, request: Request, slug: str, number: int) -> Response:
        """Record a payment, which may be a deposit."""
        tournament, given = self.staffed(), self.given(NewPaymentSerializer)
        fees.add_payment(
            self.actor, tournament, number, given["amount"], given.get("means", ""), given.get("date")
        )
        return self.account(number, 201)


class OnePayment(_OfAnEntrant):
    @extend_schema(request=PaymentMeansSerializer)
    def patch(self, request: Request, slug: str, number: int, position: int) -> Response:
        """Correct the means of a payment."""
        tournament = self.staffed()
        fees.set_means(self.actor, tournament, number, position, self.given(PaymentMeansSerializer)["means"])
        return self.account(number)

    def delete(self, request: Request, slug: str, number: int, position: int) -> Response:
        """Cancel a payment that was a mistake, or was refunded. It stays listed, and no longer counts."""
        fees.cancel_payment(self.actor, self.staffed(), number, position)
        return Response(status=204)


class _AtTheDoor(Endpoint):
    serializer_class = VisitorSerializer

    def visitors(self) -> list[Attendee]:
        return visitors(entries_of(states_now(self.staffed_festival())))


class Door(_AtTheDoor):
    @extend_schema(parameters=[DoorSearchSerializer], responses=VisitorSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """List everyone in the festival's events of now, or those whom `q` finds. It is for the staff."""
        found, search = self.visitors(), self.given(DoorSearchSerializer).get("q")
        return self.paged(door.best_fits(found, search) if search else found)


class Arrival(_AtTheDoor):
    @extend_schema(request=ArrivalSerializer, operation_id="festivals_door_welcome")
    def post(self, request: Request, slug: str, person_id: int) -> Response:
        """Check a person in or out of all their events of today, and take what they owe."""
        key = arrivals.welcome(
            self.actor, self.staffed_festival(), person_id, **self.given(ArrivalSerializer)
        ).key
        if not (visitor := next((one for one in self.visitors() if one.key == key), None)):
            raise Http404
        return self.one(visitor)
