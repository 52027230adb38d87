"""Shaping a list's rows for each event that they name: a player or a team, and their share of a sum."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from games.files.problems import FileProblem, RejectedFile
from tournaments.identity.entries import EntryStatus, NewEntrant, NewPlayer
from tournaments.identity.names import name_key
from tournaments.models import Tournament
from tournaments.selectors.entrants.moves import is_for_teams
from tournaments.selectors.entrants.prices import Prices
from tournaments.services.entrants.corrections import corrected
from tournaments.transfer.spreadsheets.entry_lists import as_entrants, joined
from tournaments.transfer.spreadsheets.layout import Layout


class SentRow(NamedTuple):
    """A row, before any is joined to its team, and the events that it goes to."""

    entrant: NewEntrant
    events: Sequence[Tournament]


def share_out(layout: Layout, rows: Sequence[SentRow]) -> dict[Tournament, list[NewEntrant]]:
    """Give each event its entrants. The events for single players come first, as their rows say the most."""
    events = sorted({event for row in rows for event in row.events}, key=lambda one: one.pk)
    for_teams = _events_for_teams(events, rows)
    in_teams = _first_players(rows, for_teams)
    prices, own_rows = {event: Prices(event) for event in events}, _own_rows(rows)
    shares: dict[Tournament, list[NewEntrant]] = {
        one: [] for one in sorted(events, key=for_teams.__contains__)
    }
    problems = []
    for entrant, named in rows:
        first, *partners = entrant.players
        # An export numbers its rows, and names a team only in the event where it plays, even among singles.
        is_exported = entrant.number and len(named) == 1
        alone = replace(entrant, players=(first,), team_name=entrant.team_name if is_exported else "")
        team = replace(entrant, players=(first, *(_completed(one, entrant, own_rows) for one in partners)))
        if partners and named and name_key(first.name) not in in_teams:
            problems.append(FileProblem("team-in-singles", entrant.row, {"value": named[0].name}))
        shaped = {event: team if event in for_teams else alone for event in sorted(named, key=events.index)}
        if len(shaped) > 1 and (entrant.fee or entrant.paid):
            layout.remark("sum-shared", entrant.row, value=first.name)
            shaped = _with_shares(entrant, shaped, prices)
        for event, one in shaped.items():
            shares[event].append(one)
    if problems:
        raise RejectedFile(problems)
    entrants = {event: as_entrants(some) for event, some in shares.items()}
    personal = {row.entrant.row for row in rows if len(row.events) > 1}
    return entrants | {
        event: _without_lone_partners(layout, _with_both_parts(entrants[event], personal))
        for event in events
        if event in for_teams
    }


def _events_for_teams(events: Sequence[Tournament], rows: Sequence[SentRow]) -> set[Tournament]:
    """Tell which events take teams. Where the site does not know, the rows that name them tell."""
    known = {event: is_for_teams(event) for event in events}
    found = {event for event in events if known[event]}
    # A partner may be repeated on each of someone's rows, and is then for the event known to take teams.
    explained = _first_players(rows, found)
    untold = set()
    for event in (one for one in events if known[one] is None):
        alone = [row.entrant for row in rows if [*row.events] == [event]]
        teams = [one for one in alone if _is_a_team(one) and name_key(one.players[0].name) not in explained]
        if 2 * len(teams) > len(alone):
            found.add(event)
        elif not alone and all(_is_a_team(row.entrant) for row in rows if event in row.events):
            untold.add(event)
    # A partner beside several events is for the only one that could take teams.
    possible = [{*row.events} & (found | untold) for row in rows]
    return found | {event for event in untold if all(some == {event} for some in possible if event in some)}


def _is_a_team(row: NewEntrant) -> bool:
    return len(row.players) > 1 or bool(row.team_name)


def _first_players(rows: Sequence[SentRow], events: set[Tournament]) -> set[str]:
    return {name_key(row.entrant.players[0].name) for row in rows if events.intersection(row.events)}


def _own_rows(rows: Sequence[SentRow]) -> dict[str, set[NewPlayer]]:
    found = defaultdict(set)
    for row in rows:
        found[name_key(row.entrant.players[0].name)].add(row.entrant.players[0])
    return found


def _completed(partner: NewPlayer, row: NewEntrant, own_rows: Mapping[str, set[NewPlayer]]) -> NewPlayer:
    """Describe a partner by their own row, where this one gives only their name.

    They would otherwise have the club of the row's first player, and be taken for a namesake.
    """
    first, own = row.players[0], own_rows.get(name_key(partner.name), set())
    says_more = partner.licence or partner.birth_year or partner.club not in ("", first.club)
    if says_more or len({(one.club, one.licence, one.birth_year) for one in own}) != 1:
        return partner
    return max(own, key=lambda one: (one.rating or 0, one.email, one.phone, one.category, one.name))


def _with_shares(
    row: NewEntrant, shaped: Mapping[Tournament, NewEntrant], prices: Mapping[Tournament, Prices]
) -> dict[Tournament, NewEntrant]:
    """Share a row's fee and payment among its events: each takes its price in turn, the last the rest."""
    usual = [prices[event].fee_of(replace(one, fee=None)) or Decimal(0) for event, one in shaped.items()]
    fees = _in_turn(row.fee, usual)
    sums = _in_turn(row.paid, [price if fee is None else fee for fee, price in zip(fees, usual, strict=True)])
    return {
        event: replace(one, fee=fee, paid=paid)
        for (event, one), fee, paid in zip(shaped.items(), fees, sums, strict=True)
    }


def _in_turn(total: Decimal | None, prices: Sequence[Decimal]) -> Sequence[Decimal | None]:
    if total is None:
        return [None] * len(prices)
    shares = list[Decimal]()
    for price in prices[:-1]:
        shares.append(min(price, total - sum(shares)))
    return [*shares, total - sum(shares)]


def _with_both_parts(entrants: Sequence[NewEntrant], personal: AbstractSet[int]) -> list[NewEntrant]:
    """Join the rows of partners who name each other, adding their sums, if either row is `personal`.

    Those are the rows that name several events. Their sum is one person's, so it repeats no partner's.
    """
    kept = {one.row: one for one in entrants}
    firsts: dict[object, NewEntrant] = {}
    for one in entrants:
        names = [name_key(player.name) for player in one.players]
        key = frozenset(names), one.status
        first = firsts.setdefault(key, one)
        if name_key(first.players[0].name) != names[0] and personal & {first.row, one.row}:
            team = corrected(firsts.pop(key), kept.pop(one.row))
            kept[first.row] = replace(joined(first, one), players=team.players, team_name=team.team_name)
    return list(kept.values())


def _without_lone_partners(layout: Layout, entrants: Sequence[NewEntrant]) -> list[NewEntrant]:
    """Join to their team the row of someone whom another names as partner. Remark on other lone players."""
    kept = {one.row: one for one in entrants}
    teams = {
        (player, one.status): one.row for one in entrants if len(one.players) > 1 for player in one.players
    }
    for lone in (one for one in entrants if len(one.players) == 1):
        if row := teams.get((lone.players[0], lone.status)):
            kept[row] = replace(joined(kept[row], kept.pop(lone.row)), players=kept[row].players)
        elif lone.status != EntryStatus.CANCELLED:
            layout.remark("no-partner", lone.row, value=lone.name)
    return list(kept.values())
