"""The doubts that a .jarnac file carries in place of photos and live moves.

The file holds neither, so it gives each game the doubt that they cast on its result. The laptop that opens
the file keeps that in `Pairing.doubt_elsewhere`.
"""

from collections.abc import Collection, Iterator
from typing import Any

from django.db.models import QuerySet

from tournaments.models import Pairing, Tournament
from tournaments.selectors.evidence import photo_evidence
from tournaments.selectors.evidence.doubts import UNKNOWN, Doubt, together
from tournaments.selectors.evidence.live_evidence import doubts_from_live_moves
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State


def games_doubted_elsewhere(tournament: Tournament) -> QuerySet[Pairing]:
    return Pairing.objects.filter(round__tournament=tournament, doubt_elsewhere__isnull=False)


def doubts_from_elsewhere(state: State) -> dict[Game, Doubt]:
    """For each confirmed game, what the evidence on another laptop could make of its result."""
    return {game: doubt for game, doubt in _received(state).items() if game.is_confirmed}


def doubts_to_carry(state: State) -> dict[int, dict[str, Any]]:
    """Give the doubt that a file must carry for each game, by game id.

    Each pair of scores starts with that of the entrant whose number is `first`.
    """
    doubts = together([_received(state), _held_here(state)])
    return {
        game.id: {
            "first": game.first.number,
            "scores": sorted(map(list, doubt.scores)),
            "records": sorted(map(str, doubt.records)),
        }
        for game, doubt in doubts.items()
        if not game.is_confirmed or doubt.changes_anything_in(game)
    }


def doubted_here_too(state: State) -> list[Game]:
    """List the games whose doubt from a file adds nothing to this laptop's own photos and live moves."""
    if not (received := _received(state)):
        return []
    here = _held_here(state)
    return [game for game, doubt in received.items() if game in here and here[game] | doubt == here[game]]


def _held_here(state: State) -> dict[Game, Doubt]:
    sent = (state.games_by_id[game_id] for game_id in photo_evidence.contradicted(state))
    # The other laptop may confirm a table's sheet, with no photo there to stop it.
    unconfirmed = {game: UNKNOWN for game in sent if not game.is_confirmed}
    return together([photo_evidence.doubts_from_photos(state), doubts_from_live_moves(state), unconfirmed])


def _received(state: State) -> dict[Game, Doubt]:
    doubts = {}
    for game_id, stored in state.rows(_stored_doubts):
        if (game := state.games_by_id.get(game_id)) and game.second and stored:
            is_swapped = stored["first"] == game.second.number
            scores = ((b, a) if is_swapped else (a, b) for a, b in stored["scores"])
            doubts[game] = Doubt(frozenset(scores), frozenset(stored["records"]))
    return doubts


def _stored_doubts(ids: Collection[int]) -> Iterator[tuple[int, tuple[int, Any]]]:
    doubted = Pairing.objects.filter(round__tournament__in=ids, doubt_elsewhere__isnull=False)
    for owner, game_id, stored in doubted.values_list("round__tournament", "pk", "doubt_elsewhere"):
        yield owner, (game_id, stored)
