"""What is printed to set up the hall: a number for each table, and a badge for each person."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count, islice

from tournaments.models import Tournament
from tournaments.selectors.entrants.roster import PublicPlayer
from tournaments.selectors.state import State
from tournaments.text import fold_name

# A stand has no entrants until people walk up to it.
FEWEST_FREE_TABLES = 4


@dataclass
class NameBadge:
    """A person, with each of their events and their team's name in it, if it has one."""

    player: PublicPlayer
    club: str = ""
    events: list[tuple[str, str]] = field(default_factory=list)


def name_badges(states: Sequence[State]) -> list[NameBadge]:
    """Make one badge for each person who is still in one of the events, in the order of surnames."""
    badges: dict[int, NameBadge] = {}
    for state in states:
        for entrant in state.active:
            for player in entrant.players:
                badge = badges.setdefault(player.id, NameBadge(player))
                badge.club = badge.club or player.club
                badge.events.append((state.tournament.name, entrant.team_name))
    return sorted(
        badges.values(), key=lambda one: (fold_name(one.player.surname), fold_name(one.player.name))
    )


def table_numbers(states: Sequence[State]) -> list[tuple[int, list[str]]]:
    """List each table that the events need, with the names of those that use it.

    An event is paired around the others of its days, so it also needs the tables to which they can push it.
    """
    tables: dict[int, list[str]] = {}
    for state in states:
        beside = (
            one for one in states if one is not state and _share_a_day(one.tournament, state.tournament)
        )
        taken = {number for one in beside for number in _block_of(one)}
        block = _block_of(state)
        pushed = islice((number for number in count(block.start) if number not in taken), len(block))
        kept = {entrant.fixed_table for entrant in state.active} | {game.table for game in state.games}
        for number in {*block, *pushed, *filter(None, kept)}:
            tables.setdefault(number, []).append(state.tournament.name)
    return sorted(tables.items())


def _block_of(state: State) -> range:
    event = state.tournament
    size = max((len(state.active) + 1) // 2, FEWEST_FREE_TABLES if event.is_free_play else 1)
    return range(event.first_table, event.first_table + size)


def _share_a_day(one: Tournament, other: Tournament) -> bool:
    if not (one.date and other.date):
        return True
    return one.date <= (other.last_date or other.date) and other.date <= (one.last_date or one.date)
