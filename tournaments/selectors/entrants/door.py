"""Check-in at the door: finding an entrant from a few typed letters, and seeing who has not come."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from tournaments.models import Round, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.ranking import ResultKind
from tournaments.selectors.entrants.festival_entries import Attendee, entries_of, visitors
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.rounds import schedule
from tournaments.selectors.setup.festivals import events_with
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.text import fold_name

MOST_ELSEWHERE = 8


class Sought(Protocol):
    """An entrant of one event, or a visitor to the festival."""

    @property
    def name(self) -> str: ...
    @property
    def club(self) -> str: ...
    @property
    def number(self) -> int | None: ...
    @property
    def search_text(self) -> str: ...


S = TypeVar("S", bound=Sought)


def desk_text(one: Sought) -> str:
    """Give the text in which the desk's search looks: names, club and number. A phone searches names only."""
    return f"{one.search_text} {fold_name(one.club)} {one.number or ''}"


def has_every_word(text: str, search: str) -> bool:
    return all(word in text for word in fold_name(search).split())


def meant_by(state: State, search: str) -> list[RosterEntrant]:
    return best_fits(state.entrants.values(), search)


def best_fits(among: Iterable[S], search: str) -> list[S]:
    """Find those whom a search fits best. A club alone finds nobody, but it tells namesakes apart."""
    typed = set(fold_name(search).split())
    found = [one for one in among if typed and has_every_word(desk_text(one), search)]
    # "Player 1" is not "Player 10", nor "Roux" "Leroux". But "Aubin" may be the start of "Aubineau".
    return (
        [one for one in found if typed in ({*fold_name(one.name).split()}, {str(one.number)})]
        or [one for one in found if all(f" {word}" in f" {one.search_text}" for word in typed)]
        or [one for one in found if has_every_word(one.search_text, search)]
        or [one for one in found if any(word in one.search_text for word in typed)]
    )


def found_elsewhere(tournament: Tournament, search: str) -> list[Attendee]:
    """Find a few of those whom a search means in the events that are held with this one."""
    others = [state_of(event) for event in events_with(tournament) if event != tournament]
    return best_fits(visitors(entries_of(others)), search)[:MOST_ELSEWHERE]


def seated_unseen(state: State, round_: Round) -> list[RosterEntrant]:
    """List the entrants who have a seat in the first round after a check-in, but were not checked in."""
    if not (any(one.checked_in for one in state.active) and _follows_a_check_in(state, round_)):
        return []
    games = ((one, state.game_of(one, round_)) for one in state.active if not one.checked_in)
    return [one for one, game in games if game and game.kind != ResultKind.ABSENT]


def is_too_late_to_enter(state: State) -> bool:
    return state.tournament.closed or schedule.is_qualifying_played(state)


def _follows_a_check_in(state: State, round_: Round) -> bool:
    events = state.tournament.log.filter(code__in=(LogEvent.CHECK_IN_RESTARTED, LogEvent.ROUND_PUBLISHED))
    return round_.number == 1 or events.values_list("code", flat=True).first() == LogEvent.CHECK_IN_RESTARTED
