"""Compares an entry list's rows with what the desk has recorded: money, notes, numbers and places.

Whatever a row says that will not be applied is taken out of it here, and given its reason.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest

from django.utils.translation import gettext as _

from tournaments.identity.entries import EntryStatus, NewEntrant
from tournaments.identity.payments import NOTHING, priced
from tournaments.models import Application, Tournament
from tournaments.selectors.entrants.prices import Prices
from tournaments.services.entrants.corrections import corrected, differences, money_differences
from tournaments.text import fold_name, tidy
from tournaments.transfer.imports.entry_lines import ListedEntrant, RowFate
from tournaments.transfer.imports.entry_payments import Obstacle, after_a_refund, after_a_row
from tournaments.wording import labels


class DeskRecords:
    def __init__(self, tournament: Tournament, *, is_previewed: bool) -> None:
        self._entrants = {one.number: one for one in tournament.entrants.all()}
        paired = tournament.entrants.filter(seats__round__published=True)
        self._paired = set(paired.values_list("number", flat=True))
        self._prices = Prices(tournament)
        self._is_previewed = is_previewed

    def reconcile(self, line: ListedEntrant) -> None:
        if not (known := line.known or line.waited):
            return
        if line.entrant.status == EntryStatus.CANCELLED:
            self._follow_the_money(line, known)
            return
        self._settle_payment(line, known)
        self._point_out_missing_partners(line, known)
        if line.known:
            self._settle_note(line, known)
            self._settle_place(line, known)
        self._foresee_category(line, known)
        if line.known:
            return
        row = line.entrant
        line.entrant = replace(corrected(known, row), status=row.status, row=row.row, number=row.number)

    def explain_the_rest(self, lines: Sequence[ListedEntrant]) -> None:
        """Once each row has its fate, say which numbers and which places are not given."""
        gone = {line.known.number for line in lines if line.known and line.fate == RowFate.LEAVES}
        taken = self._entrants.keys() - (gone - self._paired)
        for line in lines:
            row, waits = line.entrant, line.fate in (RowFate.WAITS, RowFate.ALREADY_WAITING)
            if row.number and (waits or (line.fate == RowFate.NEW and row.number in taken)):
                sentence = _("Not applied, since it is taken, or they have no place yet: number %(number)s")
                line.unapplied.append(sentence % {"number": row.number})
            if waits and row.withdrawn:
                line.unapplied.append(_("Not applied, since they have no place yet: withdrawn"))
            if line.fate != RowFate.ALREADY_WAITING or not line.application:
                continue
            if row.status == EntryStatus.ENTERED:
                line.unapplied.append(_("Not entered, since no place is free for them"))
            elif line.application.status == Application.Status.PENDING:
                line.unapplied.append(_("Not moved to the waiting list, since their sign-up holds a place"))

    def _settle_payment(self, line: ListedEntrant, known: NewEntrant) -> None:
        row = line.entrant
        if not row.tells_of_payment:
            return
        fee = self._prices.fee_of(corrected(known, row))
        after = after_a_row(known.ledger, next(iter(row.ledger), None), fee)
        if not isinstance(after, Obstacle):
            line.entrant = replace(row, payments=after)
            return
        said = tuple(replace(one, means="", date=None) for one in priced(row.ledger, fee))
        held = tuple(replace(one, means="", date=None) for one in known.ledger)
        changes = money_differences(
            NewEntrant((), payments=held), NewEntrant((), payments=said), line.currency
        )
        if after == Obstacle.THE_DESK:
            _leave_to_the_desk(line, changes)
        else:
            sentence = _(
                "Not applied, since they paid an earlier price and the file gives no sum: %(change)s"
            )
            line.unapplied += [sentence % {"change": one} for one in changes]

    def _settle_note(self, line: ListedEntrant, known: NewEntrant) -> None:
        assert known.number
        note = tidy(line.entrant.note)
        if note and known.note and not self._entrants[known.number].is_note_from_a_list:
            line.entrant = replace(line.entrant, note="")
            _leave_to_the_desk(line, differences(known, replace(known, note=note)))

    def _settle_place(self, line: ListedEntrant, known: NewEntrant) -> None:
        row = line.entrant
        if row.number not in (None, known.number):
            sentence = _("Not applied, since an entrant keeps their number: %(old)s → %(new)s")
            line.unapplied.append(sentence % {"old": known.number, "new": row.number})
        if row.status == EntryStatus.WAITING and (obstacle := self._obstacle_to_waiting(row, known)):
            line.entrant = replace(row, status=EntryStatus.ENTERED)
            line.unapplied.append(obstacle)
        elif known.withdrawn and row.withdrawn is None:
            line.unapplied.append(_("Stays withdrawn. Bring them back from their page."))

    def _obstacle_to_waiting(self, row: NewEntrant, known: NewEntrant) -> str:
        assert known.number
        after = corrected(known, row)
        if known.number in self._paired or after.withdrawn or self._entrants[known.number].checked_in:
            return _("Not moved to the waiting list, since they are checked in, paired or withdrawn")
        if after.holds_money:
            return _("Not moved to the waiting list, since they have paid for their place")
        if not self._is_previewed:
            return _(
                "Not moved to the waiting list without a preview, as their place may be newer than the list"
            )
        return ""

    def _point_out_missing_partners(self, line: ListedEntrant, known: NewEntrant) -> None:
        row = line.entrant
        is_team_name = len(row.players) == 1 and fold_name(row.players[0].name) == fold_name(known.team_name)
        if len(row.players) < len(known.players) and not is_team_name:
            sentence = _("Not applied, since a list takes nobody out of a team: %(names)s stay together")
            names = labels.listed([one.name for one in corrected(known, row).players])
            line.unapplied.append(sentence % {"names": names})

    def _foresee_category(self, line: ListedEntrant, known: NewEntrant) -> None:
        after = corrected(known, line.entrant)
        if after == known:
            return
        # Someone who waits is given the category of their birth year only when they are entered.
        held = [one.category for one in known.players] if line.known else self._categories_of(known)
        for player, had, category in zip_longest(after.players, held, self._categories_of(after)):
            if category != (was := player.category or ("" if line.known else had or "")):
                line.effects.append(f"{_('Category')} · {was or '–'} → {category or '–'}")
        old_fee = self._prices.fee(known.fee, _shared(held)) if line.known else self._prices.fee_of(known)
        if after.fee is None:
            was_due, is_due = (
                replace(known, fee=one or NOTHING) for one in (old_fee, self._prices.fee_of(after))
            )
            line.effects += money_differences(was_due, is_due, line.currency)

    def _follow_the_money(self, line: ListedEntrant, known: NewEntrant) -> None:
        """Put in a cancelled row the payments that stay recorded, and say what becomes of each."""
        is_refunded, unpaid = line.entrant.is_refunded, replace(known, payments=())
        left = replace(known, payments=after_a_refund(known.ledger)) if is_refunded else known
        line.entrant = replace(line.entrant, payments=left.ledger)
        line.effects += money_differences(known, left, line.currency)
        if left.holds_money and is_refunded:
            _leave_to_the_desk(line, money_differences(left, unpaid, line.currency))
        elif left.holds_money:
            line.effects += money_differences(unpaid, left, line.currency)
            line.effects.append(_("The file does not say that this was refunded"))

    def _categories_of(self, entrant: NewEntrant) -> list[str]:
        typed = [("" if one.is_category_derived else one.category, one.birth_year) for one in entrant.players]
        return self._prices.for_team(typed)


def _shared(categories: Iterable[str]) -> str:
    """Return the category that a team's players share, or "" if they are in different ones."""
    names = set(categories) - {""}
    return names.pop() if len(names) == 1 else ""


def _leave_to_the_desk(line: ListedEntrant, changes: Iterable[str]) -> None:
    sentence = _("Not applied, since the desk recorded otherwise: %(change)s")
    line.unapplied += [sentence % {"change": change} for change in changes]
