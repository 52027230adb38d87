"""Reads an entry list: one player a row, or a team a row, or a team over several rows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from games.files.problems import FileProblem, RejectedFile
from tournaments import limits
from tournaments.identity.entries import EntryStatus, NewEntrant, NewPlayer
from tournaments.identity.names import PersonName, split_contact
from tournaments.identity.placeholders import is_placeholder, means_no_team
from tournaments.text import fold_name
from tournaments.transfer.spreadsheets import entry_details as details
from tournaments.transfer.spreadsheets.cells import number_between
from tournaments.transfer.spreadsheets.dates import DateColumn, DateOrder, recent_readings
from tournaments.transfer.spreadsheets.entry_columns import (
    HEADERS,
    guess_fields,
    has_names,
    lists_side_by_side,
    settle_fields,
)
from tournaments.transfer.spreadsheets.entry_name_order import split_capitals
from tournaments.transfer.spreadsheets.entry_names import ListedName, name_in
from tournaments.transfer.spreadsheets.entry_sections import records_by_section
from tournaments.transfer.spreadsheets.entry_statuses import is_no_entry, payment_date, standing
from tournaments.transfer.spreadsheets.layout import Layout, find_layout

__all__ = ["HIGHEST_NUMBER", "find_entry_list", "guess_fields", "read_entry_list"]

HIGHEST_NUMBER = 999_999
# The first columns of our own export. Its names are never turned round: the organiser has seen to them.
EXPORTED = ["family", "club", "category", "rating", "number", "team", "withdrawn"]
LEAST_ROW_STEP = 1000


class ListedRow(NamedTuple):
    """One row, before any is joined to its team, with the text that names its events."""

    entrant: NewEntrant
    events: str


class _Row(NamedTuple):
    number: int
    cells: Mapping[str, str]
    layout: Layout
    problems: list[FileProblem]
    capitals: Mapping[str, PersonName]
    dates: DateColumn

    def refuse(self, code: str, **params: object) -> None:
        self.problems.append(FileProblem(code, self.number, params))

    def remark(self, code: str, value: str) -> None:
        self.layout.remark(code, self.number, value=value)

    def set_aside(self, cell: str) -> None:
        if not details.says_nothing(cell):
            self.remark("unread-cells", cell)


# Room for the largest field, in teams of four with a row each, and for those who cancelled.
MOST_LISTED = 10_000


def find_entry_list(data: bytes, sheet: str = "") -> Layout:
    """Find the list's sheet and header in a file, and what each column holds."""
    layout = find_layout(data, HEADERS, has_names, sheet)
    settle_fields(layout)
    return layout


def read_entry_list(
    layout: Layout, known: Iterable[PersonName] = (), *, is_surname_first: bool | None = None
) -> list[NewEntrant]:
    """Read the rows as entrants, or raise RejectedFile with every problem found.

    A name all in capitals, such as "VERNIER ODILE", could be either way round. `is_surname_first` settles
    that; without it, the names of `known` people help to tell.
    """
    problems: list[FileProblem] = []
    return as_entrants([row.entrant for row in _read(layout, known, is_surname_first, problems)], problems)


def read_listed_rows(
    layout: Layout, known: Iterable[PersonName] = (), *, is_surname_first: bool | None = None
) -> list[ListedRow]:
    """Read the rows of a list for several events. `as_entrants` then makes each event's entrants."""
    problems: list[FileProblem] = []
    rows = _read(layout, known, is_surname_first, problems)
    _require_none(problems, has_rows=bool(rows))
    return rows


def _read(
    layout: Layout, known: Iterable[PersonName], is_surname_first: bool | None, problems: list[FileProblem]
) -> list[ListedRow]:
    if not has_names(layout.fields):
        first_row = layout.header or layout.grid.rows[0]
        raise RejectedFile.because("no-name-column", headers=", ".join(filter(str.strip, first_row.cells)))
    if len(layout.rows) > MOST_LISTED:
        raise RejectedFile.because("long-list", limit=MOST_LISTED)
    layout.forget_reading()
    capitals = {} if _is_an_export(layout) else split_capitals(layout, known, is_surname_first)
    return list(_rows(layout, problems, capitals))


