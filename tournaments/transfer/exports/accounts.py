"""The treasurer's workbook: what is due and received in all a festival's events. It is not public."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from decimal import Decimal
from string import ascii_uppercase

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.models import Application, Category, Entrant, Festival, Tournament
from tournaments.models.lock import snapshot
from tournaments.selectors.entrants import entries
from tournaments.selectors.entrants.festival_entries import (
    Entry,
    EntryStanding,
    entries_of,
    received_by_means,
    visitors,
)
from tournaments.text import fold_name
from tournaments.transfer.exports.events import named_events
from tournaments.transfer.exports.money_formats import money_format
from tournaments.transfer.exports.summaries import summary
from tournaments.transfer.spreadsheets.writing import Cell, ExportTable, Formula, shown
from tournaments.transfer.spreadsheets.xlsx import workbook
from tournaments.wording import money
from tournaments.wording.days import day_name

SUMS = ("due", "received", "balance", "amount")
EventNames = Mapping[Tournament, str]


def accounts_workbook(festival: Festival) -> bytes:
    with snapshot():
        events = named_events(_with_money(festival))
        found = [one for one in entries_of(events.values()) if one.account.due or one.account.received]
        names = {state.tournament: name for name, state in events.items()}
        people = _by_person(found, names)
    payments = _payments(found, names)
    tables = [_by_event(found, names), _by_means(found, payments), people, _by_entry(found, names), payments]
    by_event, by_means, *tabs = (_with_totals(table, festival.currency) for table in tables)
    lines = [_("Accounts on %(date)s. Do not publish them.") % {"date": day_name(timezone.localdate())}]
    if (takings := entries.takings(one.account for one in found)).excess:
        sums = {"owed": takings.owed, "overpaid": takings.excess}
        words = _("The balance is %(owed)s still to pay, less %(overpaid)s paid in excess.")
        lines.append(words % {name: money.amount(value, festival.currency) for name, value in sums.items()})
    if not found:
        lines.append(_("Nothing is due, and nothing was received."))
    return workbook([summary(festival.name, lines, [by_event, by_means]), *tabs], festival.name)


def _with_money(festival: Festival) -> QuerySet[Tournament]:
    """Leave out the events that can have no account, such as a club's free evenings."""
    own = {"tournament": OuterRef("pk")}
    return festival.tournaments.filter(
        Q(fee__isnull=False)
        | Exists(Category.objects.filter(**own, fee__isnull=False))
        | Exists(Entrant.objects.filter(**own).exclude(fee=None, payments=[]))
        | Exists(Application.objects.filter(**own, status__in=Application.OPEN))
    )


def _by_event(found: Sequence[Entry], names: EventNames) -> ExportTable:
    own = defaultdict[Tournament, list[Entry]](list)
    for entry in found:
        own[entry.tournament].append(entry)
    rows = [([names[event]], its) for event, its in own.items()]
    return _accounts(_("By event"), {"event": _("Event")}, rows)


def _by_person(found: Sequence[Entry], names: EventNames) -> ExportTable:
    """Return a row for each person, with all their own entries. A team has its own row, so it counts once."""
    alone = visitors([one for one in found if not one.is_a_team])
    payers = [(one.player.parts.surname, one.player.parts.given, one.club, one.entries) for one in alone]
    payers += [(one.name, "", "", [one]) for one in found if one.is_a_team]
    rows = [
        ([*who, ", ".join(names[one.tournament] for one in theirs)], theirs)
        for *who, theirs in sorted(payers, key=lambda payer: fold_name(payer[0]))
    ]
    columns = {"surname": _("Family name or team"), "given_name": _("Given name"), "club": _("Club")}
    table = _accounts(_("By person"), columns | {"events": _("Events")}, rows)
    return replace(table, about=_("What each person or team owes, over all their events"))


def _by_entry(found: Sequence[Entry], names: EventNames) -> ExportTable:
    standings = {
        EntryStanding.WITHDRAWN: _("Withdrawn"),
        EntryStanding.PENDING: _("Signed up"),
        EntryStanding.WAITING: _("Waiting list"),
    }
    rows = [
        ([names[one.tournament], one.name, _club(one), standings.get(one.standing)], [one]) for one in found
    ]
    columns = {"event": _("Event"), "name": _("Name"), "club": _("Club"), "status": _("Status")}
    table = _accounts(_("By entry"), columns, rows)
    return replace(table, about=_("The same, event by event"))


def _accounts(
    title: str, columns: dict[str, str], rows: Iterable[tuple[Sequence[Cell], Sequence[Entry]]]
) -> ExportTable:
    """Return a table in which each row ends with what some entries add up to."""
    due, received = ascii_uppercase[len(columns)], ascii_uppercase[len(columns) + 1]
    balance = f"ROUND({due}{{row}}-{received}{{row}},2)"
    filled: list[list[Cell]] = []
    for cells, own in rows:
        sums = entries.takings(one.account for one in own)
        filled.append([*cells, float(sums.due), float(sums.received)])
        filled[-1].append(Formula(balance, float(sums.due - sums.received)))
    columns = columns | {"due": _("Due"), "received": _("Received"), "balance": _("Balance")}
    return ExportTable(title, columns, filled)


def _payments(found: Sequence[Entry], names: EventNames) -> ExportTable:
    columns = {"name": _("Name"), "club": _("Club"), "event": _("Event"), "date": _("Date")}
    columns["means"] = _("Means of payment")
    paid = [(entry, payment) for entry in found for payment in entry.account.received]
    rows: list[list[Cell]] = [
        [entry.name, _club(entry), names[entry.tournament], one.date, _means(one.means), _figure(one.amount)]
        for entry, one in sorted(paid, key=lambda pair: pair[1].date or date.min)
    ]
    about = _("Each payment, with its date and its means")
    return ExportTable(_("Payments"), columns | {"amount": _("Received")}, rows, about=about)


def _by_means(found: Sequence[Entry], payments: ExportTable) -> ExportTable:
    """Return what each means brought in, as formulas over the tab of the payments."""
    means, amounts = (
        f"'{payments.title}'!${letter}$2:${letter}${len(payments.rows) + 1}"
        for letter in (ascii_uppercase[list(payments.columns).index(key)] for key in ("means", "amount"))
    )
    totals = received_by_means(found)
    rows: list[list[Cell]] = [
        [_means(one), Formula(f"SUMIF({means},A{{row}},{amounts})", float(totals[one]))]
        for one in (*money.MEANS, "")
        if one in totals
    ]
    return ExportTable(
        _("By means of payment"), {"means": _("Means of payment"), "amount": _("Received")}, rows
    )


def _with_totals(table: ExportTable, currency: str) -> ExportTable:
    totals: list[Cell] = [_("Total"), *[None] * (len(table.columns) - 1)]
    for at, key in enumerate(table.columns):
        if key in SUMS:
            figures, letter = (shown(row[at]) for row in table.rows), ascii_uppercase[at]
            total = round(sum(one for one in figures if isinstance(one, float)), 2)
            totals[at] = Formula(f"SUM({letter}{{first}}:{letter}{{last}})", total)
    return replace(table, totals=totals, formats=dict.fromkeys(SUMS, money_format(currency)))


def _club(entry: Entry) -> str:
    return "" if entry.is_a_team else entry.players[0].club


def _means(means: str) -> str:
    return money.means_name(means) or pgettext("means of payment", "Not stated")


def _figure(amount: Decimal | None) -> float | None:
    return None if amount is None else float(amount)
