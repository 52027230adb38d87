"""Recording what entrants and applicants pay. The product moves no money, and the log holds no amount."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.errors import Conflict, Refusal, RefusalCode
from tournaments.identity import payments
from tournaments.identity.payments import Account, Ledger, Payment
from tournaments.models import Application, Entrant, Role, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.selectors.entrants import entries
from tournaments.selectors.entrants.prices import Prices
from tournaments.selectors.entrants.roster import roster
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.writing import Actor, Change, changing
from tournaments.wording import money

PAID_THE_NEW_PRICE = "answer_paid_the_new_price"


@dataclass(frozen=True)
class _Payer:
    """An entrant or an open application, with its payments and the fee that applies to it now."""

    row: Entrant | Application
    ledger: Ledger
    fee: Decimal | None

    @property
    def account(self) -> Account:
        return payments.account(self.fee, self.ledger)


def set_paid(
    actor: Actor,
    tournament: Tournament,
    numbers: Collection[int],
    has_paid: bool = True,
    *,
    means: str = "",
    shown: Decimal | None = None,
) -> None:
    """Record that these entrants have paid the rest of their fee today, or cancel all their payments.

    `shown` is what the desk was told that they owe. If they now owe another sum, nothing is recorded.
    """
    with _at_the_desk(actor, tournament) as change:
        payers = _payers(tournament, tournament.entrants.filter(number__in=numbers))
        if shown and (now := sum((one.account.owed for one in payers), payments.NOTHING)) != shown:
            message = _("The sum has changed: %(amount)s is now owed. Nothing was saved.")
            raise Conflict(message % {"amount": money.amount(now, tournament.festival.currency)})
        changed = []
        for payer in payers:
            owed, is_paid = payer.account.owed, payments.holds_money(payer.ledger)
            if not has_paid and is_paid:
                changed.append((payer, _cancelled(change, payer, range(len(payer.ledger)))))
            elif has_paid and (owed or (payer.fee is None and not is_paid)):
                rest = Payment(owed or None, means, timezone.localdate(), payer.fee)
                changed.append((payer, (*payer.ledger, rest)))
        _record(change, changed, LogEvent.ENTRANT_PAID if has_paid else LogEvent.ENTRANT_UNPAID)


def add_payment(
    actor: Actor,
    tournament: Tournament,
    number: int,
    amount: Decimal,
    means: str = "",
    day: date | None = None,
) -> None:
    """Record a sum that an entrant paid, today unless `day` is given. It may be a deposit."""
    with _at_the_desk(actor, tournament) as change:
        payer = _entrant(tournament, number)
        if amount <= 0:
            raise Refusal(RefusalCode.INVALID, _("Give the sum that was paid."), field="amount")
        if day and day > timezone.localdate():
            raise Refusal(RefusalCode.INVALID, _("This date is in the future."), field="date")
        payment = Payment(amount, means, day or timezone.localdate(), payer.fee)
        _record(change, [(payer, (*payer.ledger, payment))], LogEvent.ENTRANT_PAID)


def cancel_payment(actor: Actor, tournament: Tournament, number: int, position: int) -> None:
    """Take back an entrant's payment, as a mistake or a refund. `position` counts its ledger from 1."""
    with _at_the_desk(actor, tournament) as change:
        payer = _entrant(tournament, number)
        if not _payment_at(payer, position).is_cancelled:
            _record(change, [(payer, _cancelled(change, payer, [position - 1]))], LogEvent.ENTRANT_UNPAID)


def set_means(actor: Actor, tournament: Tournament, number: int, position: int, means: str) -> None:
    """Say how one of an entrant's payments was made. It is then the desk's, and no list corrects it."""
    with _at_the_desk(actor, tournament) as change:
        ledger = list((payer := _entrant(tournament, number)).ledger)
        if (payment := _payment_at(payer, position)).means != means and not payment.is_cancelled:
            ledger[position - 1] = replace(payment, means=means, is_from_a_list=False)
            _record(change, [(payer, tuple(ledger))], LogEvent.ENTRANT_PAID)