def as_entrants(rows: list[NewEntrant], earlier: Iterable[FileProblem] = ()) -> list[NewEntrant]:
    """Join one tournament's rows into entrants, or raise RejectedFile with every problem, `earlier` too."""
    entrants, problems = _in_teams(rows), [*earlier]
    problems += _rows_under_merged_teams(entrants)
    numbers = Counter(entrant.number for entrant in entrants)
    for entrant in entrants:
        if len(entrant.players) > limits.TEAM_SIZE:
            problems.append(FileProblem("team-size", entrant.row, {"value": entrant.name}))
        if len(entrant.team_name) > limits.NAME:
            problems.append(
                FileProblem("too-long", entrant.row, {"value": entrant.name[:30], "limit": limits.NAME})
            )
        if entrant.number and numbers[entrant.number] > 1:
            problems.append(FileProblem("number-twice", entrant.row, {"value": entrant.number}))
    _require_none(problems, has_rows=bool(entrants))
    return entrants


def _rows_under_merged_teams(entrants: list[NewEntrant]) -> list[FileProblem]:
    """Find the rows that lack a team, if teams seem to be named on their first row only, as when merged."""
    if any(entrant.players[1:] for entrant in entrants):
        return []
    problems = [
        FileProblem("team-once", below.row, {"value": above.team_name})
        for above, below in pairwise(entrants)
        if above.team_name and not below.team_name and not below.number
    ]
    return problems if problems[1:] else []


def _require_none(problems: list[FileProblem], *, has_rows: bool) -> None:
    if problems or not has_rows:
        raise RejectedFile(sorted(problems, key=lambda problem: problem.row or 0) or [FileProblem("empty")])


def _is_an_export(layout: Layout) -> bool:
    return [name for name in layout.fields if name != "event"][: len(EXPORTED)] == EXPORTED


def _rows(
    layout: Layout, problems: list[FileProblem], capitals: Mapping[str, PersonName]
) -> Iterator[ListedRow]:
    """Yield each row that enters someone.

    Lists side by side are read one after the other, and row 2 of the second is numbered 1002.
    """
    lists = lists_side_by_side(layout)
    step = max(LEAST_ROW_STEP, 10 ** len(str(layout.grid.rows[-1].number)))
    if len(lists) > 1:
        layout.remark("side-by-side", count=len(lists), example=step + 2)
    elif any(f"{field}2" in layout.fields for field in ("name", "family", "reversed")):
        layout.remark("teams-in-rows")
    dates = DateColumn(payment_date(dict(zip(layout.fields, row.cells, strict=False))) for row in layout.rows)
    layout.has_doubtful_dates = dates.is_doubtful
    for place, columns in enumerate(lists):
        part = layout.part(columns) if len(lists) > 1 else layout
        for number, record, section in records_by_section(part, problems):
            row = _Row(number, record, layout, problems, capitals, dates)
            if is_no_entry(ticket := record.get("ticket", "")):
                row.remark("no-entry", ticket)
            elif entrant := _entrant(row, section):
                events = (cell for name, cell in record.items() if cell and name.startswith("event"))
                yield ListedRow(replace(entrant, row=number + place * step), " + ".join(events))


def _entrant(row: _Row, section: EntryStatus) -> NewEntrant | None:
    """Read one row as an entrant. Return None if its only name is a placeholder, such as "Bye"."""
    record, as_typed = row.cells, _is_an_export(row.layout)
    names = {
        place: name_in(record, place, as_typed=as_typed, capitals=row.capitals)
        for place in ("", "2", "3", "4")
    }
    team = record.get("team", "")
    names = {place: name for place, name in names.items() if name.name}
    if team and not names:
        names, team = {"": ListedName(team)}, ""
    # In our own export, a row with a number is a real entrant, even one called "Bye".
    is_entered = as_typed and record.get("number")
    if means_no_team(team) and not is_entered:
        row.set_aside(team)
        team = ""
    players = []
    for place, name in names.items():
        if is_placeholder(name.name) and not is_entered:
            row.remark("placeholder", name.name)
        else:
            players.append(_player(row, name, place))
    if not names:
        row.refuse("no-name")
    elif not players:
        return None
    status, fee, has_paid, paid, means, is_refunded, unread = standing(record, section)
    withdrawn = details.yes_or_no(written := record.get("withdrawn", ""))
    for cell in [*unread, *[written] * (withdrawn is None)]:
        row.set_aside(cell)
    if len(note := record.get("note", "")) > limits.TEXT:
        row.remark("note-cut", note)
    if not (number := number_between(record.get("number", ""), 1, HIGHEST_NUMBER)):
        row.set_aside(record.get("number", ""))
    entrant = NewEntrant(
        tuple(players),
        team,
        number,
        withdrawn,
        status=status,
        fee=fee,
        has_paid=has_paid,
        paid=paid,
        means=means,
        paid_on=_paid_on(row) if has_paid else None,
        note=note[: limits.TEXT],
        is_refunded=is_refunded,
    )
    if status != EntryStatus.ENTERED:
        row.remark(status.value, entrant.name)
    return entrant


