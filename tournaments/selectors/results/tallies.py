"""What each game's sheet yields, read from what was stored with it."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from games.models import Scoresheet
from games.tally import SheetTally
from tournaments.models import Result
from tournaments.selectors.results.findings import cases_of
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State, cached_per_state


def tallies_of(state: State, games: Iterable[Game]) -> dict[Game, SheetTally]:
    """Read the tally of each game that has a sheet.

    A database that has just been upgraded has none stored yet, so there they are worked out.
    """
    wanted = {game.sheet_id: game for game in games if game.sheet_id}
    if not wanted:
        return {}
    if state.batch:
        stored = {pk: tally for pk, tally in state.rows(_of_current_results) if pk in wanted}
    else:
        stored = dict(Scoresheet.objects.filter(pk__in=wanted).values_list("pk", "stored_tally"))
    afresh = dict(cases_of(state, (wanted[pk] for pk, tally in stored.items() if not tally)))
    return {
        game: SheetTally.of(afresh[game]) if game in afresh else SheetTally.from_json(stored[pk])
        for pk, game in wanted.items()
        if game in afresh or stored.get(pk)
    }


@cached_per_state
def typed_tallies(state: State) -> dict[Game, SheetTally]:
    """Read the tally of every confirmed game whose words are known."""
    return tallies_of(state, (game for game in state.games if game.is_played and game.has_words))


def _of_current_results(ids: Collection[int]) -> Iterator[tuple[int, tuple[int, Any]]]:
    results = Result.objects.filter(pairing__round__tournament__in=ids, is_current=True, sheet__isnull=False)
    for owner, pk, tally in results.values_list("pairing__round__tournament", "sheet", "sheet__stored_tally"):
        yield owner, (pk, tally)