def set_listed_payments(change: Change, number: int, ledger: Ledger) -> None:
    """Give an entrant the payments that the import of a list has worked out."""
    assert change.tournament
    payer = _entrant(change.tournament, number)
    event = LogEvent.ENTRANT_PAID if payments.holds_money(ledger) else LogEvent.ENTRANT_UNPAID
    _record(change, [(payer, payments.priced(ledger, payer.fee))], event)


def pool_payments(kept: Entrant, double: Entrant) -> None:
    """Give `kept`, unsaved, the payments of both. No row of a list has their total, so none may lower it."""
    ledgers = [payments.account(None, entrant.ledger).payments for entrant in (kept, double)]
    # A "paid" that has no sum yet goes first, or the other's sums would be taken for its deposits.
    ledgers.sort(key=lambda ledger: all(one.amount is not None for one in ledger))
    both = (one for ledger in ledgers for one in ledger)
    ledger = [replace(one, is_from_a_list=one.is_from_a_list and one.is_cancelled) for one in both]
    require_valid_payments(ledger)
    kept.payments = payments.to_json(ledger)


def note_fees(tournament: Tournament, **of_some: object) -> None:
    """Note their fee on the payments that had none. Call it after anything that can give an entry a price.

    `of_some` filters the entrants, as in `number=3`, and leaves out the applicants.
    """
    rows = _with_payments(tournament, **of_some)
    if unpriced := [row for row in rows if any(one.fee is None for one in _ledger(row))]:
        _store([(one, payments.priced(one.ledger, one.fee)) for one in _payers(tournament, unpriced)])


@contextmanager
def editing_prices(change: Change, tournament: Tournament, *, only_adds: bool) -> Iterator[None]:
    """Frame an edit of the price list.

    If it `only_adds` to the list, those who have paid are treated as if the addition had come first, so the
    order does not matter. A changed price may be a correction or a rise, so the desk is asked.
    """
    before = _payers(tournament, rows := _with_payments(tournament))
    yield
    for row in rows:
        # A category's new name is written into the applications.
        if isinstance(row, Application):
            row.refresh_from_db(fields=["details"])
    pairs = list(zip(before, _payers(tournament, rows), strict=True))
    if not only_adds:
        pairs = [(was, now) for was, now in pairs if now.fee is not None]
    repriced = [(now, payments.repriced(now.ledger, was.fee, now.fee)) for was, now in pairs]
    if only_adds or _was_a_wrong_price(change, tournament, repriced):
        _store(repriced)
    note_fees(tournament)


def _was_a_wrong_price(
    change: Change, tournament: Tournament, repriced: Sequence[tuple[_Payer, Ledger]]
) -> bool:
    """Ask the desk whether each "paid" with no sum follows the new price. With nobody to ask, none does."""
    sums = [(payer.account.paid, payments.account(payer.fee, ledger).paid) for payer, ledger in repriced]
    if not (moved := [(old, new) for old, new in sums if old != new]):
        return False
    if change.was_answered(PAID_THE_NEW_PRICE):
        return True
    old, new = (
        money.amount(sum(column, payments.NOTHING), tournament.festival.currency)
        for column in zip(*moved, strict=True)
    )
    sentence = _(
        "Entries marked as paid with no sum: %(count)s. They will still count at the former price, "
        "%(amount)s in all."
    )
    button = _("Go on, but they paid the new price: %(amount)s in all") % {"amount": new}
    values = {"count": len(moved), "amount": old}
    change.foretell(
        Consequence(("paid", "former-price", moved), sentence % values, (PAID_THE_NEW_PRICE, button))
    )
    return False