def _paid_on(row: _Row) -> date | None:
    """Read a payment's date as the list's others are written. One that could be two is left out."""
    found = recent_readings(written := payment_date(row.cells))
    if not found or row.dates.other_year(written):
        row.set_aside(written)
        return None
    order = row.dates.order or (DateOrder(row.layout.date_order) if row.layout.date_order else None)
    if len(found) > 1 and not order:
        row.remark("payment-dates", written)
        return None
    return (found.get(order) or next(iter(found.values()))).date()


def _player(row: _Row, name: ListedName, place: str) -> NewPlayer:
    record = row.cells
    club, category = (record.get(field + place, record.get(field, "")) for field in ("club", "category"))
    written, born, licensed = (record.get(field + place, "") for field in ("rating", "birth", "licence"))
    rating, is_unrated = details.rating(written), details.is_unrated(written)
    if rating is None and not is_unrated and not details.says_nothing(written):
        row.refuse("rating", value=written)
    if not (birth := details.birth(born)):
        row.set_aside(born)
    if not (licence := details.licence(licensed)):
        row.set_aside(licensed)
    email, phone = _contacts(row, place)
    texts = dict.fromkeys((email, phone), limits.TEXT)
    for text, limit in (texts | dict.fromkeys((name.name, club, category, licence), limits.NAME)).items():
        if len(text) > limit:
            row.refuse("too-long", value=text[:30], limit=limit)
    if name.remark:
        row.remark(name.remark, name.name)
    elif record.get(f"given{place}") == "" and sum(map(bool, record.values())) == 1:
        row.remark("lone-name", name.name)
    return NewPlayer(
        name.name,
        club,
        category,
        rating,
        surname=name.surname,
        is_unrated=is_unrated,
        licence=licence,
        birth_year=birth.year if birth else None,
        birth_date=birth.date if birth else "",
        email=email,
        phone=phone,
    )


def _contacts(row: _Row, place: str) -> tuple[str, str]:
    """Return a player's e-mail address and phone number, in whichever contact column each was typed."""
    email = phone = ""
    for field in ("mobile", "phone", "email", "contact"):
        if not (cell := row.cells.get(field + place, "")):
            continue
        address, rest = split_contact(cell)
        email = email or address
        if field == "contact" or ("@" not in rest and any(map(str.isdigit, rest))):
            phone = phone or rest
        else:
            row.set_aside(rest)
    if not email and (email := split_contact(row.cells.get("payer_email", ""))[0]):
        row.layout.remark("payer-email")
    if (restored := details.phone(phone)) != phone:
        row.layout.remark("phone-zero")
    return email, restored


def _in_teams(rows: list[NewEntrant]) -> list[NewEntrant]:
    """Join the rows that name the same team into one entrant.

    A team name that only repeats its players' names is dropped.
    """
    entrants: dict[object, NewEntrant] = {}
    for row in rows:
        is_member = row.team_name and len(row.players) == 1
        key = (fold_name(row.team_name), row.number, row.status) if is_member else row.row
        entrants[key] = joined(entrants[key], row) if key in entrants else row
    nameless = (replace(entrant, team_name="") for entrant in entrants.values())
    return [
        bare if bare.name == team.name else team
        for bare, team in zip(nameless, entrants.values(), strict=True)
    ]


def joined(team: NewEntrant, member: NewEntrant) -> NewEntrant:
    """Add a member's row to a team. Sums are added up, and one unpaid member makes the team unpaid."""
    fees = [one.fee for one in (team, member) if one.fee is not None]
    sums = [one.paid for one in (team, member) if one.paid is not None]
    payments = [one.has_paid for one in (team, member) if one.has_paid is not None]
    return replace(
        team,
        players=team.players + member.players,
        fee=sum(fees[1:], fees[0]) if fees else None,
        is_refunded=team.is_refunded and member.is_refunded,
        has_paid=all(payments) if payments else None,
        paid=sum(sums[1:], sums[0]) if sums else None,
        means=team.means or member.means,
        paid_on=team.paid_on or member.paid_on,
        note=" / ".join(dict.fromkeys(filter(None, (team.note, member.note))))[: limits.TEXT],
    )
