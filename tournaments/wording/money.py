"""Sums of money and means of payment, as the reader's language writes them."""

from decimal import Decimal

from django.utils.formats import number_format
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext, pgettext_lazy

from tournaments.identity.payments import Means, Payment
from tournaments.wording.days import day_name

SYMBOLS = {"EUR": "€", "GBP": "£", "USD": "$", "CAD": "$", "XOF": "F\xa0CFA", "XAF": "FCFA"}
MEANS = {
    Means.CASH: _("Cash"),
    Means.CHEQUE: _("Cheque"),
    Means.CARD: pgettext_lazy("means of payment", "Card"),
    Means.TRANSFER: _("Bank transfer"),
    Means.ONLINE: pgettext_lazy("means of payment", "Online"),
    Means.OTHER: pgettext_lazy("means of payment", "Other"),
}
# The others are too rare at a door to have a button there.
AT_THE_DOOR = (Means.CASH, Means.CHEQUE, Means.CARD, Means.TRANSFER)


def figure(value: Decimal) -> str:
    """Write a sum as it is typed in a form: with no currency, and with cents only if it has any."""
    return number_format(value, 0 if value == int(value) else 2)


def amount(value: Decimal, currency: str) -> str:
    """Write a sum with its currency: "€12.50" in English, and "12,50 €" in French."""
    symbol = SYMBOLS.get(currency, currency)
    parts = {"figure": figure(value), "symbol": f"{symbol}\xa0" if len(symbol) > 1 else symbol}
    return (pgettext("a sum of money", "%(symbol)s%(figure)s") % parts).strip()


def means_name(means: str) -> str:
    return str(MEANS[Means(means)]) if means else ""


def means_and_date(payment: Payment) -> str:
    day = day_name(payment.date)
    return ", ".join(filter(None, (means_name(payment.means), day)))


def described(payment: Payment, currency: str) -> str:
    """Word a payment: "€5 (Cheque, 4 March 2026)"."""
    worth = str(_("the whole fee")) if payment.amount is None else amount(payment.amount, currency)
    return f"{worth} ({how})" if (how := means_and_date(payment)) else worth
