"""What an entry has paid, as recorded facts, and the one function that makes an account of them."""

import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum
from typing import Any

NOTHING = Decimal(0)


class Means(StrEnum):
    CASH = "cash"
    CHEQUE = "cheque"
    CARD = "card"
    TRANSFER = "transfer"
    ONLINE = "online"
    OTHER = "other"


@dataclass(frozen=True)
class Payment:
    """Money that was received. A means or a date that nobody gave is empty."""

    # None for a bare "paid", which is worth what was left of `fee`.
    amount: Decimal | None = None
    means: str = ""
    date: datetime.date | None = None
    # The entry's fee when it was paid. None until a price applies.
    fee: Decimal | None = None
    is_from_a_list: bool = False
    # The desk took it back, as a mistake or a refund. It is kept so that a list does not bring it back.
    is_cancelled: bool = False

    @property
    def holds_money(self) -> bool:
        return not self.is_cancelled and (self.fee if self.amount is None else self.amount) != 0


Ledger = tuple[Payment, ...]


@dataclass(frozen=True)
class Account:
    fee: Decimal
    due: Decimal
    paid: Decimal
    # The ledger in its order, with the sum of each bare "paid" where it is known.
    payments: Ledger

    @property
    def balance(self) -> Decimal:
        """What is left to pay. It is negative for someone who paid too much."""
        return self.due - self.paid

    @property
    def owed(self) -> Decimal:
        return max(self.balance, NOTHING)

    @property
    def excess(self) -> Decimal:
        return max(-self.balance, NOTHING)

    @property
    def received(self) -> list[Payment]:
        return [one for one in self.payments if one.holds_money]


def account(fee: Decimal | None, ledger: Iterable[Payment], *, has_a_place: bool = True) -> Account:
    """Work out what an entry is due to pay, and has paid. `fee` is None if no price applies.

    Someone with no place, because they withdrew or are not entered yet, owes no more than they have paid.
    """
    payments, paid, deposits, price = [], NOTHING, NOTHING, fee or NOTHING
    for one in priced(ledger, fee):
        rest = None if one.fee is None else max(one.fee - deposits, NOTHING)
        payments.append(payment := replace(one, amount=rest) if one.amount is None else one)
        if not payment.is_cancelled:
            paid += payment.amount or NOTHING
            # A second bare "paid" comes from a merged double, and is a fee of its own.
            deposits = NOTHING if one.amount is None else deposits + one.amount
    return Account(price, price if has_a_place else min(price, paid), paid, tuple(payments))


def holds_money(ledger: Iterable[Payment]) -> bool:
    return any(one.holds_money for one in ledger)


def was_paid_in_full(ledger: Sequence[Payment]) -> bool:
    """Tell whether the payments ever covered the fee of their time, which may have risen since."""
    return any(_covers(ledger))


def priced(ledger: Iterable[Payment], fee: Decimal | None) -> Ledger:
    """Note `fee` on the payments that were made before any price applied."""
    return tuple(replace(one, fee=fee) if one.fee is None else one for one in ledger)


def repriced(ledger: Sequence[Payment], old: Decimal | None, new: Decimal | None) -> Ledger:
    """Give the ledger that an entry would have, had the price list been complete when it paid.

    Its fee is now `new`, and was `old` only for want of a price of its own. A sum that covered `old` stays
    a payment in full.
    """
    return tuple(
        replace(one, fee=new) if one.fee == old and (one.amount is None or not covers) else one
        for one, covers in zip(ledger, _covers(ledger), strict=True)
    )


def _covers(ledger: Sequence[Payment]) -> Iterator[bool]:
    """Tell for each payment whether it completed its fee."""
    paid = NOTHING
    for one in account(None, ledger).payments:
        if not one.is_cancelled:
            paid += one.amount or NOTHING
        yield not one.is_cancelled and (one.amount is None if one.fee is None else paid >= one.fee)


def to_json(ledger: Iterable[Payment]) -> list[dict[str, Any]]:
    return [
        {
            "amount": None if one.amount is None else f"{one.amount:.2f}",
            "means": str(one.means),
            "date": one.date and one.date.isoformat(),
            "fee": None if one.fee is None else f"{one.fee:.2f}",
            "is_from_a_list": one.is_from_a_list,
            "is_cancelled": one.is_cancelled,
        }
        for one in ledger
    ]


def from_json(rows: Iterable[Mapping[str, Any]]) -> Ledger:
    return tuple(
        Payment(
            amount=row["amount"] and Decimal(row["amount"]),
            means=row["means"],
            date=row["date"] and datetime.date.fromisoformat(row["date"]),
            fee=row["fee"] and Decimal(row["fee"]),
            is_from_a_list=row["is_from_a_list"],
            is_cancelled=row["is_cancelled"],
        )
        for row in rows
    )
