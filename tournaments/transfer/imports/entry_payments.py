"""What a list's row does to the payments of someone who is entered or waits.

A row gives their total. It may correct what a list gave, and only add to what the desk took.
"""

from dataclasses import replace
from decimal import Decimal
from enum import Enum, auto

from tournaments.identity.payments import Ledger, Payment, account, was_paid_in_full


class Obstacle(Enum):
    THE_DESK = auto()
    EARLIER_PRICE = auto()


def after_a_row(held: Ledger, said: Payment | None, fee: Decimal | None) -> Ledger | Obstacle:
    """Give the payments once a row is applied, or why it is not. `said` is None if it says unpaid."""
    now, total = account(fee, held), said.amount if said else Decimal(0)
    is_the_desks = any(not one.is_from_a_list for one in now.received)
    if said and total is None:
        is_level = was_paid_in_full(held) if fee is None else bool(held) and now.paid >= fee
    else:
        is_level = total == now.paid and all(one.amount is not None for one in now.received)
    if is_level:
        return _with_details(held if total is None else now.payments, said) if said else held
    if any(one.is_cancelled and one.is_from_a_list for one in held):
        return Obstacle.THE_DESK
    if said and total is None:
        return Obstacle.EARLIER_PRICE if was_paid_in_full(held) else (*held, said)
    if not is_the_desks:
        return _replaced(held, said)
    if said and total is not None and total > now.paid:
        return (*held, replace(said, amount=total - now.paid))
    return Obstacle.THE_DESK


def after_a_refund(held: Ledger) -> Ledger:
    """Give the payments that are left when a row says refunded: those that the desk took."""
    if not any(one.is_from_a_list and one.holds_money for one in held):
        return held
    return tuple(one for one in account(None, held).payments if one.is_cancelled or not one.is_from_a_list)


def _replaced(held: Ledger, said: Payment | None) -> Ledger:
    """Put a row's payment in place of earlier lists'. An empty cell erases no means or date."""
    cancelled = tuple(one for one in held if one.is_cancelled)
    if not said:
        return cancelled
    last = next((one for one in reversed(held) if not one.is_cancelled), said)
    return (*cancelled, replace(said, means=said.means or last.means, date=said.date or last.date))


def _with_details(held: Ledger, said: Payment) -> Ledger:
    """Give the row's means and date to the last payment that came from a list."""
    for place, one in reversed(list(enumerate(held))):
        if one.is_from_a_list and one.holds_money:
            detailed = replace(one, means=said.means or one.means, date=said.date or one.date)
            return (*held[:place], detailed, *held[place + 1 :])
    return held
