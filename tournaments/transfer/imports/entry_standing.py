"""Compares an entry list's rows with what the desk has recorded: money, notes, numbers and places.

Whatever a row says that will not be applied is taken out of it here, and given its reason.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import zip_longest

from django.utils.translation import gettext as _

from tournaments.identity.entries import EntryStatus, NewEntrant
from tournaments.models import Application, Tournament
from tournaments.selectors.entrants.entries import Prices, received
from tournaments.services.entrants.corrections import corrected, differences, money
from tournaments.services.setup.categories import CategoryList
from tournaments.text import fold_name, tidy
from tournaments.transfer.imports.entry_lines import ListedEntrant, RowFate
from tournaments.wording import labels


class DeskRecords:
    def __init__(self, tournament: Tournament, *, is_previewed: bool) -> None:
        self._entrants = {one.number: one for one in tournament.entrants.all()}
        paired = tournament.entrants.filter(seats__round__published=True)
        self._paired = set(paired.values_list("number", flat=True))
        self._prices, self._categories = Prices(tournament), CategoryList(tournament)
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
        if row.has_paid is None and row.paid is None:
            return
        fee = self._fee(corrected(known, row))
        held, listed = (received(one.paid, one.has_paid, fee) for one in (known, row))
        says_paid = bool(row.has_paid) and row.paid is None
        stored = self._entrants[known.number] if line.known and known.number else None
        is_the_desks = bool(stored and stored.has_paid and not stored.is_payment_from_a_list)
        if says_paid and known.paid and held >= fee and (fee or is_the_desks):
            line.entrant = replace(row, has_paid=None)
        elif says_paid and known.paid_an_earlier_fee:
            line.entrant = replace(row, has_paid=None)
            sentence = _(
                "Not applied, since they paid an earlier price and the file gives no sum: %(change)s"
            )
            line.unapplied += [sentence % {"change": one} for one in money(known, replace(known, paid=fee))]
        elif says_paid and known.paid and is_the_desks:
            line.entrant = replace(row, paid=fee)
        elif is_the_desks and (listed < held or not (row.has_paid or row.paid)):
            line.entrant = replace(row, has_paid=None, paid=None)
            _leave_to_the_desk(line, money(known, replace(known, has_paid=row.has_paid, paid=row.paid)))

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
        if after.has_paid or after.paid:
            return _("Not moved to the waiting list, since what they paid would leave the totals")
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
        old_fee = self._prices.fee(known.fee, _shared(held)) if line.known else self._fee(known)
        fee = self._fee(after)
        if after.fee is None:
            line.effects += money(replace(known, fee=old_fee), replace(known, fee=fee))
        if all(one.has_paid and one.paid is None for one in (known, after)):
            line.effects += money(replace(known, paid=old_fee), replace(known, paid=fee))

    def _follow_the_money(self, line: ListedEntrant, known: NewEntrant) -> None:
        if not (known.has_paid or known.paid):
            return
        if line.entrant.is_refunded:
            line.effects += money(known, replace(known, has_paid=False, paid=None))
            return
        line.effects += money(replace(known, has_paid=False, paid=None), known)
        line.effects.append(_("The file does not say that this was refunded"))

    def _categories_of(self, entrant: NewEntrant) -> list[str]:
        typed = [("" if one.is_category_derived else one.category, one.birth_year) for one in entrant.players]
        return self._categories.for_team(typed)

    def _fee(self, entrant: NewEntrant) -> Decimal:
        category = self._categories.of_entry(entrant)
        return self._prices.fee(entrant.fee, category.name if category else "")


def _shared(categories: Iterable[str]) -> str:
    """Return the category that a team's players share, or "" if they are in different ones."""
    names = set(categories) - {""}
    return names.pop() if len(names) == 1 else ""


def _leave_to_the_desk(line: ListedEntrant, changes: Iterable[str]) -> None:
    sentence = _("Not applied, since the desk recorded otherwise: %(change)s")
    line.unapplied += [sentence % {"change": change} for change in changes]
