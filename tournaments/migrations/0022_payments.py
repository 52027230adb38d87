"""Turn the one sum that each entry had into a list of payments, and give each festival a currency."""

from collections import defaultdict
from decimal import Decimal
from typing import Any

from django.db import migrations, models


def make_payments(apps: Any, schema_editor: Any) -> None:
    def rows(name: str) -> Any:
        return apps.get_model("tournaments", name).objects.using(schema_editor.connection.alias)

    usual, categories = dict(rows("Tournament").values_list("pk", "fee")), defaultdict(list)
    for category in rows("Category"):
        categories[category.tournament_id].append(category)

    def fee(tournament: int, own: Any, names: set[str]) -> Any:
        shared = {name.casefold() for name in names}
        prices = [one.fee for one in categories[tournament] if {one.name.casefold()} == shared]
        return next((one for one in (own, *prices, usual[tournament]) if one is not None), None)

    def category_of(tournament: int, player: dict[str, Any]) -> str:
        spans = [
            (one.born_from or 0, one.born_until or 9999, one.name)
            for one in categories[tournament]
            if player.get("birth_year") and (one.born_from or one.born_until)
        ]
        fitting = [
            (last - first, name) for first, last, name in spans if first <= player["birth_year"] <= last
        ]
        return player.get("category") or min(fitting, default=(0, ""))[1]

    said = models.Q(paid__gt=0) | models.Q(paid=None, has_paid_the_fee=True)
    for entrant in list(rows("Entrant").filter(said)):
        starters = rows("Member").filter(entrant=entrant.pk, first_round=1)
        price = fee(entrant.tournament_id, entrant.fee, set(starters.values_list("category", flat=True)))
        payments = [_payment(entrant.paid, price, entrant.is_payment_from_a_list)]
        rows("Entrant").filter(pk=entrant.pk).update(payments=payments)
    for application in [one for one in rows("Application") if one.details]:
        details, tournament = application.details, application.tournament_id
        paid, has_paid = details.pop("paid", None), details.pop("has_paid", None)
        details.pop("paid_an_earlier_fee", None)
        names = {category_of(tournament, one) for one in details["players"]} - {""}
        payment = _payment(paid, fee(tournament, details.get("fee"), names), True)
        details["payments"] = [payment] if (has_paid if paid is None else Decimal(paid)) else []
        rows("Application").filter(pk=application.pk).update(details=details)


def _payment(amount: Any, fee: Any, is_from_a_list: bool) -> dict[str, Any]:
    amount, fee = (None if one is None else f"{Decimal(one):.2f}" for one in (amount, fee))
    return {
        "amount": amount,
        "means": "",
        "date": None,
        "fee": fee,
        "is_from_a_list": is_from_a_list,
        "is_cancelled": False,
    }


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0021_festival_hall"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="payments",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="festival",
            name="currency",
            field=models.CharField(
                choices=[
                    ("EUR", "Euro"),
                    ("CHF", "Swiss franc"),
                    ("CAD", "Canadian dollar"),
                    ("USD", "US dollar"),
                    ("GBP", "Pound sterling"),
                    ("XOF", "CFA franc (West Africa)"),
                    ("XAF", "CFA franc (Central Africa)"),
                    ("MAD", "Moroccan dirham"),
                    ("TND", "Tunisian dinar"),
                    ("DZD", "Algerian dinar"),
                ],
                default="EUR",
                max_length=3,
                verbose_name="Currency",
            ),
        ),
        migrations.RunPython(make_payments),
    ]
