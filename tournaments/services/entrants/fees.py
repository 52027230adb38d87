"""Who has paid. The product takes no payment, and the log holds no amount."""

from collections.abc import Collection
from decimal import Decimal

from tournaments.models import Entrant, Role, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.selectors.entrants.entries import NOTHING, entry_accounts
from tournaments.selectors.state import State
from tournaments.services.validation import require_valid_fields
from tournaments.services.writing import Actor, changing
from tournaments.text import fold_name

PAYMENT = ["paid", "has_paid_the_fee", "is_payment_from_a_list"]


def set_paid(actor: Actor, tournament: Tournament, numbers: Collection[int], has_paid: bool = True) -> None:
    """Record that these entrants have paid their whole fee or, when `has_paid` is false, nothing.

    The amount stays as it is if the fee changes later. If there is no fee yet, no amount is stored, and the
    fee counts as received once it is set.
    """
    with changing(actor, tournament, Role.SCOREKEEPER, even_closed=True, stays_in_it=True) as change:
        accounts, changed = entry_accounts(State(tournament)), []
        for entrant in tournament.entrants.filter(number__in=numbers):
            account = accounts[entrant.number]
            paid = (max(account.fee, account.paid) or None) if has_paid else None
            if (entrant.paid, entrant.has_paid) != (paid, has_paid):
                entrant.paid, entrant.is_payment_from_a_list = paid, False
                entrant.has_paid_the_fee = has_paid and (account.fee > 0 or not paid)
                changed.append(entrant)
                change.log(LogEvent.ENTRANT_PAID if has_paid else LogEvent.ENTRANT_UNPAID, entrant=entrant.pk)
        Entrant.objects.bulk_update(changed, PAYMENT, batch_size=500)


def set_listed_payment(
    actor: Actor, tournament: Tournament, number: int, has_paid: bool, paid: Decimal | None
) -> None:
    """Record what an imported list says that an entrant has paid.

    If the desk had already taken money from them, the payment is not marked as coming from a list.
    """
    with changing(actor, tournament, stays_in_it=True) as change:
        entrant = tournament.entrants.get(number=number)
        entrant.is_payment_from_a_list |= not entrant.has_paid
        entrant.paid, entrant.has_paid_the_fee = paid, has_paid and paid is None
        require_valid_fields(entrant)
        entrant.save(update_fields=PAYMENT)
        change.log(LogEvent.ENTRANT_PAID if entrant.has_paid else LogEvent.ENTRANT_UNPAID, entrant=entrant.pk)


def amount_received(entrant: Entrant) -> Decimal:
    if entrant.paid is not None or not entrant.has_paid_the_fee:
        return entrant.paid or NOTHING
    return entry_accounts(State(entrant.tournament))[entrant.number].paid


def mark_whole_sums(tournament: Tournament) -> None:
    """Mark the recorded sums that cover their fee, so that they are not taken for deposits if it rises."""
    if not (unmarked := list(tournament.entrants.filter(has_paid_the_fee=False, paid__gt=0))):
        return
    accounts = entry_accounts(State(tournament))
    whole = [one.pk for one in unmarked if accounts[one.number].paid >= accounts[one.number].fee > 0]
    tournament.entrants.filter(pk__in=whole).update(has_paid_the_fee=True)


def keep_what_was_paid(tournament: Tournament, category: str | None = None) -> None:
    """Store the amount paid by entrants who are only marked as having paid. Call it before a fee changes.

    The fee is that of `category`, or the tournament's when no category is given.
    """
    said = list(tournament.entrants.filter(has_paid_the_fee=True, paid=None, fee=None))
    if not said:
        return
    accounts = entry_accounts(State(tournament))
    priced = {fold_name(one.name) for one in tournament.categories.exclude(fee=None)}
    for entrant in said:
        own = fold_name((account := accounts[entrant.number]).entrant.category)
        is_concerned = own not in priced if category is None else own == fold_name(category)
        # A free category's players have paid nothing. With no price yet, the sum is still unknown.
        if is_concerned and (account.paid or category is not None):
            entrant.paid = account.paid
    Entrant.objects.bulk_update(said, PAYMENT, batch_size=500)