def require_valid_payments(ledger: Sequence[Payment]) -> None:
    if len(ledger) > limits.PAYMENTS:
        message = _("An entrant has at most %(limit)s payments.") % {"limit": limits.PAYMENTS}
        raise Refusal(RefusalCode.LIMIT, message)
    if payments.account(None, ledger).paid > limits.FEE:
        message = _("An entrant’s payments may come to %(limit)s at most.") % {"limit": limits.FEE}
        raise Refusal(RefusalCode.LIMIT, message, field="amount")


def _at_the_desk(actor: Actor, tournament: Tournament) -> AbstractContextManager[Change]:
    return changing(actor, tournament, Role.SCOREKEEPER, even_closed=True, stays_in_it=True)


def _payment_at(payer: _Payer, position: int) -> Payment:
    if not 1 <= position <= len(payer.ledger):
        raise Refusal(RefusalCode.NOT_FOUND, _("This payment is no longer recorded."))
    return payer.ledger[position - 1]


def _cancelled(change: Change, payer: _Payer, places: Collection[int]) -> Ledger:
    """Cancel some payments, which the desk is shown first, since nothing brings them back.

    The sums are spelt out first, or a bare "paid" would make up for them.
    """
    assert change.tournament
    ledger = list(enumerate(payer.account.payments))
    name = next(one for one in roster(change.tournament).values() if one.id == payer.row.pk)
    for place, one in ledger:
        if place in places and one.holds_money:
            sentence = _("%(name)s: the payment of %(payment)s will be cancelled, and will leave the totals.")
            values = {"name": name, "payment": money.described(one, change.tournament.festival.currency)}
            change.foretell(Consequence(("paid", payer.row.pk, place, one.amount), sentence % values))
    return tuple(replace(one, is_cancelled=True) if place in places else one for place, one in ledger)


def _with_payments(tournament: Tournament, **of_some: object) -> list[Entrant | Application]:
    applications = [] if of_some else entries.open_applications(tournament)
    entrants = tournament.entrants.filter(**of_some).exclude(payments=[])
    return [*entrants, *(one for one in applications if one.details["payments"])]


def _ledger(row: Entrant | Application) -> Ledger:
    return row.ledger if isinstance(row, Entrant) else entries.applicant(row).ledger


def _entrant(tournament: Tournament, number: int) -> _Payer:
    if not (found := _payers(tournament, tournament.entrants.filter(number=number))):
        raise Refusal(RefusalCode.NOT_FOUND, _("There is no entrant number %(number)s.") % {"number": number})
    return found[0]


def _payers(tournament: Tournament, rows: Collection[Entrant | Application]) -> list[_Payer]:
    if not rows:
        return []
    # Read again, since the caller's copy may be older than the lock.
    prices = Prices(Tournament.objects.only("fee").get(pk=tournament.pk))
    categories = {one.id: one.category for one in roster(tournament).values()} if prices.by_category else {}

    def fee(row: Entrant | Application) -> Decimal | None:
        if isinstance(row, Application):
            return prices.fee_of(entries.applicant(row))
        return prices.fee(row.fee, categories.get(row.pk, ""))

    return [_Payer(row, _ledger(row), fee(row)) for row in rows]


def _record(change: Change, changed: Sequence[tuple[_Payer, Ledger]], event: LogEvent) -> None:
    for payer, ledger in changed:
        require_valid_payments(ledger)
        change.log(event, entrant=payer.row.pk)
    _store(changed)


def _store(ledgers: Sequence[tuple[_Payer, Ledger]]) -> None:
    entrants, applications = [], []
    for payer, ledger in ledgers:
        if ledger == payer.ledger:
            continue
        if isinstance(row := payer.row, Entrant):
            row.payments = payments.to_json(ledger)
            entrants.append(row)
        else:
            row.details["payments"] = payments.to_json(ledger)
            applications.append(row)
    Entrant.objects.bulk_update(entrants, ["payments"], batch_size=200)
    Application.objects.bulk_update(applications, ["details"], batch_size=200)
