"""Sums of money in a workbook: numbers, shown in the festival's currency."""

from decimal import Decimal

from tournaments.wording import money


def money_format(currency: str) -> str:
    """Give Excel's number format for a sum, with the currency where the site's pages write it."""
    before, _figure, after = money.amount(Decimal(1), currency).partition("1")
    return "#,##0.00".join(text and f'"{text}"' for text in (before, after))
