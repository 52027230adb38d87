"""Someone arrives at the festival's door: one write takes what they owe and checks them in everywhere."""

from decimal import Decimal

from django.utils.translation import gettext as _

from tournaments.errors import Conflict, Refusal, RefusalCode
from tournaments.models import Festival, Role
from tournaments.selectors.entrants.festival_entries import Attendee, entries_of, visitors
from tournaments.selectors.setup.festivals import events_now
from tournaments.selectors.state import State
from tournaments.services.entrants import attendance, fees
from tournaments.services.writing import Actor, changing_festival
from tournaments.wording import money


def welcome(
    actor: Actor,
    festival: Festival,
    person_id: int,
    *,
    checked_in: bool | None = None,
    means: str = "",
    amount: Decimal | None = None,
    shown: Decimal | None = None,
) -> Attendee:
    """Check a person in or out of today's events, and take their payment if a `means` is given.

    They pay all that they owe, or else `amount`. `shown` is what the desk was told that they owe. Return
    them as they were before.
    """
    with changing_festival(actor, festival.pk, Role.SCOREKEEPER):
        visitor = _find(festival, person_id)
        if means:
            _take(actor, festival, visitor, means, amount, shown)
        for entry in visitor.of_today if checked_in is not None else ():
            attendance.check_in(actor, entry.tournament, [entry.number or 0], bool(checked_in))
        return visitor


def _find(festival: Festival, person_id: int) -> Attendee:
    found = entries_of(map(State, events_now(festival)))
    if visitor := next((one for one in visitors(found) if one.key == str(person_id)), None):
        return visitor
    raise Refusal(RefusalCode.NOT_FOUND, _("This person is no longer entered in any event."))


def _take(
    actor: Actor,
    festival: Festival,
    visitor: Attendee,
    means: str,
    amount: Decimal | None,
    shown: Decimal | None,
) -> None:
    """Share a sum among someone's entries: their own first, and then their teams'."""
    owed = {"amount": money.amount(visitor.owed, festival.currency)}
    if shown not in (None, visitor.owed):
        raise Conflict(_("The sum has changed: %(amount)s is now owed. Nothing was saved.") % owed)
    if amount is not None and not 0 < amount <= visitor.owed:
        raise Refusal(RefusalCode.INVALID, _("Give a sum of %(amount)s at most.") % owed, field="amount")
    left = amount or visitor.owed
    for entry in sorted(visitor.entries, key=lambda one: one.is_a_team):
        if share := min(left, entry.account.owed):
            fees.add_payment(actor, entry.tournament, entry.number or 0, share, means)
            left -= share
