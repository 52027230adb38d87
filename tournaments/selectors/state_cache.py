"""Read a tournament's `State` once for each revision, and share it among this process's requests."""

import threading

from cachetools import LRUCache

from tournaments.models import Tournament
from tournaments.models.lock import is_on_trial
from tournaments.selectors.state import State

STATES_KEPT = 32

_shared: LRUCache[int, tuple[str, State]] = LRUCache(STATES_KEPT)
_reading = threading.Lock()


def shared_state(tournament_id: int, revision: str) -> State:
    """Return the state at this revision. Every phone has its own page, but one reading serves them all."""
    if is_on_trial.get():  # No other request may see what a trial reads.
        return State(Tournament.objects.select_related("festival").get(pk=tournament_id))
    with _reading:
        if _shared.get(tournament_id, (None,))[0] != revision:
            tournament = Tournament.objects.select_related("festival").get(pk=tournament_id)
            _shared[tournament_id] = revision, State(tournament)
        return _shared[tournament_id][1]


def share_state(state: State) -> None:
    """Share with other requests a state that was read at its tournament's revision, now committed."""
    with _reading:
        _shared[state.tournament.pk] = state.tournament.revision, state


def state_of(tournament: Tournament) -> State:
    """Return the shared state, for reading only. It lacks whatever a write under way has changed."""
    return shared_state(tournament.pk, tournament.revision)


def latest_state(tournament: Tournament) -> State:
    """Return the shared state after a write, which has renewed the revision that `tournament` came with."""
    revisions = Tournament.objects.filter(pk=tournament.pk).values_list("revision", flat=True)
    return shared_state(tournament.pk, revisions.get())
